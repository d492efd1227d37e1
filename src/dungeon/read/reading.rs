//! What reading gives: a dungeon, a refusal or a question.

use std::fmt::{self, Display};

use crate::dungeon::Dungeon;
use crate::named::{EnumMessage, IntoStaticStr, VariantArray};

#[derive(Clone, Debug)]
pub struct Reading {
    pub dungeon: Dungeon,
    /// What was skipped or interpreted, for the user to check.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum ReadError {
    /// Refused as a whole, for this cause.
    Refused(String),
    /// Refused at a place, counted from 1. `shown` is that part of the line, with a caret under it.
    Damaged { cause: String, line: usize, column: usize, shown: String },
    /// The text can be read in several ways. The command line and the app each ask which.
    Ambiguous(Ambiguity),
}

/// How the user settles what the text leaves open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    /// Which of several dungeons, from 1.
    pub case: Option<usize>,
    pub first_line: Option<FirstLine>,
}

/// What a first line of numbers is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum FirstLine {
    #[strum(message = "It gives the number of rows and columns")]
    Size,
    #[strum(message = "It is a row of rooms")]
    Rooms,
    #[strum(message = "It numbers the columns, and is skipped")]
    Labels,
}

/// A question about the text, and the answers to choose from.
#[derive(Clone, Debug)]
pub struct Ambiguity {
    pub question: String,
    /// The candidates are separate dungeons, and not readings of the same numbers.
    pub are_separate: bool,
    /// The first thousand of `total`.
    pub candidates: Vec<Candidate>,
    pub total: usize,
}

/// One way to read the text.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// The choices that select this candidate.
    pub choices: Choices,
    /// The line where its rooms start, from 1.
    pub line: usize,
    /// Its dungeon, or what is wrong with it.
    pub reading: Result<Reading, String>,
}

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Refused(cause) => f.write_str(cause),
            Self::Damaged { cause, line, column, shown } => {
                write!(f, "line {line}, column {column}: {cause}\n{shown}")
            }
            Self::Ambiguous(ambiguity) => f.write_str(&ambiguity.question),
        }
    }
}

impl std::error::Error for ReadError {}

impl From<std::io::Error> for ReadError {
    fn from(error: std::io::Error) -> Self {
        Self::Refused(error.to_string())
    }
}
