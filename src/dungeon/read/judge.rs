//! The judges' form: a size line before the rooms, and perhaps a count of dungeons before that.

use super::error::{ReadError, line_number};
use super::lines::{Extent, Row, Sheet};
use super::{FirstLine, Found};
use crate::dungeon::{MAX_SIDE, Size};
use crate::text::{counted, grouped};

/// The dungeons that the size lines announce, or `None` if the first line is a row of rooms.
pub fn split(
    sheet: &Sheet,
    first_line: Option<FirstLine>,
    found: &mut Found,
) -> Result<Option<Vec<Extent>>, ReadError> {
    if first_line == Some(FirstLine::Rooms) {
        return Ok(None);
    }
    let top = &sheet.rows[0];
    let refuse = |cause: String| Err(ReadError::at(sheet.text, top.offset, cause));
    let is_rectangle = sheet.rows.iter().all(|row| row.len == top.len);
    let must_be_size = first_line == Some(FirstLine::Size);
    let Some((dungeons, size_line)) = announced(sheet) else {
        return match broken_promise(sheet) {
            Some(error) if must_be_size || !is_rectangle => Err(error),
            _ if must_be_size => refuse("this is not a size line, such as \"3 4\"".into()),
            _ => Ok(None),
        };
    };
    if is_rectangle && !must_be_size {
        let line: Vec<_> = sheet.values(top).iter().map(i32::to_string).collect();
        return refuse(format!(
            "\"{}\" can be a size line or a row of rooms; say which with --first-line size or \
             --first-line rooms, or put the rows in brackets",
            line.join(" ")
        ));
    }
    let line = line_number(sheet.text, sheet.rows[size_line].offset);
    if size_line > 0 {
        let count_line = line_number(sheet.text, top.offset);
        found.notes.push(format!("read line {count_line} as the number of dungeons"));
    }
    let (_, rows, cols) = dungeons[0];
    found.notes.push(format!("read line {line} as a size line: {}", Size::new(rows, cols)));
    Ok(Some(dungeons))
}

/// The dungeons, if sizes account for every number, and which row holds the first size.
fn announced(sheet: &Sheet) -> Option<(Vec<Extent>, usize)> {
    let rows = sheet.rows.as_slice();
    let lone = |index: usize| match sheet.values(rows.get(index)?) {
        &[value] => usize::try_from(value).ok(),
        _ => None,
    };
    let Some(first) = lone(0) else { return Some((sized_dungeons(sheet, rows)?, 0)) };
    if let Some(dungeons) = sized_dungeons(sheet, &rows[1..]).filter(|all| all.len() == first) {
        return Some((dungeons, 1));
    }
    // One number for a square, or the rows and the columns on a line each.
    let (cols, rooms) = lone(1).map_or((first, &rows[1..]), |cols| (cols, &rows[2..]));
    let extent = sheet.rectangle(Some(rooms).filter(|rooms| !rooms.is_empty())?).ok()?;
    (cols > 1 && (extent.1, extent.2) == (first, cols)).then(|| (vec![extent], 0))
}

fn size_in(sheet: &Sheet, row: &Row) -> Option<Size> {
    let &[rows, cols] = sheet.values(row) else { return None };
    let side = |value| usize::try_from(value).ok().filter(|&side| side > 0);
    Some(Size::new(side(rows)?, side(cols)?))
}

/// After each size line come its rooms: a row on each line, all on one line, or one on each line.
fn sized_dungeons(sheet: &Sheet, mut rows: &[Row]) -> Option<Vec<Extent>> {
    let mut dungeons = Vec::new();
    while let Some((size_line, rest)) = rows.split_first() {
        let size = size_in(sheet, size_line).filter(|size| size.rows.max(size.cols) <= MAX_SIDE)?;
        let top = rest.first().filter(|top| [size.cols, size.rooms(), 1].contains(&top.len))?;
        let (rooms, after) = rest.split_at_checked(size.rooms() / top.len)?;
        rooms.iter().all(|row| row.len == top.len).then_some(())?;
        dungeons.push((top.first, size.rows, size.cols));
        rows = after;
    }
    Some(dungeons).filter(|dungeons| !dungeons.is_empty())
}

/// Says how the rooms differ from what a likely size line announces.
fn broken_promise(sheet: &Sheet) -> Option<ReadError> {
    let index = usize::from(sheet.rows[0].len == 1);
    let size_line = sheet.rows.get(index)?;
    let size = size_in(sheet, size_line)?;
    let rooms = &sheet.rows[index + 1..];
    let odd = rooms.iter().find(|row| row.len != size.cols);
    let (offset, but) = match odd {
        _ if size.rows.max(size.cols) > MAX_SIDE => {
            (size_line.offset, format!("the limit is {} rows and columns", grouped(MAX_SIDE)))
        }
        Some(row) => (row.offset, format!("this row has {}", counted(row.len, "room"))),
        None => (size_line.offset, format!("it is followed by {}", counted(rooms.len(), "row"))),
    };
    let line = line_number(sheet.text, size_line.offset);
    let cause = format!(
        "as a size line, line {line} announces {size}, but {but}; as a row of rooms, it is not \
         as long as the others"
    );
    Some(ReadError::at(sheet.text, offset, cause))
}
