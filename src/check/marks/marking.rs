//! Checks many files at once.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::outcome::Outcome;
use super::submissions::Submission;
use crate::check::run::source::NoSolution;
use crate::check::run::unfit::Unfit;
use crate::check::{Conditions, Subject, verify};
use crate::system::monitor::{CancelToken, Monitor};

/// Each submission may take a gibibyte, so a large machine does not run one on every core.
const MAX_AT_ONCE: usize = 16;
/// How soon a request to stop reaches the checks.
const TICK: Duration = Duration::from_millis(20);

pub struct Mark {
    pub file: PathBuf,
    pub outcome: Outcome,
}

/// A mark for each file, in their order. Only `monitor` stops the run.
pub fn mark_all(
    submissions: Vec<Submission>,
    conditions: Conditions,
    monitor: &Monitor,
) -> Result<Vec<Mark>> {
    let total = submissions.len();
    let queue = Mutex::new(submissions.into_iter().enumerate());
    let cancel_token = CancelToken::default();
    let silent = Monitor::new(cancel_token.clone(), |_, _| {});
    let next = || silent.check().ok().and_then(|()| queue.lock().ok()?.next());
    let mut marks = Vec::new();
    thread::scope(|scope| {
        let (sender, finished) = mpsc::channel();
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        for sender in vec![sender; cores.min(MAX_AT_ONCE)] {
            let silent = &silent;
            scope.spawn(move || {
                while let Some((index, Submission { file, outcome })) = next() {
                    let outcome = outcome.unwrap_or_else(|| outcome_of(&file, conditions, silent));
                    let _ = sender.send((index, Mark { file, outcome }));
                }
            });
        }
        while monitor.report(marks.len(), total).is_ok() {
            match finished.recv_timeout(TICK) {
                Err(RecvTimeoutError::Disconnected) => break,
                mark => marks.extend(mark.ok()),
            }
        }
        cancel_token.pull();
    });
    monitor.check()?;
    marks.sort_by_key(|&(index, _)| index);
    Ok(marks.into_iter().map(|(_, mark)| mark).collect())
}

fn outcome_of(file: &Path, conditions: Conditions, monitor: &Monitor) -> Outcome {
    let error = match verify(Subject::File(file.into()), conditions, monitor) {
        Ok(report) => return Outcome::Checked(Box::new(report)),
        Err(error) => error,
    };
    let unfit = error.downcast_ref().or_else(|| error.downcast_ref().map(|NoSolution(it)| it));
    // Below the first line there is only what a tool said.
    let first_line = || format!("{error:#}").lines().take(1).collect();
    Outcome::NotRun(unfit.map_or_else(first_line, Unfit::summary))
}
