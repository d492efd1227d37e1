//! Boxes that open over a mode. Each draws as a [`Sheet`], and closes on giving an [`Intent`].

mod generator;
mod menu;
mod message;
mod prompt;

use super::keys::Context;
use super::{Action, Intent, Session, Sheet};
pub use {generator::Generator, menu::Menu, message::Message, prompt::Prompt};

pub trait Dialog: Send {
    fn context(&self) -> Context;

    fn sheet(&self) -> Sheet;

    /// `None` keeps the dialog open.
    fn handle(&mut self, action: Action, session: &Session) -> Option<Intent>;

    /// Hears how far the last frame could scroll it.
    fn scrolled(&mut self, _lines: usize) {}

    /// Whether it is all that stands between the user and quitting.
    fn is_last_call(&self) -> bool {
        false
    }
}
