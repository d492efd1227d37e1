//! All that the app holds, and what the screen asks of it.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::activity::Activity;
use super::dialog::{Dialog, Message};
use super::keys::{KeySet, Keymap};
use super::mode::Mode;
use super::previous::PreviousDungeons;
use super::task::JobQueue;
use super::unsaved::UnsavedEdits;
use super::{
    Body, Effect, Event, ModeName, OpenPage, Panel, Preview, Response, RunningJob, Screen, Session,
};
use crate::generate::Dice;
use crate::memory::{Memory, StateFile};
use crate::named::Named;
use crate::origin::Origin;
use crate::system::monitor::Monitor;
use crate::system::saving::Written;
use crate::text::{Ink, Phrase, phrase};

/// Writes what an app shows to a path, and gives notes on the result. It takes the app, the path, the
/// input files that must never be replaced, and whether any other file may be. Drawing lies in a
/// layer above the app, so the app is handed this function.
pub type Exporter = fn(&App, &Path, &[PathBuf], bool, &Monitor) -> Result<Written<Vec<String>>>;

pub struct App {
    /// The activity, the session and the mode are what is on screen.
    pub(super) activity: Activity,
    pub session: Session,
    pub(super) mode: Mode,
    /// During a detour, the screen that Esc brings back.
    pub(super) before_detour: Option<Screen>,
    /// The screen of a lesson that was left for another activity.
    pub(super) paused_lesson: Option<Screen>,
    pub(super) unsaved: UnsavedEdits,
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
    pub(super) previous: PreviousDungeons,
    pub(super) seeds: Dice,

    pub(super) jobs: JobQueue,
    /// Input that came while a job held the keys, oldest first.
    pub(super) waiting: VecDeque<Event>,
    /// What [`Self::update`] will return.
    pub(super) effects: Vec<Effect>,

    /// The last command line that the user asked for, to be printed where it can be copied.
    pub asked_command: Option<AskedCommand>,
    /// The views that were copied as pages, to be printed when the app ends.
    pub copied_pages: Vec<String>,
}

pub struct AskedCommand {
    pub line: String,
    pub(super) origin: Origin,
}

/// The entropy for a copy of the app that is only drawn, and so makes no random dungeon.
pub(super) const UNUSED_ENTROPY: u64 = 0;

impl App {
    /// An app that is exploring `session`, with `entropy` to seed its new random dungeons.
    pub fn new(session: Session, entropy: u64) -> Self {
        Self {
            activity: Activity::Exploring,
            session,
            mode: Mode::Watch,
            before_detour: None,
            paused_lesson: None,
            unsaved: UnsavedEdits::default(),
            dialog: None,
            notice: None,
            is_blanked: false,
            is_cramped: false,
            has_advised_on_font: false,
            memory: Memory::default(),
            state_file: None,
            exporter: None,
            previous: PreviousDungeons::default(),
            seeds: Dice::new(entropy),
            jobs: JobQueue::default(),
            waiting: VecDeque::new(),
            effects: Vec::new(),
            asked_command: None,
            copied_pages: Vec::new(),
        }
    }

    /// A copy of the app that shows only the session's steps, with no other mode, lesson page or
    /// scrolling, for an export to step through.
    pub fn steps_only_copy(&self) -> Self {
        let mut copy = Self::new(self.session.clone(), UNUSED_ENTROPY);
        copy.session.scroll = None;
        copy.session.player.unfence();
        copy
    }

    pub fn page(&self) -> Option<&OpenPage> {
        self.activity.page()
    }

    pub fn mode(&self) -> ModeName {
        self.mode.name()
    }

    /// Whether the steps are on screen, to be played.
    pub fn shows_steps(&self) -> bool {
        matches!(self.mode, Mode::Watch) && self.activity.has_mode()
    }

    pub fn view(&self) -> Body<'_> {
        self.activity.view(&self.mode, &self.session)
    }

    /// What the header says is on show.
    pub fn header_title(&self) -> Phrase {
        // Edits are usually marked in the dungeon's name, which the projector view leaves out.
        let is_edited = self.session.history.is_unsaved() && self.mode() != ModeName::Edit;
        if self.session.settings.present && is_edited {
            phrase![self.subject_without_edit_mark(), " ", Ink::Changed.of("* edited")]
        } else {
            self.subject_without_edit_mark()
        }
    }

    /// The header's title for the activity, or else for the approach or the mode on screen.
    fn subject_without_edit_mark(&self) -> Phrase {
        let approach = self.session.approach;
        if let Some(subject) = self.activity.header_title() {
            return subject;
        }
        match &self.mode {
            Mode::Watch | Mode::Inspect(_) if approach.flaw.is_some() => {
                phrase![approach.title, Ink::Bad.of(" (flawed)")]
            }
            Mode::Watch | Mode::Inspect(_) => approach.title.into(),
            Mode::WhyNot(_) => "Why not another way?".into(),
            mode => mode.name().name().into(),
        }
    }

    pub fn dialog(&self) -> Option<Panel> {
        self.dialog.as_ref().map(Dialog::panel)
    }

    pub fn preview(&self) -> Option<Preview<'_>> {
        self.dialog.as_ref()?.preview()
    }

    /// The job whose progress bar is on screen.
    pub fn job_with_progress_bar(&self) -> Option<&RunningJob> {
        self.jobs.awaited()
    }

    /// The keys that are in force now. The footer offers those in `shown`, and `others` work
    /// without being offered.
    pub fn keymap(&self) -> Keymap {
        if let Some(dialog) = &self.dialog {
            return Keymap { shown: vec![dialog.key_set()], others: vec![KeySet::Always] };
        }
        let is_projected = self.session.settings.present;
        let mut keymap = self.activity.keymap(&self.mode);
        if let Some(screen) = &self.before_detour {
            self.add_detour_keys(screen, &mut keymap);
        } else if self.activity.is_exploring() {
            if self.paused_lesson.is_some() {
                keymap.shown.insert(0, KeySet::PausedLesson);
            }
            if self.shows_steps() {
                keymap.shown.push(if is_projected { KeySet::Demo } else { KeySet::Exploring });
            }
        }
        if is_projected {
            keymap.shown.push(KeySet::Projector);
        }
        if self.may_have_audience() {
            keymap.shown.push(KeySet::WithAudience);
        }
        keymap.shown.push(KeySet::General);
        keymap.others.extend([KeySet::Commands, KeySet::Always]);
        if !self.may_have_audience() {
            keymap.others.push(KeySet::StartProjector);
        }
        keymap
    }

    /// Adds the keys that end a detour, by going back or by keeping its screen. The way back comes
    /// first in the footer. The way to stay comes next if the detour has a dungeon of its own to
    /// keep, and otherwise after the mode's keys.
    fn add_detour_keys(&self, before_detour: &Screen, keymap: &mut Keymap) {
        let mut first = vec![KeySet::Detour];
        if self.is_at_end_of_what_if() {
            first.push(KeySet::EndOfWhatIf);
        }
        let keep = before_detour.activity.keys_to_keep_detour();
        let has_own_dungeon = !Arc::ptr_eq(&self.session.solved, &before_detour.session.solved);
        if self.activity.replay().is_some() {
            // The footer would offer to run the code that is being shown.
            keymap.others.push(keep);
        } else if has_own_dungeon {
            first.push(keep);
        } else {
            keymap.shown.push(keep);
        }
        keymap.shown.splice(..0, first);
    }

    pub fn show_notice(&mut self, notice: impl Into<String>) {
        self.notice = Some(notice.into());
    }

    /// Shows what was skipped or interpreted in reading a file, if anything was.
    pub fn show_notes(&mut self, notes: &[String]) {
        self.carry_out(Response::notes(notes));
    }

    pub(super) fn show_dialog(&mut self, dialog: Dialog) {
        self.session.player.pause();
        self.dialog = Some(dialog);
    }

    pub(super) fn show_message(&mut self, title: &str, lines: impl IntoIterator<Item = Phrase>) {
        self.show_dialog(Dialog::Message(Message::new(title, lines)));
    }

    pub(super) fn show_error(&mut self, title: &str, error: &str) {
        self.show_dialog(Dialog::Message(Message::of_text(title, error)));
    }
}
