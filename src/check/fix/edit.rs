//! A change to a learner's source that may mend one slip.

use std::ops::Range;

use crate::check::run::source::{Splice, spliced};

#[derive(Clone)]
pub struct Edit {
    /// The kind of slip that it mends, and a sentence on that.
    pub name: &'static str,
    pub hint: &'static str,
    /// In order, and apart.
    pub splices: Vec<Splice>,
}

impl Edit {
    /// A change that is made only to learn something, and is never offered as a fix.
    pub fn probe(span: Range<usize>, text: String) -> Self {
        Self { name: "", hint: "", splices: vec![(span, text)] }
    }

    pub fn applied_to(&self, source: &str) -> String {
        spliced(source, 0..source.len(), &self.splices)
    }

    /// Whether any of its changes starts in these bytes.
    pub fn touches(&self, bytes: &Range<usize>) -> bool {
        self.splices.iter().any(|(span, _)| bytes.contains(&span.start))
    }

    /// The line where it starts, counted from 1.
    pub fn line(&self, source: &str) -> usize {
        let (first, _) = &self.splices[0];
        1 + source[..first.start].matches('\n').count()
    }

    /// Whether it changes a sign, a digit or a short word, and adds no code.
    pub fn is_slight(&self) -> bool {
        const MAX_BYTES: usize = 3;
        self.splices.iter().all(|(span, text)| span.len().max(text.len()) <= MAX_BYTES)
    }
}

/// The number, from 1, and the bytes of each line of `source`, without its line break.
pub fn numbered_lines(source: &str) -> Vec<(usize, Range<usize>)> {
    let mut lines = Vec::new();
    let mut start = 0;
    for (index, line) in source.split('\n').enumerate() {
        lines.push((index + 1, start..start + line.len()));
        start += line.len() + 1;
    }
    lines
}
