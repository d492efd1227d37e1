//! What a program gives back for a dungeon, and what its process leaves behind.

use std::fmt::Write;
use std::time::Duration;

use super::output::Output;
use super::stopwatch::{Ending, MAX_MEMORY};
use super::toolchain::Crash;
use crate::dungeon::Dungeon;
use crate::solution::least_health;
use crate::text::excerpt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Wide enough for a 64-bit "infinity" that has had rooms added to it.
    Number(i128),
    /// The text that came in place of a number, safe to show.
    NotANumber(String),
    /// How the program ended, such as `exit status: 3`.
    Crashed(String),
    TimedOut,
    OutOfMemory,
}

impl Reply {
    /// The reply of a program that gave `text` as its answer.
    pub fn read(text: &str) -> Self {
        const BYTE_ORDER_MARK: char = '\u{feff}';
        const LONGEST_SHOWN: usize = 60;
        let text = text.trim_start_matches(BYTE_ORDER_MARK).trim();
        match text.parse() {
            Ok(number) => Self::Number(number),
            Err(_) => Self::NotANumber(excerpt(text, LONGEST_SHOWN)),
        }
    }

    /// The reply of a program that ended, or was stopped, without giving an answer.
    pub fn of_ending(ending: Ending) -> Self {
        match ending {
            Ending::Exited(status) => Self::Crashed(status.to_string()),
            Ending::TimedOut | Ending::Stalled => Self::TimedOut,
            Ending::OutOfMemory => Self::OutOfMemory,
        }
    }

    pub fn number(&self) -> Option<i128> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    pub fn is_right_for(&self, dungeon: &Dungeon) -> bool {
        *self == Self::Number(least_health(dungeon).into())
    }

    pub fn is_over_a_limit(&self) -> bool {
        matches!(self, Self::TimedOut | Self::OutOfMemory)
    }

    /// The reply in words that can follow "Got".
    pub fn described(&self, timeout: Duration) -> String {
        match self {
            Self::Number(got) => got.to_string(),
            Self::NotANumber(text) if text.is_empty() => "nothing".into(),
            Self::NotANumber(text) => text.clone(),
            Self::Crashed(how) => format!("no answer ({how})"),
            Self::TimedOut => format!("no answer within {timeout:?}"),
            Self::OutOfMemory => format!("no answer within {} GiB of memory", MAX_MEMORY >> 30),
        }
    }
}

/// What a process printed before it ended, and what that tells. All of it is safe to show.
#[derive(Default)]
pub struct ProcessOutput {
    pub printed: Vec<String>,
    /// The end of its error output, unless `crash` says it better.
    pub errors: Vec<String>,
    pub crash: Option<Crash>,
    /// The solution's innermost line in that output.
    pub line: Option<usize>,
    /// Whether it died of a request for memory that was refused.
    pub wanted_memory: bool,
}

impl ProcessOutput {
    /// What `stderr` tells in any language: its last lines, and whether memory ran out. The other
    /// fields are left empty.
    pub fn from_stderr(stderr: &Output) -> Self {
        const ERROR_LINES: usize = 12;
        const OUT_OF_MEMORY: &[&str] = &[
            "MemoryError",
            "bad_alloc",
            "out of memory",
            "out-of-memory",
            "allocation-size-too-big",
            "memory allocation of",
        ];
        let text = stderr.all_lines().join("\n");
        let wanted_memory = OUT_OF_MEMORY.iter().any(|words| text.contains(words));
        Self { errors: stderr.last_lines(ERROR_LINES), wanted_memory, ..Self::default() }
    }
}

/// The dungeon as a program reads it: `ROWS COLS`, then the rows.
pub fn judge_input(dungeon: &Dungeon) -> String {
    let mut text = format!("{} {}\n", dungeon.size().rows, dungeon.size().cols);
    for row in dungeon.rows() {
        for (index, room) in row.iter().enumerate() {
            let separator = if index + 1 < row.len() { ' ' } else { '\n' };
            // Writing to a string cannot fail.
            let _ = write!(text, "{room}{separator}");
        }
    }
    text
}
