//! Reads every line of a text as a row, and then sets aside those that are titles.

use std::mem::take;

use super::line::{self, Line};
use super::titles::{self, Verdict};
use crate::dungeon::MAX_SIDE;
use crate::dungeon::read::MAX_TEXT_BYTES;
use crate::dungeon::read::fault::{Fault, first_line, offset_in};
use crate::dungeon::read::found::Found;
use crate::dungeon::read::row::{self, Gap, MAX_NUMBERS, Row};

const MAX_ROW_LINES: usize = 1 << 21;
/// However short a line of text is, it takes about as long to judge as this many bytes.
const LEAST_LINE_BYTES: usize = 32;

/// All the rows of a text, before they are divided into grids.
#[derive(Default)]
pub struct TextTable<'a> {
    /// A damaged row has no values. Its `len` is the width of the rows beside it.
    pub rows: Vec<Row<'a>>,
    pub skipped: Vec<Skipped<'a>>,
    /// What is wrong with the first doubtful line, if it is a row.
    pub doubtful_line: Option<Fault>,
    /// The rows' numbers. It has no grids yet.
    pub found: Found,
}

/// How to take the lines that could be either titles or damaged rows.
#[derive(Clone, Copy, PartialEq)]
pub enum DoubtfulLines {
    AreRows,
    AreTitles,
}

/// A line that is no row.
pub struct Skipped<'a> {
    pub line: &'a str,
    /// Completes "skipped line 3 as".
    pub taken_for: &'static str,
}

impl<'a> TextTable<'a> {
    /// The rows of `text`. Comments are read only if no other line is a row.
    pub fn read(text: &'a str, doubtful: DoubtfulLines) -> Result<Self, Fault> {
        let mut table = Scanner::scan(text, Line::of)?;
        if table.found.numbers.is_empty() && text.contains(['#', '/']) {
            let commented = Scanner::scan(text, Line::inside_comments)?;
            // One number in a comment, such as `# 174`, is no dungeon.
            if commented.found.numbers.len() > 1 {
                table = commented;
                table.found.note(|| "read the rows inside the comments".into());
            }
        }
        table.skip_titles(doubtful);
        Ok(table)
    }

    /// Records that `line` is not read as a row, for a note to the user. `taken_for` says why, as
    /// in `a comment`.
    pub fn skip(&mut self, line: &'a str, taken_for: &'static str) {
        self.skipped.push(Skipped { line, taken_for });
    }

    /// Takes the first row as column labels and not rooms, as `--first-line labels` asks. An only
    /// row is kept.
    pub fn skip_first_row_as_labels(&mut self) {
        if self.rows.len() > 1 {
            let labels = self.rows.remove(0).text;
            self.rows[0].heading = labels;
            self.skip(labels, "labels");
        }
    }

    /// Sorts the lines that could not be read as rows into titles and rows with a typo. A title is
    /// skipped, and becomes the heading of the row below it. A row with a typo stays, damaged, so
    /// that its grid is refused.
    fn skip_titles(&mut self, doubtful: DoubtfulLines) {
        let lines = take(&mut self.rows);
        let whole_rows: Vec<_> = lines.iter().filter(|line| line.damage.is_none()).collect();
        let mut above = None;
        let mut below = &whole_rows[..];
        let mut title = None;
        for line in &lines {
            let mut row = line.clone();
            row.heading = title.unwrap_or(line.heading);
            if !row.heading.is_empty() {
                row.gap = Gap::Text;
            }
            if let Some(damage) = &mut row.damage {
                let cols = match titles::judge(line.text, above, below) {
                    Verdict::DamagedRow { cols } => cols,
                    Verdict::Doubtful { cols } if doubtful == DoubtfulLines::AreRows => {
                        self.doubtful_line.get_or_insert_with(|| Fault::clone(damage));
                        cols
                    }
                    Verdict::Title | Verdict::Doubtful { .. } => {
                        self.skip(line.text, if above.is_some() { "text" } else { "a title" });
                        title = Some(line.text);
                        continue;
                    }
                };
                damage.cause += titles::advice(line.text);
                row.len = cols;
            } else {
                below = &below[1..];
                // A lone number under a heading may be an answer, which says nothing of the width.
                let may_be_answer = row.len == 1 && row.gap == Gap::Text && above.is_some();
                if !may_be_answer {
                    above = Some(line);
                }
            }
            title = None;
            self.rows.push(row);
        }
    }
}

/// Fills a table line by line, and remembers what it has passed since the last row.
#[derive(Default)]
struct Scanner<'a> {
    text: &'a str,
    table: TextTable<'a>,
    gap: Gap,
    last_comment: &'a str,
    /// A line such as `,,,`, which is worth a note only if another row follows it.
    empty_row: Option<&'a str>,
    /// Under a heading such as `,a,b`: the separator that ends each row's label.
    separator_after_label: Option<char>,
}

impl<'a> Scanner<'a> {
    /// Reads the lines of `text` into rows, whole or damaged, with `classify` to tell their kinds.
    fn scan(text: &'a str, classify: fn(&'a str) -> Line<'a>) -> Result<TextTable<'a>, Fault> {
        let mut scanner = Self { text, ..Self::default() };
        let mut bytes_of_text = 0;
        for line in lines_of(text) {
            let numbers_before = scanner.table.found.numbers.len();
            scanner.add_line(classify(line));
            let numbers = scanner.table.found.numbers.len();
            let numbers_on_line = numbers - numbers_before;
            if numbers_on_line == 0 {
                bytes_of_text += line.len().max(LEAST_LINE_BYTES);
            }
            let offset = offset_in(text, line);
            if numbers > MAX_NUMBERS || scanner.table.rows.len() > MAX_ROW_LINES {
                let what = if numbers_on_line > MAX_SIDE { "columns" } else { "rows" };
                return Err(Fault::past_limit(offset, what, MAX_SIDE));
            }
            if bytes_of_text > MAX_TEXT_BYTES {
                return Err(Fault::at(offset, "too much of this text is not rows of numbers"));
            }
        }
        Ok(scanner.table)
    }

    /// Adds the next line of the text to the table as a row, or notes how it divides the rows.
    fn add_line(&mut self, line: Line<'a>) {
        match line {
            Line::Border => {}
            Line::Fence => {
                self.gap = Gap::Text;
                self.separator_after_label = None;
            }
            Line::Comment(comment) => {
                self.table.skip(comment, "a comment");
                self.last_comment = comment;
            }
            Line::Blank(line) => self.add_blank_line(line),
            Line::Cells(line) if self.may_start_a_grid() && titles::has_empty_corner(line) => {
                self.table.skip(line, "labels, with the first cell of each row below");
                self.gap = Gap::Text;
                self.separator_after_label = Some(row::separator_of(line));
            }
            Line::Cells(line) => self.add_row(line),
        }
    }

    /// Whether the line being read could start a new grid, since the one before it was no whole
    /// row.
    fn may_start_a_grid(&self) -> bool {
        self.gap != Gap::Nothing || self.table.rows.last().is_none_or(|row| row.damage.is_some())
    }

    /// Widens the gap before the next row by a line with no content, which may be a row of empty
    /// cells such as `,,,`.
    fn add_blank_line(&mut self, line: &'a str) {
        self.gap = match self.gap {
            Gap::Nothing => Gap::BlankLines(1),
            Gap::BlankLines(count) => Gap::BlankLines(count + 1),
            Gap::Text => Gap::Text,
        };
        // Labelled rows end at a blank line, but one may stand between them and their heading.
        if self.gap != Gap::Text {
            self.separator_after_label = None;
        }
        if line.contains([',', ';', '|']) && !self.table.found.numbers.is_empty() {
            self.empty_row = Some(line);
        }
    }

    /// Reads `line`, without its label or brackets, and adds it to the table as a whole or a
    /// damaged row. A line with no values is left out.
    fn add_row(&mut self, line: &'a str) {
        let labelled =
            self.separator_after_label.and_then(|end| line.trim_start_matches('|').split_once(end));
        let cells = match labelled {
            Some((_label, cells)) => cells,
            None => line::without_brackets(line),
        };
        let table = &mut self.table;
        let offset = offset_in(self.text, cells);
        let mut row = Row::read(cells, offset, table.rows.len() + 1, &mut table.found.numbers);
        if row.len == 0 && row.damage.is_none() {
            return;
        }
        if let Some(empty_row) = self.empty_row {
            table.skip(empty_row, "an empty row");
        }
        // Where the width changes, a comment is a heading, as `## Output` is.
        if row.len > 0 && table.rows.last().is_none_or(|above| above.len != row.len) {
            row.heading = self.last_comment;
        }
        table.rows.push(Row { text: line, gap: self.gap, ..row });
        self.gap = Gap::Nothing;
        self.last_comment = "";
        self.empty_row = None;
    }
}

/// The lines of `text`, which end in LF, CR LF or CR.
fn lines_of(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let line = first_line(rest?);
        let after = &rest?[line.len()..];
        rest = after.strip_prefix("\r\n").or(after.strip_prefix(['\n', '\r']));
        Some(line)
    })
}
