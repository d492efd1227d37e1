//! Tells text that may be skipped from a row with a typo in it.

use super::number;

/// Whether a line carries nothing: it is empty, or only rules a table or fences a code block.
pub fn is_blank(line: &str) -> bool {
    let line = line.trim();
    let rules = |c: char| "-=+:|_ \t".contains(c) || ('─'..='╿').contains(&c);
    let is_rule = line.chars().all(rules) && (line.contains('|') || !line.contains([' ', '\t']));
    line.starts_with("```")
        || line.chars().all(|c| ",;\"\t \x1a".contains(c))
        || (is_rule && line.chars().count() > 2)
}

/// The line up to its comment. A `#` needs a space after it, because `#N/A` is a broken cell.
pub fn without_comment(line: &str) -> &str {
    let marks = ["# ", "##", "//"].into_iter().filter_map(|mark| line.find(mark));
    &line[..marks.min().unwrap_or(line.len())]
}

/// Whether a line that failed as a row was probably meant as one, in a dungeon `cols` wide.
pub fn could_be_a_row(line: &str, cols: usize, is_below_rows: bool) -> bool {
    let words = || {
        let words = line.split(|c: char| c.is_whitespace() || ",;|[]{}()".contains(c));
        words.filter(|word| !matches!(*word, "" | "K" | "P"))
    };
    let count = words().count();
    let numbers = words().filter(|word| number::resembles(word)).count();
    let trailing = words().rev().take_while(|word| number::resembles(word)).count();
    let is_a_size =
        count == 3 && words().nth(1).is_some_and(|word| matches!(word, "x" | "×" | "*"));
    let is_labelled = line.contains(':');
    let fits = count == cols && !is_labelled;
    if is_a_size && !fits {
        return false;
    }
    2 * numbers > count
        || (fits && (is_below_rows || 2 * numbers == count))
        // "Input: -2 -3 3" is a label and a row, but "Output: 7" under the rows is not.
        || (trailing >= cols && !(is_below_rows && is_labelled && trailing == 1))
}
