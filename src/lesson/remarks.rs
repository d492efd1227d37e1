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

    pub fn has_slips(&self) -> bool {
        !self.slips.is_empty()
    }

    pub fn refusal(&self, path: &Path) -> LessonError {
        let told = |(line, cause): &(usize, String)| {
            format!("{}: line {line}: {}", shown(path), harmless(cause))
        };
        LessonError(self.slips.iter().map(told).collect())
    }

    /// In the file's order.
    pub fn notes(&self) -> Vec<String> {
        let mut notes: Vec<_> = self.notes.iter().collect();
        notes.sort_by_key(|&(_, lines)| lines);
        let worded = |(note, lines): (&String, &BTreeSet<usize>)| {
            let lines: Vec<_> = lines.iter().map(usize::to_string).collect();
            let plural = if lines.len() == 1 { "" } else { "s" };
            format!("line{plural} {}: {}", lines.join(", "), harmless(note))
        };
        notes.into_iter().map(worded).collect()
    }
}

/// Why a lesson was refused: every slip with its line.
#[derive(Debug)]
pub struct LessonError(Vec<String>);

impl LessonError {
    /// The first slip, on one line.
    pub fn summary(&self) -> String {
        self.first(1).join(" ")
    }

    fn first(&self, most: usize) -> Vec<String> {
        let mut lines: Vec<_> = self.0.iter().take(most).cloned().collect();
        if self.0.len() > most {
            lines.push(format!("(and {} more)", grouped(self.0.len() - most)));
        }
        lines
    }
}

impl Display for LessonError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const MAX_LISTED: usize = 100;
        f.write_str(&self.first(MAX_LISTED).join("\n"))
    }
}

impl std::error::Error for LessonError {}
