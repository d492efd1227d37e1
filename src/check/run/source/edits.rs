//! Changes to our copy of a solution that leave each line where its author put it.

use std::ops::Range;

#[derive(Clone, Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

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

    /// An edit within a stretch that has been replaced is dropped.
    pub fn applied_to(mut self, source: &str) -> String {
        self.0.sort_by_key(|(span, _)| (span.start, !span.is_empty(), usize::MAX - span.end));
        let mut edited = String::new();
        let mut copied = 0;
        for (span, text) in self.0 {
            if span.start >= copied {
                edited += &source[copied..span.start];
                edited += &text;
                edited.extend(source[span.clone()].matches('\n'));
                copied = span.end;
            }
        }
        edited + &source[copied..]
    }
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
