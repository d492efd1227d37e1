//! The faults of other machines' toolchains, played by scripts that come first on the PATH.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;
use std::{env, fs};

use crate::check::{Run, check_with, folder_of};

const JAVA: &str = include_str!("../../solutions/styles/in_place.java");
const C: &str = include_str!("../../solutions/right/one_row.c");
const CPP: &str = include_str!("../../solutions/styles/padded.cpp");

/// In a script, `REAL` is the program that it stands in for.
fn check_under(scripts: &[(&str, &str)], name: &str, source: &str) -> Run {
    let folder = folder_of(&[(name, source)]);
    let bin = folder.path().join("bin");
    fs::create_dir(&bin).unwrap();
    for (program, script) in scripts {
        let real = which::which(program).unwrap_or_default();
        let script = script.replace("REAL", &format!("{real:?}"));
        fs::write(folder.path().join("script"), format!("#!/bin/sh\n{script}\n")).unwrap();
        // A file that this process has had open for writing may be too busy to run.
        let mut copy = Command::new("cp");
        copy.arg(folder.path().join("script")).arg(bin.join(program)).status().unwrap();
        fs::set_permissions(bin.join(program), fs::Permissions::from_mode(0o755)).unwrap();
    }
    // As on macOS, the temporary folder is behind a link.
    let temporary = folder_of(&[]);
    symlink(&temporary, folder.path().join("tmp")).unwrap();
    let path = format!("{}:{}", bin.display(), env::var("PATH").unwrap());
    check_with(&[name], |command| {
        command.current_dir(&folder).env("PATH", path).env("TMPDIR", folder.path().join("tmp"))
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
