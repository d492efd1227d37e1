//! Finds rows in brackets: a bracket that holds brackets that hold numbers.
//!
//! Around a grid, any text may stand. Inside one, everything must be understood.

use std::cell::LazyCell;

use super::choose::{Entry, Found};
use super::error::{Fault, NO_ROOMS, line_number};
use super::outline::{LOOK_BYTES, OPENERS, Outline, builds_a_list};
use super::{number, row, titles};
use crate::dungeon::Dungeon;

const MAX_DEPTH: usize = 16;
/// Each bracket outside a grid costs a look, and a long look costs more. This bounds their time.
const MAX_LOOKS: usize = 20_000;

pub fn find(text: &str) -> Result<Found, Fault> {
    let is_solution = LazyCell::new(|| text.contains("\"min_health\""));
    let (mut found, mut at, mut end, mut looks) = (Found::default(), 0, 0, 0);
    while let Some(skipped) = memchr::memchr3(b'[', b'{', b'(', &text.as_bytes()[at..]) {
        let (start, label) = (at + skipped, text[at..at + skipped].trim_end());
        let depth = text[start..].chars().take_while(|c| OPENERS.contains(c)).take(MAX_DEPTH + 1);
        if depth.count() > MAX_DEPTH {
            return Err(Fault::past_limit(start, "nested brackets", MAX_DEPTH));
        } else if looks >= MAX_LOOKS {
            return Err(Fault::past_limit(start, "dungeons and other brackets", MAX_LOOKS));
        }
        (at, looks) = (start + 1, looks + 1);
        // What `solve --json` prints beside the rooms is not more dungeons.
        if (label.ends_with("\"table\":") || label.ends_with("\"path\":")) && *is_solution {
            at = text[start..].find('"').map_or(text.len(), |next_key| start + next_key);
            continue;
        }
        let outline = Outline::at(text, start);
        let entry = is_a_grid(&outline).then(|| entry(&outline));
        match entry.as_ref().map(|entry| &entry.dungeon) {
            Some(Err(fault)) if fault.is_final => return Err(fault.clone()),
            Some(Ok(_)) => at = outline.end,
            _ => looks += (outline.end - start) / LOOK_BYTES,
        }
        if entry.as_ref().is_some_and(|entry| found.entries.is_empty() || !entry.is_loose) {
            end = at;
        }
        found.entries.extend(entry);
    }
    if found.entries.iter().any(|entry| !entry.is_loose) {
        found.entries.retain(|entry| !entry.is_loose);
    }
    let Some(&Entry { offset, dungeon: Ok(ref dungeon), is_loose }) = found.entries.first() else {
        return Ok(found);
    };
    if !is_loose && titles::holds_rows(&text[..offset]) {
        return Err(Fault::at(
            offset,
            "this grid has rows on lines above it; keep only one of them",
        ));
    }
    let above = text[..offset].rsplit_once('\n').map(|(above, _)| above);
    let below = text[end..].split_once('\n').map(|(_, below)| below);
    let has_text = above.into_iter().chain(below).any(|it| it.contains(char::is_alphanumeric));
    if has_text && found.entries.len() == 1 {
        let grid = format!("the {} grid at line {}", dungeon.size(), line_number(text, offset));
        found.note(|| format!("read {grid}, and skipped the text around it"));
    }
    Ok(found)
}

/// Whether at least half of the words at its start are numbers.
fn is_a_grid(outline: &Outline) -> bool {
    let words = outline.rows.iter().flat_map(|(_, row)| titles::words(row));
    let are_numbers: Vec<_> = words.take(8).map(number::resembles).collect();
    !are_numbers.is_empty() && 2 * are_numbers.iter().filter(|&&is| is).count() >= are_numbers.len()
}

fn entry(outline: &Outline) -> Entry {
    let &Outline { text, start, end, before, .. } = outline;
    let dungeon = dungeon(outline);
    let (row_start, row) = &outline.rows[0];
    let opening = &text[start..*row_start];
    let callee = before.rsplit([' ', '(', '=', ',', '`']).next().unwrap_or_default();
    let is_call = opening.starts_with('(') && (!builds_a_list(callee) || callee.ends_with('>'));
    let is_block = opening.starts_with('{') && opening.ends_with('(');
    let is_expression = dungeon.as_ref().is_err_and(|fault| {
        let is_inline = !before.is_empty() && !text[start..end].contains('\n');
        let at_fault = &text[fault.offset..];
        let is_a_room =
            fault.offset < row_start + row.len() && regex!(r"^[-\d,]").is_match(at_fault);
        (is_inline || opening.starts_with('(')) && !is_a_room && !at_fault.starts_with(OPENERS)
    });
    let is_loose = outline.rows.len() == 1 && (is_call || is_block || is_expression);
    Entry { offset: start, dungeon, is_loose }
}

fn dungeon(outline: &Outline) -> Result<Dungeon, Fault> {
    let (mut rooms, mut cols) = (Vec::new(), 0);
    for ((offset, row), number) in outline.rows.iter().zip(1..) {
        let first = rooms.len();
        if row::read_plain(row, &mut rooms).is_none() {
            let style = row::read(row, *offset, number, &mut rooms)?;
            // One comma may trail.
            if style.indent > 0 || style.padding > 1 {
                let cell = if style.indent > 0 { 1 } else { rooms.len() - first + 1 };
                return Err(Fault::empty_cell(*offset, number, cell));
            }
        }
        cols = if number == 1 { rooms.len() } else { cols };
        // A row that was cut off is not the one at fault.
        if outline.end < outline.text.len() || outline.fault.is_none() || number == 1 {
            Fault::check_row(*offset, number, rooms.len() - first, cols)?;
        }
    }
    match &outline.fault {
        None if rooms.is_empty() => Err(Fault::at(outline.start, NO_ROOMS)),
        None => Ok(Dungeon::new(cols, rooms)),
        Some(fault) => Err(fault.clone()),
    }
}
