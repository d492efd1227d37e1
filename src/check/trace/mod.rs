//! A learner's own run on one dungeon, set against the right table. `check` does the running.
//!
//! A [`Trace`] of subscripts is laid over the rooms by `filling`. `table` picks the layout and the
//! `meaning` that suit its values, and `cause` and `finding` say what went wrong. `steps` makes a
//! timeline of it, and `text` a report.

mod cause;
mod filling;
mod finding;
mod meaning;
mod steps;
mod table;
mod text;
mod trace;

use std::path::Path;

use crate::dungeon::Dungeon;
use crate::solution::Solved;
use crate::system::files::shown;
pub use finding::{Finding, WrongCell};
pub use steps::OwnSteps;
pub use table::{OwnTable, Provenance, samples};
pub use trace::{ENDLESS, MAX_EVENTS, Trace};

pub struct Replay {
    /// The file's path as it was given, safe to show.
    pub name: String,
    pub source: String,
    pub solved: Solved,
    /// Its answer, or what came in place of one.
    pub got: Result<i128, String>,
    pub table: OwnTable,
    /// Its standard output on this dungeon, and the end of its error output. Both are safe to show.
    pub printed: Vec<String>,
    pub errors: Vec<String>,
    pub crashed_at: Option<usize>,
}

/// A replay, with what else was learnt on the way to it.
pub struct Replayed {
    pub replay: Replay,
    /// What the author should know about how the file was run.
    pub notes: Vec<String>,
    /// Whether it was checked on all the cases, and passed.
    pub has_passed: bool,
}

impl From<Replay> for Replayed {
    fn from(replay: Replay) -> Self {
        Self { replay, notes: Vec::new(), has_passed: false }
    }
}

impl Replay {
    /// For a file that cannot be run: its source, beside an empty table.
    pub fn unrun(path: &Path, source: String, dungeon: Dungeon) -> Self {
        let table = OwnTable {
            provenance: Provenance::Unrun,
            meaning: None,
            writes: Vec::new(),
            finding: None,
        };
        let (name, solved, got) = (shown(path), Solved::new(dungeon), Err("no answer".into()));
        Self {
            name,
            source,
            solved,
            got,
            table,
            printed: Vec::new(),
            errors: Vec::new(),
            crashed_at: None,
        }
    }

    pub fn file_name(&self) -> &str {
        self.name.rsplit(std::path::is_separator).next().unwrap_or_default()
    }

    pub fn is_answer_right(&self) -> bool {
        self.got == Ok(self.solved.answer().into())
    }

    pub fn first_wrong(&self) -> Option<&WrongCell> {
        match &self.table.finding {
            Some(Finding::Cell(cell)) => Some(cell),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests;
