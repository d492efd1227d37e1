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
    grabbed: Option<u16>,
    /// The letters that have come with no pause between them. Windows delivers a paste so.
    burst: Vec<Key>,
}

impl Decoder {
    pub fn decode(&mut self, input: event::Event) -> Vec<Event> {
        let event = match input {
            event::Event::Paste(text) => Some(Event::Paste(text)),
            event::Event::Mouse(mouse) => self.action_of(&mouse).map(Event::Pointer),
            _ => key_of(&input).map(Event::Key),
        };
        match event {
            None => Vec::new(),
            Some(Event::Key(key)) if letter_of(key).is_some() => {
                self.burst.push(key);
                Vec::new()
            }
            Some(other) => self.end_burst().into_iter().chain([other]).collect(),
        }
    }

    pub fn is_in_burst(&self) -> bool {
        !self.burst.is_empty()
    }

    pub fn end_burst(&mut self) -> Vec<Event> {
        let keys = std::mem::take(&mut self.burst);
        let text: String = keys.iter().copied().filter_map(letter_of).collect();
        if is_paste(&text) {
            vec![Event::Burst(text)]
        } else {
            keys.into_iter().map(Event::Key).collect()
        }
    }

    fn action_of(
        &mut self,
        &MouseEvent { kind, column, row, modifiers }: &MouseEvent,
    ) -> Option<Action> {
        let sideways = modifiers.contains(KeyModifiers::SHIFT);
        match kind {
            MouseEventKind::Down(MouseButton::Left) => {
                let action = self.drawn.action_at(column, row);
                self.grabbed = matches!(action, Some(Action::Seek(_))).then_some(row);
                action
            }
            MouseEventKind::Drag(MouseButton::Left) => {
                // The bar stops a column short of each edge.
                let row = self.grabbed?;
                let near = [column, column + 1, column.saturating_sub(1)];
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

/// A grid with a slip in it counts too, so that it gets a message and does not run as commands.
fn is_paste(text: &str) -> bool {
    let packed: String = text.split_whitespace().collect();
    let is_nested = [("[[", "]]"), ("{{", "}}")].iter().any(|(open, close)| {
        let inside = packed.split_once(open).map_or("", |(_, inside)| inside);
        inside.contains(close) && inside.contains(|c: char| c.is_ascii_digit())
    });
    // In the editor, `[5]` is three commands.
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let has_shape = text.trim().contains('\r') || text.contains(['[', '{', '(']);
    // A number on each line is what typing into the quiz looks like.
    let reads_as_grid = || match read::from_text(text, Choices::default()) {
        Ok(reading) => reading.dungeon.size().cols > 1,
        Err(error) => matches!(error, ReadError::Ambiguous(_)) && text.contains([' ', ',', '\t']),
    };
    is_nested || (numbers.count() > 1 && has_shape && reads_as_grid())
}

/// What the key would be in a pasted text.
pub fn letter_of(key: Key) -> Option<char> {
    match key {
        Key::Char(c) => Some(c),
        Key::ENTER => Some('\r'),
        Key::TAB => Some('\t'),
        _ => None,
    }
}

pub fn key_of(input: &event::Event) -> Option<Key> {
    let KeyEvent { code, modifiers, .. } = input.as_key_press_event()?;
    let arrow = if modifiers.contains(KeyModifiers::SHIFT) { Key::Shift } else { Key::Arrow };
    Some(match code {
        // A line feed is how a pasted or scripted Enter arrives.
        KeyCode::Char('j') if modifiers == KeyModifiers::CONTROL => Key::ENTER,
        KeyCode::Char('h') if modifiers == KeyModifiers::CONTROL => Key::BACKSPACE,
        // Control with Alt is AltGr on Windows, which types brackets on many keyboards.
        KeyCode::Char(c) if modifiers == KeyModifiers::CONTROL => Key::Ctrl(c),
        KeyCode::Char(c) if cfg!(unix) && modifiers.contains(KeyModifiers::CONTROL) => Key::Ctrl(c),
        KeyCode::Char(c) if cfg!(unix) && modifiers.contains(KeyModifiers::ALT) => Key::Alt(c),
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
        KeyCode::Modifier(_) | KeyCode::CapsLock => return None,
        _ => Key::OTHER,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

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
