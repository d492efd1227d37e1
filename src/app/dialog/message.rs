//! Something to read: an error, an edit, a command line.

use crate::app::{Action, Direction, Panel, Response};
use crate::text::Phrase;

pub struct Message {
    pub panel: Panel,
}

impl Message {
    pub fn new(title: &str, lines: impl IntoIterator<Item = Phrase>) -> Self {
        Self { panel: Panel { above: lines.into_iter().collect(), ..Panel::titled(title) } }
    }

    pub fn of_text(title: &str, text: &str) -> Self {
        Self::new(title, text.lines().map(Phrase::from))
    }

    pub fn update(&mut self, action: Action) -> Response {
        let scroll = &mut self.panel.scroll;
        match action {
            Action::Move(Direction::Up) | Action::Wheel(Direction::Up) => {
                *scroll = scroll.saturating_sub(1)
            }
            Action::Move(_) | Action::Wheel(_) => *scroll += 1,
            _ => {}
        }
        Response::Handled
    }
}
