//! Changes to our copy of a solution that leave each line where its author put it.

use std::cmp::Reverse;
use std::ops::Range;

/// Bytes of a source, and what takes their place.
pub type Splice = (Range<usize>, String);

#[derive(Default)]
pub struct Edits(Vec<Splice>);

impl Edits {
    /// Insertions at one place keep the order in which they were made.
    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    pub fn remove(&mut self, span: Range<usize>) {
        self.replace(span, "");
    }

    pub fn replace(&mut self, span: Range<usize>, text: impl Into<String>) {
        self.0.push((span, text.into()));
    }

    /// `source` with every edit made. What is replaced keeps its line breaks.
    pub fn applied_to(&self, source: &str) -> String {
        let mut splices = self.0.clone();
        // At one place, insertions come first, and then the longest replacement.
        splices.sort_by_key(|(span, _)| (span.start, !span.is_empty(), Reverse(span.end)));
        for (span, text) in &mut splices {
            text.extend(source[span.clone()].matches('\n'));
        }
        spliced(source, 0..source.len(), &splices)
    }
}

/// The bytes `part` of `source`, after making those of `splices` that start in it. They must be in
/// order of their starts. One that starts inside what an earlier one replaced is dropped.
pub fn spliced(source: &str, part: Range<usize>, splices: &[Splice]) -> String {
    let mut edited = String::new();
    let mut copied_until = part.start;
    for (span, text) in splices {
        if (copied_until..=part.end).contains(&span.start) {
            edited += &source[copied_until..span.start];
            edited += text;
            copied_until = span.end;
        }
    }
    edited + &source[copied_until.min(part.end)..part.end]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_stay_where_they_were() {
        let mut edits = Edits::default();
        edits.remove(2..3);
        edits.remove(2..5);
        edits.insert(4, "lost");
        edits.insert(2, "1");
        edits.insert(2, "2");
        assert_eq!(edits.applied_to("a\nb\nc\nd"), "a\n12\n\nd");
    }
}
