//! Finds the rows in text that has one on each line: CSV, tables and columns of numbers.

use std::mem::take;

use super::choose::{FirstLine, Found};
use super::error::{Fault, line_number, offset_in};
use super::layout;
use super::row::{self, MAX_NUMBERS, Style};
use super::titles::{self, Setting};
use super::unwrap::{self, MAX_TEXT_BYTES};
use crate::dungeon::MAX_SIDE;
use crate::text::excerpt;

const LABEL_OR_TITLE: &str = " (if it labels the row, remove it; start a title with \"# \")";
const MAX_ROW_LINES: usize = 1 << 21;
/// In bytes: a short line of text takes about as long to judge as one of this length.
const LEAST_LINE_COST: usize = 32;
/// The gap that text or a code fence makes, which is wider than any run of blank lines.
pub const TEXT_GAP: usize = usize::MAX;

#[derive(Clone, Default)]
pub struct Row<'a> {
    pub line: &'a str,
    /// Where its numbers start among all the numbers.
    pub first: usize,
    pub len: usize,
    pub style: Style,
    /// The blank lines between it and the row above, and the last line of text there.
    pub gap: usize,
    pub heading: &'a str,
    pub damage: Option<Box<Fault>>,
}

#[derive(Default)]
pub struct Table<'a> {
    pub text: &'a str,
    pub numbers: Vec<i32>,
    pub rows: Vec<Row<'a>>,
    /// The lines that are no rows, and what each was taken for.
    pub skipped: Vec<(&'a str, &'static str)>,
    reads_comments: bool,
    /// While reading: what has stood since the last row, and what ends the label of each row.
    gap: usize,
    empty_row: Option<&'a str>,
    comment: &'a str,
    label_end: Option<char>,
}

pub fn find(text: &str, first_line: Option<FirstLine>) -> Result<Found, Fault> {
    let mut found = Found::default();
    let mut table = Table { text, ..Table::default() }.scan()?;
    if table.numbers.is_empty() && text.contains(['#', '/']) {
        let commented = Table { text, reads_comments: true, ..Table::default() }.scan()?;
        if commented.numbers.len() > 1 {
            table = commented;
            found.note(|| "read the rows inside the comments".into());
        }
    }
    layout::arrange(table, first_line, found)
}

impl<'a> Table<'a> {
    pub fn values(&self, row: &Row) -> &[i32] {
        if row.damage.is_some() { &[] } else { &self.numbers[row.first..row.first + row.len] }
    }

    pub fn line_number(&self, line: &str) -> usize {
        line_number(self.text, offset_in(self.text, line))
    }

    pub fn skipping(&self, line: &str, what: &str) -> String {
        format!("skipped line {} as {what}: {}", self.line_number(line), excerpt(line.trim(), 60))
    }

    fn scan(mut self) -> Result<Self, Fault> {
        let (text, mut start, mut other_bytes) = (self.text, 0, 0);
        for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]) {
            let (offset, line, first) = (start, &text[start..end], self.numbers.len());
            start = end + 1;
            if line.is_empty() && text[..offset].ends_with('\r') && text[end..].starts_with('\n') {
                continue;
            }
            let row = line.trim_matches(' ');
            if let Some(style) =
                self.label_end.is_none().then(|| row::read_plain(row, &mut self.numbers)).flatten()
            {
                self.add(row, first, Ok(style));
            } else if line.len() <= MAX_TEXT_BYTES {
                self.read_wrapped(row);
            }
            let len = self.numbers.len() - first;
            other_bytes += if len == 0 { line.len().max(LEAST_LINE_COST) } else { 0 };
            if self.numbers.len() > MAX_NUMBERS || self.rows.len() > MAX_ROW_LINES {
                let what = if len > MAX_SIDE { "columns" } else { "rows" };
                return Err(Fault::past_limit(offset, what, MAX_SIDE));
            } else if other_bytes > MAX_TEXT_BYTES {
                return Err(Fault::at(offset, "too much of this text is not rows of numbers"));
            }
        }
        self.skip_titles();
        Ok(self)
    }

    fn read_wrapped(&mut self, line: &'a str) {
        let mut whole = unwrap::margin(line);
        if self.reads_comments && whole.starts_with(['#', '/']) {
            whole = unwrap::margin(whole.trim_start_matches(['#', '/', '!']).trim_start());
        } else if self.reads_comments && regex!(r"^[^-+\d|]").is_match(whole) {
            // This is the program that the comments stand in.
            self.gap = TEXT_GAP;
            return;
        }
        let line = unwrap::before_comment(whole);
        let is_empty = line.bytes().all(|byte| b",;|\"\t \x1a".contains(&byte));
        if line.starts_with("```") {
            (self.gap, self.label_end) = (TEXT_GAP, None);
        } else if is_empty && line != whole {
            self.skipped.push((whole, "a comment"));
            self.comment = whole;
        } else if is_empty || unwrap::is_rule(line) {
            // A rule with corners is drawn inside a table, and parts nothing.
            let is_inside = !is_empty && (line.contains(['|', '+']) || !line.is_ascii());
            self.gap = self.gap.saturating_add(usize::from(!is_inside));
            self.label_end = self.label_end.filter(|_| is_inside || self.gap == TEXT_GAP);
            if is_empty && line.contains([',', ';', '|']) && !self.numbers.is_empty() {
                self.empty_row = Some(line);
            }
        } else if titles::has_empty_corner(line)
            && (self.gap > 0 || self.rows.last().is_none_or(|row| row.damage.is_some()))
        {
            self.skipped.push((line, "labels, with the first cell of each row below"));
            (self.gap, self.label_end) = (TEXT_GAP, Some(row::separator_of(line)));
        } else {
            let after_label =
                self.label_end.and_then(|end| line.trim_start_matches('|').split_once(end));
            let cells = after_label.map_or(unwrap::brackets(line), |(_, cells)| cells);
            let (offset, first) = (offset_in(self.text, cells), self.numbers.len());
            let style = row::read(cells, offset, self.rows.len() + 1, &mut self.numbers);
            self.add(line, first, style);
        }
    }

    fn add(&mut self, line: &'a str, first: usize, style: Result<Style, Fault>) {
        self.numbers.truncate(if style.is_ok() { self.numbers.len() } else { first });
        let (len, damage) = (self.numbers.len() - first, style.clone().err().map(Box::new));
        if len > 0 || damage.is_some() {
            self.skipped.extend(self.empty_row.take().map(|line| (line, "an empty row")));
            let (style, gap) = (style.unwrap_or_default(), take(&mut self.gap));
            // Where the width changes, a comment is a heading, as `## Output` is.
            let is_new_width = len > 0 && self.rows.last().is_none_or(|row| row.len != len);
            let heading = Some(take(&mut self.comment)).filter(|_| is_new_width).unwrap_or("");
            self.rows.push(Row { line, first, len, style, gap, heading, damage });
        }
    }

    /// Of the lines that failed as rows, keeps those that were meant as rows.
    fn skip_titles(&mut self) {
        let lines = take(&mut self.rows);
        let whole: Vec<_> = lines.iter().filter(|row| row.damage.is_none()).collect();
        let (mut seen, mut above, mut heading) = (0, None, "");
        for line in &lines {
            let mut row = line.clone();
            row.heading = if heading.is_empty() { row.heading } else { heading };
            row.gap = if row.heading.is_empty() { row.gap } else { TEXT_GAP };
            if let Some(damage) = &mut row.damage {
                // The next row may be a count or a size line, so the two after it have a say.
                let below = whole[seen..].iter().take(3).copied().max_by_key(|row| row.len);
                let next = whole.get(seen).copied().filter(|row| row.len > 2);
                let (has_row_above, has_row_below) = (above.is_some(), below.is_some());
                let width_if_joined = |near: Option<&Row>| {
                    let (cols, separator) =
                        near.map_or((1, ' '), |it| (it.len, it.style.separator));
                    let setting = Setting { cols, separator, has_row_above, has_row_below };
                    titles::could_be_a_row(line.line, setting).then_some(cols)
                };
                let Some(cols) =
                    width_if_joined(above.or(below)).or_else(|| width_if_joined(Some(next?)))
                else {
                    self.skipped.push((line.line, if has_row_above { "text" } else { "a title" }));
                    heading = line.line;
                    continue;
                };
                row.len = cols;
                if line.line.contains(['[', '{']) {
                    damage.cause += "; rows in brackets look like [[-2,3],[1,-5]]";
                } else if regex!(r#"^[|" *]*[^ -@]"#).is_match(line.line) {
                    damage.cause += LABEL_OR_TITLE;
                }
            } else {
                // A lone number under a heading may be an answer, which gives no width.
                let may_be_answer = row.len == 1 && row.gap == TEXT_GAP && above.is_some();
                (seen, above) = (seen + 1, if may_be_answer { above } else { Some(line) });
            }
            heading = "";
            self.rows.push(row);
        }
    }
}
