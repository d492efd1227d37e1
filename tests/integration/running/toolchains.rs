//! The faults of other machines' toolchains, played by scripts that come first on the PATH.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use crate::check::{Run, check_with, folder_of};

const JAVA: &str = include_str!("../../solutions/styles/in_place.java");
const C: &str = include_str!("../../solutions/right/one_row.c");
const CPP: &str = include_str!("../../solutions/styles/padded.cpp");

pub fn check_under(scripts: &[(&str, &str)], name: &str, source: &str) -> Run {
    check_in_under(&folder_of(&[(name, source)]), scripts, name)
}

/// Puts a shell script into `bin`. In it, `REAL` is the program that it stands in for.
fn install(bin: &Path, program: &str, script: &str) {
    let real = which::which(program).unwrap_or_default();
    let script = script.replace("REAL", &format!("{real:?}"));
    fs::write(bin.join("script"), format!("#!/bin/sh\n{script}\n")).unwrap();
    // A file that this process has had open for writing may be too busy to run.
    Command::new("cp").arg(bin.join("script")).arg(bin.join(program)).status().unwrap();
    fs::set_permissions(bin.join(program), fs::Permissions::from_mode(0o755)).unwrap();
}

fn check_in_under(folder: &TempDir, scripts: &[(&str, &str)], name: &str) -> Run {
    let bin = folder.path().join("bin");
    fs::create_dir(&bin).unwrap();
    for (program, script) in scripts {
        install(&bin, program, script);
    }
    // As on macOS, the temporary folder is behind a link.
    let temporary = folder_of(&[]);
    symlink(&temporary, folder.path().join("tmp")).unwrap();
    let path = format!("{}:{}", bin.display(), env::var("PATH").unwrap());
    check_with(&[name], |command| {
        command.current_dir(folder).env("PATH", path).env("TMPDIR", folder.path().join("tmp"))
    })
}

#[test]
fn a_compiler_that_is_only_a_stub_is_the_machines_fault() {
    let stub = "echo 'Unable to locate a toolchain.' >&2; exit 1";
    let rust = include_str!("../../solutions/styles/in_place.rs");
    for (program, name, source) in [
        ("javac", "a.java", JAVA),
        ("cc", "a.c", C),
        ("c++", "a.cpp", CPP),
        ("rustc", "a.rs", rust),
    ] {
        let run = check_under(&[(program, stub)], name, source);
        run.says(2, &["not set up on this machine", "Unable to locate"]);
        assert!(!run.text.contains("does not compile"), "{}", run.text);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn a_java_that_is_older_than_javac_is_passed_over_or_named() {
    let old = ("java", "echo 'java.lang.UnsupportedClassVersionError: Driver' >&2; exit 1");
    check_under(&[old], "a.java", JAVA).says(0, &[]);
    let run = check_under(&[old, ("javac", "exec REAL \"$@\"")], "a.java", JAVA);
    run.says(2, &["checking Java needs", "UnsupportedClassVersionError"]);
    assert!(!run.text.contains("a.java"), "{}", run.text);
}

#[test]
#[ignore = "needs a JDK"]
fn javac_is_made_to_speak_english() {
    let japanese = ("javac", "JAVA_TOOL_OPTIONS=-Duser.language=ja exec REAL \"$@\"");
    check_under(&[japanese], "a.java", &JAVA.replace("Math.min", "least"))
        .says(2, &["a.java:7: error: cannot find symbol"]);
}

#[test]
#[ignore = "needs gcc"]
fn an_address_sanitizer_that_hangs_is_done_without() {
    let hangs = r#"case "$*" in *=address*)
        echo 'int main(void) { for (;;); }' | REAL -x c - -o solution.exe;; *) exec REAL "$@";; esac"#;
    check_under(&[("cc", hangs)], "a.c", C).says(0, &["AddressSanitizer does not work here"]);
}

#[test]
#[ignore = "needs g++"]
fn a_compiler_with_no_sanitizers_compiles_the_solution_once() {
    let mingw = r#"case "$*" in *driver.cpp*) mkdir once || exit 1;; esac
        case "$*" in *-fsanitize*) echo 'ld: error: cannot find -lasan' >&2; exit 1;; esac
        exec REAL "$@""#;
    check_under(&[("c++", mingw)], "a.cpp", CPP).says(0, &["The sanitizers do not work here"]);
}

#[test]
#[ignore = "needs gcc"]
fn the_assertion_of_apples_library_is_told_with_its_line() {
    let source = r#"int calculateMinimumHP(int** g, int m, int* n) {
        fputs("vector:1393: assertion __n < size() failed: vector[] index out of bounds\n", stderr);
        abort(); }"#;
    check_under(&[], "a.c", source).says(1, &["Out of bounds at line 3:"]);
}

#[test]
#[ignore = "needs Node.js"]
fn frames_name_the_file_where_the_temporary_folder_is_a_link() {
    for export in ["", "export "] {
        let source = format!("{export}function calculateMinimumHP(g) {{ return g[9][9]; }}");
        check_under(&[], "mine.js", &source).says(1, &["(mine.js:1:"]);
    }
}

#[test]
#[ignore = "needs clang"]
fn clang_compiles_the_edited_copies() {
    let clang = [("cc", "exec clang \"$@\""), ("c++", "exec clang++ \"$@\"")];
    check_under(&clang, "a.c", &C.replacen("fmax", "fmin", 1)).says(1, &["to edit is"]);
    check_under(&clang, "a.cpp", &CPP.replacen("min(", "max(", 1)).says(1, &["to edit is"]);
}

#[test]
#[ignore = "needs Python"]
fn the_python_is_that_of_the_working_folder() {
    let folder = folder_of(&[(".python-version", "chosen"), ("a.py", SAYS_ITS_PYTHON)]);
    let real =
        Command::new("python3").args(["-c", "import sys; print(end=sys.executable)"]).output();
    let versions = folder_of(&[]);
    for version in ["usual", "chosen"] {
        let real = String::from_utf8_lossy(&real.as_ref().unwrap().stdout);
        symlink(real.as_ref(), versions.path().join(version)).unwrap();
    }
    // As pyenv's shim does.
    let shim = format!(
        "exec {:?}/$(cat .python-version 2>/dev/null || echo usual) \"$@\"",
        versions.path()
    );
    check_in_under(&folder, &[("python3", &shim)], "a.py").says(1, &["'chosen'"]);
}

const SAYS_ITS_PYTHON: &str = "def calculateMinimumHP(g): return sys.executable.split('/')[-1]";

/// Checks `course/ann/NAME` as a user who has `bin` of the `home` folder first on the PATH.
#[cfg(target_os = "linux")]
fn check_at_home(home: &TempDir, bin: &str, name: &str, source: &str) -> Run {
    let folder = home.path().join("course/ann");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(name), source).unwrap();
    let path = format!("{}:{}", home.path().join(bin).display(), env::var("PATH").unwrap());
    check_with(&[name], |it| it.current_dir(&folder).env("HOME", home.path()).env("PATH", path))
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Python with venv"]
fn pythons_packages_are_read_in_a_venv_and_in_the_home_folder() {
    let home = folder_of(&[]);
    let python = |program: &Path, arguments: &[&str]| {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&home).env("HOME", home.path());
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    };
    python("python3".as_ref(), &["-m", "venv", "--without-pip", "venv"]);
    let source = format!("import walls\n{}", crate::marks::RIGHT);
    for (bin, program, folder) in [
        ("venv/bin", home.path().join("venv/bin/python3"), "site.getsitepackages()[0]"),
        (".local/bin", "python3".into(), "site.getusersitepackages()"),
    ] {
        let packages = python(&program, &["-c", &format!("import site; print(end={folder})")]);
        fs::create_dir_all(&packages).unwrap();
        fs::write(format!("{packages}/walls.py"), "").unwrap();
        check_at_home(&home, bin, "a.py", &source).says(0, &[]);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Node.js and a JDK"]
fn a_toolchain_in_the_home_folder_reads_its_own_files() {
    let script = format!("require('walls');{}", include_str!("../../solutions/styles/plain.js"));
    // As nvm, SDKMAN and asdf lay them out. Each stand-in needs a file of its installation.
    for (program, bin, own_file, name, source) in [
        ("node", ".nvm/versions/node/v22/bin", "../lib/data", "a.js", script.as_str()),
        ("javac", ".sdkman/candidates/java/21/bin", "../conf/data", "a.java", JAVA),
        ("node", ".asdf/shims", "../installs/data", "a.js", &script),
    ] {
        let own_file = format!("{bin}/{own_file}");
        let home = folder_of(&[
            (&format!("{bin}/.keep"), ""),
            (&own_file, ""),
            ("course/node_modules/walls/index.js", ""),
        ]);
        let script = format!("cat \"$HOME/{own_file}\" && exec REAL \"$@\"");
        install(&home.path().join(bin), program, &script);
        let run = check_at_home(&home, bin, name, source);
        assert!(!run.says(0, &[]).text.contains("not found"), "{}", run.text);
    }
}
