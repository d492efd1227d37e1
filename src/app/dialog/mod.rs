//! Boxes that open over the screen. Each draws as a [`Panel`].

mod candidates;
mod generator;
mod menu;
mod message;
mod picker;
mod prompt;

use super::keys::KeySet;
use super::{Action, Job, JobResult, Panel, Preview, Response, Session};
pub use candidates::Candidates;
pub use generator::Generator;
pub use menu::Menu;
pub use message::Message;
pub use picker::Picker;
pub use prompt::Prompt;

pub enum Dialog {
    Menu(Menu),
    Picker(Picker),
    Candidates(Box<Candidates>),
    Generator(Box<Generator>),
    Prompt(Prompt),
    Message(Message),
}

impl Dialog {
    pub fn key_set(&self) -> KeySet {
        match self {
            Self::Menu(_) => KeySet::Menu,
            Self::Picker(_) | Self::Candidates(_) => KeySet::Picker,
            Self::Generator(_) => KeySet::Form,
            Self::Prompt(prompt) => prompt.key_set(),
            Self::Message(_) => KeySet::Message,
        }
    }

    pub fn panel(&self) -> Panel {
        match self {
            Self::Menu(menu) => menu.panel(),
            Self::Picker(picker) => picker.panel(),
            Self::Candidates(candidates) => candidates.panel(),
            Self::Generator(generator) => generator.panel(),
            Self::Prompt(prompt) => prompt.panel(),
            Self::Message(message) => message.panel.clone(),
        }
    }

    /// Gives `action` to the open dialog, which stays open if the response is `Handled`.
    pub fn handle(&mut self, action: Action, session: &Session) -> Response {
        match self {
            Self::Menu(menu) => menu.update(action),
            Self::Picker(picker) => picker.update(action),
            Self::Candidates(candidates) => candidates.update(action),
            Self::Generator(generator) => generator.update(action),
            Self::Prompt(prompt) => prompt.update(action, session),
            Self::Message(message) => message.update(action),
        }
    }

    /// The dungeon to draw beside the dialog, in place of the screen behind.
    pub fn preview(&self) -> Option<Preview<'_>> {
        match self {
            Self::Candidates(candidates) => Some(Preview::of(candidates.shown())),
            Self::Generator(generator) => Some(Preview::of(generator.shown())),
            Self::Picker(picker) => picker.shown().map(|solved| Preview::of(Some(solved))),
            _ => None,
        }
    }

    /// Work to be done while the dialog stays open. It is asked after every event.
    pub fn job(&mut self) -> Option<Job> {
        match self {
            Self::Generator(generator) => generator.job(),
            Self::Prompt(prompt) => prompt.job(),
            _ => None,
        }
    }

    /// Takes the result of a job that [`Self::job`] asked for.
    pub fn receive(&mut self, result: JobResult) {
        match (self, result) {
            (Self::Generator(generator), JobResult::Previewed(recipe, solved)) => {
                generator.previewed(recipe, solved)
            }
            (Self::Prompt(prompt), JobResult::Completed(completion)) => {
                prompt.completed(completion)
            }
            _ => {}
        }
    }

    /// Whether this is the question about unsaved edits, put because the user wants to quit.
    pub fn asks_before_quitting(&self) -> bool {
        matches!(self, Self::Picker(picker) if picker.offers_to_quit())
    }
}
