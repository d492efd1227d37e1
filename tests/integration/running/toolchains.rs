//! The faults of other machines' toolchains, played by scripts that come first on the PATH.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;
use std::{env, fs};

use crate::marks::class;

const JAVA: &str = include_str!("../../solutions/styles/in_place.java");
const C: &str = include_str!("../../solutions/right/one_row.c");
const CPP: &str = include_str!("../../solutions/styles/padded.cpp");

/// The exit status and all output. In a script, `REAL` is the program that it stands in for.
fn check_with(scripts: &[(&str, &str)], name: &str, source: &str) -> (i32, String) {
    let folder = class(&[(name, source)]);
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
    let temporary = class(&[]);
    symlink(&temporary, folder.path().join("tmp")).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_dungeon"))
        .args(["check", name])
        .current_dir(&folder)
        .env("PATH", format!("{}:{}", bin.display(), env::var("PATH").unwrap()))
        .env("TMPDIR", folder.path().join("tmp"))
        .output()
        .unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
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
        let (status, text) = check_with(&[(program, stub)], name, source);
        assert!(status == 2 && text.contains("not set up on this machine"), "{text}");
        assert!(text.contains("Unable to locate") && !text.contains("does not compile"), "{text}");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn a_java_that_is_older_than_javac_is_passed_over_or_named() {
    let old = ("java", "echo 'java.lang.UnsupportedClassVersionError: Driver' >&2; exit 1");
    assert_eq!(check_with(&[old], "a.java", JAVA).0, 0);
    let (status, text) = check_with(&[old, ("javac", "exec REAL \"$@\"")], "a.java", JAVA);
    assert!(status == 2 && text.contains("checking Java needs") && !text.contains("a.java"));
    assert!(text.contains("UnsupportedClassVersionError"), "{text}");
}

#[test]
#[ignore = "needs a JDK"]
fn javac_is_made_to_speak_english() {
    let japanese = ("javac", "JAVA_TOOL_OPTIONS=-Duser.language=ja exec REAL \"$@\"");
    let (status, text) = check_with(&[japanese], "a.java", &JAVA.replace("Math.min", "least"));
    assert!(status == 2 && text.contains("a.java:7: error: cannot find symbol"), "{text}");
}

#[test]
#[ignore = "needs gcc"]
fn an_address_sanitizer_that_hangs_is_done_without() {
    let hangs = r#"case "$*" in *=address*)
        echo 'int main(void) { for (;;); }' | REAL -x c - -o solution.exe;; *) exec REAL "$@";; esac"#;
    let (status, text) = check_with(&[("cc", hangs)], "a.c", C);
    assert!(status == 0 && text.contains("AddressSanitizer does not work here"), "{text}");
}

#[test]
#[ignore = "needs g++"]
fn a_compiler_with_no_sanitizers_compiles_the_solution_once() {
    let mingw = r#"case "$*" in *driver.cpp*) mkdir once || exit 1;; esac
        case "$*" in *-fsanitize*) echo 'ld: error: cannot find -lasan' >&2; exit 1;; esac
        exec REAL "$@""#;
    let (status, text) = check_with(&[("c++", mingw)], "a.cpp", CPP);
    assert!(status == 0 && text.contains("The sanitizers do not work here"), "{text}");
}

#[test]
#[ignore = "needs gcc"]
fn the_assertion_of_apples_library_is_told_with_its_line() {
    let source = r#"int calculateMinimumHP(int** g, int m, int* n) {
        fputs("vector:1393: assertion __n < size() failed: vector[] index out of bounds\n", stderr);
        abort(); }"#;
    let (status, text) = check_with(&[], "a.c", source);
    assert!(status == 1 && text.contains("Out of bounds at line 3:"), "{text}");
}

#[test]
#[ignore = "needs Node.js"]
fn frames_name_the_file_where_the_temporary_folder_is_a_link() {
    for export in ["", "export "] {
        let source = format!("{export}function calculateMinimumHP(g) {{ return g[9][9]; }}");
        let (_, text) = check_with(&[], "mine.js", &source);
        assert!(text.contains("(mine.js:1:"), "{text}");
    }
}
