//! What tmux, GNU screen and a slow link do to the keys and the colours.

use super::*;

#[test]
fn an_esc_that_comes_together_with_an_arrow_is_two_keys() {
    let mut pty = start(&["--step", "6"]);
    pty.send("i").wait_for("Inspect").send("\x1b\x1b[C").wait_for("Step 7/14");
}

#[test]
fn a_sequence_that_comes_in_pieces_is_one_key() {
    let mut pty = start(&["--step", "6"]);
    pty.send(RIGHT).wait_for("Step 7/14");
    for (pieces, step) in [(["\x1b", "[C"], "Step 8/14"), (["\x1b[", "C"], "Step 9/14")] {
        pty.send(pieces[0]);
        std::thread::sleep(Duration::from_millis(80));
        pty.send(pieces[1]).wait_for(step);
    }
}

#[test]
fn gnu_screen_gets_256_colours_whatever_it_claims() {
    for (variables, expects_rgb) in [
        ("STY=7.pts-0.host", false),
        ("TERM=screen.xterm-256color", false),
        ("TERM=screen TMUX=socket,7,0", true),
    ] {
        let script = format!("unset TMUX; COLORTERM=truecolor {variables} \"$0\"");
        let command = command(&std::env::temp_dir(), &["sh", "-c", &script, DUNGEON]);
        let mut pty = Pty::spawn(command, 80, 24);
        let title = pty.wait_for("Tab menu").parser.screen().cell(0, 1).unwrap();
        match title.fgcolor() {
            vt100::Color::Rgb(..) => assert!(expects_rgb, "{variables}"),
            vt100::Color::Idx(_) => assert!(!expects_rgb, "{variables}"),
            vt100::Color::Default => panic!("no colour with {variables}"),
        }
    }
}

/// While the mouse is reported, GNU screen holds a lone Esc back until the next key.
#[test]
fn the_mouse_is_off_inside_gnu_screen() {
    let mut command = command(&std::env::temp_dir(), &[DUNGEON]);
    command.env("STY", "7.pts-0.host");
    let mut pty = Pty::spawn(command, 80, 24);
    let mouse = pty.wait_for("Tab menu").parser.screen().mouse_protocol_mode();
    assert_eq!(mouse, vt100::MouseProtocolMode::None);
}
