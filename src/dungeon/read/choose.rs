//! Takes the candidate that is meant, or returns them all for the caller to ask about.

use super::error::{Fault, NO_ROOMS, ReadError, line_number};
use super::row::Extent;
use super::{Reading, brackets, layout, unwrap};
use crate::dungeon::{Dungeon, MAX_SIDE, Size};
use crate::named::{EnumMessage, IntoStaticStr, VariantArray};
use crate::text::counted;

const MAX_CANDIDATES: usize = 1000;

/// How the user settles what the text leaves open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    /// Which of several dungeons, from 1.
    pub case: Option<usize>,
    pub first_line: Option<FirstLine>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum FirstLine {
    #[strum(message = "It gives the number of rows and columns")]
    Size,
    #[strum(message = "It is a row of rooms")]
    Rooms,
    #[strum(message = "It numbers the columns, and is skipped")]
    Labels,
}

#[derive(Clone, Debug)]
pub struct Ambiguity {
    pub question: String,
    /// The candidates are separate dungeons, and not readings of the same numbers.
    pub are_separate: bool,
    /// The first thousand of `total`.
    pub candidates: Vec<Candidate>,
    pub total: usize,
}

#[derive(Clone, Debug)]
pub struct Candidate {
    /// What selects it.
    pub choices: Choices,
    pub line: usize,
    /// Its dungeon, or what is wrong with it.
    pub reading: Result<Reading, String>,
}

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
    pub fn offer(&mut self, extent: Extent, question: String) {
        self.add(self.entries[0].offset, Ok(extent), false);
        self.question = Some(question);
    }

    pub fn note(&mut self, note: impl FnOnce() -> String) {
        const MOST: usize = 6;
        match self.notes.len() {
            ..MOST => self.notes.push(note()),
            MOST => self.notes.push("and more was skipped".into()),
            _ => {}
        }
    }

    /// Loose lists of one length may be the rows of one dungeon.
    fn offer_stacked(&mut self) {
        let lists = self.entries.iter().map(|it| it.extent.clone().ok().filter(|_| it.is_loose));
        let Some(lists) = lists.collect::<Option<Vec<_>>>() else { return };
        let (rows, cols) = (lists.len(), lists.first().map_or(0, |(_, size)| size.rooms()));
        if (2..=MAX_SIDE).contains(&rows) && lists.iter().all(|(_, size)| size.rooms() == cols) {
            let extent = (self.numbers.len(), Size::new(rows, cols));
            lists.iter().for_each(|&(at, _)| self.numbers.extend_from_within(at..at + cols));
            self.offer(extent, format!("the input holds {rows} dungeons, or the rows of one"));
        }
    }
}

pub fn find(text: &str, first_line: Option<FirstLine>) -> Result<Found, Fault> {
    let mut found = brackets::find(text)?;
    if found.entries.iter().all(|entry| entry.is_loose) {
        let on_lines = layout::find(&unwrap::markup(text), first_line)?;
        let has_a_grid = on_lines.entries.iter().any(|it| it.extent.is_ok() && !it.is_loose);
        if found.entries.is_empty() || has_a_grid || on_lines.rival.is_some() {
            found = on_lines;
        }
    }
    found.offer_stacked();
    Ok(found)
}

pub fn choose(text: &str, Choices { case, first_line }: Choices) -> Result<Reading, ReadError> {
    let find = |first_line| find(text, first_line).map_err(|fault| fault.placed_in(text));
    let found = find(first_line)?;
    let holds = format!("the input holds {}", counted(found.entries.len(), "dungeon"));
    let (are_separate, question) = (found.question.is_none(), found.question.clone());
    let question = question.unwrap_or(holds.clone());
    let asked = Ambiguity { question, are_separate, candidates: Vec::new(), total: 0 };
    let is_any_whole = found.entries.iter().any(|entry| entry.extent.is_ok());
    if found.rival.is_some() {
        let (rooms, rival) = (Some(FirstLine::Rooms), found.rival);
        let asked = asked.with(text, rooms, &find(rooms)?).with(text, rival, &find(rival)?);
        return Err(ReadError::Ambiguous(asked));
    } else if found.entries.is_empty() {
        return Err(ReadError::Refused(NO_ROOMS.into()));
    } else if case.is_none() && found.entries.len() > 1 && is_any_whole {
        return Err(ReadError::Ambiguous(asked.with(text, first_line, &found)));
    }
    let (Found { mut numbers, entries, notes, .. }, case) = (found, case.unwrap_or(1));
    let missing = || ReadError::Refused(format!("{holds}, so there is no case {case}"));
    let entry = entries.into_iter().nth(case.wrapping_sub(1)).ok_or_else(missing)?;
    let (first, size) = entry.extent.map_err(|fault| fault.placed_in(text))?;
    numbers.truncate(first + size.rooms());
    numbers.drain(..first);
    Ok(Reading { dungeon: Dungeon::new(size.cols, numbers), notes })
}

impl Ambiguity {
    fn with(mut self, text: &str, first_line: Option<FirstLine>, found: &Found) -> Self {
        let (room, mut offset, mut line) = (MAX_CANDIDATES - self.candidates.len(), 0, 1);
        for (entry, case) in found.entries.iter().zip(1..).take(room) {
            // Counting on from the last entry reads a large text once, and not once for each.
            (offset, line) = if entry.offset < offset { (0, 1) } else { (offset, line) };
            line += line_number(&text[offset..], entry.offset - offset) - 1;
            offset = entry.offset;
            let reading = entry.extent.clone().map_err(|it| it.cause).map(|(first, size)| {
                let rooms = found.numbers[first..][..size.rooms()].into();
                Reading { dungeon: Dungeon::new(size.cols, rooms), notes: found.notes.clone() }
            });
            let choices = Choices { case: (found.entries.len() > 1).then_some(case), first_line };
            self.candidates.push(Candidate { choices, line, reading });
        }
        Self { total: self.total + found.entries.len(), ..self }
    }
}
