//! What the user is doing. An activity sees each action before the mode does, and has the last word
//! on the screen. Each keeps its own state, and this file only passes the app's questions on to it.

mod lesson;
mod practice;
mod replay;

use std::path::Path;

use super::keys::{KeySet, Keymap};
use super::mode::Mode;
use super::{Action, Body, ModeName, Response, Screen, Session, Settings};
use crate::lesson::Lesson;
use crate::memory::Memory;
use crate::text::Phrase;
use crate::view::{Look, View};
pub use lesson::{OpenLesson, OpenPage};
pub use practice::Practice;
pub use replay::{LearnersCode, OpenReplay, ReplayResult};

#[derive(Clone)]
pub enum Activity {
    Exploring,
    Lesson(Box<OpenLesson>),
    Practice(Box<Practice>),
    Replay(OpenReplay),
}

impl Activity {
    /// Offers `action` to the activity, which answers `Ignored` to leave it to the mode.
    pub fn update(&mut self, action: Action, session: &mut Session, memory: &Memory) -> Response {
        match self {
            Self::Exploring => Response::Ignored,
            Self::Lesson(lesson) => lesson.update(action, session, memory),
            Self::Practice(practice) => practice.update(action, session),
            Self::Replay(replay) => replay.update(action, session),
        }
    }

    /// Offers `action` to an activity that a detour has put aside. Only a replay answers, to refuse
    /// the actions that would end it.
    pub fn update_during_detour(&self, action: Action) -> Response {
        match self {
            Self::Replay(_) => OpenReplay::refuse_other_activities(action),
            _ => Response::Ignored,
        }
    }

    pub fn view<'a>(&'a self, mode: &'a Mode, session: &'a Session) -> Body<'a> {
        match self {
            Self::Exploring => mode.view(session).into(),
            Self::Lesson(lesson) => lesson.page.view(mode, session),
            Self::Practice(practice) => practice.view(session),
            Self::Replay(replay) => replay.view(mode, session).into(),
        }
    }

    pub fn keymap(&self, mode: &Mode) -> Keymap {
        match self {
            Self::Exploring => Keymap::of(mode.key_sets()),
            Self::Lesson(lesson) => lesson.keymap(mode),
            Self::Practice(_) => Keymap::of([KeySet::Practice]),
            Self::Replay(replay) => replay.keymap(mode),
        }
    }

    /// The key that makes a detour's dungeon the one to go on with, in place of going back to this
    /// activity. A replay then runs the learner's code on it.
    pub fn keys_to_keep_detour(&self) -> KeySet {
        match self {
            Self::Replay(_) => KeySet::RunOwnCodeHere,
            _ => KeySet::KeepDetour,
        }
    }

    /// The header's name for what is on screen, such as the learner's file. `None` leaves that to
    /// the mode.
    pub fn header_title(&self) -> Option<Phrase> {
        match self {
            Self::Exploring => None,
            // The name of an approach would give away what a page is leading up to.
            Self::Lesson(lesson) => Some(lesson.page.lesson().part_of(lesson.page.index()).into()),
            Self::Practice(_) => Some("practice".into()),
            Self::Replay(replay) => Some(replay.header_title()),
        }
    }

    /// The footer's words for returning to this activity, whose session is `session`.
    pub fn way_back(&self, session: &Session) -> String {
        match self {
            Self::Exploring => format!("back to step {}", session.player.step()),
            Self::Lesson(lesson) => format!("back to page {}", lesson.page.index() + 1),
            Self::Practice(_) => "back to practice".into(),
            Self::Replay(_) => "back to your code".into(),
        }
    }

    /// The command-line arguments that open this activity again on `view`, or `None` if none can.
    /// `dungeon_arguments` are those that name the dungeon, if it has any.
    pub fn arguments(
        &self,
        view: &View,
        dungeon_arguments: Option<Vec<String>>,
    ) -> Option<Vec<String>> {
        match self {
            Self::Exploring => {
                let options = View { origin: None, ..view.clone() };
                Some([dungeon_arguments?, options.arguments()].concat())
            }
            Self::Lesson(lesson) => Some(lesson.arguments()),
            Self::Practice(_) => {
                let options = View { look: view.look, ..View::default() };
                Some([vec!["practice".into()], options.arguments()].concat())
            }
            Self::Replay(replay) => replay.arguments(view, dungeon_arguments?),
        }
    }

    /// Changes to exploring, so that a detour can show the mode called `mode` by itself. A replay
    /// stays as it is if that mode can show the learner's own run.
    pub fn step_aside_for_detour(&mut self, mode: ModeName, session: &mut Session) {
        match self {
            Self::Replay(_) if matches!(mode, ModeName::Watch | ModeName::Inspect) => return,
            Self::Replay(_) => session.choose_table(),
            _ => {}
        }
        *self = Self::Exploring;
    }

    /// Whether a lesson's question or an exercise awaits an answer, which a detour must not give
    /// away.
    pub fn has_open_question(&self, session: &Session) -> bool {
        match self {
            Self::Lesson(lesson) => lesson.page.is_asking(),
            Self::Practice(practice) => !practice.is_exercise_over(session),
            Self::Exploring | Self::Replay(_) => false,
        }
    }

    /// The lecture or the learner's code, which is read again whenever it is saved.
    pub fn watched_file(&self) -> Option<&Path> {
        match self {
            Self::Lesson(lesson) => lesson.file(),
            Self::Replay(replay) => Some(replay.path()),
            Self::Exploring | Self::Practice(_) => None,
        }
    }

    /// In a lesson, the user's own settings, without those that the open page lays over them.
    pub fn users_settings(&self) -> Option<Settings> {
        match self {
            Self::Lesson(lesson) => Some(lesson.users_settings()),
            _ => None,
        }
    }

    /// Tells a lesson that the user changed a setting, so that the choice outlasts the page.
    pub fn note_setting_change(&mut self, choice: Look) {
        if let Self::Lesson(lesson) = self {
            lesson.note_setting_change(choice);
        }
    }

    /// Gives an activity that was paused the user's present settings. Returns the settings to draw
    /// with, which in a lesson include the open page's own.
    pub fn resume_with(&mut self, users_settings: Settings) -> Settings {
        match self {
            Self::Lesson(lesson) => lesson.resume_with(users_settings),
            _ => users_settings,
        }
    }

    /// Tells a lesson how many screenfuls its page's text took in the last frame, so that it can
    /// page through them.
    pub fn note_screenfuls(&mut self, count: usize) {
        if let Self::Lesson(lesson) = self {
            lesson.page.note_screenfuls(count);
        }
    }

    /// Hands a replay the result of a job that it started.
    pub fn receive(&mut self, result: ReplayResult, on_screen: Screen) -> Response {
        match self {
            Self::Replay(replay) => replay.receive(result, on_screen),
            _ => Response::Ignored,
        }
    }

    pub fn is_exploring(&self) -> bool {
        matches!(self, Self::Exploring)
    }

    /// Whether the mode is on screen under this activity. Practice shows exercises of its own.
    pub fn has_mode(&self) -> bool {
        !matches!(self, Self::Practice(_))
    }

    pub fn page(&self) -> Option<&OpenPage> {
        match self {
            Self::Lesson(lesson) => Some(&lesson.page),
            _ => None,
        }
    }

    pub fn replay(&self) -> Option<&OpenReplay> {
        match self {
            Self::Replay(replay) => Some(replay),
            _ => None,
        }
    }
}

impl Screen {
    /// A lesson's screen, at the same place in a `newer` version of the lesson.
    pub fn with_lesson(self, newer: Lesson, memory: &Memory) -> Self {
        match self.activity {
            Activity::Lesson(lesson) => lesson.reloaded(newer, &self.session, memory),
            _ => self,
        }
    }
}
