//! What reading a lecture has to tell its author: mistakes, which refuse the file; warnings, which
//! do not; and the text that the class will not see.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::path::Path;

use super::verbatim::GUARD;
use crate::system::files::shown;
use crate::text::{grouped, harmless};

#[derive(Clone, Default)]
pub struct Remarks {
    /// Each mistake's line and cause.
    mistakes: BTreeSet<(usize, String)>,
    /// Each warning, with the lines that it is about.
    warnings: BTreeMap<String, BTreeSet<usize>>,
    pub omissions: Vec<Omission>,
}

/// Text of the file that the class does not see.
#[derive(Clone)]
pub struct Omission {
    /// The line on which `text` starts.
    pub line: usize,
    pub text: String,
    /// What the text was taken for, such as "a comment".
    pub kind: &'static str,
}

impl Remarks {
    /// Records an error on `line`, for which the lesson will be refused.
    pub fn mistake(&mut self, line: usize, cause: impl Into<String>) {
        self.mistakes.insert((line, cause.into()));
    }

    /// The value of `result`, or else `None`, with its error recorded as a mistake.
    pub fn unless_mistake<T>(&mut self, line: usize, result: Result<T, String>) -> Option<T> {
        result.map_err(|cause| self.mistake(line, cause)).ok()
    }

    pub fn warn(&mut self, line: usize, warning: impl Into<String>) {
        self.warnings.entry(warning.into()).or_default().insert(line);
    }

    /// Records that the class will not see `text`, which was taken for `kind`, such as "a comment".
    pub fn omit(&mut self, line: usize, text: &str, kind: &'static str) {
        self.omissions.push(Omission { line, text: text.replace(GUARD, ""), kind });
    }

    pub fn has_mistakes(&self) -> bool {
        !self.mistakes.is_empty()
    }

    /// The error that refuses the file at `path`, with every mistake recorded so far.
    pub fn refusal(&self, path: &Path) -> LessonError {
        let message = |(line, cause): &(usize, String)| {
            format!("{}: line {line}: {}", shown(path), harmless(cause))
        };
        LessonError(self.mistakes.iter().map(message).collect())
    }

    /// A sentence for each warning, in the file's order.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings: Vec<_> = self.warnings.iter().collect();
        warnings.sort_by_key(|&(_, lines)| lines);
        let sentence = |(warning, lines): (&String, _)| {
            format!("{}: {}", line_numbers(lines), harmless(warning))
        };
        warnings.into_iter().map(sentence).collect()
    }
}

/// `line 4`, `lines 4, 9`, or the first of many.
fn line_numbers(lines: &BTreeSet<usize>) -> String {
    const MAX_LISTED: usize = 12;
    let numbers: Vec<_> = lines.iter().take(MAX_LISTED).map(usize::to_string).collect();
    let numbers = numbers.join(", ");
    match lines.len() {
        1 => format!("line {numbers}"),
        ..=MAX_LISTED => format!("lines {numbers}"),
        count => format!("lines {numbers} and {} more", grouped(count - MAX_LISTED)),
    }
}

/// Why a lesson was refused: every mistake with its line.
#[derive(Debug)]
pub struct LessonError(Vec<String>);

impl LessonError {
    /// The first mistake, on one line.
    pub fn summary(&self) -> String {
        self.first_messages(1).join(" ")
    }

    fn first_messages(&self, most: usize) -> Vec<String> {
        let mut lines: Vec<_> = self.0.iter().take(most).cloned().collect();
        if self.0.len() > most {
            lines.push(format!("(and {} more)", grouped(self.0.len() - most)));
        }
        lines
    }
}

impl Display for LessonError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const MAX_LISTED: usize = 100;
        f.write_str(&self.first_messages(MAX_LISTED).join("\n"))
    }
}

impl std::error::Error for LessonError {}
