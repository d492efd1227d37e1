//! Takes the grid that is meant, or returns a question with every candidate.

use super::fault::{NO_ROOMS, line_number};
use super::find;
use super::found::{Found, MAX_CANDIDATES};
use super::reading::{Ambiguity, Candidate, Choices, FirstLine, ReadError, Reading};
use crate::dungeon::Dungeon;
use crate::text::counted;

/// Reads the dungeon that `text` holds or the choices pick. If several fit, the error asks which.
pub fn choose(text: &str, Choices { case, first_line }: Choices) -> Result<Reading, ReadError> {
    let find = |first_line| find::grids(text, first_line).map_err(|fault| fault.placed_in(text));
    let found = find(first_line)?;
    // The first line may be rooms or something else, such as a size: offer both readings.
    if let Some(other) = found.first_line_may_be {
        let mut ambiguity = question_about(&found);
        for answer in [Some(FirstLine::Rooms), Some(other)] {
            add_candidates(&mut ambiguity, text, &find(answer)?, answer);
        }
        return Err(ReadError::Ambiguous(ambiguity));
    }
    if found.grids.is_empty() {
        return Err(ReadError::Refused(NO_ROOMS.into()));
    }
    if case.is_none() && found.grids.len() > 1 && found.has_a_dungeon() {
        let mut ambiguity = question_about(&found);
        add_candidates(&mut ambiguity, text, &found, first_line);
        return Err(ReadError::Ambiguous(ambiguity));
    }
    take_case(text, found, case.unwrap_or(1))
}

/// The dungeon in grid number `case`, from 1, or what is wrong with that grid.
fn take_case(text: &str, found: Found, case: usize) -> Result<Reading, ReadError> {
    if !(1..=found.grids.len()).contains(&case) {
        let cause = format!("{}, so there is no case {case}", how_many_dungeons(&found));
        return Err(ReadError::Refused(cause));
    }
    let extent = found.grids[case - 1].extent.clone().map_err(|fault| fault.placed_in(text))?;
    // The numbers are cut down in place, since a copy of a large dungeon takes time.
    let mut rooms = found.numbers;
    rooms.truncate(extent.range().end);
    rooms.drain(..extent.start);
    Ok(Reading { dungeon: Dungeon::new(extent.size.cols, rooms), notes: found.notes })
}

fn how_many_dungeons(found: &Found) -> String {
    format!("the input holds {}", counted(found.grids.len(), "dungeon"))
}

/// The question to ask the user about which grid in `found` is meant, with no answers listed yet.
fn question_about(found: &Found) -> Ambiguity {
    Ambiguity {
        question: found.question.clone().unwrap_or_else(|| how_many_dungeons(found)),
        are_separate: found.question.is_none(),
        candidates: Vec::new(),
        total: 0,
    }
}

/// Adds each grid in `found` to the answers that `ambiguity` offers the user, up to
/// [`MAX_CANDIDATES`]. `first_line` is the choice with which they were found.
fn add_candidates(
    ambiguity: &mut Ambiguity,
    text: &str,
    found: &Found,
    first_line: Option<FirstLine>,
) {
    let places_left = MAX_CANDIDATES - ambiguity.candidates.len();
    let (mut last_offset, mut last_line) = (0, 1);
    for (grid, case) in found.grids.iter().zip(1..).take(places_left) {
        // Counting on from the last grid reads a large text once, and not once for each.
        let line = match grid.offset.checked_sub(last_offset) {
            Some(distance) => last_line + line_number(&text[last_offset..], distance) - 1,
            None => line_number(text, grid.offset),
        };
        (last_offset, last_line) = (grid.offset, line);
        let reading = match &grid.extent {
            Ok(extent) => Ok(Reading {
                dungeon: Dungeon::new(extent.size.cols, found.rooms(*extent).into()),
                notes: found.notes.clone(),
            }),
            Err(fault) => Err(fault.cause.clone()),
        };
        let choices = Choices { case: (found.grids.len() > 1).then_some(case), first_line };
        ambiguity.candidates.push(Candidate { choices, line, reading });
    }
    ambiguity.total += found.grids.len();
}
