//! Decides whether a line that is not all numbers is a title, or a row with a typo in it.
//!
//! A title is skipped with a note, so taking a row for one would lose rooms. The rules go by the
//! line's shape, and not by its language. [`judge`] tries them in order, and the first that applies
//! decides.

use crate::dungeon::read::number;
use crate::dungeon::read::row::{self, Row};

pub enum Verdict {
    Title,
    /// It was meant as a row of this width, so its grid is refused.
    DamagedRow {
        cols: usize,
    },
    /// It could be either, so the user is asked, if skipping it would leave one whole dungeon.
    Doubtful {
        cols: usize,
    },
}

/// Decides whether `line`, which failed as a row, is a title or a row with a typo, given the last
/// whole row above it and the whole rows below it.
pub fn judge(line: &str, above: Option<&Row>, below: &[&Row]) -> Verdict {
    let words = WordCounts::of(line);
    // Alone: with no whole row beside it, `1 2 3o` is a row, as two words in three are numbers.
    if above.is_none() && below.is_empty() {
        let is_numeric = words.numbers > 0 && 3 * words.numbers >= 2 * words.count;
        let is_a_row = is_numeric && !looks_like_code(line);
        return if is_a_row { Verdict::DamagedRow { cols: 1 } } else { Verdict::Title };
    }
    // Unlike its neighbours: `Example 1` over rows of five.
    let fits = |row: &&Row| has_shape_of(row, line, &words, above.is_some());
    let Some(neighbour) = rows_to_compare(above, below).find(fits) else { return Verdict::Title };
    // A heading: `Example 1` over rows of two.
    if is_heading(line, !below.is_empty()) {
        return Verdict::Title;
    }
    // Words with one number at most: `level 2` over rows of two.
    if starts_with_a_word(line) && words.leading_numbers == 0 && words.numbers <= 1 {
        return Verdict::Doubtful { cols: neighbour.len };
    }
    Verdict::DamagedRow { cols: neighbour.len }
}

/// How many words a line has, and how many of them resemble numbers.
struct WordCounts {
    count: usize,
    numbers: usize,
    leading_numbers: usize,
    trailing_numbers: usize,
}

impl WordCounts {
    /// Counts the words of `line` and those that look like numbers, to help tell a title from a
    /// row.
    fn of(line: &str) -> Self {
        let are_numbers: Vec<bool> = number::which_words_resemble(line).collect();
        Self {
            count: are_numbers.len(),
            numbers: are_numbers.iter().filter(|&&is| is).count(),
            leading_numbers: are_numbers.iter().take_while(|&&is| is).count(),
            trailing_numbers: are_numbers.iter().rev().take_while(|&&is| is).count(),
        }
    }
}

/// The rows to compare a line with, to tell whether it is a damaged row of their grid: the row
/// above it (or else the widest of the next three), and the row below it unless that may be a size.
fn rows_to_compare<'a>(
    above: Option<&'a Row<'a>>,
    below: &[&'a Row<'a>],
) -> impl Iterator<Item = &'a Row<'a>> {
    // The first lines below may be a count and a size, which are narrower than the rooms.
    let widest_below = below.iter().take(3).copied().max_by_key(|row| row.len);
    let next_unless_a_size = below.first().copied().filter(|row| row.len > 2);
    above.or(widest_below).into_iter().chain(next_unless_a_size)
}

/// Whether `line` could be a row like `neighbour`. The examples stand beside rows of three.
fn has_shape_of(neighbour: &Row, line: &str, words: &WordCounts, is_under_a_row: bool) -> bool {
    let cols = neighbour.len;
    let is_code = words.leading_numbers == 0 && looks_like_code(line);
    let has_label = is_code || line.contains(':');
    let is_mostly_numbers = 2 * words.numbers > words.count;
    let ends_in_a_row = words.trailing_numbers >= cols;

    if let Some(cells) = cells_like_those_of(neighbour, line) {
        // As many cells, with a number among them: `no data,5,x`.
        if cells.len() == cols && !is_code && cells.iter().any(|cell| number::resembles(cell)) {
            return true;
        }
        // One cell of prose: `Week 3 2031,,`. But `4 5 6o` has only lost its commas.
        let has_lost_commas = ends_in_a_row || (words.leading_numbers > 0 && is_mostly_numbers);
        if cells.len() == 1 && !has_lost_commas {
            return false;
        }
    }
    // As many words: `2 x 6`, or `a b c` under a row. Above all the rows, that names the columns.
    if words.count == cols && !has_label && (is_under_a_row || words.numbers > 0) {
        return true;
    }
    // A size: `2 x 3`, where the rows are not three wide.
    if regex!(r"^\d+ [x×*] \d+$").is_match(line) {
        return false;
    }
    // A row, and then words: `2 4 6 is where he starts`.
    if words.leading_numbers >= cols {
        return true;
    }
    // Mostly numbers: `2 4 x 6`. Under a row, half is enough if a number comes first: `2 x`.
    let is_half_numbers = 2 * words.numbers == words.count && words.leading_numbers > 0;
    if !is_code && (is_mostly_numbers || (is_under_a_row && is_half_numbers)) {
        return true;
    }
    // A statement: `fill(best, 2, 4, 6);`. But beside one number, `A = [4 -6];` is the dungeon.
    if is_code && line.ends_with(';') && !(cols == 1 && line.ends_with("];")) {
        return false;
    }
    // An answer: `Output: 7` under the rows, even if they are one wide.
    if has_label && words.trailing_numbers == 1 && is_under_a_row {
        return false;
    }
    // Words, and then a row: `the first row is 2 4 6`.
    ends_in_a_row
}

/// The filled cells of `line`, cut at the separator of `neighbour`. `None` if only spaces could
/// separate them, since a title has spaces too.
fn cells_like_those_of<'a>(neighbour: &Row, line: &'a str) -> Option<Vec<&'a str>> {
    let has_cells = match neighbour.separator {
        ' ' => false,
        '\t' => line.contains('\t'),
        _ => true,
    };
    let cells = row::cells(line, neighbour.separator).filter(|cell| !cell.is_empty());
    (has_cells && neighbour.len > 1).then(|| cells.collect())
}

/// A letter of any script.
const LETTER: &str = r"[a-zA-Z\x80-\x{10ffff}]";

/// Whether a line is surely a heading: only words, and perhaps a number that counts it.
fn is_heading(line: &str, has_row_below: bool) -> bool {
    // These lengths are in bytes, so that two Chinese characters make a long word.
    const SHORTEST_WORD: usize = 3;
    const SHORTEST_HEADING: usize = 5;
    const SHORTEST_LONG_WORD: usize = 6;
    /// A heading may be bold or an item of a list, and may end in a colon: `**1. Input:**`.
    const BEFORE: &str = r"\**(?:\d+\. )?";
    const AFTER: &str = "[:*]*";
    const COUNT: &str = r" #?\d{1,3}";
    let pattern = regex!(format!(
        "^{BEFORE}(?<all>(?<first>{LETTER}+)(?<more>(?: {LETTER}{{2,}})*)(?:{COUNT})?){AFTER}$"
    ));
    let Some(parts) = pattern.captures(line.trim_start()) else { return false };
    let (heading, first_word) = (&parts["all"], &parts["first"]);
    // A typo or a missing room: `xx 5`, `test`, `None 5`.
    let is_short = first_word.len() < SHORTEST_WORD || heading.len() < SHORTEST_HEADING;
    if is_short || number::resembles(first_word) {
        return false;
    }
    let is_phrase = !parts["more"].is_empty();
    // A script that has no capitals counts as capitalized.
    let is_capitalized = !first_word.starts_with(char::is_lowercase);

    // A name, wherever it stands: `Sample Output`, `Answer 7`, `输出 2`.
    if is_capitalized && (is_phrase || first_word.len() >= SHORTEST_LONG_WORD) {
        return true;
    }
    // An introduction to the rows below: `Case 2`, `sample input`, `input 1`.
    has_row_below && (is_capitalized || is_phrase || heading.ends_with(" 1"))
}

/// Whether the line starts with three letters or more, which no typo in a number makes.
fn starts_with_a_word(line: &str) -> bool {
    regex!(format!(r#"^[|"*\s]*{LETTER}{{3}}"#)).is_match(line)
}

/// Whether `line` is a program's statement, whose numbers are no rooms: `n = 3`, `f(1, 2);`.
fn looks_like_code(line: &str) -> bool {
    const ASSIGNMENT: &str = r"[\w\]] ?[-+*]?=";
    const CALL: &str = r"\);|^[\w.]+\([^)]{2}.*\)$";
    const RETURN_OR_BRACE: &str = r"^return|[{}]$";
    regex!(format!("{ASSIGNMENT}|{CALL}|{RETURN_OR_BRACE}")).is_match(line.trim_start())
}

/// A hint to append to the error about a damaged row, in case the line was not meant as a row after
/// all. It may be empty.
pub fn advice(line: &str) -> &'static str {
    // The range from the space to `@` holds the digits, the signs and most punctuation.
    let starts_with_text = || regex!(r#"^[|" *]*[^ -@]"#).is_match(line);
    if line.contains(['[', '{']) {
        "; rows in brackets look like [[-2,3],[1,-5]]"
    } else if starts_with_text() {
        " (if it labels the row, remove it; start a title with \"# \")"
    } else {
        ""
    }
}

/// Whether a line names every column but the first, as `,a,b` and `,0,1` do. The first column then
/// holds the rows' labels.
pub fn has_empty_corner(line: &str) -> bool {
    let mut cells = row::cells(line, row::separator_of(line));
    if cells.next() != Some("") {
        return false;
    }
    let mut names = 0;
    for cell in cells {
        let is_column_number = cell.parse() == Ok(names);
        if cell.is_empty() || (number::resembles(cell) && !is_column_number) {
            return false;
        }
        names += 1_usize;
    }
    names > 1
}
