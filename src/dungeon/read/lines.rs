//! Reads a row from each line: CSV, Markdown tables, columns of numbers and the judges' form.

use super::error::{ReadError, line_number};
use super::{FirstLine, Found, judge, number, titles};
use crate::dungeon::{Dungeon, MAX_SIDE};
use crate::text::{excerpt, grouped};

/// These bound the time and memory that input within the byte limit can take.
const MAX_ROW_LINES: usize = 1 << 21;
const MAX_OTHER_LINES: usize = 1 << 16;
const MAX_NUMBERS: usize = (MAX_SIDE + 1) * MAX_SIDE;
const MAX_TITLE_BYTES: usize = 1 << 16;

const LABELLED_ROWS: &str = "the first cell is empty, as in a heading over labelled rows; remove \
    the heading and the labels, or write 0 for an empty room";

/// A line that holds only numbers.
#[derive(Clone, Copy)]
pub struct Row {
    pub offset: usize,
    /// Where its numbers start among all the numbers.
    pub first: usize,
    pub len: usize,
    /// Empty cells at its left, as when a spreadsheet's data starts in column B.
    indent: usize,
    follows: Gap,
}

/// What stands between a row and the one above it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    Nothing,
    Blank,
    Text,
}

pub struct Sheet<'a> {
    pub text: &'a str,
    pub numbers: Vec<i32>,
    pub rows: Vec<Row>,
    /// The lines that are not rows, each with the number of rows above it.
    others: Vec<(&'a str, usize)>,
}

pub fn read(text: &str, first_line: Option<FirstLine>, found: &mut Found) -> Result<(), ReadError> {
    let mut sheet = Sheet { text, numbers: Vec::new(), rows: Vec::new(), others: Vec::new() };
    sheet.scan(found)?;
    sheet.check_other_lines(found)?;
    if sheet.rows.is_empty() {
        return Ok(());
    }
    let dungeons = match judge::split(&sheet, first_line, found)? {
        Some(dungeons) => dungeons,
        None => sheet.split(found)?,
    };
    for (first, rows, cols) in dungeons {
        if found.next_is_wanted() {
            let mut cells = std::mem::take(&mut sheet.numbers);
            cells.truncate(first + rows * cols);
            cells.drain(..first);
            found.kept = Some(Dungeon::new(cols, cells));
        }
        found.count += 1;
    }
    Ok(())
}

/// A dungeon among the sheet's numbers: where it starts, its rows and its columns.
pub type Extent = (usize, usize, usize);

/// A row without the mark of a quotation or a list before it, or the brackets around it.
fn without_wrapping(line: &str) -> &str {
    let line = line.trim_matches(' ').trim_end_matches([',', ';', '\t', ' ']);
    let line = ["> ", "* "].iter().find_map(|mark| line.strip_prefix(mark)).unwrap_or(line);
    let item = line.strip_prefix("- ").unwrap_or(line).trim_start();
    let enclosed = |open, close| item.strip_prefix(open)?.strip_suffix(close);
    // Accountants write -5 as (5), and (K) and (P) are marks.
    let tuple = enclosed('(', ')').filter(|row| row.contains(", ") && !row.contains('('));
    enclosed('[', ']').or(enclosed('{', '}')).or(tuple).unwrap_or(line)
}

impl<'a> Sheet<'a> {
    fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    pub fn values(&self, row: &Row) -> &[i32] {
        &self.numbers[row.first..row.first + row.len]
    }

    fn scan(&mut self, found: &mut Found) -> Result<(), ReadError> {
        let text = self.text;
        let (mut start, mut follows, mut skipped) = (0, Gap::Nothing, 0);
        let mut empty_row = None;
        for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]) {
            let (offset, line) = (start, &text[start..end]);
            start = end + 1;
            if line.is_empty() && text[..offset].ends_with('\r') && text[end..].starts_with('\n') {
                continue;
            }
            let first = self.numbers.len();
            let indent = if self.read_plain_row(line) { Ok(0) } else { self.read_row(line) };
            let len = self.numbers.len() - first;
            match indent {
                Ok(_) if len == 1 && self.is_under_answer_heading() => {
                    self.numbers.truncate(first);
                    found.note(|| self.skipping(line, "an answer"));
                }
                Ok(indent) if len > 0 => {
                    if let Some(line) = empty_row.take().filter(|_| !self.rows.is_empty()) {
                        found.note(|| self.skipping(line, "an empty row"));
                    }
                    self.rows.push(Row { offset, first, len, indent, follows });
                    follows = Gap::Nothing;
                }
                Ok(_) if titles::without_comment(line) != line => {
                    found.note(|| self.skipping(line, "a comment"));
                }
                Ok(_) if titles::rules_a_table(line) => {}
                Ok(_) => {
                    follows = follows.max(Gap::Blank);
                    empty_row = empty_row.or(line.contains([',', ';', '|']).then_some(line));
                }
                Err(_) => {
                    self.numbers.truncate(first);
                    self.others.push((line, self.rows.len()));
                    follows = Gap::Text;
                }
            }
            skipped += usize::from(self.numbers.len() == first);
            if self.numbers.len() > MAX_NUMBERS && self.numbers.len() - first > MAX_SIDE {
                return Err(ReadError::too_many(text, offset, "columns"));
            } else if self.numbers.len() > MAX_NUMBERS || self.rows.len() > MAX_ROW_LINES {
                return Err(ReadError::too_many(text, offset, "rows"));
            } else if skipped > MAX_OTHER_LINES {
                let cause = format!("more than {} lines hold no row", grouped(MAX_OTHER_LINES));
                return Err(ReadError::at(text, offset, cause));
            }
        }
        Ok(())
    }

    fn is_under_answer_heading(&self) -> bool {
        self.others.last().is_some_and(|&(line, above)| {
            above > 0 && above == self.rows.len() && titles::heads_an_answer(line)
        })
    }

    /// The fast path: bare numbers with one kind of separator.
    fn read_plain_row(&mut self, line: &str) -> bool {
        let (line, first) = (line.trim_matches(' '), self.numbers.len());
        let is_separator = |byte: &u8| b" ,\t;".contains(byte);
        let separator = line.bytes().take(16).find(is_separator).unwrap_or(b' ');
        let end = number::read_run(line.as_bytes(), 0, separator, &mut self.numbers, MAX_NUMBERS);
        let cells = line[end..].split(char::from(separator));
        let mut rest = cells.filter(|cell| separator != b' ' || !cell.is_empty());
        let is_plain = rest.all(|cell| {
            number::parse(cell).map(|value| self.numbers.push(value)).is_ok()
                && self.numbers.len() <= MAX_NUMBERS
        });
        let is_read = is_plain || self.numbers.len() > MAX_NUMBERS;
        if !is_read {
            self.numbers.truncate(first);
        }
        is_read
    }

    /// Appends the line's numbers, and gives the count of empty cells before them.
    /// A failure gives the cell and the cause, which is `None` for an empty cell.
    fn read_row(&mut self, line: &'a str) -> Result<usize, (&'a str, Option<String>)> {
        let line = titles::without_comment(line);
        if titles::is_blank(line) {
            return Ok(0);
        }
        let line = without_wrapping(line);
        let is_between_cells = |&c: &char| line.trim_start().contains(c);
        let separator = ['|', ';', ',', '\t'].into_iter().find(is_between_cells).unwrap_or(' ');
        let line = line.strip_suffix('|').unwrap_or(line);
        let (first, mut indent, mut quoted) = (self.numbers.len(), 0, false);
        let splits = |c| {
            quoted ^= c == '"';
            c == separator && !quoted
        };
        for cell in line.split(splits).map(str::trim) {
            let bare = ["(K)", "(P)"].iter().fold(cell.trim_matches('"'), |cell, mark| {
                cell.trim_start_matches(mark).trim_end_matches(mark).trim()
            });
            match bare.strip_prefix("**").and_then(|bold| bold.strip_suffix("**")).unwrap_or(bare) {
                "" if separator == ' ' => {}
                "" if self.numbers.len() == first => indent += 1,
                "" => return Err((cell, None)),
                bare => self.numbers.push(number::parse(bare).map_err(|why| (cell, Some(why)))?),
            }
            if self.numbers.len() > MAX_NUMBERS {
                break;
            }
        }
        Ok(indent - usize::from(indent > 0 && line.starts_with('|')))
    }

    /// Lets titles pass with a note, and reports any line that was meant as a row.
    fn check_other_lines(&mut self, found: &mut Found) -> Result<(), ReadError> {
        for (line, above) in std::mem::take(&mut self.others) {
            // The next row may be a size line, so the one after it has a say in the width.
            let near = self.rows.iter().skip(above.saturating_sub(1)).take(3);
            let mut widths = near.map(|row| row.len).chain(self.rows.is_empty().then_some(1));
            let is_row = line.len() > MAX_TITLE_BYTES
                || widths
                    .next_back()
                    .is_some_and(|cols| titles::could_be_a_row(line, cols, above > 0));
            let first = self.numbers.len();
            if is_row && let Err((cell, cause)) = self.read_row(line) {
                let (offset, index) = (self.offset_of(cell), self.numbers.len() - first + 1);
                let hint = if cell.contains(['[', ']', '{', '}']) {
                    "; rows in brackets look like [[-2,3],[1,-5]]"
                } else if above == 0 {
                    " (if this line is a title, start it with \"# \")"
                } else {
                    ""
                };
                let is_endless =
                    cell.len() > MAX_TITLE_BYTES && cell.bytes().all(|b| b.is_ascii_digit());
                return Err(match cause {
                    Some(cause) if is_endless => {
                        ReadError::at(self.text, offset, cause).past_limit()
                    }
                    Some(cause) => ReadError::at(self.text, offset, cause + hint),
                    None => ReadError::empty_cell(self.text, offset, above + 1, index),
                });
            }
            let starts_at_the_edge = self.rows.get(above).is_some_and(|row| row.indent == 0);
            if starts_at_the_edge && titles::has_empty_corner(line) {
                return Err(ReadError::at(self.text, self.offset_of(line), LABELLED_ROWS));
            }
            found.note(|| self.skipping(line, if above == 0 { "a title" } else { "text" }));
        }
        Ok(())
    }

    fn skipping(&self, line: &str, what: &str) -> String {
        let number = line_number(self.text, self.offset_of(line));
        format!("skipped line {number} as {what}: {}", excerpt(line.trim(), 60))
    }

    /// Divides the rows into dungeons, at text, and at blank lines that are more than spacing.
    fn split(&self, found: &mut Found) -> Result<Vec<Extent>, ReadError> {
        let blocks: Vec<_> = self.rows.chunk_by(|_, next| next.follows == Gap::Nothing).collect();
        let tall = blocks.iter().filter(|block| block.len() > 1).count();
        let widths_differ = blocks.iter().any(|block| block[0].len != self.rows[0].len);
        let divider = if tall > 1 || (tall == 1 && widths_differ) { Gap::Blank } else { Gap::Text };
        if divider == Gap::Text && tall == 1 && blocks.len() > 1 {
            found.note(|| "read the rows on both sides of a blank line as one dungeon".into());
        }
        let top = &self.rows[0];
        if top.len > 2 && self.values(top).iter().zip(0..).all(|(&a, b)| a == b) {
            found.note(|| "read 0, 1, 2... as rooms; if it numbers the columns, remove it".into());
        }
        let left = || self.rows.iter().map(|row| self.numbers[row.first]);
        let counts_rows = (0..=1).any(|from| left().zip(from..).all(|(a, b)| a == b));
        if top.follows == Gap::Text && top.len > 1 && self.rows.len() > 1 && counts_rows {
            found.note(|| {
                "read the first column as rooms; if it numbers the rows, remove it".into()
            });
        }
        found.or_else = ". If it is all one dungeon, remove the lines between its rows";
        let dungeons = self.rows.chunk_by(|_, next| next.follows < divider);
        dungeons.map(|rows| self.rectangle(rows)).collect()
    }

    pub fn rectangle(&self, rows: &[Row]) -> Result<Extent, ReadError> {
        let top = rows[0];
        for (index, row) in rows.iter().enumerate() {
            if row.len > MAX_SIDE {
                return Err(ReadError::too_many(self.text, row.offset, "columns"));
            } else if index == MAX_SIDE {
                return Err(ReadError::too_many(self.text, row.offset, "rows"));
            } else if row.indent < top.indent {
                return Err(ReadError::at(self.text, top.offset, LABELLED_ROWS));
            } else if row.indent > top.indent {
                return Err(ReadError::empty_cell(self.text, row.offset, index + 1, 1));
            } else if row.len != top.len {
                return Err(ReadError::ragged(self.text, row.offset, index + 1, row.len, top.len));
            }
        }
        Ok((top.first, rows.len(), top.len))
    }
}
