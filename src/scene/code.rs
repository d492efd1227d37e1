//! The code shown beside the steps. A trailing `@tag` comment ties a line to the steps that run it.

use super::syntax;
use crate::named::Named;
use crate::text::{Phrase, harmless};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    Python,
    Cpp,
    Java,
    Rust,
}

impl Named for Language {
    const ALL: &[Self] = &[Self::Python, Self::Cpp, Self::Java, Self::Rust];

    fn described(self) -> (&'static str, &'static str) {
        match self {
            Self::Python => ("python", ""),
            Self::Cpp => ("cpp", ""),
            Self::Java => ("java", ""),
            Self::Rust => ("rust", ""),
        }
    }

    fn aliases(self) -> &'static [&'static str] {
        if self == Self::Cpp { &["c++"] } else { &[] }
    }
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

#[derive(Debug)]
pub struct Listing {
    pub language: Language,
    pub source: &'static str,
}

macro_rules! listing {
    ($language:ident, $file:literal) => {
        $crate::scene::Listing {
            language: $crate::scene::Language::$language,
            source: include_str!(concat!("../../assets/listings/", $file)),
        }
    };
}
pub(crate) use listing;

/// Code as the pane shows it at one step.
#[derive(Clone)]
pub struct Code {
    pub title: String,
    pub lines: Vec<CodeLine>,
}

#[derive(Clone)]
pub struct CodeLine {
    pub text: Phrase,
    pub is_current: bool,
    /// What the line has just worked out, such as `best = 1`.
    pub values: Phrase,
}

impl Code {
    /// Anyone's `source`, in any language, with no line current.
    pub fn from_source(title: &str, source: &str) -> Self {
        let line = |line: &str| CodeLine {
            text: syntax::coloured(&harmless(&line.replace('\t', "    "))),
            is_current: false,
            values: Phrase::default(),
        };
        Self { title: harmless(title), lines: source.lines().map(line).collect() }
    }

    /// Makes the line with this number, counted from 1, a current one.
    pub fn point_at(&mut self, number: usize, values: Phrase) {
        if let Some(line) = number.checked_sub(1).and_then(|index| self.lines.get_mut(index)) {
            (line.is_current, line.values) = (true, values);
        }
    }
}

impl Listing {
    /// The listing without its tags, with the lines that have one of `tags` current.
    pub fn at(&self, tags: &[&str]) -> Code {
        let lines = self.lines(tags);
        let source: Vec<_> = lines.iter().map(|line| line.0).collect();
        let mut code = Code::from_source(self.language.title(), &source.join("\n"));
        for index in (0..lines.len()).filter(|&index| lines[index].1) {
            code.point_at(index + 1, Phrase::default());
        }
        code
    }

    /// Each line without its tags, and whether it has one of `tags`.
    pub fn lines(&self, tags: &[&str]) -> Vec<(&'static str, bool)> {
        let untagged = |line: &'static str| match line.split_once(" @") {
            Some((code, own)) => {
                let is_current = own.split(" @").any(|tag| tags.contains(&tag));
                (code.trim_end_matches(['#', '/', ' ']), is_current)
            }
            None => (line, false),
        };
        self.source.lines().map(untagged).collect()
    }
}
