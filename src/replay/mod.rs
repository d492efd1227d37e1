//! A learner's own run on one dungeon, set against the right table. `check` does the running.
//!
//! A [`Trace`] of subscripts is laid over the rooms by `filling`. `table` picks the layout and the
//! `meaning` that suit its values, and `cause` and `finding` say what went wrong.

mod cause;
mod filling;
mod finding;
mod meaning;
mod table;
mod text;
mod trace;

use crate::approach::Solved;
pub use finding::{Finding, WrongCell};
pub use table::{Provenance, Table, samples};
pub use trace::{ENDLESS, MOST_EVENTS, Trace};

pub struct Replay {
    /// The file's name, safe to show.
    pub name: String,
    pub source: String,
    pub solved: Solved,
    /// Its answer, or what came in place of one.
    pub got: Result<i128, String>,
    pub table: Table,
    /// Its standard output on this dungeon, and the end of its error output. Both are safe to show.
    pub printed: Vec<String>,
    pub errors: Vec<String>,
}

impl Replay {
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
