//! The judges' form: a count of dungeons, a size before each one's rooms, and the answers.

use super::FirstLine;
use super::error::{Fault, offset_in};
use super::lines::{Row, TEXT_GAP, Table};
use crate::dungeon::{MAX_SIDE, Size};
use crate::text::{counted, grouped};

/// A dungeon among the table's numbers: where it starts, and its size.
pub type Extent = (usize, Size);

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
            table.skipped.extend(section.iter().map(|row| (row.line, "an answer")));
        } else {
            table.rows.extend_from_slice(section);
            input = Some(section);
        }
    }
}

fn is_whole(rows: &[Row]) -> bool {
    rows.iter().all(|row| row.damage.is_none())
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

/// The dungeons, if sizes account for every number of `rows`, and whether a count comes first.
pub fn announced(
    table: &Table,
    rows: &[Row],
    first_line: Option<FirstLine>,
) -> Option<(Vec<Extent>, bool)> {
    let may_be_sized = matches!(first_line, None | Some(FirstLine::Size)) && is_whole(rows);
    let (top, rest) = rows.split_first().filter(|_| may_be_sized)?;
    let after_count = if top.len == 1 { sized(table, rest, 0) } else { sized(table, rows, 1) };
    // On one line with its rooms, a size is likely only under a count, or on the only line.
    let is_likely = |all: &Vec<Extent>| top.len <= 2 || (all.len() == 1 && rest.is_empty());
    let count = usize::try_from(table.values(top)[0]).ok()?;
    if let Some(dungeons) = after_count.filter(|all| all.len() == count && is_likely(all)) {
        return Some((dungeons, true));
    }
    let is_square = top.len == 1 && rest.len() == count && rest.iter().all(|row| row.len == count);
    let square = || vec![(rest[0].first, Size::new(count, count))];
    let square = (is_square && (2..=MAX_SIDE).contains(&count)).then(square);
    Some((square.or_else(|| sized(table, rows, 0).filter(is_likely))?, false))
}

/// Each size is on a line with all its rooms, or above them on one line or two. Then the rooms
/// have a row on each line, or are all on one line, or have a line each.
fn sized(table: &Table, mut rows: &[Row], mut skip: usize) -> Option<Vec<Extent>> {
    let mut dungeons = Vec::new();
    while let Some(top) = rows.first() {
        let (first, len) = (top.first + skip, top.len - std::mem::take(&mut skip));
        let size =
            size_in(&table.numbers[first..]).filter(|it| it.rows.max(it.cols) <= MAX_SIDE)?;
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
        (is_even(header) && is_even(rooms) && is_unbroken).then_some(())?;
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
    let size = size_in(table.values(size_line))
        .filter(|_| size_line.len == 2 && size_line.style.indent == 0 && is_whole(rows))?;
    let (row, but) = match rooms.iter().find(|row| row.len != size.cols) {
        _ if size.rows.max(size.cols) > MAX_SIDE => {
            (size_line, format!("the limit is {} rows and columns", grouped(MAX_SIDE)))
        }
        Some(row) => (row, format!("this row has {}", counted(row.len, "room"))),
        None => (size_line, format!("it is followed by {}", counted(rooms.len(), "row"))),
    };
    let cause = format!(
        "the size line announces {size}, but {but}; as a row of rooms, it is not as long as the others"
    );
    Some(Fault::at(offset_in(table.text, row.line), cause))
}
