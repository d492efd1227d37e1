//! Cuts one row, from a line or from a bracket, into values, and checks that rows form a rectangle.

use std::ops::Range;

use super::fault::{Fault, offset_in};
use super::number::{self, QUOTES};
use super::{MAX_TEXT_BYTES, fast_path};
use crate::dungeon::{MAX_SIDE, Size};
use crate::text::counted;

/// Enough for the rooms of the largest dungeon, with its size and a count.
pub const MAX_NUMBERS: usize = (MAX_SIDE + 1) * MAX_SIDE;

/// Where a grid's rooms are among all the numbers that were read.
#[derive(Clone, Copy, PartialEq)]
pub struct Extent {
    pub start: usize,
    pub size: Size,
}

impl Extent {
    /// The indices of the grid's rooms among all the numbers that were read.
    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.size.rooms()
    }
}

#[derive(Clone, Default)]
pub struct Row<'a> {
    pub text: &'a str,
    /// Where its cells start in the whole text.
    pub offset: usize,
    /// Where its values start among all the numbers, and how many it has.
    pub start: usize,
    pub len: usize,
    pub separator: char,
    /// Empty cells at the left, as when a spreadsheet's data starts in column B.
    pub empty_at_left: usize,
    pub empty_at_right: usize,
    /// Why it could not be read.
    pub damage: Option<Box<Fault>>,
    /// For a row on a line: what stands between it and the row above, and the last text there.
    pub gap: Gap,
    pub heading: &'a str,
}

/// What stands between two rows. Text is a wider gap than any number of blank lines.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    Nothing,
    BlankLines(u32),
    Text,
}

impl<'a> Row<'a> {
    /// Reads `text`, which is at `offset` and is row `row_number` in messages. Its values are
    /// appended to `numbers`, unless it is damaged.
    pub fn read(text: &'a str, offset: usize, row_number: usize, numbers: &mut Vec<i32>) -> Self {
        let mut row = Self { text, offset, start: numbers.len(), ..Self::default() };
        match row.read_values(row_number, numbers) {
            Ok(()) => row.len = numbers.len() - row.start,
            Err(fault) => {
                numbers.truncate(row.start);
                row.damage = Some(Box::new(fault));
            }
        }
        row
    }

    /// A fault at the start of this row.
    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault::at(self.offset, cause)
    }

    /// Appends this row's values to `numbers`: the fast way if it is only plain numbers, and
    /// otherwise cell by cell.
    fn read_values(&mut self, row_number: usize, numbers: &mut Vec<i32>) -> Result<(), Fault> {
        self.refuse_comma_in_quotes()?;
        if self.read_bare_numbers(numbers).is_ok() {
            return Ok(());
        }
        numbers.truncate(self.start);
        self.read_cells(row_number, numbers)
    }

    /// Refuses a row in which a quoted cell holds a comma, which may be a thousands mark.
    /// `"-2,750"` is one cell, and must not be cut at its comma. Only the quotes around a whole
    /// row, as in `"-8,5,0"`, may hold several.
    fn refuse_comma_in_quotes(&self) -> Result<(), Fault> {
        if memchr::memchr3(b'"', b'\'', b'`', self.text.as_bytes()).is_none() {
            return Ok(());
        }
        let in_quotes = self.text.split(QUOTES).skip(1).step_by(2);
        let mut quoted_cells = in_quotes.map(|cell| cell.trim_matches([',', ' ']));
        let Some(cell) = quoted_cells.find(|cell| cell.contains(',')) else { return Ok(()) };
        let is_whole_row = self.text.trim_matches(['"', '\'', '`', ',', ';', ' ']) == cell;
        let may_be_thousands = || regex!(r"^[-+]?\d{1,3}(?:,\d{3})+$").is_match(cell);
        if is_whole_row && !may_be_thousands() {
            return Ok(());
        }
        self.parse(cell).map(drop)
    }

    /// Reads a row that is only numbers with one kind of separator, as nearly every row is.
    fn read_bare_numbers(&mut self, numbers: &mut Vec<i32>) -> Result<(), String> {
        /// The first number ends within this many bytes.
        const FIRST_NUMBER_BYTES: usize = 16;
        // One number past the limit is enough for the caller to refuse the row.
        const MOST: usize = MAX_NUMBERS + 1;
        let first_separator =
            self.text.bytes().take(FIRST_NUMBER_BYTES).find(|byte| b" ,\t;".contains(byte));
        let separator = first_separator.unwrap_or(b' ');
        self.separator = char::from(separator);
        let bytes_read = fast_path::read_run(self.text.as_bytes(), separator, numbers, MOST);
        let rest = self.text[bytes_read..].split(self.separator);
        let rest = rest.filter(|cell| separator != b' ' || !cell.is_empty());
        for cell in rest.take(MOST - (numbers.len() - self.start)) {
            numbers.push(number::parse(cell)?);
        }
        Ok(())
    }

    /// Reads any row, such as `| **-8** (K) | 5 |` or `,,-8,5`.
    fn read_cells(&mut self, row_number: usize, numbers: &mut Vec<i32>) -> Result<(), Fault> {
        if self.text.len() > MAX_TEXT_BYTES {
            return Err(self.fault("this is too long to be anything but bare numbers"));
        }
        self.separator = separator_of(self.text);
        // Another separator may end the row, as in `1, 2;`.
        let text = self.text.trim_end_matches(|c| c != self.separator && ",;\t ".contains(c));
        for cell in cells(text, self.separator) {
            let values_so_far = numbers.len() - self.start;
            if cell.is_empty() && values_so_far == 0 {
                self.empty_at_left += 1;
            } else if cell.is_empty() {
                self.empty_at_right += 1;
            } else if self.empty_at_right > 0 {
                return Err(Fault::empty_cell(self.offset_of(cell), row_number, values_so_far + 1));
            } else {
                // Between tabs, spaces separate too. No other cell is cut any further.
                let inner_separator = if self.separator == '\t' { ' ' } else { '\n' };
                for word in cells(cell, inner_separator) {
                    numbers.push(self.parse(word)?);
                }
            }
        }
        Ok(())
    }

    /// The value of `cell`, which is a part of this row's text.
    fn parse(&self, cell: &str) -> Result<i32, Fault> {
        number::parse(cell).map_err(|cause| Fault::at(self.offset_of(cell), cause))
    }

    /// Where `cell`, a slice of this row's text, starts in the whole text.
    fn offset_of(&self, cell: &str) -> usize {
        self.offset + offset_in(self.text, cell)
    }
}

/// What separates the row's cells: `|`, `;`, `,` or a tab, in that order of preference, or else a
/// space. Only `|` counts at the row's end.
pub fn separator_of(row: &str) -> char {
    let row = row.trim_start().trim_end_matches([';', ',', ' ', '\t']);
    ['|', ';', ',', '\t'].into_iter().find(|&c| row.contains(c)).unwrap_or(' ')
}

/// The cells of a row, without their quotes and marks. A table's border makes no cell.
pub fn cells(row: &str, separator: char) -> impl Iterator<Item = &str> {
    let row = row.strip_prefix('|').unwrap_or(row);
    let row = row.strip_suffix('|').unwrap_or(row);
    let mut is_in_quotes = false;
    let ends_a_cell = move |c| {
        if c == '"' {
            is_in_quotes = !is_in_quotes;
        }
        c == separator && !is_in_quotes
    };
    let cells = row.split(ends_a_cell).map(without_marks);
    cells.filter(move |cell| separator != ' ' || !cell.is_empty())
}

/// A cell without its quotes, Markdown's bold, and the knight's or the princess's mark.
fn without_marks(cell: &str) -> &str {
    // Bold may be outside the mark or inside it: `**-2 (K)**`, or `**-2** (K)`.
    const MARKS: [&str; 7] = ["\"", "**", "(K)", "(P)", "(k)", "(p)", "**"];
    let mut cell = cell.trim();
    for mark in MARKS {
        cell = cell.trim_start_matches(mark).trim_end_matches(mark).trim();
    }
    cell
}

/// The grid that `rows` make, if they are undamaged, within the limits and of one length.
pub fn rectangle(rows: &[Row]) -> Result<Extent, Fault> {
    if let Some(damage) = rows.iter().find_map(|row| row.damage.clone()) {
        return Err(*damage);
    }
    let top = &rows[0];
    for (row, row_number) in rows.iter().zip(1..) {
        if row.len > MAX_SIDE {
            return Err(Fault::past_limit(row.offset, "columns", MAX_SIDE));
        }
        if row_number > MAX_SIDE {
            return Err(Fault::past_limit(row.offset, "rows", MAX_SIDE));
        }
        if row.empty_at_left > top.empty_at_left {
            return Err(Fault::empty_cell(row.offset, row_number, 1));
        }
        if row.len != top.len || row.empty_at_left < top.empty_at_left {
            let has = counted(row.len, "room");
            let are = if top.len == 1 { "is" } else { "are" };
            let expected = format!("{} {are} expected, as in row 1", top.len);
            return Err(row.fault(format!("row {row_number} has {has}, but {expected}")));
        }
    }
    Ok(Extent { start: top.start, size: Size::new(rows.len(), top.len) })
}
