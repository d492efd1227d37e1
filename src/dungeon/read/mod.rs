//! Reads a dungeon from what people paste and save. `docs/input.md` states the rules.
//!
//! There are three stages. [`unwrap`] strips what surrounds the numbers. [`brackets`] and
//! [`lines`] find every candidate grid. [`choose`] takes the one that is meant, or asks.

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
mod fault;
mod found;
mod judge;
mod layout;
mod lines;
mod number;
mod outline;
mod reading;
mod row;
#[cfg(test)]
mod tests;
mod titles;
mod unwrap;

use std::io::Read;

pub use reading::{Ambiguity, Candidate, Choices, FirstLine, ReadError, Reading};

const MAX_BYTES: u64 = 256 << 20;
/// This much is judged before the rest is awaited, so a slow endless stream is refused early.
const FIRST_LOOK_BYTES: u64 = 256 << 10;

pub fn from_stream(mut stream: impl Read, choices: Choices) -> Result<Reading, ReadError> {
    let mut bytes = Vec::new();
    stream.by_ref().take(FIRST_LOOK_BYTES).read_to_end(&mut bytes)?;
    if bytes.len() as u64 == FIRST_LOOK_BYTES {
        let start = encoding_rs::UTF_8.decode(&bytes).0;
        let start = unwrap::typography(&start)?;
        if let Err(fault) = choose::find(&start, choices.first_line)
            && fault.is_final
        {
            return Err(fault.placed_in(&start));
        }
        stream.take(MAX_BYTES + 1 - FIRST_LOOK_BYTES).read_to_end(&mut bytes)?;
    }
    if bytes.len() as u64 > MAX_BYTES {
        return Err(ReadError::Refused("the input is larger than the limit of 256 MiB".into()));
    }
    from_text(&encoding_rs::UTF_8.decode(&bytes).0, choices)
}

pub fn from_text(text: &str, choices: Choices) -> Result<Reading, ReadError> {
    let text = unwrap::typography(text)?;
    choose::choose(&text, choices)
}
