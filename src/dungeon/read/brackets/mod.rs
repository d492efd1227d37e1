//! Finds grids in brackets: a bracket that holds brackets that hold numbers.
//!
//! Each opening bracket of the text is tried as the start of a [`Literal`]. One that holds mostly
//! numbers is a grid, whole or broken. Any text may stand around a grid, but inside one everything
//! must be understood.

mod cursor;
mod literal;

use std::cell::LazyCell;
use std::ops::Range;

use super::fault::{Fault, NO_ROOMS, line_number};
use super::found::{Found, FoundGrid};
use super::number;
use super::row::{self, Extent, Row};
use cursor::{LOOK_BYTES, OPENERS};
use literal::{Literal, builds_a_list};

const MAX_DEPTH: usize = 16;
/// Bounds the time spent on brackets. Each is one try, and a long failure counts as several.
const MAX_TRIES: usize = 20_000;

pub struct InBrackets {
    pub found: Found,
    /// Where the only grid stands, if there are lines of text above or below it.
    pub only_grid_amid_text: Option<Range<usize>>,
}

/// Finds each grid, whole or broken, that `text` holds in brackets, such as `[[-2,3],[1,-5]]`.
pub fn find(text: &str) -> Result<InBrackets, Fault> {
    let is_output_of_solve = LazyCell::new(|| text.contains("\"min_health\""));
    let mut found = Found::default();
    let mut search_from = 0;
    let mut grid_end = 0;
    let mut tries = 0;
    while let Some(skipped) = memchr::memchr3(b'[', b'{', b'(', &text.as_bytes()[search_from..]) {
        let start = search_from + skipped;
        check_limits(text, start, tries)?;
        tries += 1;
        // The table and the path that `solve --json` prints are not dungeons.
        if ends_in_key_of_a_result(&text[search_from..start]) && *is_output_of_solve {
            search_from = text[start..].find('"').map_or(text.len(), |next_key| start + next_key);
            continue;
        }
        // Unless this bracket is a whole grid, one inside it may be.
        search_from = start + 1;
        let literal = Literal::at(text, start);
        // A long bracket that is no grid has cost as much time as several short ones.
        let extra_tries_if_failed = (literal.end - start) / LOOK_BYTES;
        if !holds_mostly_numbers(&literal) {
            tries += extra_tries_if_failed;
            continue;
        }
        let extent = read_rooms(&literal, &mut found.numbers);
        match &extent {
            Ok(_) => search_from = literal.end,
            Err(fault) if fault.is_past_limit => return Err(fault.clone()),
            Err(_) => tries += extra_tries_if_failed,
        }
        let is_lone_list = is_one_row_in_code(text, &literal, extent.as_ref().err());
        if found.grids.is_empty() || !is_lone_list {
            grid_end = search_from;
        }
        found.grids.push(FoundGrid { offset: start, extent, is_lone_list });
    }
    // Beside a real grid, lone lists are only code.
    if found.grids.iter().any(|grid| !grid.is_lone_list) {
        found.grids.retain(|grid| !grid.is_lone_list);
    }
    let mut only_grid_amid_text = None;
    if let [FoundGrid { offset, extent: Ok(Extent { size, .. }), .. }] = found.grids[..]
        && has_text_on_other_lines(text, offset..grid_end)
    {
        let line = line_number(text, offset);
        found.note(|| {
            format!("read the {size} grid at line {line}, and skipped the text around it")
        });
        only_grid_amid_text = (!*is_output_of_solve).then_some(offset..grid_end);
    }
    Ok(InBrackets { found, only_grid_amid_text })
}

/// Refuses the text if brackets nest too deeply at `start`, or too many have been tried.
fn check_limits(text: &str, start: usize, tries: usize) -> Result<(), Fault> {
    let openers = text[start..].chars().take_while(|c| OPENERS.contains(c));
    if openers.take(MAX_DEPTH + 1).count() > MAX_DEPTH {
        return Err(Fault::past_limit(start, "nested brackets", MAX_DEPTH));
    }
    if tries >= MAX_TRIES {
        return Err(Fault::past_limit(start, "dungeons and other brackets", MAX_TRIES));
    }
    Ok(())
}

/// Whether `text` ends in a key under which `solve --json` prints a grid that is no dungeon.
fn ends_in_key_of_a_result(text: &str) -> bool {
    let text = text.trim_end();
    text.ends_with("\"table\":") || text.ends_with("\"path\":")
}

/// Whether at least half of the first few words are numbers: `[[1, x]]`, but not `[[a, b]]`.
fn holds_mostly_numbers(literal: &Literal) -> bool {
    const SAMPLE: usize = 8;
    let words = literal.rows.iter().flat_map(|row| number::which_words_resemble(&row.text));
    let sample: Vec<bool> = words.take(SAMPLE).collect();
    let numbers = sample.iter().filter(|&&is_number| is_number).count();
    numbers > 0 && 2 * numbers >= sample.len()
}

/// Appends the literal's rooms to `numbers`, and gives their extent or the first thing wrong.
fn read_rooms(literal: &Literal, numbers: &mut Vec<i32>) -> Result<Extent, Fault> {
    let mut rows = Vec::new();
    for (source, row_number) in literal.rows.iter().zip(1..) {
        let row = Row::read(&source.text, source.offset, row_number, numbers);
        if let Some(damage) = row.damage {
            return Err(*damage);
        }
        if row.empty_at_left > 0 {
            return Err(Fault::empty_cell(row.offset, row_number, 1));
        }
        // One comma may trail.
        if row.empty_at_right > 1 {
            return Err(Fault::empty_cell(row.offset, row_number, row.len + 1));
        }
        rows.push(row);
    }
    match (row::rectangle(&rows), &literal.fault) {
        (Err(fault), _) if fault.is_past_limit => Err(fault),
        (_, Some(fault)) => Err(fault.clone()),
        (Ok(extent), None) if extent.size.cols == 0 => Err(Fault::at(literal.start, NO_ROOMS)),
        (extent, None) => extent,
    }
}

/// Whether the literal is one row in a call, a block or an expression, as programs are full of.
fn is_one_row_in_code(text: &str, literal: &Literal, fault: Option<&Fault>) -> bool {
    let [row] = &literal.rows[..] else { return false };
    let opening = &text[literal.start..row.offset];

    // A call: `queue.offer(new int[]{0, 0})`, but not `List.of(List.of(5))`.
    let callee = literal.before.rsplit([' ', '(', '=', ',', '`']).next().unwrap_or_default();
    if opening.starts_with('(') && (!builds_a_list(callee) || callee.ends_with('>')) {
        return true;
    }
    // A block: `{ seen.addList(1); }`.
    if opening.starts_with('{') && opening.ends_with('(') {
        return true;
    }
    // A repetition: `[[0] * n]`.
    let Some(fault) = fault else { return false };
    let at_fault = &text[fault.offset..];
    if at_fault.starts_with('*') {
        return true;
    }
    // An expression within a line: `heap = [(need, 0, 0)]`. But `a = [[1, 2o]]` has a typo in a
    // room, and `a = [[1, 2]` an open bracket, so those are broken dungeons.
    let is_on_one_line = !text[literal.start..literal.end].contains('\n');
    let is_within_a_line =
        opening.starts_with('(') || (!literal.before.is_empty() && is_on_one_line);
    let is_typo_in_a_room =
        fault.offset < row.offset + row.text.len() && regex!(r"^[-\d,]").is_match(at_fault);
    is_within_a_line && !is_typo_in_a_room && !at_fault.starts_with(OPENERS)
}

/// Whether there is a letter or a digit on any line above or below those of `span`.
fn has_text_on_other_lines(text: &str, span: Range<usize>) -> bool {
    let (above, _) = text[..span.start].rsplit_once('\n').unwrap_or_default();
    let (_, below) = text[span.end..].split_once('\n').unwrap_or_default();
    above.contains(char::is_alphanumeric) || below.contains(char::is_alphanumeric)
}
