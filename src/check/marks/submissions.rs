//! The rows of the table of marks: one for each file, and one for each student who has no attempt.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::attempts::{is_test_folder, outcome_without_running, read_if_solution};
use super::listing::entries;
use super::outcome::MarkOutcome;
use crate::system::files::shown;
use crate::system::saving::listed;

pub struct Submission {
    pub path: PathBuf,
    /// `None` for a file that has to be run.
    pub outcome: Option<MarkOutcome>,
}

/// One submission, a row of the marks, for each file that was `named` or is below a named folder.
/// Those that will not be run already have their outcome.
pub fn submissions(named: &[PathBuf]) -> Result<Vec<Submission>> {
    let entries = entries(named)?;
    let solutions: Vec<_> =
        entries.iter().filter_map(|entry| read_if_solution(&entry.path)).collect();
    let mut rows = Vec::new();
    let mut folders = Vec::new();
    for entry in &entries {
        if entry.is_folder {
            folders.push(entry.path.as_path());
        } else {
            let outcome = outcome_without_running(&entry.path, &solutions);
            rows.push(Submission { path: entry.path.clone(), outcome });
        }
    }

    // A student with no attempt gets one row for the folder, in place of those of its files.
    for folder in students_without_attempt(named, &folders, &rows) {
        let files: Vec<_> = rows.extract_if(.., |row| row.path.starts_with(folder)).collect();
        let outcome = Some(MarkOutcome::NotRun(why_not_run(folder, &files)));
        rows.push(Submission { path: folder.into(), outcome });
    }
    // Those rows go back to where their folders were listed.
    let places: HashMap<_, _> = entries.iter().map(|entry| &entry.path).zip(0..).collect();
    rows.sort_by_key(|row| places.get(&row.path).copied());
    Ok(rows)
}

/// Those of `folders` that are a student's, and have no file but skipped ones.
///
/// A student's folder is one of several that were named, or is directly in a class. A class is the
/// only folder that was named, or one with attempts in two of its folders, as a section has.
fn students_without_attempt<'a>(
    named: &[PathBuf],
    folders: &[&'a Path],
    files: &[Submission],
) -> BTreeSet<&'a Path> {
    let attempts =
        files.iter().filter(|file| !matches!(file.outcome, Some(MarkOutcome::Skipped(_))));
    let with_attempt: HashSet<_> = attempts.flat_map(|file| file.path.ancestors()).collect();
    let is_class = |class: &Path| {
        let children = folders.iter().filter(|folder| folder.parent() == Some(class));
        named == [class] || children.filter(|&folder| with_attempt.contains(folder)).count() >= 2
    };
    let is_student = |folder: &Path| {
        if named.iter().any(|path| path == folder) {
            named.len() > 1
        } else {
            !is_test_folder(folder) && folder.parent().is_some_and(is_class)
        }
    };
    let without_attempt = folders.iter().copied().filter(|folder| !with_attempt.contains(folder));
    without_attempt.filter(|folder| is_student(folder)).collect()
}

/// The remark for a student's `folder`, which holds no attempt among its `files`.
fn why_not_run(folder: &Path, files: &[Submission]) -> String {
    const MAX_NAMES: usize = 3;
    let name = |file: &Submission| shown(file.path.strip_prefix(folder).unwrap_or(&file.path));
    let names: Vec<_> = files.iter().map(name).collect();
    if let Some(names) = listed(&names, MAX_NAMES) {
        format!("holds no solution, only {names}")
    } else if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none()) {
        "is an empty folder".into()
    } else {
        "holds only empty folders, hidden files or the files of tools".into()
    }
}
