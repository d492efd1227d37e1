//! Finds grids that have a row on each line: CSV, tables, and the input of online judges.
//!
//! 1. [`markup`] turns HTML and LaTeX into plain lines, and [`line`] takes each one's margin off.
//! 2. [`table`] reads every line as a row. Of those that fail, [`titles`] says which to skip.
//! 3. [`answers`] skips a sample's expected output.
//! 4. [`blocks`] divides the rows into grids, with [`sizes`] for lines such as `2 3`.
//! 5. [`alternatives`] adds other ways to read the same rows.

mod alternatives;
mod answers;
mod blocks;
mod line;
mod markup;
mod sizes;
mod table;
mod titles;

use super::FirstLine;
use super::fault::{Fault, line_number, offset_in};
use super::found::{Found, MAX_CANDIDATES};
use super::row::{Gap, Row};
use crate::text::excerpt;
pub use table::DoubtfulLines;
use table::{Skipped, TextTable};

pub struct OnLines {
    pub found: Found,
    /// The lines hold more than lone numbers and one pair, which may be a size.
    pub has_rows: bool,
    /// What is wrong with the first doubtful line, if it is a row.
    pub doubtful_line: Option<Fault>,
}

/// Finds each grid, whole or broken, that has a row on each line, as CSV and tables do.
pub fn find(
    original: &str,
    first_line: Option<FirstLine>,
    doubtful: DoubtfulLines,
) -> Result<OnLines, Fault> {
    let text = &*markup::to_plain_lines(original);
    let mut table = TextTable::read(text, doubtful)?;
    if first_line == Some(FirstLine::Labels) {
        table.skip_first_row_as_labels();
    }
    let sizes_explain_every_number = |table: &TextTable| {
        sizes::are_allowed(first_line) && sizes::announced(&table.rows, &table.found).is_some()
    };
    if !sizes_explain_every_number(&table) {
        answers::skip(&mut table);
    }
    // Size lines such as `2 3` overrule blank lines and titles in dividing the rows, unless the
    // last room that they count may really be the sample's answer.
    let may_end_in_answer =
        table.rows.last().is_some_and(|row| row.len == 1 && row.gap == Gap::Text);
    let is_one_block = sizes_explain_every_number(&table) && !may_end_in_answer;

    let TextTable { rows, mut skipped, doubtful_line, mut found } = table;
    skipped.sort_by_key(|skipped| offset_in(text, skipped.line));
    for Skipped { line, taken_for } in &skipped {
        found.note(|| {
            let number = line_number(original, offset_in(text, line));
            format!("skipped line {number} as {taken_for}: {}", excerpt(line, 60))
        });
    }
    let blocks = if is_one_block { vec![&rows[..]] } else { blocks::divide(&rows) };
    for block in &blocks {
        blocks::read(text, block, first_line, &mut found);
    }
    if first_line.is_none() {
        alternatives::offer_shapes_of_a_list(text, &skipped, &mut found);
    }
    for block in blocks.iter().take(MAX_CANDIDATES) {
        alternatives::offer_without_first_column(text, block, &mut found);
    }
    refuse_if_past_a_limit(&found)?;
    Ok(OnLines { has_rows: has_rows(&rows, &found), found, doubtful_line })
}

/// Whether the lines hold anything that looks like rows of a dungeon: more than lone numbers and
/// one pair, which may be only a size.
fn has_rows(rows: &[Row], found: &Found) -> bool {
    let widths = rows.iter().map(|row| found.values(row).len());
    widths.filter(|&width| width > 1).sum::<usize>() > 2
}

/// Refuses the whole text if any grid has too many rows or columns. The exception is a size
/// followed by all its rooms on one line: that line seems too wide while only the start of the
/// input has been read.
fn refuse_if_past_a_limit(found: &Found) -> Result<(), Fault> {
    let mut faults = found.grids.iter().filter_map(|grid| grid.extent.as_ref().err());
    match faults.find(|fault| fault.is_past_limit) {
        Some(fault) if !sizes::may_await_more_rooms(&found.numbers) => Err(fault.clone()),
        _ => Ok(()),
    }
}
