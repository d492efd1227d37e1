//! Boxes that open over a mode. Each draws as a [`Sheet`], and closes on giving an [`Intent`].

mod file_name;
mod finder;
mod generator;
mod menu;
mod message;
mod prompt;

use std::any::Any;

use super::keys::Context;
use super::{Action, Intent, Session, Sheet, Task};
use crate::approach::Solved;
pub use finder::{Finder, help};
pub use {generator::Generator, menu::Menu, message::Message, prompt::Prompt};

pub trait Dialog: Any + Send {
    fn context(&self) -> Context;

    fn sheet(&self) -> Sheet;

    /// `None` keeps the dialog open.
    fn handle(&mut self, action: Action, session: &Session) -> Option<Intent>;

    /// A dungeon to draw beside it, in place of the one at hand.
    fn preview(&self) -> Option<&Solved> {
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
