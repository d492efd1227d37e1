//! Reads a dungeon from what people paste and save. `docs/input.md` states the rules.
//!
//! There are two readers: [`brackets`] for a literal in any language, and [`lines`] for a row on
//! each line. The second runs only when the first finds no grid.

mod brackets;
mod error;
mod judge;
mod lines;
mod matrix;
mod number;
#[cfg(test)]
mod tests;
mod titles;

use std::borrow::Cow;
use std::io::Read;

use super::Dungeon;
use crate::named::Named;
use crate::text::counted;
pub use error::ReadError;

const MAX_BYTES: u64 = 256 << 20;
/// This much is judged before the rest is awaited, so a slow endless stream is refused early.
const FIRST_LOOK_BYTES: u64 = 256 << 10;

/// How the user settles what the text leaves open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    /// Which of several dungeons, from 1.
    pub case: Option<usize>,
    pub first_line: Option<FirstLine>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstLine {
    Size,
    Rooms,
}

impl Named for FirstLine {
    const ALL: &[Self] = &[Self::Size, Self::Rooms];

    fn described(self) -> (&'static str, &'static str) {
        match self {
            Self::Size => ("size", "It gives the number of rows and columns"),
            Self::Rooms => ("rooms", "It is a row of rooms"),
        }
    }
}

#[derive(Debug)]
pub struct Reading {
    pub dungeon: Dungeon,
    /// What was skipped or interpreted, for the user to check.
    pub notes: Vec<String>,
}

pub fn from_stream(mut stream: impl Read, choices: Choices) -> Result<Reading, ReadError> {
    let mut bytes = Vec::new();
    let read = |bytes: &[u8]| from_text(&encoding_rs::UTF_8.decode(bytes).0, choices);
    stream.by_ref().take(FIRST_LOOK_BYTES).read_to_end(&mut bytes)?;
    if bytes.len() as u64 == FIRST_LOOK_BYTES {
        if let Some(error) = read(&bytes).err().filter(ReadError::is_past_limit) {
            return Err(error);
        }
        stream.take(MAX_BYTES + 1 - FIRST_LOOK_BYTES).read_to_end(&mut bytes)?;
    }
    if bytes.len() as u64 > MAX_BYTES {
        return Err(ReadError::new("the input is larger than the limit of 256 MiB"));
    }
    read(&bytes)
}

pub fn from_text(text: &str, choices: Choices) -> Result<Reading, ReadError> {
    // With no early exit this is one vectorized pass, and a plain file needs no other.
    let is_plain = text.bytes().fold(true, |is_plain, byte| is_plain & (1..0x80).contains(&byte));
    if !is_plain && text.contains('\0') {
        let cause = "this is not plain text: it holds NUL bytes. Save it as CSV or JSON, in UTF-8";
        return Err(ReadError::new(cause).past_limit());
    }
    let text: Cow<str> = if is_plain { text.into() } else { without_typography(text).into() };
    let mut found = Found { wanted: choices.case, ..Found::default() };
    brackets::read(&text, &mut found)?;
    if found.count == 0 {
        lines::read(&text, choices.first_line, &mut found)?;
    }
    found.into_reading()
}

/// Undoes what word processors, web pages and CJK keyboards do to numbers and punctuation.
fn without_typography(text: &str) -> String {
    let plain = |c: char| match c {
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' => None,
        '\u{2010}'..='\u{2015}' | '−' | '﹣' => Some('-'),
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        '│' | '┃' | '║' => Some('|'),
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        _ if !c.is_ascii() && c.is_whitespace() => Some(' '),
        _ => Some(c),
    };
    text.chars().filter_map(plain).collect()
}

/// Counts the dungeons in the input, and keeps only the wanted one.
#[derive(Default)]
struct Found {
    wanted: Option<usize>,
    count: usize,
    kept: Option<Dungeon>,
    notes: Vec<String>,
    /// Another way out than `--case`, for when the split into several may not be meant.
    or_else: &'static str,
}

impl Found {
    fn next_is_wanted(&self) -> bool {
        self.count + 1 == self.wanted.unwrap_or(1)
    }

    fn add(&mut self, dungeon: Dungeon) {
        if self.next_is_wanted() {
            self.kept = Some(dungeon);
        }
        self.count += 1;
    }

    fn note(&mut self, note: impl FnOnce() -> String) {
        const MOST: usize = 5;
        match self.notes.len() {
            ..MOST => self.notes.push(note()),
            MOST => self.notes.push("and more lines were skipped".into()),
            _ => {}
        }
    }

    fn into_reading(self) -> Result<Reading, ReadError> {
        let holds = format!("the input holds {}", counted(self.count, "dungeon"));
        match (self.kept, self.wanted) {
            _ if self.count == 0 => Err(ReadError::new(error::NO_ROOMS)),
            (_, None) if self.count > 1 => Err(ReadError::new(format!(
                "{holds}; --case N picks one, from 1 to {}{}",
                self.count, self.or_else
            ))),
            (Some(dungeon), _) => Ok(Reading { dungeon, notes: self.notes }),
            (None, case) => {
                Err(ReadError::new(format!("{holds}, so there is no --case {}", case.unwrap_or(1))))
            }
        }
    }
}
