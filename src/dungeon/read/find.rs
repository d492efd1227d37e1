//! Weighs the grids in brackets against those on lines.
//!
//! A grid in brackets comes first, since a text that has one is usually code or a problem's
//! statement, whose other lines mean nothing. A lone list in brackets is weaker than rows on lines.

use std::ops::Range;

use super::FirstLine;
use super::brackets::{self, InBrackets};
use super::fault::{Fault, line_number};
use super::found::{Found, FoundGrid};
use super::lines::{self, DoubtfulLines, OnLines};
use super::row::Extent;
use crate::dungeon::{MAX_SIDE, Size};

/// Every grid that may be the dungeon. An error means that the whole text is refused.
pub fn grids(text: &str, first_line: Option<FirstLine>) -> Result<Found, Fault> {
    let InBrackets { found: mut in_brackets, only_grid_amid_text } = brackets::find(text)?;
    if in_brackets.grids.iter().any(|grid| !grid.is_lone_list) {
        if let Some(span) = only_grid_amid_text {
            offer_rows_around(&mut in_brackets, text, span, first_line);
        }
        return Ok(in_brackets);
    }
    let OnLines { found: mut on_lines, doubtful_line, .. } =
        lines::find(text, first_line, DoubtfulLines::AreRows)?;
    if !are_lines_meant(text, &in_brackets, &on_lines) {
        offer_lists_as_rows(&mut in_brackets);
        return Ok(in_brackets);
    }
    if let Some(fault) = doubtful_line
        && let [FoundGrid { extent: Err(_), .. }] = on_lines.grids[..]
        && let Some(both_readings) = ask_about_doubtful_line(text, first_line, fault)
    {
        return Ok(both_readings);
    }
    offer_lists_as_rows(&mut on_lines);
    Ok(on_lines)
}

/// Whether to read the dungeon from the rows on lines, and not from the brackets, which hold only
/// single lists such as `add([1, 2])`, or nothing.
fn are_lines_meant(text: &str, in_brackets: &Found, on_lines: &Found) -> bool {
    let has_a_grid = on_lines.grids.iter().any(|grid| grid.extent.is_ok() && !grid.is_lone_list);
    if in_brackets.grids.is_empty() || has_a_grid || on_lines.first_line_may_be.is_some() {
        return true;
    }
    // A program with `[[0] * n]` in it has no rooms, and is not a broken dungeon.
    let is_program = !in_brackets.has_a_dungeon() && text.trim().contains(['\n', '\r']);
    is_program && on_lines.grids.is_empty()
}

/// Adds the grids on the lines around the bracketed grid at `span` to `found`, for the user to
/// choose from, since the brackets may be only a program's `moves = [(0,1),(1,0)]`.
fn offer_rows_around(
    found: &mut Found,
    text: &str,
    span: Range<usize>,
    first_line: Option<FirstLine>,
) {
    let around = format!("{}\n{}", &text[..span.start], &text[span.end..]);
    // In `around`, one line break stands for the whole span.
    let offset_in_text =
        |offset| if offset > span.start { offset + span.len() - 1 } else { offset };
    let on_lines = lines::find(&around, first_line, DoubtfulLines::AreRows);
    let Ok(OnLines { found: mut on_lines, has_rows: true, .. }) = on_lines else { return };
    if on_lines.has_a_dungeon() {
        on_lines.grids.retain(|grid| grid.extent.is_ok());
    }
    for grid in &on_lines.grids {
        let extent = match grid.extent.clone() {
            // A statement often shows the same dungeon again, as a table.
            Ok(extent) if on_lines.rooms(extent) == found.numbers => continue,
            Ok(extent) => Ok(Extent { start: found.numbers.len() + extent.start, ..extent }),
            Err(fault) => Err(Fault { offset: offset_in_text(fault.offset), ..fault }),
        };
        found.add(offset_in_text(grid.offset), extent);
    }
    if found.grids.len() > 1 || on_lines.first_line_may_be.is_some() {
        let question = "the input holds a grid in brackets, and rows on lines".into();
        found.question = on_lines.question.or(Some(question));
        found.first_line_may_be = on_lines.first_line_may_be;
        found.numbers.extend(on_lines.numbers);
        found.notes.clear();
    }
}

/// If all that was `found` is lists of one length, as in `add([1, 2]); add([3, 4]);`, adds the
/// dungeon that has them as its rows, for the user to choose.
fn offer_lists_as_rows(found: &mut Found) {
    let mut lists = Vec::new();
    for grid in &found.grids {
        match grid.extent {
            Ok(extent) if grid.is_lone_list => lists.push(extent.range()),
            _ => return,
        }
    }
    let rows = lists.len();
    if !(2..=MAX_SIDE).contains(&rows) || lists.iter().any(|list| list.len() != lists[0].len()) {
        return;
    }
    let extent = Extent { start: found.numbers.len(), size: Size::new(rows, lists[0].len()) };
    for list in lists {
        found.numbers.extend_from_within(list);
    }
    let question = format!("the input holds {rows} dungeons, or the rows of one");
    found.offer(found.grids[0].offset, Ok(extent), &question);
}

/// A line such as `level 2` has broken the only grid, with `fault`. If the text is one whole
/// dungeon once such lines are skipped, this gives that dungeon and the broken one, for the user to
/// choose.
fn ask_about_doubtful_line(
    text: &str,
    first_line: Option<FirstLine>,
    fault: Fault,
) -> Option<Found> {
    let mut found = lines::find(text, first_line, DoubtfulLines::AreTitles).ok()?.found;
    if found.grids.len() != 1 || !found.has_a_dungeon() || found.first_line_may_be.is_some() {
        return None;
    }
    let line = line_number(text, fault.offset);
    let question = format!("line {line} can be a title, or a row in which {}", fault.cause);
    found.offer(fault.offset, Err(fault), &question);
    Some(found)
}
