//! Edits outlive whatever ends the app or stops a save.

use super::*;

/// Waits until the app says where the edits are, and reads them.
fn rescued(pty: &mut Pty) -> String {
    const SAYS: &str = "The unsaved edits are kept in ";
    let path = |screen: &vt100::Screen| {
        let text = screen.contents();
        let path = text.split_once(SAYS)?.1.lines().next()?;
        path.ends_with(".json").then(|| path.to_owned())
    };
    let screen = pty.wait_until(SAYS, |screen| path(screen).is_some()).parser.screen();
    std::fs::read_to_string(path(screen).unwrap()).unwrap()
}

#[test]
fn edits_outlive_a_termination_and_are_offered_until_answered_even_with_no_state_folder() {
    for state in ["state", "a file/state"] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a file"), "").unwrap();
        let start = || {
            let command = command(folder.path(), &[DUNGEON, "[[5]]", "--mode", "edit"]);
            Pty::spawn_with_state(command, &folder.path().join(state), 80, 24)
        };
        let mut pty = start();
        terminate(pty.wait_for("Tab menu").send("-8").wait_for("health: 9"));
        assert_eq!(rescued(&mut pty), "[[-8]]\n");

        terminate(start().wait_for("not saved"));
        let projected = command(folder.path(), &[DUNGEON, "--present"]);
        let mut class = Pty::spawn_with_state(projected, &folder.path().join(state), 80, 24);
        assert!(!class.wait_for("Step 0").parser.screen().contents().contains("not saved"));
        start().wait_for("not saved").send("n").wait_for("Tab menu");
        start().wait_for("not saved").send("\r").wait_for("health: 9");
        assert!(!start().wait_for("Tab menu").parser.screen().contents().contains("not saved"));
    }
}

#[test]
fn the_next_start_offers_the_edits_that_a_hang_up_cut_off() {
    use std::io::Read;
    use std::os::unix::fs::PermissionsExt;

    let state = tempfile::tempdir().unwrap();
    let mut app = command(state.path(), &[DUNGEON, "[[5]]", "--mode", "edit"]);
    app.env("XDG_STATE_HOME", state.path());
    let window = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut child = window.slave.spawn_command(app).unwrap();
    let mut keyboard = window.master.take_writer().unwrap();
    let mut output = window.master.try_clone_reader().unwrap();
    let mut screen = crate::pty::blank_screen(80, 24);
    drop(window.slave);
    keyboard.write_all(b"-8").unwrap();
    while !screen.screen().contents().contains("health: 9") {
        let mut chunk = [0; 4096];
        let len @ 1.. = output.read(&mut chunk).unwrap() else { panic!("the app ended") };
        screen.process(&chunk[..len]);
    }
    drop((keyboard, output, window.master));
    child.wait().unwrap();

    let start = || Pty::spawn_with_state(command(state.path(), &[DUNGEON]), state.path(), 80, 24);
    start().wait_for("not saved").send("\r").wait_for("1×1");
    assert!(!start().wait_for("Step 0/14").parser.screen().contents().contains("not saved"));
    let kept: Vec<_> = state.path().join("dungeon/unsaved").read_dir().unwrap().flatten().collect();
    assert_eq!(kept.len(), 1);
    assert_eq!(std::fs::read_to_string(kept[0].path()).unwrap(), "[[-8]]\n");
    assert_eq!(kept[0].metadata().unwrap().permissions().mode() & 0o077, 0);
}

#[test]
fn killing_a_suspended_app_ends_it_and_keeps_its_edits() {
    let folder = tempfile::tempdir().unwrap();
    let mut shell = command(folder.path(), &["bash", "--norc", "--noprofile", "-i"]);
    shell.env("HISTFILE", "");
    let mut pty = Pty::spawn(shell, 80, 24);
    pty.send(&format!("'{DUNGEON}' '[[5]]'\n")).wait_for("Tab menu");
    pty.send("e-8").wait_for("health: 9").send("\x1a").wait_for("Stopped");
    // In the background it leaves the terminal to the shell.
    pty.send("bg; sleep 1; echo $((6 * 7))th\n").wait_until("the shell", |screen| {
        !screen.alternate_screen() && screen.contents().contains("42th")
    });
    pty.send("fg\n")
        .wait_for("health: 9")
        .send("\x1a")
        .wait_until("the shell", |screen| !screen.alternate_screen());
    assert_eq!(rescued(pty.send("kill %1\n")), "[[-8]]\n");
}

#[test]
fn a_limit_on_file_size_fails_the_write_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let script = ["sh", "-c", "ulimit -f 4; exec \"$0\" --random 60x60 --seed 1", DUNGEON];
    let mut pty = Pty::spawn(command(folder.path(), &script), 80, 24);
    pty.wait_for("Tab menu").send("e-8sa.json\r").wait_for("cannot write a.json");
    pty.send("\x1bxa.svg\r").wait_for("cannot write a.svg").wait_for("edited");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn quitting_in_a_tiny_window_keeps_the_edits() {
    let folder = tempfile::tempdir().unwrap();
    let mut pty = start_in(folder.path(), &["[[5]]"]);
    pty.send("e-8").wait_for("health: 9");
    pty.master.resize(PtySize { rows: 8, cols: 30, ..PtySize::default() }).unwrap();
    pty.wait_for("Too small").send("qd");
    assert_eq!(rescued(&mut pty), "[[-8]]\n");
}
