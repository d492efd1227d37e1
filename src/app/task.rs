//! Work that is slow or touches a file, and what the app then does with its result.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::App;
use crate::system::monitor::{CancelToken, Monitor};

/// The second half of a task, which runs in the app again.
pub type TaskReply = Box<dyn FnOnce(&mut App) + Send>;
type Labour = Box<dyn FnOnce(&Monitor) -> TaskReply + Send>;

/// Up to this many cell updates take well under a frame.
const QUICK: usize = 40_000;

/// Until it is done, keys wait their turn, the footer shows its label, and Esc cancels it.
pub struct Task {
    /// Such as `Saving`. A newer task of the same label cancels this one, and runs after it.
    pub(super) label: &'static str,
    pub(super) kind: TaskKind,
    pub(super) holds_keys: bool,
    pub(super) labour: Labour,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TaskKind {
    /// Done on the spot.
    Quick,
    /// Has no effect but its result, so quitting need not wait for it.
    Computing,
    /// May have a draft or a child process to clear away, which quitting gives it a moment for.
    Io,
}

impl Task {
    /// `effort` is roughly the number of cells that `work` visits. `then` is skipped on a cancel.
    pub fn computing<T: Send + 'static>(
        label: &'static str,
        effort: usize,
        work: impl FnOnce(&Monitor) -> T + Send + 'static,
        then: impl FnOnce(&mut App, T) + Send + 'static,
    ) -> Self {
        let kind = if effort <= QUICK { TaskKind::Quick } else { TaskKind::Computing };
        Self { kind, ..Self::io(label, work, then) }
    }

    /// For files and other programs, which can take any time.
    pub fn io<T: Send + 'static>(
        label: &'static str,
        work: impl FnOnce(&Monitor) -> T + Send + 'static,
        then: impl FnOnce(&mut App, T) + Send + 'static,
    ) -> Self {
        let labour = move |monitor: &Monitor| -> TaskReply {
            let result = work(monitor);
            Box::new(move |app| then(app, result))
        };
        Self { label, kind: TaskKind::Io, holds_keys: true, labour: Box::new(labour) }
    }

    /// Keys go on working, and nothing is shown. So `then` may find the app anywhere.
    pub fn in_background(self) -> Self {
        Self { holds_keys: false, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobId(pub(super) u64);

/// A task on its way to another thread.
pub struct Job {
    pub id: JobId,
    pub label: &'static str,
    pub must_tidy_up: bool,
    pub cancel_token: CancelToken,
    pub labour: Labour,
}

/// A job that lacks only the code which draws and writes an export.
pub struct ExportOrder(pub(super) Box<dyn FnOnce(Exporter) -> Job + Send>);

/// Writes what `app` shows, and gives any notes for the user.
pub type Exporter = fn(&App, &Path, &Monitor) -> Result<Vec<String>>;

impl ExportOrder {
    pub fn job(self, exporter: Exporter) -> Job {
        (self.0)(exporter)
    }
}

/// A file that is watched, and what to do with its bytes when it is saved.
pub(super) struct Watched {
    pub path: PathBuf,
    pub on_save: Arc<OnSave>,
}

type OnSave = dyn Fn(&mut App, Vec<u8>) + Send + Sync;
