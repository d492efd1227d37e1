//! What the passes that rewrite a lecture's text have in common: they leave its code alone, and
//! they can stop the parser from taking a line for the start of a block.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser};

/// A character that no text holds. At the start of a line, it makes that line plain running text.
/// It is taken out again as the tree is built.
pub const GUARD: char = '\u{fffe}';

/// The parts of a text that must stay as they were typed, in order.
pub struct Verbatim(Vec<Range<usize>>);

impl Verbatim {
    /// Finds the spans of `text` that a rewriting pass must leave alone: those of the parser's
    /// events for which `is_verbatim`, given the event and its text, is true.
    pub fn find(text: &str, options: Options, is_verbatim: impl Fn(&Event, &str) -> bool) -> Self {
        let events = Parser::new_ext(text, options).into_offset_iter();
        let wanted = events.filter(|(event, span)| is_verbatim(event, &text[span.clone()]));
        Self(wanted.map(|(_, span)| span).collect())
    }

    pub fn contains(&self, offset: usize) -> bool {
        let index = self.0.partition_point(|span| span.end <= offset);
        self.0.get(index).is_some_and(|span| span.contains(&offset))
    }
}

/// Whether only spaces stand before `offset` on its line.
pub fn starts_line(text: &str, offset: usize) -> bool {
    let before = text[..offset].trim_end_matches([' ', '\t', GUARD]);
    before.is_empty() || before.ends_with('\n')
}

/// Whether a backslash takes the meaning from the character at `offset`.
pub fn is_escaped(text: &str, offset: usize) -> bool {
    let backslashes = text[..offset].bytes().rev().take_while(|&byte| byte == b'\\').count();
    backslashes % 2 == 1
}

/// The offsets at which the lines of a text end.
pub struct LineEnds(Vec<usize>);

impl LineEnds {
    pub fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(offset, _)| offset).collect())
    }

    /// The number of the line that holds `offset`, from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        1 + self.0.partition_point(|&end| end < offset)
    }

    /// Where the line that holds `offset` starts.
    pub fn line_start(&self, offset: usize) -> usize {
        match self.line_at(offset) {
            1 => 0,
            line => self.0[line - 2] + 1,
        }
    }
}
