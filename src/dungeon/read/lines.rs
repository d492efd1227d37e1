//! Finds the rows in text that has one on each line: CSV, tables and columns of numbers.

use std::mem::take;

use super::fault::{Fault, offset_in};
use super::found::Found;
use super::row::{self, MAX_NUMBERS, Row};
use super::titles;
use super::unwrap::{self, Line, MAX_TEXT_BYTES};
use crate::dungeon::MAX_SIDE;

const MAX_ROW_LINES: usize = 1 << 21;
/// In bytes: a short line of text takes about as long to judge as one of this length.
const LEAST_LINE_COST: usize = 32;
/// The gap that text or a code fence makes, which is wider than any run of blank lines.
pub const TEXT_GAP: usize = usize::MAX;

#[derive(Default)]
pub struct Table<'a> {
    pub text: &'a str,
    pub rows: Vec<Row<'a>>,
    /// The lines that are no rows, and what each was taken for.
    pub skipped: Vec<(&'a str, &'static str)>,
    pub found: Found,
    /// While reading: what has stood since the last row, and what ends the label of each row.
    gap: usize,
    empty_row: Option<&'a str>,
    comment: &'a str,
    label_end: Option<char>,
}

impl<'a> Table<'a> {
    /// The comments are read only if no other line is a row.
    pub fn of(text: &'a str) -> Result<Self, Fault> {
        let table = Self::scan(text, Line::of)?;
        if !table.found.numbers.is_empty() || !text.contains(['#', '/']) {
            return Ok(table);
        }
        let mut commented = Self::scan(text, Line::in_comment)?;
        commented.found.note(|| "read the rows inside the comments".into());
        Ok(if commented.found.numbers.len() > 1 { commented } else { table })
    }

    pub fn values(&self, row: &Row) -> &[i32] {
        if row.damage.is_some() { &[] } else { &self.found.numbers[row.first..][..row.len] }
    }

    fn scan(text: &'a str, unwrap: fn(&'a str) -> Line<'a>) -> Result<Self, Fault> {
        let mut table = Self { text, ..Self::default() };
        let mut start = 0;
        let mut other_bytes = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]) {
            let offset = start;
            let line = &text[start..end];
            let first = table.found.numbers.len();
            start = end + 1;
            if line.is_empty() && text[..offset].ends_with('\r') && text[end..].starts_with('\n') {
                continue;
            }
            table.take_in(unwrap(line));
            let len = table.found.numbers.len() - first;
            other_bytes += if len == 0 { line.len().max(LEAST_LINE_COST) } else { 0 };
            if first + len > MAX_NUMBERS || table.rows.len() > MAX_ROW_LINES {
                let what = if len > MAX_SIDE { "columns" } else { "rows" };
                return Err(Fault::past_limit(offset, what, MAX_SIDE));
            } else if other_bytes > MAX_TEXT_BYTES {
                return Err(Fault::at(offset, "too much of this text is not rows of numbers"));
            }
        }
        table.skip_titles();
        Ok(table)
    }

    fn take_in(&mut self, line: Line<'a>) {
        let is_at_top = self.gap > 0 || self.rows.last().is_none_or(|row| row.damage.is_some());
        match line {
            Line::Border => {}
            Line::Fence => (self.gap, self.label_end) = (TEXT_GAP, None),
            Line::Comment(comment) => {
                self.skipped.push((comment, "a comment"));
                self.comment = comment;
            }
            Line::Blank(line) => {
                self.gap = self.gap.saturating_add(1);
                self.label_end = self.label_end.filter(|_| self.gap == TEXT_GAP);
                if line.contains([',', ';', '|']) && !self.found.numbers.is_empty() {
                    self.empty_row = Some(line);
                }
            }
            Line::Cells(line) if is_at_top && titles::has_empty_corner(line) => {
                self.skipped.push((line, "labels, with the first cell of each row below"));
                (self.gap, self.label_end) = (TEXT_GAP, Some(row::separator_of(line)));
            }
            Line::Cells(line) => self.add_row(line),
        }
    }

    fn add_row(&mut self, line: &'a str) {
        let labelled = self.label_end.and_then(|end| line.trim_start_matches('|').split_once(end));
        let cells = labelled.map_or(unwrap::brackets(line), |(_, cells)| cells);
        let offset = offset_in(self.text, cells);
        let row = Row::read(cells, offset, self.rows.len() + 1, &mut self.found.numbers);
        if row.len > 0 || row.damage.is_some() {
            self.skipped.extend(self.empty_row.take().map(|line| (line, "an empty row")));
            // Where the width changes, a comment is a heading, as `## Output` is.
            let is_new_width = row.len > 0 && self.rows.last().is_none_or(|it| it.len != row.len);
            let heading = Some(take(&mut self.comment)).filter(|_| is_new_width).unwrap_or("");
            self.rows.push(Row { text: line, gap: take(&mut self.gap), heading, ..row });
        }
    }

    /// Of the lines that failed as rows, keeps those that were meant as rows.
    fn skip_titles(&mut self) {
        let lines = take(&mut self.rows);
        let whole: Vec<_> = lines.iter().filter(|row| row.damage.is_none()).collect();
        let mut above = None;
        let mut below = &whole[..];
        let mut title = None;
        for line in &lines {
            let heading = title.take().unwrap_or(line.heading);
            let gap = if heading.is_empty() { line.gap } else { TEXT_GAP };
            let mut row = Row { heading, gap, ..line.clone() };
            if let Some(damage) = &mut row.damage {
                let Some(cols) = titles::width_as_a_row(line.text, above, below) else {
                    self.skipped.push((line.text, above.map_or("a title", |_| "text")));
                    title = Some(line.text);
                    continue;
                };
                damage.cause += titles::advice(line.text);
                row.len = cols;
            } else {
                // A lone number under a heading may be an answer, which gives no width.
                let may_be_answer = row.len == 1 && gap == TEXT_GAP && above.is_some();
                (below, above) = (&below[1..], if may_be_answer { above } else { Some(line) });
            }
            self.rows.push(row);
        }
    }
}
