//! Takes the candidate that is meant, or returns them all for the caller to ask about.

use std::ops::Range;

use super::fault::{Fault, NO_ROOMS, line_number};
use super::found::{Found, MAX_CANDIDATES};
use super::reading::{Ambiguity, Candidate, Choices, FirstLine, ReadError, Reading};
use super::{brackets, layout, unwrap};
use crate::dungeon::Dungeon;
use crate::text::counted;

pub fn find(text: &str, first_line: Option<FirstLine>) -> Result<Found, Fault> {
    let mut found = brackets::find(text)?;
    if found.entries.iter().all(|entry| entry.is_loose) {
        let on_lines = layout::find(&unwrap::markup(text), first_line)?;
        let has_a_grid = on_lines.entries.iter().any(|it| it.extent.is_ok() && !it.is_loose);
        // In a text of several lines, a broken lone row in an expression is only code.
        let is_only_code = !found.has_a_dungeon() && text.trim().contains(['\n', '\r']);
        let is_empty = found.entries.is_empty() || (is_only_code && on_lines.entries.is_empty());
        if is_empty || has_a_grid || on_lines.rival.is_some() {
            found = on_lines;
        }
    } else if let Some(grid) = found.amid_text.clone() {
        offer_rows_around(&mut found, text, grid, first_line);
    }
    found.offer_stacked();
    Ok(found)
}

/// A grid in brackets may be only a program's list of moves, so rows around it are candidates too.
fn offer_rows_around(
    found: &mut Found,
    text: &str,
    grid: Range<usize>,
    first_line: Option<FirstLine>,
) {
    let around = format!("{}\n{}", &text[..grid.start], &text[grid.end..]);
    let in_text = |offset| if offset > grid.start { offset + grid.len() - 1 } else { offset };
    let Ok(mut on_lines) = layout::find(&unwrap::markup(&around), first_line) else { return };
    if !on_lines.has_rows {
        return;
    } else if on_lines.has_a_dungeon() {
        on_lines.entries.retain(|entry| entry.extent.is_ok());
    }
    for entry in &on_lines.entries {
        let extent = match entry.extent.clone() {
            Ok(extent) if on_lines.rooms(extent) == found.numbers => continue,
            Ok((first, size)) => Ok((found.numbers.len() + first, size)),
            Err(fault) => Err(Fault { offset: in_text(fault.offset), ..fault }),
        };
        found.add(in_text(entry.offset), extent, false);
    }
    if found.entries.len() > 1 || on_lines.rival.is_some() {
        let question = "the input holds a grid in brackets, and rows on lines".into();
        found.question = on_lines.question.or(Some(question));
        found.rival = on_lines.rival;
        found.numbers.extend(on_lines.numbers);
        found.notes.clear();
    }
}

pub fn choose(text: &str, Choices { case, first_line }: Choices) -> Result<Reading, ReadError> {
    let find = |first_line| find(text, first_line).map_err(|fault| fault.placed_in(text));
    let found = find(first_line)?;
    let holds = format!("the input holds {}", counted(found.entries.len(), "dungeon"));
    let asked = Ambiguity {
        question: found.question.clone().unwrap_or(holds.clone()),
        are_separate: found.question.is_none(),
        candidates: Vec::new(),
        total: 0,
    };
    if found.rival.is_some() {
        let rooms = Some(FirstLine::Rooms);
        let rival = found.rival;
        let asked = asked.with(text, rooms, &find(rooms)?).with(text, rival, &find(rival)?);
        return Err(ReadError::Ambiguous(asked));
    } else if found.entries.is_empty() {
        return Err(ReadError::Refused(NO_ROOMS.into()));
    } else if case.is_none() && found.entries.len() > 1 && found.has_a_dungeon() {
        return Err(ReadError::Ambiguous(asked.with(text, first_line, &found)));
    }
    let Found { mut numbers, entries, notes, .. } = found;
    let case = case.unwrap_or(1);
    let missing = || ReadError::Refused(format!("{holds}, so there is no case {case}"));
    let entry = entries.into_iter().nth(case.wrapping_sub(1)).ok_or_else(missing)?;
    let (first, size) = entry.extent.map_err(|fault| fault.placed_in(text))?;
    numbers.truncate(first + size.rooms());
    numbers.drain(..first);
    Ok(Reading { dungeon: Dungeon::new(size.cols, numbers), notes })
}

impl Ambiguity {
    fn with(mut self, text: &str, first_line: Option<FirstLine>, found: &Found) -> Self {
        let room = MAX_CANDIDATES - self.candidates.len();
        let (mut offset, mut line) = (0, 1);
        for (entry, case) in found.entries.iter().zip(1..).take(room) {
            // Counting on from the last entry reads a large text once, and not once for each.
            (offset, line) = if entry.offset < offset { (0, 1) } else { (offset, line) };
            line += line_number(&text[offset..], entry.offset - offset) - 1;
            offset = entry.offset;
            let reading = entry.extent.clone().map_err(|it| it.cause).map(|extent| Reading {
                dungeon: Dungeon::new(extent.1.cols, found.rooms(extent).into()),
                notes: found.notes.clone(),
            });
            let choices = Choices { case: (found.entries.len() > 1).then_some(case), first_line };
            self.candidates.push(Candidate { choices, line, reading });
        }
        Self { total: self.total + found.entries.len(), ..self }
    }
}
