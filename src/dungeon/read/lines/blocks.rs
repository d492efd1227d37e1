//! Divides rows into blocks, which are the rows that belong together, and reads each as a grid.

use super::line::is_in_brackets;
use super::sizes;
use crate::dungeon::read::FirstLine;
use crate::dungeon::read::fault::{Fault, last_line};
use crate::dungeon::read::found::{Found, FoundGrid};
use crate::dungeon::read::row::{self, Gap, Row};
use crate::text::excerpt;

/// Divides the rows into blocks, each of which may be a dungeon. A line of text always divides
/// them. Blank lines do too, if that gives two blocks of several rows, or one such block and a row
/// of another width.
pub fn divide<'a>(rows: &'a [Row<'a>]) -> Vec<&'a [Row<'a>]> {
    // In a double-spaced text, the blank line under every row divides nothing.
    let usual_gap = rows.iter().skip(1).map(|row| row.gap).min().unwrap_or_default();
    let at_blank_lines: Vec<_> =
        rows.chunk_by(|_, next| next.gap <= usual_gap && next.gap != Gap::Text).collect();
    let tall_blocks = at_blank_lines.iter().filter(|block| block.len() > 1).count();
    let widths_differ = at_blank_lines.iter().any(|block| block[0].len != rows[0].len);
    if tall_blocks > 1 || (tall_blocks == 1 && widths_differ) {
        at_blank_lines
    } else {
        rows.chunk_by(|_, next| next.gap != Gap::Text).collect()
    }
}

/// Adds the grids of one block to `found`, or a question about its first line.
pub fn read(text: &str, rows: &[Row], first_line: Option<FirstLine>, found: &mut Found) {
    let top = &rows[0];
    let as_rooms = row::rectangle(rows);
    let may_be_all_rooms = first_line.is_none() && as_rooms.is_ok();
    // A first row in brackets is rooms, if it can be.
    let is_open_question = may_be_all_rooms && !is_in_brackets(top.text);

    if sizes::are_allowed(first_line)
        && let Some(announced) = sizes::announced(rows, found)
    {
        // Only a size: `2 3` over two rows of three.
        if !may_be_all_rooms {
            return announced.add_to(found, text, rows);
        }
        // A size or rooms: `2 2` over two rows of two.
        if is_open_question {
            let can = if top.len > 2 { "start with the size" } else { "give the size" };
            return ask_about_first_line(top, FirstLine::Size, can, found);
        }
    }
    // Column numbers or rooms: `0,1,2` as the very first row.
    if is_open_question && top.start == 0 && top.len > 2 && may_number_columns(rows, found) {
        return ask_about_first_line(top, FirstLine::Labels, "number the columns", found);
    }
    let extent = match as_rooms {
        Ok(_) if first_line == Some(FirstLine::Size) => {
            Err(top.fault("this is not a size line that accounts for the rooms after it"))
        }
        Ok(extent) => check_rectangle(text, rows, found).map(|()| extent),
        Err(fault) => Err(likelier_cause(rows, first_line, found).unwrap_or(fault)),
    };
    let is_lone_list = rows.len() == 1 || rows.iter().all(|row| row.len == 1);
    found.grids.push(FoundGrid { offset: top.offset, extent, is_lone_list });
}

/// Records in `found` that the user must say whether the row `top` is rooms, or is `may_be`. `can`
/// words that for the question, as in `give the size`.
fn ask_about_first_line(top: &Row, may_be: FirstLine, can: &str, found: &mut Found) {
    let line = excerpt(top.text, 40);
    found.question = Some(format!("\"{line}\" can {can}, or be a row of rooms"));
    found.first_line_may_be = Some(may_be);
}

/// Whether the first row is `0 1 …`, with another row below it.
fn may_number_columns(rows: &[Row], found: &Found) -> bool {
    rows.len() > 1 && rows[0].len > 1 && counts_up_from(0, found.values(&rows[0]))
}

pub fn counts_up_from(first: i32, values: &[i32]) -> bool {
    values.iter().zip(first..).all(|(&value, expected)| value == expected)
}

/// Whether a row that is separated by tabs has spaces too, as when a tab sets a label apart from
/// the rooms.
pub fn has_tabs_and_spaces(row: &Row) -> bool {
    row.separator == '\t' && row.text.contains(' ')
}

/// Why undamaged rows make no rectangle, if their first line explains it better than their lengths.
fn likelier_cause(rows: &[Row], first_line: Option<FirstLine>, found: &Found) -> Option<Fault> {
    if rows.iter().any(|row| row.damage.is_some()) {
        return None;
    }
    // A heading over labelled rows: `,1,2` over `1,-5,6`, or `0 1` over `0 -5 6`.
    if let [top, second, ..] = rows {
        let starts_further_right = top.empty_at_left > second.empty_at_left;
        let numbers_all_but_one = may_number_columns(rows, found) && second.len == top.len + 1;
        if starts_further_right || numbers_all_but_one {
            let cause = "this lacks a first cell; if it heads labelled rows, remove the labels";
            return Some(top.fault(cause));
        }
    }
    // A wrong size: `2 3` over one row.
    if sizes::are_allowed(first_line) { sizes::mismatch(rows, found) } else { None }
}

/// Refuses or notes what could make a rectangle of numbers differ from the dungeon that was meant.
fn check_rectangle(text: &str, rows: &[Row], found: &mut Found) -> Result<(), Fault> {
    let top = &rows[0];
    // An empty last column: `5,2,` in every row. Under `a,b,c`, its rooms are missing.
    if rows.iter().all(|row| row.empty_at_right > 0 && !is_in_brackets(row.text)) {
        let name = row::cells(top.heading, top.separator).nth(top.empty_at_left + top.len);
        if name.is_some_and(|name| !name.is_empty()) {
            return Err(Fault::empty_cell(top.offset, 1, top.len + 1));
        }
        found.note(|| "skipped the last column, which is empty in every row".into());
    }
    // A space in thousands: `1 200` between tabs, in every row.
    if rows.iter().all(|row| has_tabs_and_spaces(row) && regex!(r"\d \d{3}\b").is_match(row.text)) {
        return Err(top.fault("a space may be a thousands mark here; use tabs alone"));
    }
    // A `>` that means "more than", and is no quotation mark: `>5,3` among rows without one.
    let margin_of = |row: &Row| last_line(&text[..row.offset]);
    if let Some(row) = rows.iter().find(|row| text[..row.offset].ends_with('>'))
        && !row.text.starts_with('|')
        && rows.iter().any(|other| !margin_of(other).contains('>'))
    {
        let cause = "this > is no part of a whole number, and the other rows are not quoted";
        return Err(Fault::at(row.offset - 1, cause));
    }
    // Two column numbers: `0,1` is too likely as rooms to ask about.
    if rows.len() > 1 && found.values(top) == [0, 1] {
        found.note(|| "read 0, 1 as rooms; if it numbers the columns, remove it".into());
    }
    // A stray blank line.
    if rows.iter().skip(2).any(|row| row.gap != rows[1].gap) {
        found.note(|| "read the rows on both sides of a blank line as one dungeon".into());
    }
    Ok(())
}
