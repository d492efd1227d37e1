//! Cuts one row, from a line or from a bracket, into values, and holds rows to a rectangle.

use super::fault::{Fault, offset_in};
use super::number;
use super::unwrap::MAX_TEXT_BYTES;
use crate::dungeon::{MAX_SIDE, Size};
use crate::text::counted;

/// The rooms of the largest dungeon, with its size and a count.
pub const MAX_NUMBERS: usize = (MAX_SIDE + 1) * MAX_SIDE;

/// A dungeon among all the numbers that were read: where it starts, and its size.
pub type Extent = (usize, Size);

#[derive(Clone, Default)]
pub struct Row<'a> {
    pub text: &'a str,
    pub offset: usize,
    /// Where its values start among all the numbers, and how many it has.
    pub first: usize,
    pub len: usize,
    pub separator: char,
    /// Empty cells at the left, as when a spreadsheet's data starts in column B, and at the right.
    pub indent: usize,
    pub padding: usize,
    pub damage: Option<Box<Fault>>,
    /// On lines: the blank lines between it and the row above, and the last text there.
    pub gap: usize,
    pub heading: &'a str,
}

impl<'a> Row<'a> {
    /// Appends the values of `text` to `numbers`, unless it is damaged.
    pub fn read(text: &'a str, offset: usize, place: usize, numbers: &mut Vec<i32>) -> Self {
        let mut row = Self { text, offset, first: numbers.len(), ..Self::default() };
        row.damage = row.comma_in_quotes().map(Box::new);
        if row.damage.is_none() && !row.read_plain(numbers) {
            numbers.truncate(row.first);
            row.damage = row.read_cells(place, numbers).err().map(Box::new);
        }
        if row.damage.is_some() {
            numbers.truncate(row.first);
        }
        Self { len: numbers.len() - row.first, ..row }
    }

    /// `"-2,750"` is one cell. Only the quotes round a whole row may hold several.
    fn comma_in_quotes(&self) -> Option<Fault> {
        memchr::memchr3(b'"', b'\'', b'`', self.text.as_bytes())?;
        let quoted = self.text.split(['"', '\'', '`']).skip(1).step_by(2);
        let cell = quoted.map(|cell| cell.trim_matches([',', ' '])).find(|it| it.contains(','))?;
        let is_whole_row = self.text.trim_matches(['"', '\'', '`', ',', ';', ' ']) == cell;
        if is_whole_row && !regex!(r"^[-+]?\d{1,3}(?:,\d{3})+$").is_match(cell) {
            return None;
        }
        Some(Fault::at(self.offset + offset_in(self.text, cell), number::parse(cell).err()?))
    }

    /// The fast path: bare numbers with one kind of separator.
    fn read_plain(&mut self, numbers: &mut Vec<i32>) -> bool {
        let separator = self.text.bytes().take(16).find(|it| b" ,\t;".contains(it)).unwrap_or(b' ');
        self.separator = char::from(separator);
        let end = number::read_run(self.text.as_bytes(), separator, numbers, MAX_NUMBERS + 1);
        let rest = self.text[end..].split(self.separator);
        let rest = rest.filter(|cell| separator != b' ' || !cell.is_empty());
        rest.take(MAX_NUMBERS + 1 + self.first - numbers.len())
            .all(|cell| number::parse(cell).map(|value| numbers.push(value)).is_ok())
    }

    fn read_cells(&mut self, place: usize, numbers: &mut Vec<i32>) -> Result<(), Fault> {
        if self.text.len() > MAX_TEXT_BYTES {
            return Err(self.fault("this is too long to be anything but bare numbers"));
        }
        self.separator = separator_of(self.text);
        let text = self.text.trim_end_matches(|c| c != self.separator && ",;\t ".contains(c));
        for cell in cells(text, self.separator) {
            let offset = self.offset + offset_in(text, cell);
            let len = numbers.len() - self.first;
            match cell {
                "" if len == 0 => self.indent += 1,
                "" => self.padding += 1,
                _ if self.padding > 0 => return Err(Fault::empty_cell(offset, place, len + 1)),
                // Between tabs, spaces separate too.
                _ => {
                    for word in cells(cell, if self.separator == '\t' { ' ' } else { '\n' }) {
                        let refuse = |cause| Fault::at(offset + offset_in(cell, word), cause);
                        numbers.push(number::parse(word).map_err(refuse)?);
                    }
                }
            }
        }
        Ok(())
    }

    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault::at(self.offset, cause)
    }
}

pub fn separator_of(row: &str) -> char {
    let row = row.trim_start().trim_end_matches([';', ',', ' ', '\t']);
    ['|', ';', ',', '\t'].into_iter().find(|&c| row.contains(c)).unwrap_or(' ')
}

/// The cells of a row, without their quotes and marks. A table's border makes no cell.
pub fn cells(row: &str, separator: char) -> impl Iterator<Item = &str> {
    fn unwrapped<'a>(cell: &'a str, wrapper: &str) -> &'a str {
        cell.trim_start_matches(wrapper).trim_end_matches(wrapper).trim()
    }
    const WRAPPERS: [&str; 7] = ["\"", "**", "(K)", "(P)", "(k)", "(p)", "**"];
    let row = row.strip_prefix('|').unwrap_or(row);
    let mut is_quoted = false;
    let cells = row.strip_suffix('|').unwrap_or(row).split(move |c| {
        is_quoted ^= c == '"';
        c == separator && !is_quoted
    });
    let cells = cells.map(|cell| WRAPPERS.into_iter().fold(cell.trim(), unwrapped));
    cells.filter(move |cell| separator != ' ' || !cell.is_empty())
}

/// The dungeon that `rows` make, if they are whole, within the limits and of one length.
pub fn rectangle(rows: &[Row]) -> Result<Extent, Fault> {
    if let Some(damage) = rows.iter().find_map(|row| row.damage.clone()) {
        return Err(*damage);
    }
    let top = &rows[0];
    for (row, place) in rows.iter().zip(1..) {
        if row.len.max(place) > MAX_SIDE {
            let what = if row.len > MAX_SIDE { "columns" } else { "rows" };
            return Err(Fault::past_limit(row.offset, what, MAX_SIDE));
        } else if row.indent > top.indent {
            return Err(Fault::empty_cell(row.offset, place, 1));
        } else if row.len != top.len || row.indent < top.indent {
            let has = counted(row.len, "room");
            let are = if top.len == 1 { "is" } else { "are" };
            let expected = format!("{} {are} expected, as in row 1", top.len);
            return Err(row.fault(format!("row {place} has {has}, but {expected}")));
        }
    }
    Ok((top.first, Size::new(rows.len(), top.len)))
}
