//! What reading a lecture has to tell its author. A slip refuses the file, and a note does not.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::path::Path;

use crate::system::files::shown;
use crate::text::{grouped, harmless};

#[derive(Clone, Default)]
pub struct Remarks {
    slips: BTreeSet<(usize, String)>,
    /// Each note, with the lines that it is about.
    notes: BTreeMap<String, BTreeSet<usize>>,
}

impl Remarks {
    pub fn slip(&mut self, line: usize, cause: impl Into<String>) {
        self.slips.insert((line, cause.into()));
    }

    pub fn unless_slip<T>(&mut self, line: usize, result: Result<T, String>) -> Option<T> {
        result.map_err(|cause| self.slip(line, cause)).ok()
    }

    pub fn note(&mut self, line: usize, note: impl Into<String>) {
        self.notes.entry(note.into()).or_default().insert(line);
    }

    /// The notes in the file's order, unless there was a slip.
    pub fn verdict(self, path: &Path) -> Result<Vec<String>, LessonError> {
        if !self.slips.is_empty() {
            return Err(LessonError { file: shown(path), slips: self.slips.into_iter().collect() });
        }
        let mut notes: Vec<_> = self.notes.into_iter().collect();
        notes.sort_by(|a, b| a.1.cmp(&b.1));
        let worded = |(note, lines): (String, BTreeSet<usize>)| {
            let lines: Vec<_> = lines.iter().map(usize::to_string).collect();
            let plural = if lines.len() == 1 { "" } else { "s" };
            format!("line{plural} {}: {}", lines.join(", "), harmless(&note))
        };
        Ok(notes.into_iter().map(worded).collect())
    }
}

/// Why a lesson was refused: every slip with its line.
#[derive(Debug)]
pub struct LessonError {
    file: String,
    slips: Vec<(usize, String)>,
}

impl LessonError {
    pub(super) fn one(path: &Path, line: usize, cause: &str) -> Self {
        Self { file: shown(path), slips: vec![(line, cause.into())] }
    }

    /// The first slip, on one line.
    pub fn summary(&self) -> String {
        self.listing(1, " ")
    }

    fn listing(&self, limit: usize, separator: &str) -> String {
        let told = |(line, cause): &(usize, String)| {
            format!("{}: line {line}: {}", self.file, harmless(cause))
        };
        let mut lines: Vec<_> = self.slips.iter().take(limit).map(told).collect();
        if self.slips.len() > limit {
            lines.push(format!("(and {} more)", grouped(self.slips.len() - limit)));
        }
        lines.join(separator)
    }
}

impl Display for LessonError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const MAX_LISTED: usize = 100;
        f.write_str(&self.listing(MAX_LISTED, "\n"))
    }
}

impl std::error::Error for LessonError {}
