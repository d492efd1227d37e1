//! The grids that were found in a text, any of which may be the dungeon.

use super::FirstLine;
use super::fault::Fault;
use super::row::{Extent, Row};

/// No more grids than this are listed in a question.
pub const MAX_CANDIDATES: usize = 1000;

#[derive(Default)]
pub struct Found {
    /// Every number that was read. A grid is a part of this, so that a large one is never copied.
    pub numbers: Vec<i32>,
    /// In the order that `--case` counts them.
    pub grids: Vec<FoundGrid>,
    pub notes: Vec<String>,
    /// What to ask the user, unless the grids are simply separate dungeons.
    pub question: Option<String>,
    /// What the first line may be instead of rooms. While that is open, `grids` is incomplete.
    pub first_line_may_be: Option<FirstLine>,
}

pub struct FoundGrid {
    /// Where it starts in the text.
    pub offset: usize,
    /// Where its rooms are, or why it is broken.
    pub extent: Result<Extent, Fault>,
    /// It is one list, such as `add([1, 2])`, which may be a row of a larger grid, or only code.
    pub is_lone_list: bool,
}

impl Found {
    /// Adds a grid that starts at `offset` in the text: where its rooms are, or why it is broken.
    pub fn add(&mut self, offset: usize, extent: Result<Extent, Fault>) {
        self.grids.push(FoundGrid { offset, extent, is_lone_list: false });
    }

    /// Adds another way to read the same text, and the question that it raises.
    pub fn offer(&mut self, offset: usize, extent: Result<Extent, Fault>, question: &str) {
        self.add(offset, extent);
        self.question = Some(question.into());
    }

    /// Whether any grid is not broken.
    pub fn has_a_dungeon(&self) -> bool {
        self.grids.iter().any(|grid| grid.extent.is_ok())
    }

    /// The values of the grid at `extent`, in reading order.
    pub fn rooms(&self, extent: Extent) -> &[i32] {
        &self.numbers[extent.range()]
    }

    /// The values in `row`. A damaged row has none.
    pub fn values(&self, row: &Row) -> &[i32] {
        if row.damage.is_some() { &[] } else { &self.numbers[row.start..][..row.len] }
    }

    /// Adds a note for the user. Only the first few are kept, so only those are worded.
    pub fn note(&mut self, note: impl FnOnce() -> String) {
        const MAX_NOTES: usize = 6;
        match self.notes.len() {
            ..MAX_NOTES => self.notes.push(note()),
            MAX_NOTES => self.notes.push("and more was skipped".into()),
            _ => {}
        }
    }
}
