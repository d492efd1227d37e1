//! The error for a file that can get no verdict.

use std::fmt::{self, Display};

#[derive(Debug, Default)]
pub struct Unfit {
    /// The file's name, safe to show.
    pub name: String,
    /// The rest of a sentence that starts with the name, such as `does not compile`.
    pub cause: String,
    /// What a compiler or an interpreter said.
    pub details: Vec<String>,
    /// If it does not compile, the file's lines that have errors.
    pub error_lines: Option<Vec<usize>>,
}

impl Unfit {
    /// The lines that have errors, if `error` says that a file does not compile.
    pub fn error_lines_of(error: &anyhow::Error) -> Option<&[usize]> {
        error.downcast_ref::<Self>()?.error_lines.as_deref()
    }

    /// The cause, with the exception that the details name, such as `SyntaxError`.
    pub fn summary(&self) -> String {
        let mut labels = self.details.iter().filter_map(|line| Some(line.split_once(": ")?.0));
        let is_exception =
            |label: &&str| label.ends_with("Error") && label.chars().all(char::is_alphabetic);
        match labels.find(is_exception) {
            Some(exception) => format!("{}: {exception}", self.cause),
            None => self.cause.clone(),
        }
    }
}

impl Display for Unfit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.name, self.cause)?;
        if self.details.is_empty() { Ok(()) } else { write!(f, ":\n{}", self.details.join("\n")) }
    }
}

impl std::error::Error for Unfit {}
