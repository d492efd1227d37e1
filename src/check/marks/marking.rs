//! Checks many files at once.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::thread;

use anyhow::Result;

use super::outcome::MarkOutcome;
use super::submissions::Submission;
use crate::check::run::Unfit;
use crate::check::{Conditions, verify};
use crate::system::monitor::Monitor;

/// Each submission may take a gibibyte, so a large machine does not run one on every core.
const MAX_AT_ONCE: usize = 16;

/// A row of the table of marks.
pub struct MarkRow {
    pub file: PathBuf,
    pub outcome: MarkOutcome,
}

/// Checks the submissions in parallel, and gives a row for each, in their order. Nothing but
/// `monitor` stops the run.
pub fn mark_all(
    submissions: Vec<Submission>,
    conditions: Conditions,
    monitor: &Monitor,
) -> Result<Vec<MarkRow>> {
    let total = submissions.len();
    monitor.report(0, total)?;
    let queue = Mutex::new(submissions.into_iter().enumerate());
    let take_next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let marks = Mutex::new(HashMap::new());
    let work = || {
        while let Some((index, Submission { path, outcome })) = take_next() {
            let outcome =
                outcome.unwrap_or_else(|| outcome_of(&path, conditions, &monitor.silent()));
            let mut marks = marks.lock().unwrap_or_else(PoisonError::into_inner);
            marks.insert(index, MarkRow { file: path, outcome });
            if monitor.report(marks.len(), total).is_err() {
                break;
            }
        }
    };
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    thread::scope(|scope| {
        for _ in 0..cores.min(MAX_AT_ONCE) {
            scope.spawn(work);
        }
    });
    monitor.check()?;
    let mut marks = marks.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok((0..total).filter_map(|index| marks.remove(&index)).collect())
}

/// Checks one file. An error, or a crash that confinement caused, says nothing of whether the
/// solution is right, so the file then counts as not run.
fn outcome_of(file: &Path, conditions: Conditions, monitor: &Monitor) -> MarkOutcome {
    let error = match verify(file, conditions, monitor) {
        Ok(report) => {
            let crash = report.failure.as_ref().and_then(|it| it.output.crash.as_ref());
            return match crash.filter(|crash| crash.is_refusal) {
                Some(crash) => MarkOutcome::NotRun(format!(
                    "stopped at a {}. Take that out, and check it again",
                    crash.name
                )),
                None => MarkOutcome::Checked(Box::new(report)),
            };
        }
        Err(error) => error,
    };
    // Below the first line there is only what a tool said.
    let first_line = || format!("{error:#}").lines().take(1).collect();
    MarkOutcome::NotRun(error.downcast_ref().map_or_else(first_line, Unfit::summary))
}
