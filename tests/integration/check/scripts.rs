//! Commands that misbehave, as shell scripts.

use std::io::Read;
use std::thread::sleep;
use std::time::Duration;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

use super::*;

fn script(option: &str, script: &str) -> Run {
    check(&[option, "--", "sh", "-c", script])
}

fn wait_until(what: &str, is_so: impl Fn() -> bool) {
    let came_true = (0..6000).any(|_| {
        sleep(Duration::from_millis(10));
        is_so()
    });
    assert!(came_true, "gave up waiting until {what}");
}

/// Starts a grandchild that holds the pipes and makes a temporary file, and notes its id.
fn with_grandchild(note: &Path, then: &str) -> String {
    format!("touch \"$TMPDIR/litter\"; sleep 600 & echo $! >> '{}'; {then}", note.display())
}

fn wait_until_gone(note: &Path) {
    for id in fs::read_to_string(note).unwrap().lines() {
        // An orphan stays a zombie where nothing reaps it, as in some containers.
        wait_until("the grandchild is gone", || {
            let listed = Command::new("ps").args(["-o", "stat=", "-p", id]).output();
            let state = listed.map_or_else(
                |_| fs::read_to_string(format!("/proc/{id}/stat")).unwrap_or_default(),
                |listed| String::from_utf8_lossy(&listed.stdout).into(),
            );
            state.trim().is_empty() || state.contains('Z')
        });
    }
}

#[test]
fn a_crash_shows_the_end_of_the_error_output_made_harmless() {
    let run = script(PATIENT, r"seq 100000 >&2; printf '\033[2Jboom' >&2; exit 3");
    run.says(
        1,
        &["Crashed on this 1×1", "exit status: 3", "very first", "100000", r"\u{1b}[2Jboom"],
    );
    assert!(run.text.len() < 1000 && !run.text.contains('\x1b'));
}

#[test]
fn only_one_whole_number_is_an_answer() {
    script(PATIENT, "echo 1 2").says(1, &["Not a whole number", "1 2"]);
    script(PATIENT, "true").says(1, &["No answer"]);
    let verdict = script("--json", "echo seven").says(1, &["seven"]).json();
    assert_eq!(verdict["counterexample"], json!({"rooms": [[0]], "expected": 1, "got": null}));
}

#[test]
fn endless_output_times_out() {
    script("--timeout=0.2", "yes").says(1, &["Timed out", "within 200ms"]);
}

#[test]
fn a_fault_that_does_not_repeat_is_said_to_be_one() {
    let folder = tempdir().unwrap();
    let once = format!("mkdir '{}/ran' && echo -5 || echo 1", folder.path().display());
    script(PATIENT, &once).says(1, &["Got       -5", "right on a second try"]);
}

#[test]
fn a_grandchild_neither_holds_up_the_run_nor_outlives_it() {
    let note = tempfile::NamedTempFile::new().unwrap();
    script(PATIENT, &with_grandchild(note.path(), "echo -1")).says(1, &["Wrong answer"]);
    wait_until_gone(note.path());
}

#[test]
fn a_signal_leaves_nothing_behind() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let (note, temporary) = (tempfile::NamedTempFile::new().unwrap(), tempdir().unwrap());
        let script = with_grandchild(note.path(), "wait");
        let mut check = command(&["check", PATIENT, "--", "sh", "-c", &script], &temporary);
        let check = check.stderr(Stdio::piped()).spawn().unwrap();
        wait_until("it has started", || !fs::read(&note).unwrap().is_empty());
        kill_process(Pid::from_child(&check), signal).unwrap();
        let output = check.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert_eq!(output.stderr, b"error: interrupted\n");
        assert_eq!(fs::read_dir(&temporary).unwrap().count(), 0);
        wait_until_gone(note.path());
    }
}

#[test]
fn a_program_and_its_children_end_when_we_are_killed() {
    let (note, temporary) = (tempfile::NamedTempFile::new().unwrap(), tempdir().unwrap());
    let script = with_grandchild(note.path(), "wait");
    let mut check =
        command(&["check", PATIENT, "--", "sh", "-c", &script], &temporary).spawn().unwrap();
    wait_until("it has started", || !fs::read(&note).unwrap().is_empty());
    check.kill().and_then(|()| check.wait()).unwrap();
    wait_until_gone(note.path());
}

#[test]
fn a_terminal_shows_progress_and_then_only_the_verdict() {
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(DUNGEON);
    command.args(["check", PATIENT, "--", "echo", "-1"]);
    let mut check = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let mut written = Vec::new();
    let _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut written);
    assert_eq!(check.wait().unwrap().exit_code(), 1);
    assert!(String::from_utf8_lossy(&written).contains("Checking ["));
    let mut terminal = vt100::Parser::default();
    terminal.process(&written);
    let screen = terminal.screen().contents();
    assert_eq!(screen.lines().next().unwrap().trim(), "Wrong answer on this 1×1 dungeon:");
}

#[test]
fn a_command_that_cannot_start_gets_no_verdict() {
    script(PATIENT, "./no-such-program").says(2, &["cannot start", "no-such-program"]);
}

#[test]
fn a_command_that_reads_a_count_of_cases_is_given_one() {
    let counted =
        format!("read count && [ \"$count\" = 1 ] && exec '{DUNGEON}' solve --first-line size");
    script(PATIENT, &counted).says(0, &["Passed", "count of cases"]);
}
