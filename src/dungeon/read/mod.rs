//! Reads a dungeon from what people paste and save. `docs/input.md` describes it for users.
//!
//! The reader does not detect a format. It looks for every grid of numbers that the text could
//! hold, takes it if there is exactly one, and otherwise asks. It never drops a line in silence:
//! what it skips is noted, and what may be a row with a typo is refused or asked about.
//!
//! 1. [`typography`] turns characters such as `−` and `，` into ASCII.
//! 2. [`find`] collects the grids: in [`brackets`], as in `[[-2,3],[1,-5]]`, and on [`lines`], as
//!    in a CSV file. Both read each row with [`row`], and each room with [`number`].
//! 3. [`choose`] takes the only grid or the one that the user picked, or else returns a question.
//!
//! A place in the text is a byte offset, which becomes a line and a column only in a message.

/// A regular expression that is compiled when it is first needed.
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new(&$pattern).expect("it is tested"));
        &*REGEX
    }};
}

mod brackets;
mod choose;
mod fast_path;
mod fault;
mod find;
mod found;
mod lines;
mod number;
mod reading;
mod row;
#[cfg(test)]
mod tests;
mod typography;

use std::io::Read;

pub use reading::{Ambiguity, Candidate, Choices, FirstLine, ReadError, Reading};

const MAX_BYTES: u64 = 256 << 20;
/// Anything but bare numbers is slow to read, so there may be no more of it than this.
const MAX_TEXT_BYTES: usize = 2 << 20;
/// This much is checked before the rest is awaited, so a slow endless stream is refused early.
const FIRST_LOOK_BYTES: u64 = 256 << 10;

/// Reads a dungeon from a stream of UTF-8, or of UTF-16 with a byte order mark.
pub fn from_stream(mut stream: impl Read, choices: Choices) -> Result<Reading, ReadError> {
    let mut bytes = Vec::new();
    stream.by_ref().take(FIRST_LOOK_BYTES).read_to_end(&mut bytes)?;
    if bytes.len() as u64 == FIRST_LOOK_BYTES {
        refuse_if_past_a_limit(&encoding_rs::UTF_8.decode(&bytes).0, choices)?;
        stream.take(MAX_BYTES + 1 - FIRST_LOOK_BYTES).read_to_end(&mut bytes)?;
    }
    if bytes.len() as u64 > MAX_BYTES {
        return Err(ReadError::Refused("the input is larger than the limit of 256 MiB".into()));
    }
    from_text(&encoding_rs::UTF_8.decode(&bytes).0, choices)
}

/// Reads a dungeon from text in any accepted form, with `choices` to settle what is ambiguous.
pub fn from_text(text: &str, choices: Choices) -> Result<Reading, ReadError> {
    let text = typography::simplify(text)?;
    choose::choose(&text, choices)
}

/// Checks the `start` of a long input before the rest is read, and refuses it if it is binary or
/// already too large. Other faults are ignored, since they may come from where it was cut off.
fn refuse_if_past_a_limit(start: &str, choices: Choices) -> Result<(), ReadError> {
    let start = typography::simplify(start)?;
    match find::grids(&start, choices.first_line) {
        Err(fault) if fault.is_past_limit => Err(fault.placed_in(&start)),
        _ => Ok(()),
    }
}
