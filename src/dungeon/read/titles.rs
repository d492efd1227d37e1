//! Tells text that may be skipped from a row with a typo in it.

use super::number;

/// Words that show a line to be a heading, though it has a number or is as long as a row.
const HEADING_WORDS: [&str; 9] =
    ["case", "dungeon", "example", "input", "leetcode", "level", "output", "sample", "test"];

/// Whether a line carries nothing: it is empty, or only rules a table or fences a code block.
pub fn is_blank(line: &str) -> bool {
    let line = line.trim();
    let rules = |c: char| "-=+:|_ \t".contains(c) || is_box_drawing(c);
    let is_rule = line.chars().all(rules) && (line.contains('|') || !line.contains([' ', '\t']));
    line.starts_with("```")
        || line.chars().all(|c| ",;\"\t \x1a".contains(c))
        || (is_rule && line.chars().count() > 2)
}

/// Whether a blank line is drawn inside a table, so that it parts nothing.
pub fn rules_a_table(blank: &str) -> bool {
    let has_columns = blank.contains(['|', '+']) && blank.contains(['-', '=']);
    has_columns || blank.contains(is_box_drawing)
}

fn is_box_drawing(c: char) -> bool {
    ('─'..='╿').contains(&c)
}

/// Whether a line is a heading such as `Sample Output 1`, under which an answer stands.
pub fn heads_an_answer(line: &str) -> bool {
    let words = line.trim_end_matches([':', '*', ' ']).trim_end_matches(char::is_numeric);
    let last = words.split_whitespace().next_back().unwrap_or_default().trim_start_matches('*');
    ["output", "expected", "answer"].iter().any(|word| last.eq_ignore_ascii_case(word))
}

/// Whether a line's first cell is empty, as in a table with both row and column labels.
pub fn has_empty_corner(line: &str) -> bool {
    let cells = line.trim_start_matches(' ');
    let cells = cells.strip_prefix('|').unwrap_or(cells).trim_start_matches([' ', '"']);
    cells.starts_with([',', ';', '\t', '|']) && cells.trim().contains([',', ';', '\t', '|'])
}

/// Whether two lines running, near the end of `text`, each hold several numbers and nothing else.
pub fn holds_rows(text: &str) -> bool {
    const LINES_SEARCHED: usize = 64;
    let is_row = |line: &&str| {
        !line.contains(['[', '{'])
            && words(line).nth(1).is_some()
            && words(line).all(number::resembles)
    };
    let lines = text.rsplit('\n').take(LINES_SEARCHED).filter(|line| !is_blank(line));
    lines.collect::<Vec<_>>().windows(2).any(|pair| pair.iter().all(is_row))
}

fn words(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    let words = line.split(|c: char| c.is_whitespace() || ",;|[]{}()".contains(c));
    words.filter(|word| !matches!(*word, "" | "K" | "P"))
}

/// The line up to its comment. A `#` needs a space after it, because `#N/A` is a broken cell.
pub fn without_comment(line: &str) -> &str {
    let marks = ["# ", "##", "//"].into_iter().filter_map(|mark| line.find(mark));
    &line[..marks.min().unwrap_or(line.len())]
}

/// Whether a line that failed as a row was probably meant as one, in a dungeon `cols` wide.
pub fn could_be_a_row(line: &str, cols: usize, is_below_rows: bool) -> bool {
    let is_number = |word: &&str| number::resembles(word);
    let count = words(line).count();
    let numbers = words(line).filter(is_number).count();
    let leading = words(line).take_while(is_number).count();
    let trailing = words(line).rev().take_while(is_number).count();
    let is_heading = |word: &str| HEADING_WORDS.iter().any(|it| word.eq_ignore_ascii_case(it));
    let is_labelled = line.contains(':') || words(line).any(is_heading) || heads_an_answer(line);
    let fits = count == cols && !is_labelled;
    let is_a_size =
        count == 3 && words(line).nth(1).is_some_and(|word| matches!(word, "x" | "×" | "*"));
    if is_a_size && !fits {
        return false;
    }
    2 * numbers > count
        || (fits && (is_below_rows || numbers > 0))
        // A row with a remark after it.
        || leading >= cols
        // "Input: -2 -3 3" is a label and a row, but "Output: 7" under the rows is not.
        || (trailing >= cols && !(is_below_rows && is_labelled && trailing == 1))
}
