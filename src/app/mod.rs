//! The app's state, and how events change it. [`App::update`] is the way in, and its effects are
//! the way out. It does no I/O itself, and time and chance are passed in.
//!
//! A key becomes an [`Action`], which goes to the open dialog, or else to the mode, or else to
//! `commands`. Each may answer with an [`Intent`], which `intents` carries out. Whatever is slow or
//! touches a file becomes a [`Task`].

mod action;
mod body;
mod browsing;
mod commands;
mod dialog;
mod documents;
mod edits;
mod event;
mod findings;
mod intents;
pub mod keys;
mod lesson;
mod mode;
mod player;
mod previous;
mod remembering;
mod replaying;
mod revision;
mod session;
mod showing;
mod task;
#[cfg(test)]
pub mod tests;
mod typed;
mod update;
mod work;

use std::any::Any;

use crate::dungeon::Pos;
use crate::generate::Dice;
use crate::memory::{Memory, StateFile};
use crate::named::Named;
use crate::text::{Ink, Phrase, phrase};
pub use crate::view::{Background, ColourDepth, ModeName, Settings, ThemeName};
pub use action::{Action, Axis, Departure, Direction, Document, Intent, StepDirection, WriteOrder};
pub use body::{Body, Panel, PanelSection, PanelTable, Preview, Stage};
use dialog::{Dialog, Message};
pub use event::{Effect, Event, FrameReport};
use keys::{Context, Keymap};
use lesson::Course;
pub use lesson::OpenPage;
use mode::Mode;
pub use player::{FINAL_PAUSE, MOTION, Player};
use previous::Previous;
use replaying::Replaying;
pub use replaying::Rerun;
pub use session::{ScreenSize, Session, Window};
use showing::AskedCommand;
pub use task::{Job, Task};
pub use typed::Typed;
pub use work::JobProgress;
use work::Work;

pub struct App {
    pub session: Session,
    mode: Box<dyn Mode>,
    dialog: Option<Box<dyn Dialog>>,
    /// The open page of the lesson.
    page: Option<OpenPage>,
    course: Option<Course>,
    /// The learner's own code, if the app was opened on some.
    replaying: Option<Replaying>,
    memory: Memory,
    state_file: Option<StateFile>,
    /// Shown until the next action.
    pub notice: Option<String>,
    /// The lecturer has blanked the screen.
    pub is_blanked: bool,
    previous: Previous,
    seeds: Dice,
    work: Work,
    /// What [`Self::update`] will return.
    effects: Vec<Effect>,
    /// The window is too small to show anything but a hint.
    is_cramped: bool,
    /// The last command line that the user asked for, to be printed where it can be copied.
    pub asked_command: Option<AskedCommand>,
    /// The same for the views that were copied as pages.
    pub copied_pages: Vec<String>,
}

impl App {
    /// `entropy` decides the seeds of new random dungeons.
    pub fn new(mut session: Session, entropy: u64) -> Self {
        Self {
            mode: ModeName::Watch.open(&mut session, None),
            session,
            dialog: None,
            page: None,
            course: None,
            replaying: None,
            memory: Memory::default(),
            state_file: None,
            notice: None,
            is_blanked: false,
            previous: Previous::default(),
            seeds: Dice::new(entropy),
            work: Work::default(),
            effects: Vec::new(),
            is_cramped: false,
            asked_command: None,
            copied_pages: Vec::new(),
        }
    }

    /// All that is on screen but a dialog, for an export to draw on its own thread.
    fn snapshot(&self) -> Self {
        let mut copy = Self::new(self.session.clone(), 0);
        copy.session.player.motion = None;
        copy.session.settings.depth = ColourDepth::TrueColour;
        (copy.mode, copy.page) = (self.mode.copy(), self.page.clone());
        copy.replaying = self.replay_on_show().cloned();
        copy
    }

    /// The same run with no other mode or page over it, for an export to step through.
    pub fn watching(&self) -> Self {
        let mut copy = Self::new(self.session.clone(), 0);
        copy.session.scroll = None;
        copy.replaying = self.replay_on_show().cloned();
        copy
    }

    /// The open mode, for a task that brings it a result.
    fn mode_as<M: Mode>(&mut self) -> Option<&mut M> {
        (&mut *self.mode as &mut dyn Any).downcast_mut()
    }

    fn dialog_as<D: Dialog>(&mut self) -> Option<&mut D> {
        (self.dialog.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    pub fn page(&self) -> Option<&OpenPage> {
        self.page.as_ref()
    }

    /// Hears how many screenfuls the open page's text came to.
    pub fn note_screenfuls(&mut self, count: usize) {
        if let Some(page) = &mut self.page {
            page.note_screenfuls(count);
        }
    }

    pub fn mode(&self) -> ModeName {
        self.mode.name()
    }

    pub fn view(&self) -> Body<'_> {
        match (self.mode.view(&self.session), &self.page) {
            (_, Some(page)) if page.content().is_only_text() => Body::Page(page),
            (Body::Stage(mut stage), Some(page)) => {
                page.veil(&mut stage, self.mode());
                Body::Stage(stage)
            }
            (Body::Stage(mut stage), None) if self.mode() == ModeName::Watch => {
                if let Some(replaying) = self.replay_on_show() {
                    stage.advice = replaying.advice(&self.session);
                }
                Body::Stage(stage)
            }
            (body, _) => body,
        }
    }

    /// What the header says is on show.
    pub fn subject(&self) -> Phrase {
        // The name of an approach would give away what a page is leading up to.
        if let Some(page) = &self.page {
            return page.lesson().part_of(page.index()).into();
        }
        if let Some(replaying) = self.replay_on_show() {
            return replaying.subject();
        }
        let approach = self.session.approach;
        match self.mode() {
            ModeName::Watch | ModeName::Inspect if approach.flaw.is_some() => {
                phrase![approach.title, Ink::Bad.of(" (flawed)")]
            }
            ModeName::Watch | ModeName::Inspect => approach.title.into(),
            mode => mode.name().into(),
        }
    }

    pub fn dialog(&self) -> Option<Panel> {
        self.dialog.as_ref().map(|dialog| dialog.panel())
    }

    pub fn preview(&self) -> Option<Preview<'_>> {
        self.dialog.as_ref()?.preview()
    }

    pub fn keymap(&self) -> Keymap {
        Keymap(match &self.dialog {
            Some(dialog) => vec![dialog.context()],
            None => [self.page_contexts(), vec![Context::Mode(self.mode())]].concat(),
        })
    }

    pub fn enter(&mut self, mode: ModeName, cursor: Option<Pos>) {
        self.work.cancel_modes_task();
        self.set_replay_aside_for(mode);
        self.mode = mode.open(&mut self.session, cursor);
    }

    pub fn show_notice(&mut self, notice: impl Into<String>) {
        self.notice = Some(notice.into());
    }

    /// Shows the notes of a reader.
    pub fn show_notes(&mut self, notes: &[String]) {
        if !notes.is_empty() {
            self.show_notice(format!("Note: {}.", notes.join("; ")));
        }
    }

    fn show(&mut self, dialog: impl Dialog + 'static) {
        self.session.player.pause();
        self.dialog = Some(Box::new(dialog));
    }

    /// Opens an error in a box.
    pub fn show_error(&mut self, title: &str, error: &str) {
        self.show(Message::new(title, error.lines().map(Phrase::from)));
    }
}
