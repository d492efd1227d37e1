//! Something to read: the help, an error, a command line.

use super::Dialog;
use crate::app::keys::Context;
use crate::app::{Action, Direction, Intent, Panel, Session};
use crate::text::Phrase;

pub struct Message(pub(super) Panel);

impl Message {
    pub fn new(title: &str, lines: impl IntoIterator<Item = Phrase>) -> Self {
        Self(Panel { above: lines.into_iter().collect(), ..Panel::titled(title) })
    }
}

impl Dialog for Message {
    fn context(&self) -> Context {
        Context::Message
    }

    fn panel(&self) -> Panel {
        self.0.clone()
    }

    fn handle(&mut self, action: Action, _session: &Session) -> Option<Intent> {
        match action {
            Action::Move(Direction::Up) | Action::Wheel(Direction::Up) => {
                self.0.scroll = self.0.scroll.saturating_sub(1)
            }
            Action::Move(_) | Action::Wheel(_) => self.0.scroll += 1,
            Action::Help => return Some(Intent::Nothing),
            _ => {}
        }
        None
    }

    fn scrolled(&mut self, lines: usize) {
        self.0.scroll = lines;
    }
}
