//! Cuts a bracket into the text of its rows, in the syntax of any programming language.

use std::borrow::Cow;

use super::cursor::{Cursor, LOOK_BYTES, MAX_ROW_BYTES, OPENERS};
use crate::dungeon::MAX_SIDE;
use crate::dungeon::read::fault::{Fault, last_line, offset_in};

/// A bracket, as far as it could be read as a list of rows.
pub struct Literal<'a> {
    /// The offsets of the bracket, and of where reading stopped.
    pub start: usize,
    pub end: usize,
    /// What stands before the bracket on its line.
    pub before: &'a str,
    pub rows: Vec<RowText<'a>>,
    /// Why reading stopped early.
    pub fault: Option<Fault>,
}

/// What a row's brackets hold. Comments have become spaces, so offsets into it still hold.
pub struct RowText<'a> {
    pub offset: usize,
    pub text: Cow<'a, str>,
}

impl<'a> Literal<'a> {
    /// Cuts the bracket that opens at offset `start` into the text of its rows, as far as it can be
    /// read as a grid.
    pub fn at(text: &'a str, start: usize) -> Self {
        // The text just before the bracket, from a character boundary.
        let nearby = (start.saturating_sub(LOOK_BYTES)..).find_map(|from| text.get(from..start));
        let before = last_line(nearby.unwrap_or_default()).trim();
        let mut cursor = Cursor::inside(text, start, before);
        let mut rows = Vec::new();
        let outcome = if is_matlab_matrix(&text[start..]) {
            read_matlab_rows(&mut cursor, start, &mut rows)
        } else {
            read_nested_rows(&mut cursor, start, &mut rows)
        };
        Self { start, end: cursor.offset, before, rows, fault: outcome.err() }
    }
}

/// Whether `name` makes a list of its arguments, as `vec!`, `new int[]` and `List.of` do.
pub fn builds_a_list(name: &str) -> bool {
    regex!(r"(?i)^[@&]?$|array|list|vec|seq|tuple|\b(?:new|int|int32|int64|c)\b").is_match(name)
}

/// Whether `text` starts as `[-2 3; 1 -5]` does: with two numbers or more, and then a semicolon.
fn is_matlab_matrix(text: &str) -> bool {
    let Some(inside) = text.strip_prefix('[') else { return false };
    let is_spacing = |c: char| c == ',' || c.is_ascii_whitespace();
    let is_in_a_row = |c: char| is_spacing(c) || matches!(c, '0'..='9' | '-' | '+');
    let row_end = inside.bytes().take(MAX_ROW_BYTES).position(|byte| !is_in_a_row(byte.into()));
    let Some(row_end) = row_end else { return false };
    let (first_row, after) = inside.split_at(row_end);
    after.starts_with(';') && first_row.trim_matches(is_spacing).contains(is_spacing)
}

/// Adds the rows of a matrix such as `[-2 3; 1 -5]` to `rows`, and moves past its end.
/// MATLAB and Julia keep every row in one bracket, and end each with a semicolon or a line break.
fn read_matlab_rows<'a>(
    cursor: &mut Cursor<'a>,
    opened: usize,
    rows: &mut Vec<RowText<'a>>,
) -> Result<(), Fault> {
    let inside = cursor.rest().split(']').next().unwrap_or_default();
    let texts = inside.split([';', '\n', '\r']).map(str::trim).filter(|row| !row.is_empty());
    for text in texts.take(MAX_SIDE + 1) {
        rows.push(RowText { offset: offset_in(cursor.text, text), text: text.into() });
    }
    cursor.offset += inside.len();
    cursor.try_to_close(opened)?;
    Ok(())
}

/// Reads rows that have brackets of their own, up to the end of the bracket at `opened`.
fn read_nested_rows<'a>(
    cursor: &mut Cursor<'a>,
    opened: usize,
    rows: &mut Vec<RowText<'a>>,
) -> Result<(), Fault> {
    let is_in_parentheses = cursor.text[opened..].starts_with('(');
    loop {
        let is_closed = cursor.try_to_close(opened)?;
        if is_closed {
            return check_surroundings(cursor, opened);
        }
        read_row(cursor, rows)?;
        cursor.skip_one_of(&[".to_vec()", ".into()"]);
        cursor.skip_filler();
        let is_separated = cursor.skip_one_of(&[",", ";"]);
        // NumPy prints rows with no commas, but `([0][0])` is a cell's place.
        if !is_separated && is_in_parentheses && cursor.rest().starts_with('[') {
            cursor.offset += 1;
            return Err(Fault::at(cursor.offset, "expected a row, but this is an index"));
        }
    }
}

/// Refuses a grid that goes on outside its brackets, since rows would be lost.
fn check_surroundings(cursor: &Cursor, opened: usize) -> Result<(), Fault> {
    // A row before it, as in `[1,2],[[3,4]]`, or after it, as in `[[1,2]],[3,4]`.
    let row_before = cursor.text[..opened].trim_end().strip_suffix("],");
    let has_row_before = row_before.is_some_and(|row| row.ends_with(char::is_numeric));
    let row_after = regex!(r"^[\s,]*[\[{]\s*[-+]?\d[^\[{(]*(?:[\]}]|$)");
    if has_row_before || row_after.is_match(cursor.ahead()) {
        return Err(Fault::at(opened, "a row stands outside the dungeon's brackets"));
    }
    // An operator after it: `[[1,2]] * 3`.
    if regex!(r"^ *[*+] *[\w\[]").is_match(cursor.ahead()) {
        return Err(Fault::at(cursor.offset, "this is an expression; write every row out"));
    }
    Ok(())
}

/// What opens a row at the start of `text`, up to and with its bracket: `[`, `vec![`, `List.of(`.
fn row_opening(text: &str) -> Option<&str> {
    /// C# puts `()` or a length between a type and its values: `new int[3] {`.
    const SIZED: &str = r"new [\w.<>]*[(\[]\d*[)\]]\s*\{|new\(\)\s*\{";
    /// Any other type or function: `new int[] {`, `[]int{`, `intArrayOf(`.
    const NAMED: &str = r"(?:new |\[\])?[\w.:<>!@&]*(?: ?\[\])*(?: \{|[\[{(])";
    /// These take a length, and no values: `new int[3]`, `vector<int>(3)`, `IntArray(3)`.
    const TAKES_A_LENGTH: &str = r"\w\[$|vector<.*\($|^IntArray\(";
    if text.starts_with(OPENERS) && !text.starts_with("[]int") {
        return Some(&text[..1]);
    }
    let opening = regex!(format!("^(?:{SIZED}|{NAMED})")).find(text)?.as_str();
    let name = &opening[..opening.len() - 1];
    (builds_a_list(name) && !regex!(TAKES_A_LENGTH).is_match(opening)).then_some(opening)
}

/// Adds the text of the bracketed row at the cursor to `rows`, with its comments turned into
/// spaces. A row whose bracket is never closed is added as well as refused, since its numbers show
/// that a dungeon was meant.
fn read_row<'a>(cursor: &mut Cursor<'a>, rows: &mut Vec<RowText<'a>>) -> Result<(), Fault> {
    let Some(opening) = row_opening(cursor.ahead()) else {
        return Err(Fault::at(cursor.offset, "expected a row in brackets"));
    };
    if rows.len() > MAX_SIDE {
        return Err(Fault::past_limit(cursor.offset, "rows", MAX_SIDE));
    }
    cursor.offset += opening.len();
    let opened = cursor.offset - 1;
    let start = cursor.offset;
    let mut text = Cow::from(bare_row(cursor.rest(), cursor.text.as_bytes()[opened]));
    cursor.offset += text.len();
    let outcome = loop {
        match cursor.try_to_close(opened) {
            Ok(is_closed) if is_closed => break Ok(()),
            Ok(_) => {}
            Err(fault) => break Err(fault),
        }
        if cursor.rest().starts_with(OPENERS) {
            let cause = "this bracket is never closed, or its row holds more than numbers";
            return Err(Fault::at(opened, cause));
        }
        // Rust's `vec![0; 3]`.
        if cursor.rest().starts_with(';') && opening.ends_with("![") {
            return Err(Fault::at(start, "this is an expression; write every room out"));
        }
        if cursor.offset - start > MAX_ROW_BYTES {
            break Err(Fault::at(opened, "this row is too long"));
        }
        let filler_len = cursor.offset - start - text.len();
        let piece = up_to_possible_filler(cursor.ahead());
        text.to_mut().extend(std::iter::repeat_n(' ', filler_len));
        text.to_mut().push_str(piece);
        cursor.offset += piece.len();
    };
    rows.push(RowText { offset: start, text });
    outcome
}

/// The fast way to take a row of a large file: `text` up to the next bracket, if that is only
/// digits, commas, minus signs and spaces. Otherwise it is empty, and the row is read piece by
/// piece.
fn bare_row(text: &str, opener: u8) -> &str {
    let is_bare = |byte| matches!(byte, b'0'..=b'9' | b',' | b'-' | b' ');
    let near = &text.as_bytes()[..text.len().min(MAX_ROW_BYTES)];
    let len = memchr::memchr3(b']', b'}', opener, near).unwrap_or(0);
    // With no early exit, this test is vectorized.
    let is_all_bare = near[..len].iter().fold(true, |all, &byte| all & is_bare(byte));
    if is_all_bare { &text[..len] } else { "" }
}

/// The next piece of a row that can be copied as it is: the first character of `text`, and all
/// after it up to one that may be a bracket, a line break or the start of a comment.
fn up_to_possible_filler(text: &str) -> &str {
    let is_ordinary = |c| matches!(c, '0'..='9' | 'a'..='z' | ',' | ' ' | '.' | '"');
    match text.char_indices().skip(1).find(|&(_, c)| !is_ordinary(c)) {
        Some((end, _)) => &text[..end],
        None => text,
    }
}
