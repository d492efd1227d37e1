//! Why input was refused, and where.

use std::fmt::{self, Display};

use unicode_width::UnicodeWidthStr;

use crate::dungeon::MAX_SIDE;
use crate::text::{counted, excerpt, grouped, harmless};

pub const NO_ROOMS: &str = "there are no rooms; a dungeon looks like [[-2,3],[1,-5]]";

#[derive(Debug)]
pub struct ReadError {
    cause: String,
    place: Option<Place>,
    past_limit: bool,
}

#[derive(Debug)]
struct Place {
    line: usize,
    column: usize,
    before: String,
    after: String,
}

impl ReadError {
    pub(super) fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), place: None, past_limit: false }
    }

    /// An error at a byte offset of `text`.
    pub(super) fn at(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        const CONTEXT: usize = 32;
        let (head, tail) = text.split_at(offset);
        let before = head.rsplit(['\n', '\r']).next().unwrap_or_default();
        let after = tail.split(['\n', '\r']).next().unwrap_or_default();
        let shown = match before.char_indices().nth_back(CONTEXT) {
            Some((start, _)) => format!("...{}", &before[start..]),
            None => before.trim_start().to_owned(),
        };
        let place = Place {
            line: line_number(text, offset),
            column: before.chars().count() + 1,
            before: harmless(&shown),
            after: excerpt(after.trim_end(), CONTEXT),
        };
        Self { place: Some(place), ..Self::new(cause) }
    }

    /// Marks an error that no further input could mend.
    pub(super) fn past_limit(self) -> Self {
        Self { past_limit: true, ..self }
    }

    pub(super) fn is_past_limit(&self) -> bool {
        self.past_limit
    }

    pub(super) fn too_many(text: &str, offset: usize, what: &str) -> Self {
        let cause = format!("there are more {what} than the limit of {}", grouped(MAX_SIDE));
        Self::at(text, offset, cause).past_limit()
    }

    pub(super) fn ragged(text: &str, offset: usize, row: usize, has: usize, first: usize) -> Self {
        let has = counted(has, "room");
        let cause = format!("row {row} has {has}, but {first} are expected, as in row 1");
        Self::at(text, offset, cause.replace(" 1 are ", " 1 is "))
    }

    pub(super) fn empty_cell(text: &str, offset: usize, row: usize, cell: usize) -> Self {
        let cause = format!("cell {cell} of row {row} is empty; write 0 for an empty room");
        Self::at(text, offset, cause)
    }
}

/// Lines end in LF, CR LF or CR, and count from 1.
pub fn line_number(text: &str, offset: usize) -> usize {
    let bytes = text.as_bytes();
    let breaks = memchr::memchr2_iter(b'\n', b'\r', &bytes[..offset]);
    1 + breaks.filter(|&at| !bytes[at..].starts_with(b"\r\n")).count()
}

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(Place { line, column, before, after }) = &self.place else {
            return f.write_str(&self.cause);
        };
        writeln!(f, "line {line}, column {column}: {}", self.cause)?;
        write!(f, "  {before}{after}\n  {}^", " ".repeat(before.width()))
    }
}

impl std::error::Error for ReadError {}

impl From<std::io::Error> for ReadError {
    fn from(error: std::io::Error) -> Self {
        Self::new(error.to_string())
    }
}
