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
            BACKSPACE | DELETE => _ = erase(&mut text, echo)?,
            CTRL_U => while erase(&mut text, echo)? {},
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

/// Takes back the last character of the line, and says whether there was one.
fn erase(text: &mut Vec<u8>, echo: &mut impl Write) -> io::Result<bool> {
    let last = text.iter().rposition(|byte| !matches!(byte, 0x80..0xc0));
    let Some(last) = last.filter(|&at| !b"\r\n".contains(&text[at])) else { return Ok(false) };
    text.truncate(last);
    echo.write_all(b"\x08 \x08")?;
    Ok(true)
}
