//! A piece of work for another thread, and what it can come back with.

use std::path::PathBuf;

use anyhow::Result;

use crate::app::activity::{Activity, ReplayResult};
use crate::app::history::AppliedChange;
use crate::app::{Session, WriteOrder};
use crate::approach::{Approach, Declined, Outcome};
use crate::dungeon::read::{ReadError, Reading};
use crate::generate::{Recipe, Trap};
use crate::lesson::Lesson;
use crate::origin::Origin;
use crate::solution::Solved;
use crate::system::file_name::Completion;
use crate::system::monitor::{CancelToken, Monitor};
use crate::system::saving::{OwnFile, Written};

/// Up to this many cell updates take well under a frame.
const MAX_QUICK_EFFORT: usize = 40_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct JobId(pub(super) u64);

/// A piece of slow work. Until it is done, keys wait their turn, the footer shows its label, and
/// Esc cancels it.
pub struct Job {
    pub id: JobId,
    /// Such as `Saving`. A newer job of the same label cancels this one, and runs after it.
    pub label: &'static str,
    pub(super) kind: JobKind,
    pub(super) holds_keys: bool,
    pub(super) cancel_token: CancelToken,
    work: Box<dyn FnOnce(&Monitor) -> JobResult + Send>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum JobKind {
    Quick,
    Computing,
    Io,
}

/// A job that changes the session works on a copy, so that a cancel leaves nothing half done.
pub enum JobResult {
    Nothing,
    Loaded(Loading, Result<Box<NewDungeon>, String>),
    Chosen(Result<Box<Session>, Declined>),
    Revised(Box<Session>, Option<AppliedChange>, Option<Declined>),
    Compared(&'static Approach, Result<Outcome, Declined>),
    /// The recipe that was asked for, and the seed that was used with the dungeon that it gave.
    Previewed(Recipe, Result<(u64, Box<Solved>), String>),
    Completed(Completion),
    /// The path is the line to put back into the prompt, if the reading is refused.
    Read(Origin, Option<PathBuf>, Result<Reading, ReadError>),
    /// The session is the one whose dungeon was to be saved.
    Saved(WriteOrder, Box<Session>, Result<Written<OwnFile>>),
    Exported(WriteOrder, Result<Written<Vec<String>>>),
    /// Whether the dungeon's file still holds it.
    FileChecked(bool),
    Remembered(Result<()>),
    LessonRead(Result<Lesson, String>),
    ForReplay(ReplayResult),
}

/// Why a dungeon is being loaded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loading {
    Next,
    Previous,
    Trap(Trap),
}

/// A dungeon that has been loaded and solved, and the activity that goes on with it.
pub struct NewDungeon {
    pub activity: Activity,
    pub session: Session,
    pub notes: Vec<String>,
}

impl Job {
    /// The effort of work that cannot be measured beforehand, and so always gets a thread.
    pub const UNKNOWN_EFFORT: usize = usize::MAX;

    /// A job that can take any time: files, other programs, a search. No bar shows at first.
    pub fn io(
        label: &'static str,
        work: impl FnOnce(&Monitor) -> JobResult + Send + 'static,
    ) -> Self {
        Self {
            id: JobId::default(),
            label,
            kind: JobKind::Io,
            holds_keys: true,
            cancel_token: CancelToken::default(),
            work: Box::new(work),
        }
    }

    /// A job that only computes. `effort` is roughly the number of cells that `work` visits.
    pub fn computing(
        label: &'static str,
        effort: usize,
        work: impl FnOnce(&Monitor) -> JobResult + Send + 'static,
    ) -> Self {
        let kind = if effort <= MAX_QUICK_EFFORT { JobKind::Quick } else { JobKind::Computing };
        Self { kind, ..Self::io(label, work) }
    }

    /// The same job, but it blocks no input and shows no progress bar. So the user may have moved
    /// on by the time that its result comes.
    pub fn in_background(self) -> Self {
        Self { holds_keys: false, ..self }
    }

    /// Whether it is better done on the spot than on a thread.
    pub fn is_quick(&self) -> bool {
        self.kind == JobKind::Quick
    }

    /// Whether it may have a temporary file or a child process to clear away, which quitting waits
    /// for.
    pub fn must_tidy_up(&self) -> bool {
        self.kind == JobKind::Io
    }

    /// Does the work on this thread. `on_progress` hears the share that is done, from 0 to 1.
    pub fn work(self, on_progress: impl Fn(f64) + Send + Sync + 'static) -> JobResult {
        let listener =
            move |done: usize, total: usize| on_progress(done as f64 / total.max(1) as f64);
        let monitor = Monitor::new(self.cancel_token, listener);
        let result = (self.work)(&monitor);
        // A result that nobody wants may be large, and is better freed on this thread.
        if monitor.check().is_ok() { result } else { JobResult::Nothing }
    }
}
