//! What the user is doing. An activity sees each action before the mode does, and has the last word
//! on the screen. During a detour it does neither, and so finds everything as it left it.

mod lesson;
mod practice;
mod replay;

use super::keys::{Context, Keymap};
use super::mode::Mode;
use super::{Action, Body, Response, Session};
use crate::text::Phrase;
pub use lesson::{Bookmark, OpenLesson, OpenPage};
pub use practice::Practice;
pub use replay::{LearnersCode, Replay};

#[derive(Clone)]
pub enum Activity {
    Exploring,
    Lesson(Box<OpenLesson>),
    Practice(Box<Practice>),
    Replay(Replay),
}

impl Activity {
    pub fn update(&mut self, action: Action, session: &mut Session) -> Response {
        match self {
            Self::Lesson(lesson) => lesson.update(action, session),
            Self::Practice(practice) => practice.update(action, session),
            Self::Exploring | Self::Replay(_) => Response::Ignored,
        }
    }

    /// Whether the mode is on screen under it. Practice shows exercises of its own.
    pub fn has_mode(&self) -> bool {
        !matches!(self, Self::Practice(_))
    }

    pub fn view<'a>(&'a self, mode: &'a Mode, session: &'a Session) -> Body<'a> {
        match self {
            Self::Lesson(lesson) => lesson.page.view(mode, session),
            Self::Practice(practice) => practice.view(session),
            Self::Exploring | Self::Replay(_) => mode.view(session).into(),
        }
    }

    pub fn keymap(&self, mode: &Mode) -> Keymap {
        match (self, mode) {
            (Self::Lesson(lesson), _) => lesson.keymap(mode),
            (Self::Practice(_), _) => Keymap::of([Context::Practice]),
            (Self::Exploring, Mode::Watch) => Keymap::of([Context::Watch, Context::Exploring]),
            _ => Keymap::of([mode.context()]),
        }
    }

    /// What the header says, where that is not the mode's to say.
    pub fn subject(&self) -> Option<Phrase> {
        match self {
            // The name of an approach would give away what a page is leading up to.
            Self::Lesson(lesson) => Some(lesson.page.lesson().part_of(lesson.page.index()).into()),
            Self::Practice(_) => Some("practice".into()),
            Self::Replay(replay) => Some(replay.subject()),
            Self::Exploring => None,
        }
    }

    /// The footer's words for returning to it.
    pub fn way_back(&self) -> String {
        match self {
            Self::Lesson(lesson) => lesson.way_back(),
            Self::Practice(_) => "back to practice".into(),
            Self::Replay(_) => "back to your code".into(),
            Self::Exploring => "back".into(),
        }
    }
}
