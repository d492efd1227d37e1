//! A dungeon that is pasted or typed at the shell, for `dungeon solve -`.
//!
//! In its usual mode a terminal cuts a line at 4,096 bytes or fewer, so this edits lines itself.

use std::io::{self, ErrorKind, Read, Write};

use crossterm::terminal;

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const CTRL_U: u8 = 0x15;
const CTRL_Z: u8 = 0x1a;
const BACKSPACE: u8 = 0x08;
const DELETE: u8 = 0x7f;

/// Asks the user to paste a dungeon, and gives all up to Ctrl-D, read raw so no line is cut.
pub fn ask_for_paste() -> io::Result<Vec<u8>> {
    terminal::enable_raw_mode()?;
    let pasted = read_to_ctrl_d(&mut io::stderr());
    terminal::disable_raw_mode()?;
    if pasted.as_ref().is_err_and(|error| error.kind() == ErrorKind::Interrupted) {
        signal_hook::low_level::raise(signal_hook::consts::SIGINT)?;
    }
    pasted
}

fn read_to_ctrl_d(echo: &mut impl Write) -> io::Result<Vec<u8>> {
    echo.write_all(b"paste the dungeon, then press Ctrl-D\r\n")?;
    let mut text = Vec::new();
    for byte in io::stdin().lock().bytes() {
        match byte? {
            // Linux turns a Ctrl-D that was typed ahead into 0.
            CTRL_D | CTRL_Z | 0 => break,
            CTRL_C => return Err(ErrorKind::Interrupted.into()),
            BACKSPACE | DELETE => erase_last_character(&mut text, echo)?,
            CTRL_U => {
                while !is_at_line_start(&text) {
                    erase_last_character(&mut text, echo)?;
                }
            }
            byte => {
                text.push(byte);
                match byte {
                    b'\r' | b'\n' => echo.write_all(b"\r\n")?,
                    b'\t' | b' '.. => echo.write_all(&[byte])?,
                    _ => echo.write_all(b"?")?,
                }
            }
        }
    }
    echo.write_all(b"\r\n")?;
    Ok(text)
}

fn is_at_line_start(text: &[u8]) -> bool {
    matches!(text.last(), None | Some(b'\r' | b'\n'))
}

/// Takes the line's last character, if it has one, off the text and off the screen.
fn erase_last_character(text: &mut Vec<u8>, echo: &mut impl Write) -> io::Result<()> {
    if is_at_line_start(text) {
        return Ok(());
    }
    // In UTF-8, every byte of a character but its first is in this range.
    let start = text.iter().rposition(|byte| !matches!(byte, 0x80..0xc0));
    text.truncate(start.unwrap_or(0));
    echo.write_all(b"\x08 \x08")
}
