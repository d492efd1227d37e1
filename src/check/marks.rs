//! Checks a whole class: finds the submissions, and gives each its own outcome.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, Result};

use super::{Conditions, Interrupt, OnProgress, Report, Subject};
use crate::system::files::shown;

/// Each submission may take a gibibyte, so a large machine does not run one on every core.
const MAX_AT_ONCE: usize = 16;
/// Folders that tools fill, whose files nobody handed in.
const GENERATED: [&str; 3] = ["__MACOSX", "__pycache__", "node_modules"];

pub struct Mark {
    pub file: PathBuf,
    pub outcome: Outcome,
}

pub enum Outcome {
    Checked(Box<Report>),
    /// It is an attempt that reached no verdict, such as one that does not compile. With the cause.
    NotRun(String),
    /// It is no solution. With the cause.
    Skipped(String),
}

impl Outcome {
    pub fn report(&self) -> Option<&Report> {
        if let Self::Checked(report) = self { Some(report) } else { None }
    }

    pub fn has_passed(&self) -> bool {
        self.report().is_some_and(|report| report.counterexample().is_none())
    }

    pub fn is_skipped(&self) -> bool {
        matches!(self, Self::Skipped(_))
    }

    pub fn verdict(&self) -> String {
        match self {
            Self::Checked(report) => report.verdict().name(),
            Self::NotRun(_) => "not run".into(),
            Self::Skipped(_) => "skipped".into(),
        }
    }

    /// The named mistake, or why there is no verdict.
    pub fn remark(&self) -> Option<String> {
        match self {
            Self::Checked(report) => report.mistake(),
            Self::NotRun(cause) | Self::Skipped(cause) => Some(cause.clone()),
        }
    }
}

/// The files that `paths` name, and those in and below the folders, each folder in order of name.
pub fn submissions(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        let kind = fs::metadata(path).with_context(|| format!("cannot open {}", shown(path)))?;
        if kind.is_dir() {
            files.extend(files_in(path).with_context(|| format!("cannot list {}", shown(path)))?);
        } else {
            files.push(path.clone());
        }
    }
    Ok(files)
}

/// A link to a folder is not followed. It is listed, as is a folder that cannot be read.
fn files_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut entries = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
    entries.sort_by_cached_key(|entry| (entry.file_name().to_ascii_lowercase(), entry.file_name()));
    let mut files = Vec::new();
    for entry in entries {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') || GENERATED.contains(&name.as_str()) {
            continue;
        }
        let is_folder = entry.file_type()?.is_dir();
        let inside = is_folder.then(|| files_in(&entry.path()).ok()).flatten();
        files.extend(inside.unwrap_or_else(|| vec![entry.path()]));
    }
    Ok(files)
}

/// A mark for each file, in their order. Only an interrupt stops the run.
pub fn mark_all(
    files: Vec<PathBuf>,
    options: Conditions,
    interrupt: &Interrupt,
    progress: OnProgress,
) -> Result<Vec<Mark>> {
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let (next, mut outcomes) = (AtomicUsize::new(0), Vec::new());
    thread::scope(|scope| {
        let (sender, finished) = mpsc::channel();
        for _ in 0..cores.min(MAX_AT_ONCE).min(files.len()) {
            let (sender, next, files) = (sender.clone(), &next, &files);
            scope.spawn(move || {
                while interrupt.check().is_ok()
                    && let index = next.fetch_add(1, Ordering::Relaxed)
                    && let Some(file) = files.get(index)
                    && sender.send((index, outcome_of(file, options, interrupt))).is_ok()
                {
                }
            });
        }
        drop(sender);
        progress("Marking", 0, files.len());
        for outcome in finished {
            outcomes.push(outcome);
            progress("Marking", outcomes.len(), files.len());
        }
    });
    interrupt.check()?;
    outcomes.sort_by_key(|&(index, _)| index);
    Ok(files.into_iter().zip(outcomes).map(|(file, (_, outcome))| Mark { file, outcome }).collect())
}

fn outcome_of(file: &Path, options: Conditions, interrupt: &Interrupt) -> Outcome {
    // Reading a pipe or a device could wait for ever.
    if !file.is_file() {
        return Outcome::Skipped("not a file that can be read".into());
    } else if super::language_of(file).is_none() {
        return Outcome::Skipped("not in a language that can be checked".into());
    }
    let options = Conditions { tries_all: true, ..options };
    match super::run(Subject::File(file.into()), options, interrupt, &mut |_, _, _| {}) {
        Ok(report) => Outcome::Checked(Box::new(report)),
        Err(error) if super::is_no_solution(&error) => Outcome::Skipped(gist(&error, file)),
        Err(error) => Outcome::NotRun(gist(&error, file)),
    }
}

/// The first sentence of an error, without the file's name, which its row already has. An exception
/// that follows, such as `SyntaxError`, is named.
fn gist(error: &anyhow::Error, file: &Path) -> String {
    let message = format!("{error:#}");
    let named = message.strip_prefix(&shown(file)).unwrap_or(&message);
    let line = named.lines().next().unwrap_or_default();
    let sentence = line.split(". ").next().unwrap_or(line).trim_matches([' ', ':']);
    let mut labels = named.lines().skip(1).filter_map(|line| Some(line.split_once(": ")?.0));
    match labels.find(|label| label.ends_with("Error") && label.chars().all(char::is_alphabetic)) {
        Some(exception) => format!("{sentence}: {exception}"),
        None => sentence.into(),
    }
}
