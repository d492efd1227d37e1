//! The edits that move a line of Python out of the block that it ends, or into the one above it.
//! The table of slips cannot hold these, as its patterns do not see spaces.

use std::ops::Range;

use super::edit::{Edit, numbered_lines};
use crate::check::run::SourceLanguage;
use crate::check::run::source::tokens::in_c_like_syntax;

const NAME: &str = "wrong indentation";
const TOO_DEEP: &str = "This line is inside a block, such as a loop, that it should come after.";
const TOO_SHALLOW: &str = "This line comes after a block, such as a loop, that it belongs inside.";

/// The edits that each move one line of Python out of its block, or into the one above it.
pub fn edits(source: &str) -> Vec<Edit> {
    let indents = indents(source);
    let mut edits = Vec::new();
    for (index, own) in indents.iter().enumerate() {
        let next_width = indents.get(index + 1).map_or(0, Range::len);
        let Some(above) = indents[..index].last() else { continue };
        // A line that opens a block, or is the first in one, cannot move alone.
        if next_width > own.len() || above.len() < own.len() {
            continue;
        }
        for other in open_blocks(&indents[..index]) {
            let hint = if other.len() > own.len() { TOO_SHALLOW } else { TOO_DEEP };
            let keeps_next_line_valid = other.len() >= next_width;
            let is_top_level = other.is_empty();
            if other.len() != own.len() && keeps_next_line_valid && !is_top_level {
                let splices = vec![(own.clone(), source[other].to_owned())];
                edits.push(Edit { name: NAME, hint, splices });
            }
        }
    }
    edits
}

/// The bytes of the indentation of each line that has code.
fn indents(source: &str) -> Vec<Range<usize>> {
    let without_comments = in_c_like_syntax(source, SourceLanguage::Python);
    let mut indents = Vec::new();
    for (_, bytes) in numbered_lines(&without_comments) {
        let code = without_comments[bytes.clone()].trim_start_matches([' ', '\t']);
        if !code.is_empty() {
            indents.push(bytes.start..bytes.end - code.len());
        }
    }
    indents
}

/// The indentation of each block that is still open after these lines, the innermost first.
fn open_blocks(indents: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut open = Vec::<Range<usize>>::new();
    for indent in indents.iter().rev() {
        if open.last().is_none_or(|inner| indent.len() < inner.len()) {
            open.push(indent.clone());
        }
    }
    open
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_line_moves_to_each_block_that_is_open() {
        let start = "def f():\n  for r in R:\n    for c in C:\n      a = 1\n";
        let source = format!("{start}    return a\n");
        let moved: Vec<_> = edits(&source).iter().map(|edit| edit.applied_to(&source)).collect();
        assert_eq!(moved, [format!("{start}      return a\n"), format!("{start}  return a\n")]);
    }
}
