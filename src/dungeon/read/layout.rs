//! Arranges the rows of a table into dungeons, and sees where that can be done in several ways.

use super::choose::{Entry, FirstLine, Found};
use super::error::{Fault, offset_in};
use super::judge::{self, Extent};
use super::lines::{Row, TEXT_GAP, Table};
use super::{row, unwrap};
use crate::dungeon::{Dungeon, Size};
use crate::text::excerpt;

/// A candidate: its first line, and where it lies among the numbers.
type Plan<'a> = (&'a str, Result<Extent, Fault>);

pub fn arrange(
    mut table: Table,
    first_line: Option<FirstLine>,
    mut found: Found,
) -> Result<Found, Fault> {
    if first_line == Some(FirstLine::Labels) && table.rows.len() > 1 {
        table.rows[0].heading = table.rows.remove(0).line;
        table.skipped.push((table.rows[0].heading, "labels"));
    }
    let is_sized = |table: &Table| judge::announced(table, &table.rows, first_line).is_some();
    if !is_sized(&table) {
        judge::skip_answers(&mut table);
    }
    table.skipped.sort_by_key(|(line, _)| line.as_ptr());
    table.skipped.iter().for_each(|(line, what)| found.note(|| table.skipping(line, what)));
    let blocks = if is_sized(&table) { vec![&table.rows[..]] } else { blocks(&table.rows) };
    let is_loose = blocks.iter().all(|rows| rows.len() == 1 || rows.iter().all(|row| row.len == 1));
    let mut plans: Vec<_> =
        blocks.iter().flat_map(|rows| plan(&table, rows, first_line, &mut found)).collect();
    if let [(line, Ok((first, size)))] = plans[..]
        && is_loose
        && first_line.is_none()
    {
        for shape in other_shapes(&table, line, size.rooms()) {
            found.question = Some("the text gives a width or a height to this list".into());
            plans.push((line, Ok((first, shape))));
        }
    }
    let is_loose = is_loose && plans.len() == blocks.len();
    let is_alone = plans.len() == 1;
    for (line, extent) in plans {
        let dungeon = extent.map(|(first, size)| {
            // A large file is one dungeon, which is not worth a copy.
            if !is_alone {
                return Dungeon::new(size.cols, table.numbers[first..][..size.rooms()].into());
            }
            table.numbers.truncate(first + size.rooms());
            table.numbers.drain(..first);
            Dungeon::new(size.cols, std::mem::take(&mut table.numbers))
        });
        match dungeon {
            Err(fault) if fault.is_final && !judge::awaits_rooms(&table.numbers) => {
                return Err(fault);
            }
            _ => {
                found.entries.push(Entry { offset: offset_in(table.text, line), dungeon, is_loose })
            }
        }
    }
    offer_without_labels(&table, &mut found);
    Ok(found)
}

/// Under a line of column names, a first column that counts up may only number the rows.
fn offer_without_labels(table: &Table, found: &mut Found) {
    let [Entry { offset, dungeon: Ok(ref dungeon), is_loose: false }] = found.entries[..] else {
        return;
    };
    let (top, cols) = (&table.rows[0], dungeon.size().cols);
    let names =
        row::cells(top.heading, top.style.separator).filter(|name| !name.is_empty()).count();
    let left: Vec<_> = dungeon.rows().map(|row| row[0]).collect();
    let is_index =
        (counts_up(&left, 0) && names + 1 >= cols) || (counts_up(&left, 1) && names == cols);
    let is_named = names > 1 && (top.style.separator != ' ' || left.len() > 2);
    if is_index && is_named && top.len == cols && left.len() == table.rows.len() && cols > 1 {
        let rooms = dungeon.rows().flat_map(|row| &row[1..]).copied().collect();
        found.entries.push(Entry {
            offset,
            dungeon: Ok(Dungeon::new(cols - 1, rooms)),
            is_loose: false,
        });
        found.question = Some("the first column can number the rows, or be rooms".into());
    }
}

/// The dungeons in one block of rows. If its first line has two meanings, `found` is told instead.
fn plan<'a>(
    table: &Table,
    rows: &[Row<'a>],
    first_line: Option<FirstLine>,
    found: &mut Found,
) -> Vec<Plan<'a>> {
    let (top, as_rooms) = (&rows[0], rectangle(table, rows));
    let is_open = first_line.is_none() && as_rooms.is_ok();
    let is_bracketed = is_open && unwrap::brackets(top.line) != top.line;
    let numbers_columns =
        top.first == 0 && top.len > 2 && rows.len() > 1 && counts_up(table.values(top), 0);
    let (rival, can) = match judge::announced(table, rows, first_line).filter(|_| !is_bracketed) {
        Some(_) if is_open => (FirstLine::Size, "give the size"),
        None if is_open && numbers_columns && !is_bracketed => {
            (FirstLine::Labels, "number the columns")
        }
        Some((dungeons, is_counted)) => {
            let line = |row: &Row| table.line_number(row.line);
            if is_counted {
                found.note(|| format!("read line {} as the number of dungeons", line(top)));
            }
            let (row, size) = (&rows[usize::from(is_counted && top.len == 1)], dungeons[0].1);
            found.note(|| format!("read line {} as a size line: {size}", line(row)));
            let line_of = |first| rows[rows.partition_point(|row| row.first < first) - 1].line;
            return dungeons.into_iter().map(|it| (line_of(it.0), Ok(it))).collect();
        }
        None => {
            let broken_promise = || judge::broken_promise(table, rows);
            let extent = match (as_rooms, first_line) {
                (Ok(_), Some(FirstLine::Size)) => Err(broken_promise().unwrap_or_else(|| {
                    Fault::at(
                        offset_in(table.text, top.line),
                        "this is not a size line, such as \"3 4\"",
                    )
                })),
                (Ok(extent), _) => check_columns(table, rows, found).map(|()| extent),
                (Err(fault), None | Some(FirstLine::Size)) => {
                    Err(broken_promise().unwrap_or(fault))
                }
                (Err(fault), _) => Err(fault),
            };
            return vec![(top.line, extent)];
        }
    };
    found.question = Some(format!("\"{}\" can {can}, or be a row of rooms", excerpt(top.line, 40)));
    found.rival = Some(rival);
    Vec::new()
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

fn rectangle(table: &Table, rows: &[Row]) -> Result<Extent, Fault> {
    let (top, offset) = (&rows[0], |row: &Row| offset_in(table.text, row.line));
    if let Some(damage) = rows.iter().find_map(|row| row.damage.clone()) {
        return Err(*damage);
    }
    for (row, number) in rows.iter().zip(1..) {
        let is_under_labels =
            row.len == top.len + 1 && top.len > 1 && counts_up(table.values(top), 0);
        if row.style.indent < top.style.indent || is_under_labels {
            let cause =
                "this line lacks a first cell; if it heads labelled rows, remove all the labels";
            return Err(Fault::at(offset(top), cause));
        } else if row.style.indent > top.style.indent {
            return Err(Fault::empty_cell(offset(row), number, 1));
        }
        Fault::check_row(offset(row), number, row.len, top.len)?;
    }
    Ok((top.first, Size::new(rows.len(), top.len)))
}

/// Notes or refuses what could make a rectangle lose a column, or gain one.
fn check_columns(table: &Table, rows: &[Row], found: &mut Found) -> Result<(), Fault> {
    let (top, offset) = (&rows[0], offset_in(table.text, rows[0].line));
    if rows.iter().all(|row| row.style.padding > 0 && unwrap::brackets(row.line) == row.line) {
        let name = row::cells(top.heading, top.style.separator).nth(top.style.indent + top.len);
        if name.is_some_and(|name| !name.is_empty()) {
            return Err(Fault::empty_cell(offset + top.line.len(), 1, top.len + 1));
        }
        found.note(|| "skipped the last column, which is empty in every row".into());
    }
    let is_grouped = |row: &Row| {
        row.style.separator == '\t'
            && row.line.contains(' ')
            && regex!(r"\d \d{3}\b").is_match(row.line)
    };
    if rows.iter().all(is_grouped) {
        return Err(Fault::at(
            offset,
            "a space here may be a thousands mark; remove it, or use tabs alone",
        ));
    }
    if rows.len() > 1 && table.values(top) == [0, 1] {
        found.note(|| "read 0, 1 as rooms; if it numbers the columns, remove it".into());
    }
    if rows.iter().skip(2).any(|row| row.gap != rows[1].gap) {
        found.note(|| "read the rows on both sides of a blank line as one dungeon".into());
    }
    Ok(())
}

/// The grids that a flat list makes with a side that the text gives, as in `cols = 3` or `2x3`.
fn other_shapes(table: &Table, list: &str, rooms: usize) -> Vec<Size> {
    let mut shapes = Vec::new();
    for (line, _) in table.skipped.iter().take(100) {
        let is_assigned = line.as_ptr() < list.as_ptr() && regex!(r"[=:]\s*\d").is_match(line);
        let is_side =
            is_assigned || regex!(r"(?i)col|row|width|height|\d ?[x×*] ?\d").is_match(line);
        let sides = line.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok());
        for side in
            sides.filter(|&side| is_side && 1 < side && side < rooms && rooms.is_multiple_of(side))
        {
            for shape in [Size::new(rooms / side, side), Size::new(side, rooms / side)] {
                shapes.extend(Some(shape).filter(|shape| !shapes.contains(shape)));
            }
        }
    }
    shapes
}
