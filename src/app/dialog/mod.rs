//! Boxes that open over a mode. Each draws as a [`Panel`], and closes on giving an [`Intent`].

mod candidates;
mod generator;
mod message;
mod palette;
mod picker;
mod prompt;

use std::any::Any;

use super::keys::Context;
use super::{Action, Intent, Panel, Preview, Session, Task};
pub use candidates::Candidates;
pub use palette::{CommandPalette, help};
pub use {generator::Generator, message::Message, picker::Picker, prompt::Prompt};

pub trait Dialog: Any + Send {
    fn context(&self) -> Context;

    fn panel(&self) -> Panel;

    /// `None` keeps the dialog open.
    fn handle(&mut self, action: Action, session: &Session) -> Option<Intent>;

    /// What to draw beside it, in place of the screen behind.
    fn preview(&self) -> Option<Preview<'_>> {
        None
    }

    /// Work to be done while the dialog stays open. It is asked after every event.
    fn work(&mut self) -> Option<Task> {
        None
    }

    /// Hears how far the last frame could scroll it.
    fn scrolled(&mut self, _lines: usize) {}

    /// Whether it is all that stands between the user and quitting.
    fn is_last_call(&self) -> bool {
        false
    }
}
