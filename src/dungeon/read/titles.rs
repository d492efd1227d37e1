//! Tells text that may be skipped from a row with a typo in it, by its shape and not its language.

use super::number;
use super::row::{self, Row};

pub fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|c: char| c.is_whitespace() || ",;|[]{}()".contains(c));
    words.filter(|word| !matches!(*word, "" | "K" | "P" | "k" | "p"))
}

/// The width of the rows that a line would join, if it failed as a row but was meant as one.
pub fn width_as_a_row(line: &str, above: Option<&Row>, below: &[&Row]) -> Option<usize> {
    if above.is_none() && below.is_empty() {
        // With no whole row anywhere, a line has to look like one by itself.
        let numbers = words(line).filter(|word| number::resembles(word)).count();
        let is_numeric = numbers > 0 && 3 * numbers >= 2 * words(line).count();
        return (is_numeric && !looks_like_code(line)).then_some(1);
    }
    // The next row may be a count or a size line, so the two after it have a say.
    let widest = below.iter().take(3).copied().max_by_key(|row| row.len);
    let near = above.or(widest).map_or((1, ' '), |row| (row.len, row.separator));
    let next = below.first().filter(|row| row.len > 2).map(|row| (row.len, row.separator));
    let fits =
        |&(cols, separator): &(usize, char)| could_be_a_row(line, cols, separator, above.is_some());
    let (cols, _) = [near].into_iter().chain(next).find(fits)?;
    (!is_heading(line.trim_start(), !below.is_empty())).then_some(cols)
}

/// What to add to the cause, for a line that may not have been meant as a row after all.
pub fn advice(line: &str) -> &'static str {
    if line.contains(['[', '{']) {
        "; rows in brackets look like [[-2,3],[1,-5]]"
    } else if regex!(r#"^[|" *]*[^ -@]"#).is_match(line) {
        " (if it labels the row, remove it; start a title with \"# \")"
    } else {
        ""
    }
}

fn looks_like_code(line: &str) -> bool {
    regex!(r"[\w\]] ?[-+*]?=|\);|^return|[{}]$|^[\w.]+\([^)]{2}.*\)$").is_match(line.trim_start())
}

fn could_be_a_row(line: &str, cols: usize, separator: char, has_row_above: bool) -> bool {
    let are_numbers: Vec<_> = words(line).map(number::resembles).collect();
    let numbers = are_numbers.iter().filter(|&&is| is).count();
    let leading = are_numbers.iter().take_while(|&&is| is).count();
    let trailing = are_numbers.iter().rev().take_while(|&&is| is).count();
    let is_code = leading == 0 && looks_like_code(line);
    let is_labelled = is_code || line.contains(':');

    if cols > 1 && separator != ' ' && (separator != '\t' || line.contains('\t')) {
        let cells: Vec<_> = row::cells(line, separator).filter(|cell| !cell.is_empty()).collect();
        let is_prose = trailing < cols && (leading == 0 || 2 * numbers <= are_numbers.len());
        if cells.len() == cols && !is_code && cells.iter().any(|cell| number::resembles(cell)) {
            return true;
        } else if cells.len() == 1 && is_prose {
            return false;
        }
    }
    let words = are_numbers.len();
    let is_a_size = regex!(r"^\d+ [x×*] \d+$").is_match(line);
    let fits = words == cols && !is_labelled && (has_row_above || numbers > 0);
    let is_mostly_numbers = 2 * numbers + usize::from(has_row_above && leading > 0) > words;
    // "Input: -2 -3 3" is a label and a row, but "Output: 7" under the rows is not.
    let ends_in_a_row = trailing >= cols && !(is_labelled && trailing == 1 && has_row_above);
    // Beside a lone number, `A = [4 -6];` is more likely the dungeon than that number is.
    let is_a_statement = is_code && line.ends_with(';') && !(cols == 1 && line.ends_with("];"));
    let holds_a_row =
        (is_mostly_numbers && !is_code) || leading >= cols || (ends_in_a_row && !is_a_statement);
    fits || (holds_a_row && !is_a_size)
}

/// Words and perhaps an ordinal, as in `Sample Input 2`, with two signs that it is no row.
fn is_heading(line: &str, has_row_below: bool) -> bool {
    const LETTER: &str = r"[a-zA-Z\x80-\x{10ffff}]";
    let heading =
        regex!(format!(r"^\**(?:\d+\. )?({LETTER}+)((?: {LETTER}{{2,}})*)( #?\d{{1,3}})?[:*]*$"));
    heading.captures(line).is_some_and(|parts| {
        let word = &parts[1];
        let has_more = !parts[2].is_empty();
        let ordinal = parts.get(3).map_or("", |it| it.as_str());
        let is_capital = !word.starts_with(char::is_lowercase);
        let signs =
            [is_capital, is_capital && word.len() > 5, has_more, ordinal == " 1", has_row_below];
        let is_word = word.len() + ordinal.len() + parts[2].len() > 4 && word.len() > 2;
        is_word && !number::resembles(word) && signs.iter().filter(|&&is| is).count() > 1
    })
}

/// Whether a line names every column but the first, which then holds the rows' labels.
pub fn has_empty_corner(line: &str) -> bool {
    let mut cells = row::cells(line, row::separator_of(line));
    let is_name = |(cell, place): (&str, usize)| {
        !cell.is_empty() && (!number::resembles(cell) || cell.parse() == Ok(place))
    };
    cells.next() == Some("")
        && cells.zip(0..).try_fold(0, |count, it| is_name(it).then_some(count + 1)) > Some(1)
}
