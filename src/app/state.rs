//! All that the app holds, and what the screen asks of it.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::activity::{Activity, OpenLesson};
use super::dialog::{Dialog, Message};
use super::keys::{Context, Keymap};
use super::mode::{Mode, Screen};
use super::previous::Previous;
use super::task::JobQueue;
use super::{Action, Body, Effect, Event, ModeName, OpenPage, Panel, Preview, RunningJob, Session};
use crate::generate::Dice;
use crate::memory::{Memory, StateFile};
use crate::named::Named;
use crate::origin::Origin;
use crate::system::monitor::Monitor;
use crate::system::saving::Written;
use crate::text::{Ink, Phrase, phrase};

/// Writes what an app shows to a path, but never over the files named, and over others only if it
/// may. Drawing lies above the app, so the app is handed this.
pub type Exporter = fn(&App, &Path, &[PathBuf], bool, &Monitor) -> Result<Written<Vec<String>>>;

pub struct App {
    pub(super) activity: Activity,
    /// The dungeon on screen, and what is being done with it.
    pub session: Session,
    pub(super) mode: Mode,
    /// During a detour, the activity's own screen, which Esc brings back.
    pub(super) detour_from: Option<Screen>,
    /// The lesson that was left for another activity, and its screen.
    pub(super) bookmark: Option<(OpenLesson, Screen)>,
    pub(super) dialog: Option<Dialog>,
    /// Shown until the next action.
    pub notice: Option<String>,
    /// The lecturer has blanked the screen.
    pub is_blanked: bool,
    /// The window is too small to show anything but a hint.
    pub(super) is_cramped: bool,
    pub(super) has_advised_on_font: bool,

    pub(super) memory: Memory,
    pub(super) state_file: Option<StateFile>,
    pub exporter: Option<Exporter>,
    pub(super) previous: Previous,
    pub(super) seeds: Dice,

    pub(super) jobs: JobQueue,
    /// Input that came while a job held the keys, oldest first.
    pub(super) waiting: VecDeque<Event>,
    /// What [`Self::update`] will return.
    pub(super) effects: Vec<Effect>,

    /// The last command line that the user asked for, to be printed where it can be copied.
    pub asked_command: Option<AskedCommand>,
    /// The same for the views that were copied as pages.
    pub copied_pages: Vec<String>,
}

pub struct AskedCommand {
    pub line: String,
    pub(super) origin: Origin,
}

impl App {
    /// `entropy` decides the seeds of new random dungeons.
    pub fn new(session: Session, entropy: u64) -> Self {
        Self {
            activity: Activity::Exploring,
            session,
            mode: Mode::Watch,
            detour_from: None,
            bookmark: None,
            dialog: None,
            notice: None,
            is_blanked: false,
            is_cramped: false,
            has_advised_on_font: false,
            memory: Memory::default(),
            state_file: None,
            exporter: None,
            previous: Previous::default(),
            seeds: Dice::new(entropy),
            jobs: JobQueue::default(),
            waiting: VecDeque::new(),
            effects: Vec::new(),
            asked_command: None,
            copied_pages: Vec::new(),
        }
    }

    /// The same run with no mode or page over it, for an export to step through.
    pub fn watching(&self) -> Self {
        let mut copy = Self::new(self.session.clone(), 0);
        copy.session.scroll = None;
        copy.session.player.unfence();
        copy
    }

    /// The activity, unless a detour has the screen.
    pub(super) fn activity_on_screen(&self) -> &Activity {
        if self.detour_from.is_some() { &Activity::Exploring } else { &self.activity }
    }

    pub fn page(&self) -> Option<&OpenPage> {
        match self.activity_on_screen() {
            Activity::Lesson(lesson) => Some(&lesson.page),
            _ => None,
        }
    }

    pub fn mode(&self) -> ModeName {
        self.mode.name()
    }

    /// Whether the steps are on screen, to be played.
    pub fn shows_steps(&self) -> bool {
        matches!(self.mode, Mode::Watch) && self.activity_on_screen().has_mode()
    }

    pub fn view(&self) -> Body<'_> {
        self.activity_on_screen().view(&self.mode, &self.session)
    }

    /// What the header says is on show.
    pub fn subject(&self) -> Phrase {
        let approach = self.session.approach;
        if let Some(subject) = self.activity_on_screen().subject() {
            return subject;
        }
        match (&self.session.own_run, &self.mode) {
            (Some(run), _) => run.replay.file_name().into(),
            (None, Mode::Watch | Mode::Inspect(_)) if approach.flaw.is_some() => {
                phrase![approach.title, Ink::Bad.of(" (flawed)")]
            }
            (None, Mode::Watch | Mode::Inspect(_)) => approach.title.into(),
            (None, Mode::WhyNot(_)) => "Why not another way?".into(),
            (None, mode) => mode.name().name().into(),
        }
    }

    /// The action that returns to what the user was doing, and the footer's words for it.
    pub fn way_back(&self) -> Option<(Action, String)> {
        match (&self.detour_from, &self.activity, &self.bookmark) {
            (Some(from), activity, _) => {
                let has_what_if =
                    self.session.history.is_unsaved() && !from.session.history.is_unsaved();
                Some((
                    Action::Leave,
                    activity.way_back() + if has_what_if { ", undoing this" } else { "" },
                ))
            }
            (None, Activity::Exploring, Some((lesson, _))) => {
                Some((Action::Lesson, lesson.way_back()))
            }
            _ => None,
        }
    }

    pub fn dialog(&self) -> Option<Panel> {
        self.dialog.as_ref().map(Dialog::panel)
    }

    pub fn preview(&self) -> Option<Preview<'_>> {
        self.dialog.as_ref()?.preview()
    }

    pub fn job_progress(&self) -> Option<&RunningJob> {
        self.jobs.awaited()
    }

    pub fn keymap(&self) -> Keymap {
        if let Some(dialog) = &self.dialog {
            return Keymap { shown: vec![dialog.context()], others: vec![Context::Always] };
        }
        let mut keymap = match self.detour_from {
            Some(_) => Keymap::of([Context::Detour, self.mode.context()]),
            None => self.activity.keymap(&self.mode),
        };
        if let Activity::Replay(_) = self.activity {
            match (&self.session.own_run, &self.mode) {
                (Some(_), Mode::Watch) => keymap.shown.push(Context::OwnCode),
                (Some(_), _) => {}
                (None, _) => keymap.shown.push(Context::AwayFromOwnCode),
            }
        }
        if let Some((Action::Lesson, _)) = self.way_back() {
            keymap.shown.insert(0, Context::Bookmark);
        }
        if self.session.settings.present {
            keymap.shown.push(Context::Projector);
        }
        if self.session.settings.present || matches!(self.activity, Activity::Lesson(_)) {
            keymap.shown.push(Context::BeforeAClass);
        }
        keymap.shown.push(Context::General);
        keymap.others.extend([Context::Commands, Context::Always]);
        keymap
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

    pub(super) fn show_dialog(&mut self, dialog: Dialog) {
        self.session.player.pause();
        self.dialog = Some(dialog);
    }

    pub(super) fn show_message(&mut self, title: &str, lines: impl IntoIterator<Item = Phrase>) {
        self.show_dialog(Dialog::Message(Message::new(title, lines)));
    }

    pub(super) fn show_error(&mut self, title: &str, error: &str) {
        self.show_message(title, error.lines().map(Phrase::from));
    }
}
