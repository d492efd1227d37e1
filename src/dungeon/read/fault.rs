//! What is wrong with a text, and where.

use unicode_width::UnicodeWidthStr;

use super::ReadError;
use crate::text::{excerpt, grouped, harmless};

pub const NO_ROOMS: &str = "there are no rooms; a dungeon looks like [[-2,3],[1,-5]]";

/// Something wrong at a byte offset of the text.
#[derive(Clone)]
pub struct Fault {
    pub offset: usize,
    pub cause: String,
    /// Further input could not mend such a fault, so reading stops at once.
    pub is_past_limit: bool,
}

impl Fault {
    pub fn at(offset: usize, cause: impl Into<String>) -> Self {
        Self { offset, cause: cause.into(), is_past_limit: false }
    }

    pub fn past_limit(offset: usize, what: &str, limit: usize) -> Self {
        let cause = format!("there are more {what} than the limit of {}", grouped(limit));
        Self { offset, cause, is_past_limit: true }
    }

    pub fn empty_cell(offset: usize, row: usize, cell: usize) -> Self {
        Self::at(offset, format!("cell {cell} of row {row} is empty; write 0 for an empty room"))
    }

    /// The error for the user: the line, the column, and that part of the line with a caret.
    pub fn placed_in(self, text: &str) -> ReadError {
        /// The characters that are shown on each side of the fault.
        const CONTEXT: usize = 32;
        let before = last_line(&text[..self.offset]);
        let after = first_line(&text[self.offset..]);
        let line = line_number(text, self.offset);
        let column = before.chars().count() + 1;

        let before = match before.char_indices().nth_back(CONTEXT) {
            Some((start, _)) => harmless(&format!("...{}", &before[start..])),
            None => harmless(before.trim_start()),
        };
        let after = excerpt(after.trim_end(), CONTEXT);
        let indent = " ".repeat(before.width());
        let shown = format!("  {before}{after}\n  {indent}^");
        ReadError::Damaged { cause: self.cause, line, column, shown }
    }
}

/// What stands in `text` after its last line break.
pub fn last_line(text: &str) -> &str {
    match memchr::memrchr2(b'\n', b'\r', text.as_bytes()) {
        Some(line_break) => &text[line_break + 1..],
        None => text,
    }
}

/// What stands in `text` before its first line break.
pub fn first_line(text: &str) -> &str {
    &text[..memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())]
}

/// The number, from 1, of the line that holds `offset`. Lines end in LF, CR LF or CR.
pub fn line_number(text: &str, offset: usize) -> usize {
    let bytes = text.as_bytes();
    let breaks = memchr::memchr2_iter(b'\n', b'\r', &bytes[..offset]);
    1 + breaks.filter(|&at| !bytes[at..].starts_with(b"\r\n")).count()
}

/// Where `part`, which is a slice of `text`, starts.
pub fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
