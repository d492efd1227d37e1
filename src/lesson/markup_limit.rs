//! The limit on a lecture's markup, which is checked before any of it is parsed.
//!
//! Words cost little memory. A table's cell or a list's item costs hundreds of bytes, and each such
//! piece needs a punctuation mark or a line end. So those are counted. In a listing each word has a
//! colour of its own, and counts too.

use crate::text::grouped;

const MAX_MARKS: usize = 1_000_000;

/// The line on which `text` comes to have more markup than can be parsed in reasonable memory, if
/// it does. Each line, punctuation mark and word of code counts as one mark.
pub fn line_past_limit(text: &str) -> Option<usize> {
    let mut marks = 0;
    // The word after the last fence, which is empty once a block is closed.
    let mut fence_label = "";
    // The parser fills a short row up to the width of its table, so a row counts as the widest.
    let mut widest_row = 0;
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        if line.starts_with("```") || line.starts_with("~~~") {
            fence_label = line.trim_matches(['`', '~', ' ']);
        }
        marks += 1;
        if line.is_empty() || fence_label.eq_ignore_ascii_case("dungeon") {
            widest_row = 0;
        } else {
            if !fence_label.is_empty() {
                marks += line.split_whitespace().count();
            }
            widest_row = widest_row.max(line.matches('|').count());
            marks += widest_row.max(line.bytes().filter(u8::is_ascii_punctuation).count());
        }
        if marks > MAX_MARKS {
            return Some(number);
        }
    }
    None
}

/// The error message for a lecture that has too much markup.
pub fn refusal() -> String {
    let limit = grouped(MAX_MARKS);
    format!(
        "here the lecture passes its limit of {limit} lines, punctuation marks and words of code"
    )
}
