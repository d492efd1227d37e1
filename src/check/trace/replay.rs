//! One run of a learner's file on one dungeon.

use std::path::Path;
use std::sync::Arc;

use super::filling::Write;
use super::table::{OwnTable, Provenance};
use crate::dungeon::Dungeon;
use crate::solution::Solved;
use crate::system::files::shown;

pub const MAX_REPLAY_ROOMS: usize = 2500;

#[derive(Clone)]
pub struct Replay {
    /// The file's path as it was given, safe to show.
    pub name: String,
    pub source: String,
    pub solved: Arc<Solved>,
    /// Its answer, or what came in place of one.
    pub got: Result<i128, String>,
    /// The table on show. At first it is the one that the answer comes from.
    pub table: OwnTable,
    pub other_tables: Vec<OwnTable>,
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
    /// Its name, where the conditions ask for the search that settles it.
    pub mistake: Option<String>,
    /// What is wrong, in the sentences that `check` gives. The last step of a failed run shows them.
    pub diagnosis: Vec<String>,
}

impl From<Replay> for Replayed {
    fn from(replay: Replay) -> Self {
        Self { replay, notes: Vec::new(), has_passed: false, mistake: None, diagnosis: Vec::new() }
    }
}

impl Replay {
    /// For a file that cannot be run: its source, beside an empty table.
    pub fn unrun(path: &Path, source: String, dungeon: Dungeon) -> Self {
        Self {
            name: shown(path),
            source,
            solved: Arc::new(Solved::new(dungeon)),
            got: Err("no answer".into()),
            table: OwnTable::empty(Provenance::Unrun),
            other_tables: Vec::new(),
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

    pub fn first_wrong(&self) -> Option<&Write> {
        self.table.writes.get(self.table.first_wrong?)
    }

    /// The step of its timeline that shows the first wrong cell.
    pub fn first_wrong_step(&self) -> Option<usize> {
        Some(self.table.first_wrong? + 1)
    }
}
