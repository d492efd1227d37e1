//! The form that online judges use: a size such as `2 3` before each dungeon's rooms, and perhaps a
//! count of dungeons before that.
//!
//! Numbers are taken for sizes only if they account exactly for every number after them.

use crate::dungeon::read::FirstLine;
use crate::dungeon::read::fault::{Fault, line_number};
use crate::dungeon::read::found::Found;
use crate::dungeon::read::row::{Extent, Row};
use crate::dungeon::{MAX_SIDE, Size};
use crate::text::{counted, grouped};

/// The dungeons that the sizes announce. There is at least one.
pub struct Announced {
    dungeons: Vec<Extent>,
    has_count: bool,
}

impl Announced {
    /// Adds the dungeons, which were read from `rows`, with notes on the count and the first size.
    pub fn add_to(self, found: &mut Found, text: &str, rows: &[Row]) {
        let line_of = |row: &Row| line_number(text, row.offset);
        if self.has_count {
            found.note(|| format!("read line {} as the number of dungeons", line_of(&rows[0])));
        }
        let size_line = if self.has_count && rows[0].len == 1 { &rows[1] } else { &rows[0] };
        let size = self.dungeons[0].size;
        found.note(|| format!("read line {} as a size line: {size}", line_of(size_line)));
        for dungeon in self.dungeons {
            let rows_before_its_rooms = rows.partition_point(|row| row.start < dungeon.start);
            found.add(rows[rows_before_its_rooms - 1].offset, Ok(dungeon));
        }
    }
}

/// Whether the user's choice leaves it possible that the first line is a size.
pub fn are_allowed(first_line: Option<FirstLine>) -> bool {
    matches!(first_line, None | Some(FirstLine::Size))
}

/// The dungeons that `rows` hold in an online judge's form, where a size such as `2 3` comes before
/// each one's rooms. `None` unless the sizes account for every number.
pub fn announced(rows: &[Row], found: &Found) -> Option<Announced> {
    if rows.iter().any(|row| row.damage.is_some()) {
        return None;
    }
    let (top, rest) = rows.split_first()?;
    let first_number = usize::try_from(found.values(top)[0]).ok()?;
    // A first line of three numbers or more starts with a size only if it is the whole input.
    let is_likely = |dungeons: &[Extent]| top.len <= 2 || (dungeons.len() == 1 && rest.is_empty());

    // A count, and that many sized dungeons: `1`, `2 3`, and six rooms.
    let count_has_own_line = top.len == 1;
    let (after_count, numbers_to_skip) = if count_has_own_line { (rest, 0) } else { (rows, 1) };
    if let Some(dungeons) = sized_dungeons(after_count, numbers_to_skip, &found.numbers)
        && dungeons.len() == first_number
        && is_likely(&dungeons)
    {
        return Some(Announced { dungeons, has_count: true });
    }
    // The side of a square: `3`, and three rows of three.
    let side = first_number;
    let is_square = rest.len() == side && rest.iter().all(|row| row.len == side);
    if top.len == 1 && is_square && (2..=MAX_SIDE).contains(&side) {
        let square = Extent { start: rest[0].start, size: Size::new(side, side) };
        return Some(Announced { dungeons: vec![square], has_count: false });
    }
    // Sized dungeons with no count: `2 3`, and six rooms.
    let dungeons = sized_dungeons(rows, 0, &found.numbers)?;
    is_likely(&dungeons).then_some(Announced { dungeons, has_count: false })
}

/// Reads all of `rows` as dungeons that each start with a size, such as `2 3`. The first `skip`
/// numbers of the first row, a count, are passed over. `None` if the rows do not fit that form.
fn sized_dungeons(mut rows: &[Row], mut skip: usize, numbers: &[i32]) -> Option<Vec<Extent>> {
    let mut dungeons = Vec::new();
    while !rows.is_empty() {
        let (dungeon, rest) = first_sized_dungeon(rows, skip, numbers)?;
        dungeons.push(dungeon);
        rows = rest;
        skip = 0;
    }
    (!dungeons.is_empty()).then_some(dungeons)
}

/// Reads one size, such as `2 3`, which starts `skip` numbers into `rows`, and the rooms after it.
/// Returns that dungeon and the rows that are left, or `None` if the rooms do not fit the size.
fn first_sized_dungeon<'a, 't>(
    rows: &'a [Row<'t>],
    skip: usize,
    numbers: &[i32],
) -> Option<(Extent, &'a [Row<'t>])> {
    let size_start = rows[0].start + skip;
    let size = size_at_start(&numbers[size_start..])?;
    if size.rows.max(size.cols) > MAX_SIDE {
        return None;
    }
    let dungeon = Extent { start: size_start + 2, size };
    let size_lines = match rows[0].len - skip {
        // `2 3 -8 5 0 14 -6 -1`.
        len if len == 2 + size.rooms() => return Some((dungeon, &rows[1..])),
        // `2 3`.
        2 => 1,
        // `2`, and `3` under it.
        1 if rows.get(1)?.len == rows[0].len => 2,
        _ => return None,
    };
    // The rooms have a row on each line, are all on one line, or have a line each.
    let below = &rows[size_lines..];
    let width = below.first()?.len;
    if ![size.cols, size.rooms(), 1].contains(&width) {
        return None;
    }
    let (room_lines, rest) = below.split_at_checked(size.rooms() / width)?;
    let last = room_lines.last()?;
    // A skipped answer among the rooms would leave a hole in their numbers.
    let has_no_hole = last.start + last.len == dungeon.range().end;
    (has_no_hole && room_lines.iter().all(|row| row.len == width)).then_some((dungeon, rest))
}

/// The first two of `values` as a size, if both are positive.
fn size_at_start(values: &[i32]) -> Option<Size> {
    match *values {
        [rows, cols, ..] if rows > 0 && cols > 0 => Some(Size::new(rows as usize, cols as usize)),
        _ => None,
    }
}

/// Whether the input may be only the start of a longer one: `numbers` begin, perhaps after a count,
/// with a size that announces more rooms than there are numbers.
pub fn may_await_more_rooms(numbers: &[i32]) -> bool {
    numbers.windows(2).take(2).filter_map(size_at_start).any(|size| size.rooms() > numbers.len())
}

/// If `rows` start with what looks like a size line, says how the rows after it differ from it.
pub fn mismatch(rows: &[Row], found: &Found) -> Option<Fault> {
    let after_count = if rows[0].len == 1 { &rows[1..] } else { rows };
    let (size_line, rooms) = after_count.split_first()?;
    if size_line.len != 2 {
        return None;
    }
    let size = size_at_start(found.values(size_line))?;
    let (row, but) = if size.rows.max(size.cols) > MAX_SIDE {
        (size_line, format!("the limit is {} rows and columns", grouped(MAX_SIDE)))
    } else if let Some(row) = rooms.iter().find(|row| row.len != size.cols) {
        (row, format!("this row has {}", counted(row.len, "room")))
    } else {
        (size_line, format!("it is followed by {}", counted(rooms.len(), "row")))
    };
    Some(row.fault(format!("the size line announces {size}, but {but}")))
}
