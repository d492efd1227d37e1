//! The candidates for the dungeon, as the finders collect them.

use std::ops::Range;

use super::FirstLine;
use super::fault::Fault;
use super::row::Extent;
use crate::dungeon::{MAX_SIDE, Size};

/// No more than these are listed.
pub const MAX_CANDIDATES: usize = 1000;

/// All that a finder saw, in the order of the text.
#[derive(Default)]
pub struct Found {
    pub numbers: Vec<i32>,
    pub entries: Vec<Entry>,
    pub notes: Vec<String>,
    /// Why there are several entries, if that is not simply because there are several dungeons.
    pub question: Option<String>,
    /// What the first line can be, besides rooms.
    pub rival: Option<FirstLine>,
    /// Where the only grid in brackets stands, if it has other lines around it.
    pub amid_text: Option<Range<usize>>,
    /// Its lines hold more than lone numbers and a size.
    pub has_rows: bool,
}

pub struct Entry {
    pub offset: usize,
    pub extent: Result<Extent, Fault>,
    /// A lone list, in a call or on lines. It may be a row of something larger, or only code.
    pub is_loose: bool,
}

impl Found {
    pub fn add(&mut self, offset: usize, extent: Result<Extent, Fault>, is_loose: bool) {
        self.entries.push(Entry { offset, extent, is_loose });
    }

    /// Adds another reading of the numbers that the entries hold.
    pub fn offer(&mut self, offset: usize, extent: Extent, question: &str) {
        self.add(offset, Ok(extent), false);
        self.question = Some(question.into());
    }

    pub fn has_a_dungeon(&self) -> bool {
        self.entries.iter().any(|entry| entry.extent.is_ok())
    }

    /// The rooms of a candidate, in reading order.
    pub fn rooms(&self, (first, size): Extent) -> &[i32] {
        &self.numbers[first..][..size.rooms()]
    }

    pub fn note(&mut self, note: impl FnOnce() -> String) {
        const MAX_NOTES: usize = 6;
        match self.notes.len() {
            ..MAX_NOTES => self.notes.push(note()),
            MAX_NOTES => self.notes.push("and more was skipped".into()),
            _ => {}
        }
    }

    /// Loose lists of one length may be the rows of one dungeon.
    pub fn offer_stacked(&mut self) {
        let lists = self.entries.iter().map(|it| it.extent.clone().ok().filter(|_| it.is_loose));
        let Some(lists) = lists.collect::<Option<Vec<_>>>() else { return };
        let rows = lists.len();
        let cols = lists.first().map_or(0, |(_, size)| size.rooms());
        if (2..=MAX_SIDE).contains(&rows) && lists.iter().all(|(_, size)| size.rooms() == cols) {
            let extent = (self.numbers.len(), Size::new(rows, cols));
            lists.iter().for_each(|&(at, _)| self.numbers.extend_from_within(at..at + cols));
            let question = format!("the input holds {rows} dungeons, or the rows of one");
            self.offer(self.entries[0].offset, extent, &question);
        }
    }
}
