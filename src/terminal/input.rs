//! Turns the terminal's events into the app's keys and actions.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use crate::app::keys::Key;
use crate::app::{Action, App, Direction};
use crate::ui::Drawn;

#[derive(Default)]
pub struct Input {
    /// The frame that the user is pointing at.
    pub drawn: Drawn,
    /// The timeline's row, while it is being dragged. The pointer may stray from it.
    grabbed: Option<u16>,
}

impl Input {
    /// Says whether the screen may have changed.
    pub fn deliver(&mut self, event: &Event, app: &mut App) -> bool {
        match event {
            Event::Paste(text) => app.paste(text),
            Event::Resize(..) => {}
            Event::Mouse(mouse) => {
                return self.action_of(mouse).map(|action| app.act(action)).is_some();
            }
            _ => return key_of(event).map(|key| app.press(key)).is_some(),
        }
        true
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

pub fn key_of(event: &Event) -> Option<Key> {
    let KeyEvent { code, modifiers, .. } = event.as_key_press_event()?;
    let arrow = if modifiers.contains(KeyModifiers::SHIFT) { Key::Shift } else { Key::Arrow };
    Some(match code {
        // A line feed is how a pasted or scripted Enter arrives.
        KeyCode::Char('j') if modifiers == KeyModifiers::CONTROL => Key::ENTER,
        KeyCode::Char('h') if modifiers == KeyModifiers::CONTROL => Key::BACKSPACE,
        // Control with Alt is AltGr on Windows, which types brackets on many keyboards.
        KeyCode::Char(c) if modifiers == KeyModifiers::CONTROL => Key::Ctrl(c),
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
        _ => return None,
    })
}
