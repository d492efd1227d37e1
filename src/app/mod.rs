//! The app's state, and how actions change it. It does no I/O, and time and chance are passed in.
//!
//! An [`Action`] goes to the open dialog, or else to the mode, or else to `commands`. Each may
//! answer with an [`Intent`], which `intents` carries out.

mod action;
mod commands;
mod dialog;
mod edits;
mod intents;
pub mod keys;
mod lesson;
mod mode;
mod player;
mod session;
mod settings;
#[cfg(test)]
pub mod tests;
mod typed;
mod view;

use std::time::Duration;

use crate::dungeon::read;
use crate::dungeon::{Dungeon, Pos};
use crate::generate::Dice;
use crate::named::Named;
use crate::origin::{Loaded, Origin};
use crate::text::{Ink, Phrase, phrase};
pub use action::{Action, Axis, Departure, Direction, Document, Intent, Request, Sense};
use dialog::Dialog;
use keys::{Context, Key, Keymap};
pub use lesson::Page;
use mode::Mode;
pub use mode::ModeName;
pub use player::{FINAL_PAUSE, MOTION, Player, SLOWEST};
pub use session::{Session, Window};
#[allow(unused_imports)]
pub use settings::{Background, ColourDepth};
pub use settings::{Settings, ThemeName};
use typed::Typed;
pub use view::{Body, Sheet, Stage};

pub struct App {
    pub session: Session,
    mode: Box<dyn Mode>,
    dialog: Option<Box<dyn Dialog>>,
    /// The open page of the lesson.
    pub page: Option<Page>,
    /// The page to come back to.
    bookmark: usize,
    /// How far the lesson's quiz has got, so that turning back to reread loses nothing.
    quiz_step: usize,
    /// Shown until the next action.
    pub notice: Option<String>,
    /// The dungeons left behind. One that its origin can make again is not kept.
    previous: Vec<(Origin, Option<Dungeon>)>,
    seeds: Dice,
    request: Option<Request>,
    /// The last command line that the user asked for, to be printed where it can be copied.
    pub asked_command: Option<String>,
}

impl App {
    /// `entropy` decides the seeds of new random dungeons.
    pub fn new(mut session: Session, entropy: u64) -> Self {
        Self {
            mode: ModeName::Watch.open(&mut session, None),
            session,
            dialog: None,
            page: None,
            bookmark: 0,
            quiz_step: 0,
            notice: None,
            previous: Vec::new(),
            seeds: Dice::new(entropy),
            request: None,
            asked_command: None,
        }
    }

    pub fn mode(&self) -> ModeName {
        self.mode.name()
    }

    pub fn view(&self) -> Body<'_> {
        let mut view = self.mode.view(&self.session);
        // A page says what to press, and need not be pointed to.
        if let (Body::Stage(stage), Some(_), ModeName::Watch) = (&mut view, &self.page, self.mode())
        {
            stage.advice = Phrase::default();
        }
        view
    }

    /// What the header says is on show.
    pub fn subject(&self) -> Phrase {
        let approach = self.session.approach;
        match self.mode() {
            ModeName::Watch | ModeName::Inspect if approach.flaw.is_some() => {
                phrase![approach.title, Ink::Bad.of(" (flawed)")]
            }
            ModeName::Watch | ModeName::Inspect => approach.title.into(),
            mode => mode.name().into(),
        }
    }

    pub fn dialog(&self) -> Option<Sheet> {
        self.dialog.as_ref().map(|dialog| dialog.sheet())
    }

    pub fn keymap(&self) -> Keymap {
        Keymap(match &self.dialog {
            Some(dialog) => vec![dialog.context()],
            None => self
                .page
                .iter()
                .map(|_| Context::Lesson)
                .chain([Context::Mode(self.mode())])
                .collect(),
        })
    }

    pub fn press(&mut self, key: Key) {
        if let Some(action) = self.keymap().action(key) {
            self.act(action);
        }
    }

    pub fn act(&mut self, action: Action) {
        self.notice = None;
        self.session.player.motion = None;
        let intent = match (&mut self.dialog, action) {
            (_, Action::Suspend) => Intent::Request(Request::Suspend),
            // Asked about unsaved edits, the user quits again. Whoever runs the app rescues them.
            (Some(dialog), Action::Quit) if dialog.is_last_call() => Intent::Request(Request::Quit),
            (_, Action::Quit) => Intent::Depart(Departure::Quit),
            (Some(_), Action::Leave) => Intent::Nothing,
            (Some(dialog), _) => match dialog.handle(action, &self.session) {
                Some(intent) => intent,
                None if action == Action::Help => return self.show_help(),
                None => return,
            },
            (None, _) => match self.mode.handle(action, &mut self.session) {
                Some(intent) => intent,
                None => return self.command(action),
            },
        };
        self.dialog = None;
        self.carry_out(intent);
    }

    /// A paste is typed where text or one number is awaited, and is a dungeon anywhere else.
    pub fn paste(&mut self, text: &str) {
        let line = text.trim();
        let is_typed = match self.keymap().0.last() {
            Some(Context::Prompt) => !line.contains(['\n', '\r']),
            Some(
                Context::Form | Context::Mode(ModeName::Edit | ModeName::Quiz | ModeName::Play),
            ) => line.parse::<i128>().is_ok(),
            _ => false,
        };
        if is_typed {
            return line.chars().for_each(|c| self.act(Action::Type(c)));
        }
        let read = |choices| {
            read::from_text(text, choices).map(|reading| Loaded::read(reading, Origin::Pasted))
        };
        if let Err(error) = self.open(read) {
            self.report("The paste was not loaded", &error.to_string());
        }
    }

    /// Lets time pass, and says whether the screen changed.
    pub fn tick(&mut self, elapsed: Duration) -> bool {
        self.session.player.tick(elapsed, self.session.settings)
    }

    pub fn has_request(&self) -> bool {
        self.request.is_some()
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    /// Takes note of what a frame had room for.
    pub fn drawn(&mut self, window: Option<Window>, scrolled: usize) {
        self.session.window = window.unwrap_or(self.session.window);
        if let Some(dialog) = &mut self.dialog {
            dialog.scrolled(scrolled);
        }
    }

    pub fn enter(&mut self, mode: ModeName, cursor: Option<Pos>) {
        self.mode = mode.open(&mut self.session, cursor);
    }

    fn show(&mut self, dialog: impl Dialog + 'static) {
        self.session.player.pause();
        self.dialog = Some(Box::new(dialog));
    }
}
