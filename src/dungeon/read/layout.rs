//! Arranges the rows of a table into dungeons, and sees where that can be done in several ways.

use std::mem::take;

use super::fault::{Fault, line_number, offset_in};
use super::found::{Entry, Found, MAX_CANDIDATES};
use super::lines::{TEXT_GAP, Table};
use super::row::{self, Extent, Row};
use super::{FirstLine, judge, unwrap};
use crate::dungeon::Size;
use crate::text::excerpt;

pub fn find(text: &str, first_line: Option<FirstLine>) -> Result<Found, Fault> {
    let mut table = Table::of(text)?;
    if first_line == Some(FirstLine::Labels) && table.rows.len() > 1 {
        table.rows[0].heading = table.rows.remove(0).text;
        table.skipped.push((table.rows[0].heading, "labels"));
    }
    let may_be_sized = matches!(first_line, None | Some(FirstLine::Size));
    let is_sized = |table: &Table| may_be_sized && judge::announced(table, &table.rows).is_some();
    if !is_sized(&table) {
        judge::skip_answers(&mut table);
    }
    table.skipped.sort_by_key(|(line, _)| line.as_ptr());
    for (line, what) in &table.skipped {
        let number = || line_number(text, offset_in(text, line));
        table.found.note(|| format!("skipped line {} as {what}: {}", number(), excerpt(line, 60)));
    }
    // A size that needs what may be the sample's answer for its last room is only a guess.
    let may_end_in_answer = table.rows.last().is_some_and(|it| it.len == 1 && it.gap == TEXT_GAP);
    let is_one_block = is_sized(&table) && !may_end_in_answer;
    let rows = take(&mut table.rows);
    let wide_rows = rows.iter().map(|row| table.values(row).len()).filter(|&len| len > 1);
    table.found.has_rows = wide_rows.sum::<usize>() > 2;
    let blocks = if is_one_block { vec![&rows[..]] } else { blocks(&rows) };
    blocks.iter().for_each(|block| table.read_block(block, first_line));
    if matches!(&table.found.entries[..], [entry] if entry.is_loose) && first_line.is_none() {
        table.offer_shapes(&rows);
    }
    blocks.iter().take(MAX_CANDIDATES).for_each(|block| table.offer_without_labels(block));
    let mut faults = table.found.entries.iter().filter_map(|entry| entry.extent.as_ref().err());
    match faults.find(|fault| fault.is_final && !judge::awaits_rooms(&table.found.numbers)) {
        Some(fault) => Err(fault.clone()),
        None => Ok(table.found),
    }
}

/// Divides the rows at text, and at blank lines that are more than spacing.
fn blocks<'a>(rows: &'a [Row<'a>]) -> Vec<&'a [Row<'a>]> {
    let spacing = rows.iter().skip(1).map(|row| row.gap).min().unwrap_or(0).min(TEXT_GAP - 1);
    let blocks: Vec<_> = rows.chunk_by(|_, next| next.gap <= spacing).collect();
    let tall = blocks.iter().filter(|block| block.len() > 1).count();
    let widths_differ = blocks.iter().any(|block| block[0].len != rows[0].len);
    let is_divided = tall > 1 || (tall == 1 && widths_differ);
    if is_divided { blocks } else { rows.chunk_by(|_, next| next.gap < TEXT_GAP).collect() }
}

fn counts_up(values: &[i32], from: i32) -> bool {
    values.iter().zip(from..).all(|(&value, place)| value == place)
}

fn is_mixed(row: &Row) -> bool {
    row.separator == '\t' && row.text.contains(' ')
}

impl Table<'_> {
    fn read_block(&mut self, rows: &[Row], first_line: Option<FirstLine>) {
        let top = &rows[0];
        let as_rooms = row::rectangle(rows);
        let may_be_sized = matches!(first_line, None | Some(FirstLine::Size));
        let is_open = first_line.is_none() && as_rooms.is_ok();
        let is_bare = unwrap::brackets(top.text) == top.text;
        let is_numbered = top.len > 1 && rows.len() > 1 && counts_up(self.values(top), 0);
        let sized = judge::announced(self, rows).filter(|_| may_be_sized && (is_bare || !is_open));
        let extent = match (sized, as_rooms) {
            (Some(_), _) if is_open => {
                let can = if top.len > 2 { "start with the size" } else { "give the size" };
                return self.doubt(top, FirstLine::Size, can);
            }
            (Some(sized), _) => return sized.add_to(self, rows),
            _ if is_open && is_bare && is_numbered && top.first == 0 && top.len > 2 => {
                return self.doubt(top, FirstLine::Labels, "number the columns");
            }
            (_, Ok(_)) if first_line == Some(FirstLine::Size) => {
                Err(top.fault("this is not a size line that accounts for the rooms after it"))
            }
            (_, Ok(extent)) => self.check_columns(rows).map(|()| extent),
            (_, Err(fault)) if rows.iter().any(|row| row.damage.is_some()) => Err(fault),
            _ if rows.get(1).is_some_and(|row| {
                row.indent < top.indent || (is_numbered && row.len == top.len + 1)
            }) =>
            {
                Err(top
                    .fault("this lacks a first cell; if it heads labelled rows, remove the labels"))
            }
            (_, Err(fault)) => {
                Err(judge::broken_promise(self, rows).filter(|_| may_be_sized).unwrap_or(fault))
            }
        };
        let is_a_list = rows.len() == 1 || rows.iter().all(|row| row.len == 1);
        self.found.add(top.offset, extent, is_a_list);
    }

    fn doubt(&mut self, top: &Row, rival: FirstLine, can: &str) {
        let line = excerpt(top.text, 40);
        self.found.question = Some(format!("\"{line}\" can {can}, or be a row of rooms"));
        self.found.rival = Some(rival);
    }

    /// Notes or refuses what could make a rectangle lose a column, or gain one.
    fn check_columns(&mut self, rows: &[Row]) -> Result<(), Fault> {
        let top = &rows[0];
        if rows.iter().all(|row| row.padding > 0 && unwrap::brackets(row.text) == row.text) {
            let name = row::cells(top.heading, top.separator).nth(top.indent + top.len);
            if name.is_some_and(|name| !name.is_empty()) {
                return Err(Fault::empty_cell(top.offset, 1, top.len + 1));
            }
            self.found.note(|| "skipped the last column, which is empty in every row".into());
        }
        if rows.iter().all(|row| is_mixed(row) && regex!(r"\d \d{3}\b").is_match(row.text)) {
            return Err(top.fault("a space may be a thousands mark here; use tabs alone"));
        }
        if rows.len() > 1 && self.values(top) == [0, 1] {
            self.found.note(|| "read 0, 1 as rooms; if it numbers the columns, remove it".into());
        }
        if rows.iter().skip(2).any(|row| row.gap != rows[1].gap) {
            self.found.note(|| "read the rows on both sides of a blank line as one dungeon".into());
        }
        Ok(())
    }

    /// A first column that counts up, or that stands apart, may only number the rows.
    fn offer_without_labels(&mut self, rows: &[Row]) {
        let top = &rows[0];
        let Ok(as_rooms) = row::rectangle(rows) else { return };
        let is_read = |entry: &Entry| entry.extent.as_ref().is_ok_and(|&it| it == as_rooms);
        let is_bare = unwrap::brackets(top.text) == top.text;
        if top.len < 2 || !is_bare || !self.found.entries.iter().any(is_read) {
            return;
        }
        let left: Vec<_> = rows.iter().map(|row| self.values(row)[0]).collect();
        let counts = rows.len() > 1 && (counts_up(&left, 0) || counts_up(&left, 1));
        // Two rows count up by chance too often to ask with no other sign.
        let is_set_off = || !top.heading.is_empty() || is_mixed(top);
        let is_index = counts && (rows.len() > 2 || is_set_off());
        let is_a_list = rows.iter().all(|row| regex!(r"^\d+\.\s[^.]*\.?$").is_match(row.text));
        // A data frame is printed with the names of its columns to the right of its index.
        let is_a_frame = row::cells(top.heading, top.separator).count() + 1 == top.len
            && !top.heading.is_empty()
            && self.text[..offset_in(self.text, top.heading)].ends_with("  ")
            && left[0] >= 0
            && left.is_sorted();
        if is_index || is_a_list || is_a_frame {
            let numbers = &mut self.found.numbers;
            let extent = (numbers.len(), Size::new(rows.len(), top.len - 1));
            for row in rows {
                numbers.extend_from_within(row.first + 1..row.first + row.len);
            }
            self.found.offer(
                top.offset,
                extent,
                "the first column can number the rows, or be rooms",
            );
        }
    }

    /// The grids that a flat list makes with a side that the text gives, as in `cols = 3` or `2x3`.
    fn offer_shapes(&mut self, rows: &[Row]) {
        let Ok((first, size)) = self.found.entries[0].extent else { return };
        let gives_a_side = |line: &&str| {
            let is_above = offset_in(self.text, line) < rows[0].offset;
            let is_named = regex!(r"(?i)col|row|width|height|\d ?[x×*] ?\d").is_match(line);
            is_named || (is_above && regex!(r"[=:]\s*\d").is_match(line))
        };
        let lines = self.skipped.iter().take(100).map(|it| it.0).filter(gives_a_side);
        let words = lines.flat_map(|line| line.split(|c: char| !c.is_ascii_digit()));
        let sides: Vec<usize> = words.flat_map(str::parse).collect();
        let rooms = size.rooms();
        for height in (2..rooms).filter(|height| rooms.is_multiple_of(*height)) {
            if sides.contains(&height) || sides.contains(&(rooms / height)) {
                let extent: Extent = (first, Size::new(height, rooms / height));
                self.found.offer(
                    rows[0].offset,
                    extent,
                    "the text gives a width or a height to this list",
                );
            }
        }
    }
}
