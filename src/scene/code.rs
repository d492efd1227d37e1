//! The code shown beside the steps: one of our listings, or the learner's own.

use std::ops::Range;

use super::syntax;
use crate::named::{EnumMessage, IntoStaticStr, VariantArray};
use crate::text::{Phrase, harmless};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Language {
    #[default]
    Python,
    #[strum(to_string = "cpp", serialize = "c++")]
    Cpp,
    Java,
    Rust,
}

impl Language {
    pub fn title(self) -> &'static str {
        match self {
            Self::Python => "Python",
            Self::Cpp => "C++",
            Self::Java => "Java",
            Self::Rust => "Rust",
        }
    }
}

/// Code as the pane shows it at one step.
#[derive(Clone)]
pub struct Code {
    pub title: String,
    pub lines: Vec<CodeLine>,
    /// The indices of the lines that matter, which get room before any others.
    pub function: Range<usize>,
    /// The index of the first line in view, if the user has scrolled.
    pub scrolled_to: Option<usize>,
}

#[derive(Clone)]
pub struct CodeLine {
    pub text: Phrase,
    pub is_current: bool,
    /// What the line has just worked out, such as `best = 1`.
    pub values: Phrase,
}

impl Code {
    /// Code that is not one of our listings, such as a learner's, in syntax colours and with no
    /// line highlighted. Control characters in it are made harmless.
    pub fn from_source(title: &str, source: &str) -> Self {
        let line = |line: &str| CodeLine {
            text: syntax::coloured(&harmless(&line.replace('\t', "    "))),
            is_current: false,
            values: Phrase::default(),
        };
        Self::new(harmless(title), source.lines().map(line).collect())
    }

    pub fn new(title: String, lines: Vec<CodeLine>) -> Self {
        Self { title, function: 0..lines.len(), lines, scrolled_to: None }
    }

    /// The lines of the solution's own function, which get room in the pane before any others.
    pub fn function_lines(&self) -> &[CodeLine] {
        self.lines.get(self.function.clone()).unwrap_or(&self.lines)
    }

    /// Highlights the line with this number, counted from 1, and shows `values` beside it.
    pub fn point_at(&mut self, number: usize, values: Phrase) {
        if let Some(line) = number.checked_sub(1).and_then(|index| self.lines.get_mut(index)) {
            (line.is_current, line.values) = (true, values);
        }
    }
}
