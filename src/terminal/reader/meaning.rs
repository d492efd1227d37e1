//! What one whole character or escape sequence from the terminal means.

use crossterm::event::{
    Event as Input, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use crate::app::{Background, Event};
use crate::terminal::arrival::Arrival;

pub const ESC: u8 = 0x1b;
pub const BEL: u8 = 0x07;
pub const PASTE_START: &[u8] = b"\x1b[200~";
pub const PASTE_END: &[u8] = b"\x1b[201~";

/// The older forms of a click add this to their numbers, to make each a printable byte.
const CLICK_OFFSET: u32 = 32;

/// The key, click, paste or reply that `bytes` stand for, if the app has a use for it.
pub fn of(bytes: &[u8]) -> Option<Arrival> {
    if let Some(paste) = bytes.strip_prefix(PASTE_START) {
        let text = String::from_utf8_lossy(paste.strip_suffix(PASTE_END)?);
        return Some(Arrival::Input(Input::Paste(text.into())));
    }
    match bytes {
        // The terminal's reply about its background. Other replies, and their ends, are dropped.
        [ESC, b']', b'1', b'1', b';', colour @ .., _] => Some(background(colour)),
        [ESC, b']' | b'P' | b'\\', ..] => None,
        // The mouse, in three encodings: X10's, SGR's and urxvt's.
        [ESC, b'[', b'M', numbers @ ..] => {
            let numbers = <[u8; 3]>::try_from(numbers).ok()?;
            mouse(numbers.map(|byte| u32::from(byte).saturating_sub(CLICK_OFFSET)))
        }
        [ESC, b'[', b'<', numbers @ .., b'M'] => mouse(parameters(numbers)?.try_into().ok()?),
        [ESC, b'[', numbers @ .., b'M'] => {
            let [button, column, row] = parameters(numbers)?.try_into().ok()?;
            mouse([button.checked_sub(CLICK_OFFSET)?, column, row])
        }
        // F1 to F5 on Linux's console.
        [ESC, b'[', b'[', letter] => Some(plain_key(KeyCode::F(letter - b'A' + 1))),
        [ESC, b'[' | b'O', numbers @ .., last] => special_key(&parameters(numbers)?, *last),
        [ESC, byte] => Some(character(char::from(*byte), KeyModifiers::ALT)),
        _ => Some(character(str::from_utf8(bytes).ok()?.parse().ok()?, KeyModifiers::NONE)),
    }
}

pub fn plain_key(code: KeyCode) -> Arrival {
    key(code, KeyModifiers::NONE)
}

fn key(code: KeyCode, modifiers: KeyModifiers) -> Arrival {
    Arrival::Input(Input::Key(KeyEvent::new(code, modifiers)))
}

/// The key that types `c`.
fn character(c: char, modifiers: KeyModifiers) -> Arrival {
    match c {
        '\r' => key(KeyCode::Enter, modifiers),
        '\t' => key(KeyCode::Tab, modifiers),
        '\x1b' => key(KeyCode::Esc, modifiers),
        '\x7f' => key(KeyCode::Backspace, modifiers),
        // Ctrl sends the code of the capital letter, less 64.
        ..' ' => key(KeyCode::Char(char::from(c as u8 + 64)), KeyModifiers::CONTROL),
        _ => key(KeyCode::Char(c), modifiers),
    }
}

/// The numbers in `1;2`.
fn parameters(bytes: &[u8]) -> Option<Vec<u32>> {
    str::from_utf8(bytes).ok()?.split_terminator(';').map(|number| number.parse().ok()).collect()
}

/// The key of an escape sequence with these `parameters` and this `last` byte. `ESC [ 1;2 C` is
/// Shift-Right, and `ESC [ 6 ~` is Page Down.
fn special_key(parameters: &[u32], last: u8) -> Option<Arrival> {
    let names_key_by_number = b"~$^@u".contains(&last);
    let modifiers = match parameters {
        [] => KeyModifiers::NONE,
        [_] if names_key_by_number => KeyModifiers::NONE,
        [.., number] => modifiers_of(*number),
    };
    let code = match last {
        b'A'..=b'D' => arrow(last),
        // rxvt's arrows with Shift.
        b'a'..=b'd' => return Some(key(arrow(last.to_ascii_uppercase()), KeyModifiers::SHIFT)),
        b'H' => KeyCode::Home,
        b'F' => KeyCode::End,
        b'P'..=b'S' => KeyCode::F(last - b'P' + 1),
        b'Z' => KeyCode::BackTab,
        // `ESC [ 99;5 u` is Ctrl-C: a character's code, and its modifiers.
        b'u' => return Some(character(char::from_u32(*parameters.first()?)?, modifiers)),
        _ if names_key_by_number => numbered_key(*parameters.first()?),
        _ => return None,
    };
    Some(key(code, modifiers))
}

/// The arrow key whose sequence ends in `letter`, from `A` to `D`.
fn arrow(letter: u8) -> KeyCode {
    match letter {
        b'A' => KeyCode::Up,
        b'B' => KeyCode::Down,
        b'C' => KeyCode::Right,
        _ => KeyCode::Left,
    }
}

/// The key that `ESC [ number ~` stands for, or `Null` for one that the app has no use for.
fn numbered_key(number: u32) -> KeyCode {
    match number {
        1 | 7 => KeyCode::Home,
        3 => KeyCode::Delete,
        4 | 8 => KeyCode::End,
        5 => KeyCode::PageUp,
        6 => KeyCode::PageDown,
        15 => KeyCode::F(5),
        _ => KeyCode::Null,
    }
}

/// The modifier keys in a sequence's `parameter`, which is 1, plus 1 for Shift, 2 for Alt and 4 for
/// Ctrl.
fn modifiers_of(parameter: u32) -> KeyModifiers {
    let bits = parameter.saturating_sub(1);
    let mut modifiers = KeyModifiers::NONE;
    modifiers.set(KeyModifiers::SHIFT, bits & 1 != 0);
    modifiers.set(KeyModifiers::ALT, bits & 2 != 0);
    modifiers.set(KeyModifiers::CONTROL, bits & 4 != 0);
    modifiers
}

/// A press or a drag of the left button, or a turn of the wheel. The terminal counts from 1.
fn mouse([button, column, row]: [u32; 3]) -> Option<Arrival> {
    const SHIFT: u32 = 4;
    const ALT: u32 = 8;
    const CTRL: u32 = 16;
    let kind = match button & !(SHIFT | ALT | CTRL) {
        0 => MouseEventKind::Down(MouseButton::Left),
        32 => MouseEventKind::Drag(MouseButton::Left),
        64 => MouseEventKind::ScrollUp,
        65 => MouseEventKind::ScrollDown,
        66 => MouseEventKind::ScrollLeft,
        67 => MouseEventKind::ScrollRight,
        _ => return None,
    };
    let modifiers = if button & SHIFT != 0 { KeyModifiers::SHIFT } else { KeyModifiers::NONE };
    let column = u16::try_from(column).ok()?.checked_sub(1)?;
    let row = u16::try_from(row).ok()?.checked_sub(1)?;
    Some(Arrival::Input(Input::Mouse(MouseEvent { kind, column, row, modifiers })))
}

/// The terminal's reply about its background, whose colour looks like `rgb:eeee/eeee/eeee`.
fn background(colour: &[u8]) -> Arrival {
    let colour = xterm_color::Color::parse(colour);
    let is_light = colour.is_ok_and(|colour| colour.perceived_lightness() > 0.5);
    Arrival::Event(Event::Background(if is_light { Background::Light } else { Background::Dark }))
}
