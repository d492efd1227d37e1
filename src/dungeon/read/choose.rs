//! Takes the candidate that is meant, or returns them all for the caller to ask about.

use super::error::{Fault, NO_ROOMS, ReadError, line_number};
use super::{Reading, brackets, lines, unwrap};
use crate::dungeon::{Dungeon, MAX_SIDE};
use crate::named::Named;
use crate::text::counted;

const MAX_CANDIDATES: usize = 1000;

/// How the user settles what the text leaves open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    /// Which of several dungeons, from 1.
    pub case: Option<usize>,
    pub first_line: Option<FirstLine>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstLine {
    Size,
    Rooms,
    Labels,
}

impl Named for FirstLine {
    const ALL: &[Self] = &[Self::Size, Self::Rooms, Self::Labels];

    fn described(self) -> (&'static str, &'static str) {
        match self {
            Self::Size => ("size", "It gives the number of rows and columns"),
            Self::Rooms => ("rooms", "It is a row of rooms"),
            Self::Labels => ("labels", "It numbers the columns, and is skipped"),
        }
    }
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
    pub entries: Vec<Entry>,
    pub notes: Vec<String>,
    /// Why there are several entries, if that is not simply because there are several dungeons.
    pub question: Option<String>,
    /// What else the first line can be, when it was read as rooms.
    pub rival: Option<FirstLine>,
}

pub struct Entry {
    pub offset: usize,
    pub dungeon: Result<Dungeon, Fault>,
    /// A lone list, in a call or on lines. It may be a row of something larger, or only code.
    pub is_loose: bool,
}

impl Found {
    pub fn note(&mut self, note: impl FnOnce() -> String) {
        const MOST: usize = 6;
        match self.notes.len() {
            ..MOST => self.notes.push(note()),
            MOST => self.notes.push("and more was skipped".into()),
            _ => {}
        }
    }

    fn has_rooms(&self) -> bool {
        self.entries.iter().any(|entry| entry.dungeon.is_ok())
    }

    /// Loose lists of one length may be the rows of one dungeon, which is then a last candidate.
    fn offer_stacked(&mut self) -> Option<()> {
        let lists = self.entries.iter().map(|it| it.dungeon.as_ref().ok().filter(|_| it.is_loose));
        let rows: Vec<_> = lists.map(|list| Some(list?.cells())).collect::<Option<_>>()?;
        let (count, cols) = (rows.len(), rows.first()?.len());
        ((2..=MAX_SIDE).contains(&count) && rows.iter().all(|row| row.len() == cols))
            .then_some(())?;
        let (offset, dungeon) = (self.entries[0].offset, Ok(Dungeon::new(cols, rows.concat())));
        self.entries.push(Entry { offset, dungeon, is_loose: false });
        self.question =
            Some(format!("the input holds {count} dungeons, or one whose rows stand apart"));
        Some(())
    }
}

pub fn find(text: &str, first_line: Option<FirstLine>) -> Result<Found, Fault> {
    let mut found = brackets::find(text)?;
    if found.entries.iter().all(|entry| entry.is_loose) {
        let on_lines = lines::find(&unwrap::markup(text), first_line)?;
        let has_a_grid = on_lines.entries.iter().any(|it| it.dungeon.is_ok() && !it.is_loose);
        if found.entries.is_empty() || has_a_grid || on_lines.rival.is_some() {
            found = on_lines;
        }
    }
    found.offer_stacked();
    Ok(found)
}

pub fn choose(text: &str, Choices { case, first_line }: Choices) -> Result<Reading, ReadError> {
    let find = |first_line| find(text, first_line).map_err(|fault| fault.placed_in(text));
    let mut found = find(first_line)?;
    let holds = format!("the input holds {}", counted(found.entries.len(), "dungeon"));
    let are_separate = found.question.is_none();
    let question = found.question.take().unwrap_or(holds.clone());
    let mut ambiguity = Ambiguity { question, are_separate, candidates: Vec::new(), total: 0 };
    if let Some(rival) = found.rival {
        for first_line in [Some(FirstLine::Rooms), Some(rival)] {
            ambiguity.add(text, first_line, find(first_line)?);
        }
        return Err(ReadError::Ambiguous(ambiguity));
    } else if found.entries.is_empty() {
        return Err(ReadError::Refused(NO_ROOMS.into()));
    } else if case.is_none() && found.entries.len() > 1 && found.has_rooms() {
        ambiguity.add(text, first_line, found);
        return Err(ReadError::Ambiguous(ambiguity));
    }
    let case = case.unwrap_or(1);
    let entry = found.entries.into_iter().nth(case.wrapping_sub(1));
    let missing = || ReadError::Refused(format!("{holds}, so there is no case {case}"));
    let dungeon = entry.ok_or_else(missing)?.dungeon.map_err(|fault| fault.placed_in(text))?;
    Ok(Reading { dungeon, notes: found.notes })
}

impl Ambiguity {
    fn add(
        &mut self,
        text: &str,
        first_line: Option<FirstLine>,
        Found { entries, notes, .. }: Found,
    ) {
        let (is_several, mut offset, mut line) = (entries.len() > 1, 0, 1);
        self.total += entries.len();
        for (entry, case) in
            entries.into_iter().zip(1..).take(MAX_CANDIDATES - self.candidates.len())
        {
            // Counting on from the last entry reads a large text once, and not once for each.
            (offset, line) = if entry.offset < offset { (0, 1) } else { (offset, line) };
            line += line_number(&text[offset..], entry.offset - offset) - 1;
            offset = entry.offset;
            let reading = entry.dungeon.map(|dungeon| Reading { dungeon, notes: notes.clone() });
            let choices = Choices { case: is_several.then_some(case), first_line };
            self.candidates.push(Candidate {
                choices,
                line,
                reading: reading.map_err(|it| it.cause),
            });
        }
    }
}
