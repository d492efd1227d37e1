//! The judges' form: a count of dungeons, a size before each one's rooms, and the answers.

use super::fault::{Fault, line_number};
use super::lines::{TEXT_GAP, Table};
use super::row::{Extent, Row};
use crate::dungeon::{MAX_SIDE, Size};
use crate::text::{counted, grouped};

/// Dungeons whose sizes account for every number.
pub struct Announced {
    dungeons: Vec<Extent>,
    is_counted: bool,
}

impl Announced {
    pub fn add_to(self, Table { text, found, .. }: &mut Table, rows: &[Row]) {
        let row_before = |at| &rows[rows.partition_point(|row| row.first < at) - 1];
        let line = |row: &Row| line_number(text, row.offset);
        let size = self.dungeons[0].1;
        let size_line = &rows[usize::from(self.is_counted && rows[0].len == 1)];
        if self.is_counted {
            found.note(|| format!("read line {} as the number of dungeons", line(&rows[0])));
        }
        found.note(|| format!("read line {} as a size line: {size}", line(size_line)));
        self.dungeons.into_iter().for_each(|it| found.add(row_before(it.0).offset, Ok(it), false));
    }
}

/// Skips the lone numbers that stand under a heading of their own, below a dungeon.
pub fn skip_answers(table: &mut Table) {
    let rows = std::mem::take(&mut table.rows);
    let letters = |row: &Row| row.heading.replace(|c: char| !c.is_alphabetic(), "");
    let mut input: Option<&[Row]> = None;
    for section in rows.chunk_by(|_, next| next.gap != TEXT_GAP) {
        let is_answered = |input: &[Row]| {
            let count = lone(table, &input[0]).filter(|_| input.iter().any(|row| row.len > 1));
            let is_one_each = section.len() == 1 || count == Some(section.len());
            // "Example 2" after "Example 1" heads another dungeon.
            let is_sibling = letters(&input[0]) == letters(&section[0]);
            is_one_each && !is_sibling && section.iter().all(|row| lone(table, row).is_some())
        };
        if input.take().is_some_and(is_answered) && !letters(&section[0]).is_empty() {
            table.skipped.extend(section.iter().map(|row| (row.text, "an answer")));
        } else {
            table.rows.extend_from_slice(section);
            input = Some(section);
        }
    }
}

/// The value of a row that is one number above 0.
fn lone(table: &Table, row: &Row) -> Option<usize> {
    let &[value] = table.values(row) else { return None };
    usize::try_from(value).ok().filter(|&value| value > 0)
}

fn size_in(values: &[i32]) -> Option<Size> {
    let &[rows, cols, ..] = values else { return None };
    (rows > 0 && cols > 0).then(|| Size::new(rows as usize, cols as usize))
}

pub fn announced(table: &Table, rows: &[Row]) -> Option<Announced> {
    let (top, rest) = rows.split_first().filter(|_| rows.iter().all(|row| row.damage.is_none()))?;
    let after_count = if top.len == 1 { sized(table, rest, 0) } else { sized(table, rows, 1) };
    // On one line with its rooms, a size is likely only under a count, or on the only line.
    let is_likely = |all: &Vec<Extent>| top.len <= 2 || (all.len() == 1 && rest.is_empty());
    let count = usize::try_from(table.values(top)[0]).ok()?;
    if let Some(dungeons) = after_count.filter(|all| all.len() == count && is_likely(all)) {
        return Some(Announced { dungeons, is_counted: true });
    }
    let is_square = top.len == 1 && rest.len() == count && rest.iter().all(|row| row.len == count);
    let square = || vec![(rest[0].first, Size::new(count, count))];
    let square = (is_square && (2..=MAX_SIDE).contains(&count)).then(square);
    let dungeons = square.or_else(|| sized(table, rows, 0).filter(is_likely))?;
    Some(Announced { dungeons, is_counted: false })
}

/// Each size is on a line with all its rooms, or above them on one line or two. Then the rooms
/// have a row on each line, or are all on one line, or have a line each.
fn sized(table: &Table, mut rows: &[Row], mut skip: usize) -> Option<Vec<Extent>> {
    let mut dungeons = Vec::new();
    while let Some(top) = rows.first() {
        let first = top.first + skip;
        let len = top.len - std::mem::take(&mut skip);
        let size =
            size_in(&table.found.numbers[first..]).filter(|it| it.rows.max(it.cols) <= MAX_SIDE)?;
        let (header, rest) = rows.split_at_checked(if len == 1 { 2 } else { 1 })?;
        let layouts = [size.cols, size.rooms(), 1];
        let width = rest.first().map(|row| row.len).filter(|width| layouts.contains(width));
        let lines =
            if len == 2 + size.rooms() { 0 } else { size.rooms() / width.filter(|_| len <= 2)? };
        let rooms;
        (rooms, rows) = rest.split_at_checked(lines)?;
        let is_even = |lines: &[Row]| lines.iter().all(|row| row.len == lines[0].len);
        let is_unbroken =
            rooms.last().is_none_or(|it| it.first + it.len == first + 2 + size.rooms());
        if !(is_even(header) && is_even(rooms) && is_unbroken) {
            return None;
        }
        dungeons.push((first + 2, size));
    }
    Some(dungeons).filter(|dungeons| !dungeons.is_empty())
}

/// Whether the first numbers could be a size that is still waiting for its rooms.
pub fn awaits_rooms(numbers: &[i32]) -> bool {
    numbers.windows(2).take(2).filter_map(size_in).any(|size| size.rooms() > numbers.len())
}

/// Says how the rooms differ from what a likely size line announces.
pub fn broken_promise(table: &Table, rows: &[Row]) -> Option<Fault> {
    let (size_line, rooms) = rows[usize::from(rows[0].len == 1)..].split_first()?;
    let size = size_in(table.values(size_line)).filter(|_| size_line.len == 2)?;
    let (row, but) = match rooms.iter().find(|row| row.len != size.cols) {
        _ if size.rows.max(size.cols) > MAX_SIDE => {
            (size_line, format!("the limit is {} rows and columns", grouped(MAX_SIDE)))
        }
        Some(row) => (row, format!("this row has {}", counted(row.len, "room"))),
        None => (size_line, format!("it is followed by {}", counted(rooms.len(), "row"))),
    };
    Some(row.fault(format!("the size line announces {size}, but {but}")))
}
