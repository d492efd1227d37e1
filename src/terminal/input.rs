//! Reads the terminal on a thread of its own, and turns its input into the app's events.

use std::io;
use std::sync::mpsc::{Sender, channel};

use crossterm::event::{
    self, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::Message;
use crate::app::keys::Key;
use crate::app::{Action, Direction, Event};
use crate::ui::Drawn;

pub struct Input {
    /// The frame that the user is pointing at.
    pub drawn: Drawn,
    /// The timeline's row, while it is being dragged. The pointer may stray from it.
    grabbed: Option<u16>,
    resumed: Sender<()>,
}

impl Input {
    /// After bytes that make no event, such as keypad 5, a read blocks whatever its timeout.
    pub fn start(messages: Sender<Message>) -> io::Result<Self> {
        let (resumed, await_resume) = channel();
        let read = move || loop {
            let input = match event::read() {
                Ok(input) => input,
                Err(error) => return messages.send(Message::Failure(error)),
            };
            let suspends = Key::CAN_SUSPEND && key_of(&input) == Some(Key::SUSPEND);
            messages.send(Message::Input(input))?;
            // What is typed from now on is the shell's.
            if suspends && await_resume.recv().is_err() {
                return Ok(());
            }
        };
        std::thread::Builder::new().name("input".into()).spawn(read)?;
        Ok(Self { drawn: Drawn::default(), grabbed: None, resumed })
    }

    pub fn resume(&self) {
        let _ = self.resumed.send(());
    }

    pub fn decode(&mut self, input: event::Event) -> Vec<Event> {
        Vec::from_iter(match input {
            event::Event::Paste(text) => Some(Event::Paste(text)),
            event::Event::Mouse(mouse) => self.action_of(&mouse).map(Event::Pointer),
            _ => key_of(&input).map(Event::Key),
        })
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

fn key_of(input: &event::Event) -> Option<Key> {
    let KeyEvent { code, modifiers, .. } = input.as_key_press_event()?;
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
        KeyCode::Modifier(_) | KeyCode::CapsLock => return None,
        _ => Key::OTHER,
    })
}
