//! Other ways to read rows that already make a grid. Each one that is added causes a question.

use super::blocks::{counts_up_from, has_tabs_and_spaces};
use super::line::is_in_brackets;
use super::table::Skipped;
use crate::dungeon::Size;
use crate::dungeon::read::fault::offset_in;
use crate::dungeon::read::found::{Found, FoundGrid};
use crate::dungeon::read::row::{self, Extent, Row};

/// Offers a block without its first column, if that may only number the rows.
pub fn offer_without_first_column(text: &str, rows: &[Row], found: &mut Found) {
    let top = &rows[0];
    let Ok(as_rooms) = row::rectangle(rows) else { return };
    let was_read_as_rooms =
        found.grids.iter().any(|grid| grid.extent.as_ref().ok() == Some(&as_rooms));
    if top.len < 2 || is_in_brackets(top.text) || !was_read_as_rooms {
        return;
    }
    let column: Vec<_> = rows.iter().map(|row| found.values(row)[0]).collect();
    if !(is_index(&column, top) || is_numbered_list(rows) || is_data_frame(text, &column, top)) {
        return;
    }
    let extent = Extent { start: found.numbers.len(), size: Size::new(rows.len(), top.len - 1) };
    for row in rows {
        found.numbers.extend_from_within(row.start + 1..row.start + row.len);
    }
    found.offer(top.offset, Ok(extent), "the first column can number the rows, or be rooms");
}

/// Whether the first `column` may be row numbers, since it counts up from 0 or 1. Two rows do that
/// by chance too often, so they also need a heading, or a tab that sets the column apart.
fn is_index(column: &[i32], top: &Row) -> bool {
    let counts_up = counts_up_from(0, column) || counts_up_from(1, column);
    match column.len() {
        ..2 => false,
        2 => counts_up && (!top.heading.is_empty() || has_tabs_and_spaces(top)),
        _ => counts_up,
    }
}

/// Whether every row is like `1. -8 5`, and not like NumPy's floats, `1. -8. 5.`.
fn is_numbered_list(rows: &[Row]) -> bool {
    rows.iter().all(|row| regex!(r"^\d+\.\s[^.]*\.?$").is_match(row.text))
}

/// Whether this is how pandas prints a table: an indented heading that names every column but the
/// first, which holds row numbers in rising order.
fn is_data_frame(text: &str, column: &[i32], top: &Row) -> bool {
    if top.heading.is_empty() {
        return false;
    }
    let is_indented = text[..offset_in(text, top.heading)].ends_with("  ");
    let names = row::cells(top.heading, top.separator).count();
    is_indented && names + 1 == top.len && column[0] >= 0 && column.is_sorted()
}

/// If all that was found is one flat list, offers the user each grid that it can be folded into
/// whose width or height the skipped lines mention: six rooms under `3 columns` may be 2×3.
pub fn offer_shapes_of_a_list(text: &str, skipped: &[Skipped], found: &mut Found) {
    const MAX_LINES: usize = 100;
    let [FoundGrid { offset, extent: Ok(list), is_lone_list: true }] = found.grids[..] else {
        return;
    };
    let mut sides = Vec::new();
    for Skipped { line, .. } in skipped.iter().take(MAX_LINES) {
        if may_give_a_side(line, offset_in(text, line) < offset) {
            sides.extend(line.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<usize>));
        }
    }
    let rooms = list.size.rooms();
    for height in (2..rooms).filter(|&height| rooms.is_multiple_of(height)) {
        let width = rooms / height;
        if sides.contains(&height) || sides.contains(&width) {
            let shaped = Extent { size: Size::new(height, width), ..list };
            found.offer(offset, Ok(shaped), "the text gives a width or a height to this list");
        }
    }
}

/// Whether a line of text may state the width or height of a flat list of rooms. `3 columns` and
/// `2x3` may stand anywhere. `n = 3` counts only above the list, since a line like it below, such
/// as `Output: 3`, gives the answer.
fn may_give_a_side(line: &str, is_above_the_list: bool) -> bool {
    let names_a_side = regex!(r"(?i)col|row|width|height|\d ?[x×*] ?\d").is_match(line);
    names_a_side || (is_above_the_list && regex!(r"[=:]\s*\d").is_match(line))
}
