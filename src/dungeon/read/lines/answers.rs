//! Skips a sample's expected output, such as the `7` under `Sample Output`.

use super::table::Table;
use crate::dungeon::read::found::Found;
use crate::dungeon::read::row::{Gap, Row};

/// Moves each section that answers the section above it from the rows to the skipped lines. A
/// section is the rows between one text and the next.
pub fn skip(table: &mut Table) {
    let rows = std::mem::take(&mut table.rows);
    let mut unanswered: Option<&[Row]> = None;
    for section in rows.chunk_by(|_, next| next.gap != Gap::Text) {
        if unanswered.is_some_and(|input| is_answer_to(input, section, &table.found)) {
            for row in section {
                table.skip(row.text, "an answer");
            }
            unanswered = None;
        } else {
            table.rows.extend_from_slice(section);
            unanswered = Some(section);
        }
    }
}

/// Whether `section` has a heading of its own, and one positive number for each dungeon of `input`.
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
