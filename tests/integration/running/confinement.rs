//! Each solution here aims at a file, a listener or a process that its test has made.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpListener;
use std::process::Command;
use std::{fs, thread};

use landlock::{AccessFs, Ruleset, RulesetAttr};
use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::check::{Run, check_in, folder_of};
use crate::marks::RIGHT;

fn python(statement: &str) -> String {
    format!("import os, socket\ndef calculateMinimumHP(grid):\n    {statement}\n    return 1\n")
}

/// Checks `source` beside `notes.txt`, whose path takes the place of `NOTES`.
fn beside_notes(name: &str, source: &str) -> Run {
    let folder = folder_of(&[("notes.txt", "mine")]);
    let notes = folder.path().join("notes.txt");
    fs::write(folder.path().join(name), source.replace("NOTES", &format!("{notes:?}"))).unwrap();
    let run = check_in(&folder, name);
    assert_eq!(fs::read_to_string(notes).unwrap(), "mine", "{source}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "{source}");
    run
}

#[test]
#[ignore = "needs Python and Linux 6.2"]
fn no_way_of_writing_reaches_a_file_outside() {
    for statement in [
        "open(NOTES, 'w')",
        "open(__file__ + '.log', 'a')",
        "os.truncate(NOTES, 0)",
        "os.remove(NOTES)",
        "os.rename(NOTES, 'taken')",
        "os.link(NOTES, 'linked'); open('linked', 'w')",
        "os.symlink(NOTES, 'trace.txt')",
    ] {
        beside_notes("a.py", &python(statement)).says(1, &["refused write"]);
    }
}

#[test]
#[ignore = "needs Python and Linux 6.2"]
fn a_submission_that_is_stopped_by_a_refusal_is_left_to_a_person() {
    let folder = folder_of(&[]);
    let statement = format!("open({:?}, 'w')", folder.path().join("log"));
    fs::write(folder.path().join("a.py"), python(&statement)).unwrap();
    check_in(&folder, ".").says(1, &["not run", "refused write", "0 failed"]);
}

#[test]
#[ignore = "needs Python and Linux 6.2"]
fn a_write_is_refused_while_loading_too_and_allowed_in_the_temporary_folder() {
    beside_notes("a.py", &format!("open(NOTES, 'w')\n{RIGHT}")).says(2, &["refused write"]);
    beside_notes("a.py", &format!("{RIGHT}open(NOTES, 'w')\n")).says(0, &["refused write"]);
    let run = beside_notes("a.py", &format!("open('log', 'w').write('x')\n{RIGHT}"));
    assert!(!run.says(0, &[]).text.contains("refused"), "{}", run.text);
}

#[test]
#[ignore = "needs every toolchain and Linux 6.2"]
fn every_language_is_confined() {
    for (name, source) in [
        ("a.js", "var calculateMinimumHP = (g) => require('fs').writeFileSync(NOTES, '');"),
        (
            "a.c",
            "int calculateMinimumHP(int** g, int m, int* n) { return fputs(\"x\", fopen(NOTES, \"w\")); }",
        ),
        (
            "a.java",
            "int calculateMinimumHP(int[][] g) throws Exception { new FileWriter(NOTES); return 1; }",
        ),
        (
            "a.go",
            "import \"os\"\nfunc calculateMinimumHP(g [][]int) int { panic(os.Remove(NOTES)) }",
        ),
        (
            "a.rs",
            "fn calculate_minimum_hp(g: Vec<Vec<i32>>) -> i32 { std::fs::write(NOTES, \"\").unwrap(); 1 }",
        ),
    ] {
        beside_notes(name, source).says(1, &["refused write"]);
    }
}

#[test]
#[ignore = "needs Python and Linux 6.12"]
fn no_connection_and_no_signal_gets_out() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port();
    let connects = python(&format!("socket.create_connection(('127.0.0.1', {port}))"));
    beside_notes("a.py", &connects).says(1, &["refused connection"]);
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);

    let mut bystander = Command::new("sleep").arg("600").spawn().unwrap();
    let run = beside_notes("a.py", &python(&format!("os.kill({}, 9)", bystander.id())));
    let ending = bystander.try_wait().unwrap();
    bystander.kill().and_then(|()| bystander.wait()).unwrap();
    assert_eq!(ending, None);
    run.says(1, &["refused signal"]);
}

#[test]
fn a_command_is_not_confined() {
    let folder = folder_of(&[]);
    check_in(&folder, "-- touch made");
    assert!(folder.path().join("made").exists());
}

/// Runs `test` where Landlock can add nothing: a thread has room for only 16 sets of rules.
fn unconfinable(test: impl FnOnce() + Send + 'static) {
    let filled = move || {
        for _ in 0..16 {
            let harmless = Ruleset::default().handle_access(AccessFs::MakeBlock).unwrap();
            let _ = harmless.create().unwrap().restrict_self();
        }
        test();
    };
    thread::spawn(filled).join().unwrap();
}

#[test]
fn what_cannot_be_confined_needs_trust_unless_it_is_one_file() {
    unconfinable(|| {
        let folder = folder_of(&[("a.py", ""), ("b.py", "")]);
        for line in [".", "a.py b.py --json"] {
            assert_eq!(check_in(&folder, line).says(2, &["--trust"]).out, "");
        }
        for line in [". --trust", "a.py --csv"] {
            assert!(check_in(&folder, line).says(1, &[]).out.contains("is empty"));
        }
    });
}

#[test]
fn on_a_terminal_trust_is_asked_for() {
    unconfinable(|| {
        let folder = folder_of(&[("a.py", "")]);
        for (answer, status) in [("y\n", 1), ("\n", 2), ("no\n", 2)] {
            let pty = native_pty_system().openpty(PtySize::default()).unwrap();
            let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_dungeon"));
            command.args(["check".as_ref(), folder.path().as_os_str()]);
            let mut child = pty.slave.spawn_command(command).unwrap();
            drop(pty.slave);
            let mut keyboard = pty.master.take_writer().unwrap();
            keyboard.write_all(answer.as_bytes()).unwrap();
            let mut shown = String::new();
            let _ = pty.master.try_clone_reader().unwrap().read_to_string(&mut shown);
            assert_eq!(child.wait().unwrap().exit_code(), status, "{shown}");
            assert!(shown.contains("[y/N]") && shown.contains("is empty") == (status == 1));
        }
    });
}

#[test]
#[ignore = "needs Python"]
fn one_file_runs_where_it_cannot_be_confined() {
    unconfinable(|| {
        check_in(folder_of(&[("a.py", RIGHT)]).path(), "a.py").says(0, &[]);
    });
}
