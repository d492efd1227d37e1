//! The real binary in a pseudo-terminal.

mod liveness;
mod multiplexers;
mod rescue;

use std::path::Path;
use std::time::Duration;

use crate::pty::{DUNGEON, Pty};
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

const RIGHT: &str = "\x1b[C";
const END: &str = "\x1b[F";

fn command(folder: &Path, words: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::from_argv(words.iter().map(Into::into).collect());
    command.cwd(folder);
    command.env("TMPDIR", folder);
    command.env_remove("NO_COLOR");
    command.env_remove("STY");
    command
}

fn start_in(folder: &Path, arguments: &[&str]) -> Pty {
    let mut pty = Pty::spawn(command(folder, &[&[DUNGEON], arguments].concat()), 80, 24);
    pty.wait_for("Tab menu");
    pty
}

fn start(arguments: &[&str]) -> Pty {
    start_in(&std::env::temp_dir(), arguments)
}

fn terminate(pty: &Pty) {
    kill_process(Pid::from_raw(pty.child.process_id().unwrap() as i32).unwrap(), Signal::TERM)
        .unwrap();
}

fn is_restored(screen: &vt100::Screen) -> bool {
    let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
    !(screen.alternate_screen() || screen.bracketed_paste() || screen.hide_cursor() || has_mouse)
}

#[test]
fn the_classic_is_stepped_to_its_answer() {
    let mut pty = start(&[]);
    pty.wait_for("Step 0/14").send(&RIGHT.repeat(6));
    pty.wait_for("dp[1][1] = max(1, min(down 1, right 5) - (-10)) = 11");
    pty.send("+++ ").wait_for("Minimum starting health: 7");
}

#[test]
fn a_replay_runs_again_on_each_save() {
    let folder = tempfile::tempdir().unwrap();
    let save = |body: &str| {
        let source = format!("fn calculate_minimum_hp(_: Vec<Vec<i32>>) -> i32 {{ {body} }}");
        std::fs::write(folder.path().join("mine.rs"), source).unwrap();
    };
    save("oops");
    let replay = command(folder.path(), &[DUNGEON, "replay", "mine.rs", "[[-4]]"]);
    let mut pty = Pty::spawn(replay, 80, 24);
    pty.wait_for("does not compile");
    save("4");
    pty.wait_for("Expected 5; your solution gave 4.").send("]").wait_for("where 5 is right");
    save("2 + 3");
    pty.wait_for("which is right").wait_for("Step 1/2").send("q");
    assert!(pty.child.wait().unwrap().success());
}

#[test]
fn check_opens_its_counterexample_with_the_finding() {
    let solution = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/solutions/wrong/no_plus_one.rs");
    let folder = tempfile::tempdir().unwrap();
    let mut pty = start_in(folder.path(), &["check", "--open", "--timeout=120", solution]);
    pty.wait_for("Expected 1; your solution gave 0.").wait_for("no_plus_one.rs").send("q");
    pty.wait_until("restored terminal", is_restored).wait_for("The line to edit is 11");
    assert_eq!(pty.child.wait().unwrap().exit_code(), 1);
}

#[test]
fn every_way_out_restores_the_terminal() {
    let cooked = native_pty_system().openpty(PtySize::default()).unwrap().master.get_termios();
    let ways: [fn(&mut Pty); 3] =
        [|pty| _ = pty.send("q"), |pty| _ = pty.send("\x03"), |pty| terminate(pty)];
    for leave in ways {
        let mut pty = start(&[]);
        assert!(pty.master.get_termios() != cooked);
        leave(&mut pty);
        assert!(pty.wait_until("restored terminal", is_restored).child.wait().unwrap().success());
        assert_eq!(pty.master.get_termios(), cooked);
    }
}

#[test]
fn ctrl_z_suspends_and_fg_resumes() {
    let mut pty = Pty::spawn(command(&std::env::temp_dir(), &["sh", "-i"]), 80, 24);
    pty.send(&format!("'{DUNGEON}' --step 3\n")).wait_for("Step 3/14");
    pty.send("\x1a").wait_until("restored terminal", is_restored);
    pty.send("echo $((6 * 7))th\n").wait_for("42th");
    pty.send("fg\n").wait_for("Step 3/14").send(RIGHT).wait_for("Step 4/14");
}

#[test]
fn a_paused_app_writes_nothing() {
    let mut pty = start(&[]);
    while pty.output.recv_timeout(Duration::from_millis(300)).is_ok() {}
    // The mouse moving over the window is no reason to draw either.
    assert!(pty.send("\x1b[<35;10;5M").output.recv_timeout(Duration::from_millis(600)).is_err());
}

#[test]
fn the_timeline_is_dragged_and_a_cell_is_clicked() {
    let mut pty = start(&[]);
    pty.send("\x1b[<0;20;23M\x1b[<32;80;20M").wait_for("Step 14/14");
    let lines: Vec<_> = pty.parser.screen().rows(0, 80).collect();
    let (row, line) = lines.iter().enumerate().find(|(_, line)| line.contains("-10")).unwrap();
    let column = line[..line.find("-10").unwrap()].chars().count();
    pty.send(&format!("\x1b[<0;80;20m\x1b[<0;{};{}M", column + 1, row + 1))
        .wait_for("Inspect (1,1)");
}

#[test]
fn keys_work_when_the_dungeon_is_piped_in() {
    let script = ["sh", "-c", "echo '[[1,-4,3]]' | \"$0\"", DUNGEON];
    let mut pty = Pty::spawn(command(&std::env::temp_dir(), &script), 80, 24);
    pty.wait_for("piped").send(END).wait_for("Minimum starting health: 4").send("q");
}

#[test]
fn a_paste_is_loaded_edited_saved_and_opened() {
    let folder = tempfile::tempdir().unwrap();
    let taken = folder.path().join("taken.json");
    std::fs::write(&taken, "[[-50]]").unwrap();
    let mut pty = start_in(folder.path(), &[]);
    pty.send("\x1b[200~-1 -2 0\r3 -4 0\x1b[201~").wait_for("pasted · 2×3");
    pty.send("e-9s").send("missing/a.json\r").wait_for("there is no folder missing");
    pty.send("taken.json\r").wait_for("already exists").send("n").wait_for("The name of the file");
    pty.send("mine.json\r").wait_for("Saved mine.json");
    assert_eq!(
        std::fs::read_to_string(folder.path().join("mine.json")).unwrap(),
        "[[-9,-2,0],\n [3,-4,0]]\n"
    );
    pty.send("\x0ftaken.json\r").wait_for("Minimum starting health: 51");
    pty.send("xview.svg\r").wait_for("Exported view.svg");
    assert!(
        std::fs::read_to_string(folder.path().join("view.svg")).unwrap().contains("Edit (0,0)")
    );
}

#[test]
fn the_command_line_reopens_the_same_screen() {
    let last_words = |pty: &mut Pty| {
        pty.send("yq").wait_until("restored terminal", is_restored);
        pty.wait_until("command", |screen| {
            screen.contents().starts_with("dungeon") && screen.cursor_position().1 == 0
        });
        pty.parser.screen().contents()
    };
    for (keys, sign) in
        [("Snc\x1b[C\x1b[C", "subtract"), ("d0g9,9\r\x1b[B", "Inspect (10,9)"), ("l\x1b[6~", "2/")]
    {
        let mut first = start(&["--theme", "light"]);
        first.send(keys).wait_for(sign);
        while let Ok(bytes) = first.output.recv_timeout(Duration::from_millis(300)) {
            first.parser.process(&bytes);
        }
        let screen = first.parser.screen().contents();
        let words = shlex::split(&last_words(&mut first)).unwrap();
        let arguments: Vec<_> = words[1..].iter().map(String::as_str).collect();
        start(&arguments).wait_until(&screen, |second| second.contents() == screen);
    }
}

#[test]
fn no_color_is_honoured() {
    let mut plain = command(&std::env::temp_dir(), &[DUNGEON, "--step", "6"]);
    plain.env("NO_COLOR", "1");
    let mut pty = Pty::spawn(plain, 80, 24);
    let screen = pty.wait_for("q quit").parser.screen();
    let cells = || (0..24).flat_map(|row| (0..80).filter_map(move |col| screen.cell(row, col)));
    assert!(
        cells().all(|cell| cell.fgcolor() == vt100::Color::Default
            && cell.bgcolor() == vt100::Color::Default)
    );
    assert!(cells().any(vt100::Cell::inverse));
}
