//! One run of a learner's file on one dungeon.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::layout::Cell;
use super::table::{OwnTable, Provenance, Write};
use super::working::Statement;
use crate::dungeon::{Dungeon, Pos};
use crate::solution::Solved;
use crate::system::files::shown;

pub const MAX_REPLAY_ROOMS: usize = 2500;

#[derive(Clone)]
pub struct RecordedRun {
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
    /// The line at which it crashed, if that is known.
    pub crashed_at: Option<usize>,
}

/// A replay, with what else was learnt on the way to it.
pub struct Replayed {
    pub replay: RecordedRun,
    /// What the author should know about how the file was run.
    pub notes: Vec<String>,
    /// Whether it was checked on all the cases, and passed.
    pub has_passed: bool,
    /// The name of what is wrong, as `check` gives it.
    pub mistake: Option<String>,
}

impl From<RecordedRun> for Replayed {
    fn from(replay: RecordedRun) -> Self {
        Self { replay, notes: Vec::new(), has_passed: false, mistake: None }
    }
}

impl RecordedRun {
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

    /// Whether it gave no number, and left an error message.
    pub(super) fn has_crashed(&self) -> bool {
        self.got.is_err() && !self.errors.is_empty()
    }

    pub fn first_wrong(&self) -> Option<&Write> {
        self.table.writes.get(self.table.first_wrong?)
    }

    /// The step of its timeline that shows the first wrong cell. Step 0 comes before any write.
    pub fn first_wrong_step(&self) -> Option<usize> {
        Some(self.table.first_wrong? + 1)
    }

    /// What we would write for the room at `pos`, in their table's terms, if it is one of needs.
    pub(super) fn our_value(&self, pos: Pos) -> Option<i64> {
        Some(self.table.meaning?.value_for(self.solved.formula(pos)))
    }

    /// Whether `write` stands for the same need as our cell.
    pub(super) fn agrees_with_ours(&self, write: &Write) -> bool {
        let room = self.solved.dungeon.room(write.pos);
        let need = self.table.meaning.map(|meaning| meaning.need_in(write.value, room));
        need == Some(self.solved.table[write.pos])
    }

    /// The cell that their code read for `write` and passed over, where one of two rules shows it.
    ///
    /// 1. **Their own `min` or `max`.** `min(0, 2)` passes over the 2.
    /// 2. **The arithmetic,** in a table of needs. If it read 5 and 2, and wrote 8 for a room of
    ///    -3, it passed over the 2. A need of 1 shows nothing, as the clamp may have made it.
    pub(super) fn rejected_cell(&self, write: &Write) -> Option<Cell> {
        let working = write.working.as_ref()?;
        for statement in working.statements() {
            if let Some(rejected) = statement.rejected_by_min_or_max(&self.source) {
                return Some(rejected);
            }
        }
        let meaning = self.table.meaning?;
        let room = self.solved.dungeon.room(write.pos);
        if meaning.need_in(write.value, room) <= 1 {
            return None;
        }
        let (mut taken, mut passed_over) = (HashSet::new(), HashSet::new());
        for (cell, value) in working.statements().flat_map(Statement::cells_read) {
            if cell == Cell::of(write.pos) {
                continue;
            }
            if meaning.follows_from(write.value, meaning.need_in_neighbour(value), room) {
                taken.insert(cell);
            } else {
                passed_over.insert(cell);
            }
        }
        let is_one_of_two = taken.len() == 1 && passed_over.len() == 1;
        if is_one_of_two { passed_over.into_iter().next() } else { None }
    }
}
