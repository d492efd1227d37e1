//! Turns the terminal's input into the app's events.

use crossterm::event::{
    self, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use crate::app::keys::Key;
use crate::app::{Action, Direction, Event};
use crate::dungeon::read::{self, Choices, ReadError};
use crate::ui::Drawn;

#[derive(Default)]
pub struct Decoder {
    /// The frame that the user is pointing at.
    pub drawn: Drawn,
    /// The timeline's row, while it is being dragged. The pointer may stray from it.
    dragged_timeline_row: Option<u16>,
    /// A burst is the letters that have come with no pause between them. Windows delivers a paste
    /// as one.
    burst: Vec<KeyEvent>,
    /// The key that went down last, until any key comes up.
    pressed: Option<KeyCode>,
}

impl Decoder {
    /// The events that `input` causes. Letters are held back until they stop coming, since a burst
    /// of them may be a paste.
    pub fn decode(&mut self, input: event::Event) -> Vec<Event> {
        let event = match input {
            event::Event::Paste(text) => Some(Event::Paste(text)),
            event::Event::Mouse(mouse) => self.action_of(&mouse).map(Event::Pointer),
            event::Event::Key(key) => self.pass_on_or_hold(key).map(Event::Key),
            _ => None,
        };
        let Some(event) = event else { return Vec::new() };
        let mut events = self.end_burst();
        events.push(event);
        events
    }

    /// Holds a letter back in the burst, which may turn out to be a paste, and gives `None`. Any
    /// other key is given back at once, if it was pressed and not released.
    fn pass_on_or_hold(&mut self, input: KeyEvent) -> Option<Key> {
        let is_press = !input.is_release();
        let was_pressed = self.pressed == Some(input.code);
        self.pressed = is_press.then_some(input.code);
        let key = key_of(input)?;
        if letter_of(key).is_none() {
            return is_press.then_some(key);
        }
        // Windows' console pastes a character that the keyboard lacks as a release with no press.
        if is_press || !was_pressed {
            self.burst.push(input);
        }
        None
    }

    /// Gives the held letters as one paste if they spell a grid, and otherwise as keys.
    pub fn end_burst(&mut self) -> Vec<Event> {
        /// In a burst this long, a release with no press is a character pasted on Windows. In a
        /// shorter one it comes from overlapping keystrokes, and is dropped.
        const SHORTEST_PASTE: usize = 4;
        let mut burst = std::mem::take(&mut self.burst);
        if burst.len() < SHORTEST_PASTE {
            burst.retain(|input| !input.is_release());
        }
        let keys = burst.into_iter().filter_map(key_of);
        let text: String = keys.clone().filter_map(letter_of).collect();
        if is_paste(&text) { vec![Event::Burst(text)] } else { keys.map(Event::Key).collect() }
    }

    /// What a click, a drag or the wheel does on the frame that was drawn last.
    fn action_of(
        &mut self,
        &MouseEvent { kind, column, row, modifiers }: &MouseEvent,
    ) -> Option<Action> {
        let sideways = modifiers.contains(KeyModifiers::SHIFT);
        match kind {
            MouseEventKind::Down(MouseButton::Left) => {
                let action = self.drawn.action_at(column, row);
                self.dragged_timeline_row = matches!(action, Some(Action::Seek(_))).then_some(row);
                action
            }
            MouseEventKind::Drag(MouseButton::Left) => {
                let row = self.dragged_timeline_row?;
                // The timeline's bar stops a column short of each edge, so look on both sides too.
                let near = [column, column.saturating_add(1), column.saturating_sub(1)];
                near.into_iter().find_map(|column| self.drawn.action_at(column, row))
            }
            MouseEventKind::ScrollUp => {
                Some(Action::Wheel(if sideways { Direction::Left } else { Direction::Up }))
            }
            MouseEventKind::ScrollDown => {
                Some(Action::Wheel(if sideways { Direction::Right } else { Direction::Down }))
            }
            MouseEventKind::ScrollLeft => Some(Action::Wheel(Direction::Left)),
            MouseEventKind::ScrollRight => Some(Action::Wheel(Direction::Right)),
            _ => None,
        }
    }
}

/// Whether a burst of letters is a pasted grid. A grid with a typo in it counts too, so that it
/// gets a message and does not run as commands.
fn is_paste(text: &str) -> bool {
    let packed: String = text.split_whitespace().collect();
    let has_nested_brackets = [("[[", "]]"), ("{{", "}}")].iter().any(|(open, close)| {
        let inside = packed.split_once(open).map_or("", |(_, inside)| inside);
        inside.contains(close) && inside.contains(|c: char| c.is_ascii_digit())
    });
    // One number is not enough, since in the editor `[5]` is three commands.
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let has_several_numbers = numbers.count() > 1;
    let has_lines_or_brackets = text.trim().contains('\r') || text.contains(['[', '{', '(']);
    // One column is not enough, since answers typed into the quiz look like that.
    let reads_as_grid = || match read::from_text(text, Choices::default()) {
        Ok(reading) => reading.dungeon.size().cols > 1,
        Err(error) => matches!(error, ReadError::Ambiguous(_)) && text.contains([' ', ',', '\t']),
    };
    has_nested_brackets || (has_several_numbers && has_lines_or_brackets && reads_as_grid())
}

/// What the key would be in a pasted text.
fn letter_of(key: Key) -> Option<char> {
    match key {
        Key::Char(c) => Some(c),
        Key::ENTER => Some('\r'),
        Key::TAB => Some('\t'),
        _ => None,
    }
}

/// The small Latin letter on the key that types `c` in the Russian or the Greek layout. With Ctrl,
/// Windows reports the layout's own letter.
fn latin_letter(c: char) -> char {
    const FROM_A_TO_Z: [&str; 2] = ["фисвуапршолдьтщзйкыегмцчня", "αβψδεφγηιξκλμνοπqρστθωςχυζ"];
    let c = c.to_lowercase().next().unwrap_or(c);
    let mut keys = FROM_A_TO_Z.iter().flat_map(|layout| layout.chars().zip('a'..='z'));
    keys.find(|&(own, _)| own == c).map_or(c, |(_, latin)| latin)
}

/// The app's key for a key event of the terminal, or `None` for a lone modifier or Caps Lock.
pub fn key_of(KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<Key> {
    let has_alt = modifiers.contains(KeyModifiers::ALT);
    // Control with Alt is AltGr on Windows, which types brackets on many keyboards.
    let has_ctrl = modifiers.contains(KeyModifiers::CONTROL) && (cfg!(unix) || !has_alt);
    let arrow = if modifiers.contains(KeyModifiers::SHIFT) { Key::Shift } else { Key::Arrow };
    Some(match code {
        KeyCode::Char(c) if has_ctrl => match latin_letter(c) {
            // A line feed is how a pasted or scripted Enter arrives.
            'j' => Key::ENTER,
            'h' => Key::BACKSPACE,
            c => Key::Ctrl(c),
        },
        KeyCode::Char(c) if cfg!(unix) && has_alt => Key::Alt(c),
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::Up => arrow(Direction::Up),
        KeyCode::Down => arrow(Direction::Down),
        KeyCode::Left => arrow(Direction::Left),
        KeyCode::Right => arrow(Direction::Right),
        KeyCode::PageUp => Key::PAGE_UP,
        KeyCode::PageDown => Key::PAGE_DOWN,
        KeyCode::Home => Key::HOME,
        KeyCode::End => Key::END,
        KeyCode::Enter => Key::ENTER,
        KeyCode::Esc => Key::ESC,
        KeyCode::Tab => Key::TAB,
        KeyCode::Backspace => Key::BACKSPACE,
        KeyCode::Delete => Key::DELETE,
        KeyCode::F(5) => Key::F5,
        KeyCode::Modifier(_) | KeyCode::CapsLock => return None,
        _ => Key::OTHER,
    })
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyEventKind::{self, Press, Release};

    use super::*;

    fn decoded(keys: impl IntoIterator<Item = (char, KeyEventKind)>) -> Vec<Event> {
        let mut decoder = Decoder::default();
        for (c, kind) in keys {
            let key = KeyEvent::new_with_kind(KeyCode::Char(c), KeyModifiers::NONE, kind);
            decoder.decode(event::Event::Key(key));
        }
        decoder.end_burst()
    }

    #[test]
    fn a_windows_paste_keeps_what_the_layout_lacks_and_typing_gains_nothing() {
        let grid = "[[−2,−33],[5,−−1]]";
        let strokes = |c| {
            if "[]−".contains(c) { vec![(c, Release)] } else { vec![(c, Press), (c, Release)] }
        };
        assert!(
            matches!(&decoded(grid.chars().flat_map(strokes))[..], [Event::Burst(text)] if text == grid)
        );
        let shift_let_go_first = decoded([('?', Press), ('/', Release)]);
        assert!(matches!(shift_let_go_first[..], [Event::Key(Key::Char('?'))]));
    }

    #[test]
    fn ctrl_c_is_the_same_in_any_case_and_layout() {
        for c in ['c', 'C', 'с', 'С', 'ψ'] {
            let key = KeyEvent::new(KeyCode::Char(c), KeyModifiers::CONTROL);
            assert_eq!(key_of(key), Some(Key::INTERRUPT), "{c}");
        }
    }

    #[test]
    fn a_burst_is_a_paste_only_if_it_is_a_grid() {
        for grid in [
            "[[5]]",
            "dungeon = [[-2,-3],[1,4]]\r",
            "[\r  [1, 2],\r  [3]\r]",
            "{{1,2},{3,4}};",
            "-1\t2\t3\r4\t-5\t6\r",
            "1 2\r3 4",
            "1,2,3\r4,5,6",
        ] {
            assert!(is_paste(grid), "{grid:?}");
        }
        for keys in [
            "]]]]]",
            "[[]]",
            "e[5]",
            "1\r5\r",
            "g4,7\r",
            "z6\r\r-24\r",
            "g1,1\rg2,2\r",
            "r12\t7\r",
            "e-9s\r",
        ] {
            assert!(!is_paste(keys), "{keys:?}");
        }
    }
}
