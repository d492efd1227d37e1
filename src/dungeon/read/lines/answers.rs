//! Skips a sample's expected output, such as the `7` under `Sample Output`.

use super::table::TextTable;
use crate::dungeon::read::found::Found;
use crate::dungeon::read::row::{Gap, Row};

/// Drops a sample's expected output, such as the `7` under `Sample Output`, from the rows, so that
/// it is not read as a dungeon. A section is the rows between one line of text and the next.
pub fn skip(table: &mut TextTable) {
    let rows = std::mem::take(&mut table.rows);
    let mut input_above: Option<&[Row]> = None;
    for section in rows.chunk_by(|_, next| next.gap != Gap::Text) {
        if input_above.is_some_and(|input| is_answer_to(input, section, &table.found)) {
            for row in section {
                table.skip(row.text, "an answer");
            }
            input_above = None;
        } else {
            table.rows.extend_from_slice(section);
            input_above = Some(section);
        }
    }
}

/// Whether `section` is the expected output of the sample `input` above it: it has a heading of its
/// own, and one positive number for each dungeon.
fn is_answer_to(input: &[Row], section: &[Row], found: &Found) -> bool {
    // `Example 2` after `Example 1` heads another dungeon.
    let heading = letters_of(section[0].heading);
    if heading.is_empty() || heading == letters_of(input[0].heading) {
        return false;
    }
    if section.iter().any(|row| lone_positive(row, found).is_none()) {
        return false;
    }
    // Several answers need an input that starts with their count, and is more than a column.
    let starts_with_their_count = lone_positive(&input[0], found) == Some(section.len());
    section.len() == 1 || (starts_with_their_count && input.iter().any(|row| row.len > 1))
}

/// A heading without its numbers and punctuation, so that `Example 1` and `Example 2` compare
/// equal.
fn letters_of(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphabetic()).collect()
}

/// The value of a row that is one number above 0.
fn lone_positive(row: &Row, found: &Found) -> Option<usize> {
    match *found.values(row) {
        [value] if value > 0 => Some(value as usize),
        _ => None,
    }
}
