//! The app answers whatever the terminal sends, and whatever it is busy with.

use super::*;

const LARGE: &[&str] = &["--random", "2000x2000", "--seed", "1"];

#[test]
fn a_key_that_crossterm_cannot_read_stops_nothing() {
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
    for (answer, wanted) in
        [("ffff/ffff/f0f0\x1b\\", light), ("ee/ee/ee\x07", light), ("1e1e/1e1e/1e1e\x07", dark)]
    {
        let mut pty = start(&[]);
        pty.send(&format!("{RIGHT}\x1b]11;rgb:{answer}{RIGHT}"));
        pty.wait_for("Step 2/14").wait_until("the right ink", |screen| ink(screen) == wanted);
    }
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
