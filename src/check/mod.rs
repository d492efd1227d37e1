//! Runs someone's own solution against ours, and finds a small dungeon that breaks it.
//!
//! `cases` lists the dungeons, and `search` puts them to a `runner`, which builds a file as its
//! `language` says and runs it as a `process`. A failure is cut down by `shrink`, compared with
//! each known `mistake`, and worded by `report`.

mod cases;
mod interrupt;
mod language;
mod mistake;
mod output;
mod process;
mod report;
mod runner;
mod search;
mod shrink;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use crate::progress::Progress;
use interrupt::Interrupt;
use language::Language;
pub use report::Report;
use runner::Runner;

/// What is being checked.
pub enum Subject {
    /// A solution as it is typed into LeetCode.
    File(PathBuf),
    /// A judge-style program and its arguments.
    Command(OsString, Vec<OsString>),
}

/// The language, such as `C++`, that a file of this name would be checked as.
pub fn language_of(path: &Path) -> Option<&'static str> {
    Language::of(path).ok().map(|language| language.title)
}

/// `timeout` is the time allowed for one dungeon. An error means that no verdict was reached.
pub fn run(subject: Subject, seed: u64, timeout: Duration) -> Result<Report> {
    let interrupt = Interrupt::watch()?;
    let mut progress = Progress::on_stderr();
    progress.show("Preparing", 0, 1);
    let runner = Runner::new(subject, interrupt)?;
    search::Search::new(runner, timeout, progress).through(&cases::all(seed), seed)
}
