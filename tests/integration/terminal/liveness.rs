//! The app answers whatever the terminal sends, and whatever it is busy with.

use super::*;

const LARGE: &[&str] = &["--random", "2000x2000", "--seed", "1"];

#[test]
fn an_unknown_or_unfinished_sequence_stops_nothing() {
    for bytes in ["\x1b[E", "\x1b[", "T\x1b[E"] {
        let mut pty = start(&["--speed", "8"]);
        pty.send(" ").wait_for("playing").send(bytes).wait_for("Step 14/14");
        terminate(&pty);
        assert!(pty.child.wait().unwrap().success());
    }
}

#[test]
fn an_esc_is_not_lost_in_the_key_that_follows_it() {
    start(&["--mode", "edit"]).send("\x1bz").wait_for("Quiz");
}

#[test]
fn any_resize_is_survived() {
    let mut pty = start(&["--step", "6"]);
    let sizes = [
        (30, 8, "Too small"),
        (160, 45, "Step 6/14"),
        (1, 1, "T"),
        (0, 0, "q quit"),
        (50, 20, "Step 6/14"),
    ];
    for (cols, rows, shown) in sizes {
        let (width, height) = if cols == 0 { (80, 24) } else { (cols, rows) };
        pty.parser = crate::pty::blank_screen(200, 60);
        pty.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        pty.wait_until(shown, |screen| {
            let text = screen.contents();
            let lines: Vec<_> = text.trim_end().lines().map(str::trim_end).collect();
            let fits = lines.iter().all(|line| line.chars().count() <= width.into());
            let fills = lines.len() == usize::from(height) || shown == "Too small";
            text.contains(shown) && fits && fills
        });
    }
}

#[test]
fn slow_work_shows_itself_and_is_cancelled() {
    let mut pty = start(LARGE);
    pty.send("n\x1b").wait_for("Cancelled").wait_for("seed 1 ");
    pty.send("n").wait_for("Generating").send("\x03").wait_until("restored terminal", is_restored);
    assert!(pty.child.wait().unwrap().success());
}

#[test]
fn an_export_that_is_interrupted_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut pty = start_in(folder.path(), &["--random", "30x30", "--seed", "1"]);
    pty.send("xfilm.gif\r").wait_for("Exporting").send("\x03");
    pty.wait_until("restored terminal", is_restored).child.wait().unwrap();
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_paste_that_arrives_as_keys_is_loaded() {
    let mut pty = start(&[]);
    pty.send("dungeon = [[-1,-2,0],\r[3,-4,0]]\r").wait_for("pasted · 2×3");
    pty.send("1\t2\r3\t4\r5\t6\r-7\t8\r").wait_for("pasted · 4×2");
}

#[test]
fn the_background_is_taken_from_an_answer_that_comes_among_the_keys() {
    let ink = |screen: &vt100::Screen| screen.cell(0, 1).unwrap().fgcolor();
    let [dark, light] =
        ["dark", "light"].map(|theme| ink(start(&["--theme", theme]).parser.screen()));
    // Each answer comes in these pieces, with a pause between them.
    for (pieces, wanted) in [
        (&["\x1b]11;rgb:ffff/ffff/f0f0\x1b\\"][..], light),
        (&["\x1b]11;rgb:1e1e/1e1e/1e1e\x07"], dark),
        (&["\x1b", "]11;rgb:ee/ee/ee\x07"], light),
        (&["\x1b]11;rgb:ee/e", "e/ee\x1b", "\\"], light),
        (&["\x1b]11;rgb:ee/ee/ee\x1b"], light),
    ] {
        let mut pty = start(&[]);
        pty.send(RIGHT).wait_for("Step 1/14");
        for piece in pieces {
            pty.send(piece);
            std::thread::sleep(Duration::from_millis(100));
        }
        pty.wait_until("the right ink", |screen| ink(screen) == wanted);
        pty.send(RIGHT).wait_for("Step 2/14");
    }
}

#[test]
fn an_answer_that_comes_after_quitting_does_not_reach_the_shell() {
    let script = ["sh", "-c", "\"$0\"; echo over; read -r line; echo \"got <$line>\"", DUNGEON];
    let mut pty = Pty::spawn(command(&std::env::temp_dir(), &script), 80, 24);
    pty.wait_until("the app", vt100::Screen::alternate_screen).send("q");
    std::thread::sleep(Duration::from_millis(100));
    pty.send("\x1b]11;rgb:ee/ee/ee\x07").wait_for("over").send("ls\n").wait_for("got <ls>");
}

#[test]
fn solve_takes_a_pasted_line_of_any_length_and_lets_it_be_corrected() {
    let row = format!("[{}]", ["-100"; 40].join(","));
    let mut pty = Pty::spawn(command(&std::env::temp_dir(), &[DUNGEON, "solve", "-"]), 80, 24);
    pty.wait_for("Ctrl-D").send(&format!("9 9\x15[{}é\x7f]\r\x04", vec![row; 40].join(",")));
    pty.wait_for("7901");
}

#[test]
fn ctrl_c_at_the_paste_restores_the_terminal() {
    let cooked = native_pty_system().openpty(PtySize::default()).unwrap().master.get_termios();
    let mut pty = Pty::spawn(command(&std::env::temp_dir(), &[DUNGEON, "solve", "-"]), 80, 24);
    assert!(!pty.wait_for("Ctrl-D").send("[[1]]\x03").child.wait().unwrap().success());
    assert_eq!(pty.master.get_termios(), cooked);
}

#[test]
fn true_colour_is_sent_only_where_it_is_claimed() {
    for (claim, is_rgb) in [("truecolor", true), ("", false)] {
        let mut command = command(&std::env::temp_dir(), &[DUNGEON]);
        command.env("COLORTERM", claim);
        command.env_remove("WT_SESSION");
        let mut pty = Pty::spawn(command, 80, 24);
        let screen = pty.wait_for("q quit").parser.screen();
        let mut cells =
            (0..24).flat_map(|row| (0..80).filter_map(move |col| screen.cell(row, col)));
        let has_rgb = cells.any(|cell| {
            [cell.fgcolor(), cell.bgcolor()]
                .iter()
                .any(|colour| matches!(colour, vt100::Color::Rgb(..)))
        });
        assert_eq!(has_rgb, is_rgb);
    }
}
