//! Runs someone's own solution against ours, and finds a small dungeon that breaks it.
//!
//! `cases` lists the dungeons, and `search` puts them to a `runner`. That has the file's
//! `toolchain` build its `source` in a `build_dir`, and runs it as a `process`. A failure is cut down
//! by `shrink`, compared with each known `mistake`, traced by `record`, and worded by `report`.

pub mod marks;
mod record;
mod report;
mod run;
mod search;
pub mod trace;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::dungeon::{Dungeon, Pos, examples};
use crate::system::monitor::Monitor;
use crate::text::{counted, grouped};
use record::{MAX_REPLAY_ROOMS, Recorder};
pub use report::Report;
pub use run::interrupt::Interrupt;
use run::runner::Runner;
use run::source::{NoSolution, Solution};
use run::toolchain::Toolchain;
use search::Search;
use search::failure::Failure;
use trace::Replayed;

/// What is being checked.
pub enum Subject {
    /// A solution as it is typed into LeetCode.
    File(PathBuf),
    /// A judge-style program and its arguments.
    Command(OsString, Vec<OsString>),
}

#[derive(Clone, Copy)]
pub struct Conditions {
    pub seed: u64,
    /// The time allowed for one dungeon.
    pub timeout: Duration,
    /// Whether to go on past the first failure, so as to count the dungeons that it gets right.
    pub tries_all: bool,
}

impl Conditions {
    pub const USUAL: Self = Self { seed: 174, timeout: Duration::from_secs(5), tries_all: false };
}

/// Is told what is being done, how much of it is done, and how much there is.
pub type OnProgress<'a> = &'a mut dyn FnMut(&str, usize, usize);

/// The language, such as `C++`, that a file of this name would be checked as.
pub fn language_of(path: &Path) -> Option<&'static str> {
    Toolchain::of(path).ok().map(|toolchain| toolchain.title)
}

/// The empty solution for a file of this name.
pub fn starter(path: &Path) -> Result<String> {
    Ok(Toolchain::of(path)?.starter())
}

/// The text of a file in a language that we know.
pub fn source_of(path: &Path) -> Result<String> {
    Toolchain::of(path)?;
    Ok(Solution::read(path)?.text)
}

/// Whether `error` says that the file is no attempt at the problem, rather than a broken one.
pub fn is_no_solution(error: &anyhow::Error) -> bool {
    error.is::<NoSolution>()
}

/// An error means that no verdict was reached. Several checks can run at once.
pub fn verify(subject: Subject, options: Conditions, monitor: &Monitor) -> Result<Report> {
    monitor.report(0, 1)?;
    let mut runner = match subject {
        Subject::File(path) => Runner::of_file(&path, monitor)?,
        Subject::Command(program, arguments) => Runner::of_command(program, arguments, monitor)?,
    };
    let mut report = Search::new(&mut runner, options, monitor).run()?;
    if let Some(failure) = report.failure.as_mut().filter(|it| it.is_worth_tracing()) {
        let mut recorder = Recorder { runner: &mut runner, timeout: options.timeout, monitor };
        failure.replay = Some(recorder.replay(&failure.case.dungeon)?);
    }
    Ok(report)
}

pub fn run(subject: Subject, options: Conditions, _: &Interrupt, _: OnProgress) -> Result<Report> {
    verify(subject, options, &Monitor::unwatched())
}

/// Runs the file on `dungeon`, or else on the smallest that breaks it, or else on the classic.
pub fn replay(
    path: &Path,
    dungeon: Option<&Dungeon>,
    options: Conditions,
    monitor: &Monitor,
) -> Result<Replayed> {
    dungeon.map_or(Ok(()), ensure_replayable)?;
    monitor.report(0, 1)?;
    let mut runner = Runner::of_file(path, monitor)?;
    let mut report = None;
    let (dungeon, note) = match dungeon {
        Some(dungeon) => (dungeon.clone(), None),
        None => dungeon_to_replay(report.insert(Search::new(&mut runner, options, monitor).run()?)),
    };
    let mut recorder = Recorder { runner: &mut runner, timeout: options.timeout, monitor };
    let mut replay = recorder.replay(&dungeon)?;
    let has_passed = report.as_ref().is_some_and(|report| report.failure.is_none());
    // An odd cell under a right answer may be a style that we do not know.
    if replay.is_answer_right() && replay.table.finding.is_some() {
        let is_wrong = match report {
            Some(report) => report.failure.as_ref().is_some_and(Failure::is_wrong_answer),
            None => Search::new(&mut runner, options, monitor).finds_a_wrong_answer()?,
        };
        replay.table.finding.take_if(|_| !is_wrong);
    }
    Ok(Replayed { replay, notes: note.into_iter().chain(runner.notes).collect(), has_passed })
}

pub fn ensure_replayable(dungeon: &Dungeon) -> Result<()> {
    let (most, rooms) = (grouped(MAX_REPLAY_ROOMS), dungeon.size().rooms());
    ensure!(
        rooms <= MAX_REPLAY_ROOMS,
        "a replay takes at most {most} rooms, and this dungeon has {}",
        counted(rooms, "room")
    );
    Ok(())
}

/// With a note, where it is not the dungeon that the report is about.
pub fn dungeon_to_replay(report: &Report) -> (Dungeon, Option<String>) {
    const CORNER: usize = 4;
    let Some(failure) = &report.failure else { return (examples::classic().dungeon(), None) };
    let (dungeon, size) = (&failure.case.dungeon, failure.case.dungeon.size());
    if !failure.is_too_much() && size.rooms() <= MAX_REPLAY_ROOMS {
        return (dungeon.clone(), None);
    }
    let corner = Pos::new(size.rows.saturating_sub(CORNER), size.cols.saturating_sub(CORNER));
    let note =
        format!("{} on a {size} dungeon. This is its last corner.", report.verdict().headline());
    (record::starting_at(dungeon, corner), Some(note))
}
