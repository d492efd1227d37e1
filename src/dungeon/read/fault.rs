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
    /// No further input could mend it.
    pub is_final: bool,
}

impl Fault {
    pub fn at(offset: usize, cause: impl Into<String>) -> Self {
        Self { offset, cause: cause.into(), is_final: false }
    }

    pub fn past_limit(offset: usize, what: &str, limit: usize) -> Self {
        let cause = format!("there are more {what} than the limit of {}", grouped(limit));
        Self { offset, cause, is_final: true }
    }

    pub fn empty_cell(offset: usize, row: usize, cell: usize) -> Self {
        Self::at(offset, format!("cell {cell} of row {row} is empty; write 0 for an empty room"))
    }

    /// Gives the line and the column, and shows that part of the line.
    pub fn placed_in(self, text: &str) -> ReadError {
        const CONTEXT: usize = 32;
        let (head, tail) = text.split_at(self.offset);
        let before =
            &head[memchr::memrchr2(b'\n', b'\r', head.as_bytes()).map_or(0, |at| at + 1)..];
        let after = &tail[..memchr::memchr2(b'\n', b'\r', tail.as_bytes()).unwrap_or(tail.len())];
        let (line, column) = (line_number(text, self.offset), before.chars().count() + 1);
        let before = harmless(&match before.char_indices().nth_back(CONTEXT) {
            Some((start, _)) => format!("...{}", &before[start..]),
            None => before.trim_start().to_owned(),
        });
        let after = excerpt(after.trim_end(), CONTEXT);
        let indent = " ".repeat(before.width());
        let shown = format!("  {before}{after}\n  {indent}^");
        ReadError::Damaged { cause: self.cause, line, column, shown }
    }
}

/// Lines end in LF, CR LF or CR, and count from 1.
pub fn line_number(text: &str, offset: usize) -> usize {
    let bytes = text.as_bytes();
    let breaks = memchr::memchr2_iter(b'\n', b'\r', &bytes[..offset]);
    1 + breaks.filter(|&at| !bytes[at..].starts_with(b"\r\n")).count()
}

/// Where `part`, which is a slice of `text`, starts.
pub fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
