//! Cuts one row, from a line or from a bracket, into the values of its cells.

use super::error::{Fault, offset_in};
use super::number;
use super::unwrap::MAX_TEXT_BYTES;
use crate::dungeon::MAX_SIDE;

/// The rooms of the largest dungeon, with its size and a count.
pub const MAX_NUMBERS: usize = (MAX_SIDE + 1) * MAX_SIDE;

/// How a row is written.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub separator: char,
    /// Empty cells at the left, as when a spreadsheet's data starts in column B, and at the right.
    pub indent: usize,
    pub padding: usize,
}

/// The fast path: appends the values of a row of bare numbers with one kind of separator.
pub fn read_plain(row: &str, numbers: &mut Vec<i32>) -> Option<Style> {
    let first = numbers.len();
    let separator = row.bytes().take(16).find(|byte| b" ,\t;".contains(byte)).unwrap_or(b' ');
    let end = number::read_run(row.as_bytes(), 0, separator, numbers, MAX_NUMBERS + 1);
    let separator = char::from(separator);
    let rest = row[end..].split(separator).filter(|cell| separator != ' ' || !cell.is_empty());
    let mut rest = rest.take(MAX_NUMBERS + 1 + first - numbers.len());
    let is_plain = rest.all(|cell| number::parse(cell).map(|value| numbers.push(value)).is_ok());
    numbers.truncate(if is_plain { numbers.len() } else { first });
    (numbers.len() > first).then_some(Style { separator, ..Style::default() })
}

pub fn separator_of(row: &str) -> char {
    let row = row.trim_start().trim_end_matches([';', ',', ' ', '\t']);
    ['|', ';', ',', '\t'].into_iter().find(|&c| row.contains(c)).unwrap_or(' ')
}

/// The cells of a row, without their quotes and marks. A table's border makes no cell.
pub fn cells(row: &str, separator: char) -> impl Iterator<Item = &str> {
    let row = row.strip_prefix('|').unwrap_or(row);
    let mut is_quoted = false;
    let cells = row.strip_suffix('|').unwrap_or(row).split(move |c| {
        is_quoted ^= c == '"';
        c == separator && !is_quoted
    });
    let wrappers = ["\"", "**", "(K)", "(P)", "(k)", "(p)", "**"];
    let cells = cells.map(move |cell| {
        wrappers
            .iter()
            .fold(cell.trim(), |cell, it| cell.trim_start_matches(it).trim_end_matches(it).trim())
    });
    cells.filter(move |cell| separator != ' ' || !cell.is_empty())
}

/// Appends the values of `row`, which starts at `offset` and is the row of that `number`.
pub fn read(
    row: &str,
    offset: usize,
    number: usize,
    numbers: &mut Vec<i32>,
) -> Result<Style, Fault> {
    if row.len() > MAX_TEXT_BYTES {
        return Err(Fault::at(offset, "this is too long to be anything but bare numbers"));
    }
    let mut style = Style { separator: separator_of(row), ..Style::default() };
    let (first, separator) = (numbers.len(), style.separator);
    let row = row.trim_end_matches(|c| c != separator && ",;\t ".contains(c));
    for cell in cells(row, separator) {
        let place = |part| offset + offset_in(row, part);
        if cell.is_empty() {
            let side = if numbers.len() == first { &mut style.indent } else { &mut style.padding };
            *side += 1;
        } else if style.padding > 0 {
            return Err(Fault::empty_cell(place(cell), number, numbers.len() - first + 1));
        }
        // Between tabs, spaces separate too.
        let words = cells(cell, if separator == '\t' { ' ' } else { '\n' });
        for word in words.filter(|word| !word.is_empty()) {
            numbers.push(number::parse(word).map_err(|cause| Fault::at(place(word), cause))?);
        }
    }
    Ok(style)
}
