//! Finds rows in brackets: a bracket that holds brackets that hold numbers.
//!
//! Around a grid, any text may stand. Inside one, everything must be understood.

use std::cell::LazyCell;

use super::fault::{Fault, NO_ROOMS, line_number};
use super::found::{Entry, Found};
use super::outline::{LOOK_BYTES, OPENERS, Outline, builds_a_list};
use super::row::{self, Extent, Row};
use super::{number, titles};

const MAX_DEPTH: usize = 16;
/// Each bracket outside a grid costs a look, and a long look costs more. This bounds their time.
const MAX_LOOKS: usize = 20_000;

pub fn find(text: &str) -> Result<Found, Fault> {
    let is_solution = LazyCell::new(|| text.contains("\"min_health\""));
    let mut found = Found::default();
    let (mut at, mut end) = (0, 0);
    let mut looks = 0;
    while let Some(skipped) = memchr::memchr3(b'[', b'{', b'(', &text.as_bytes()[at..]) {
        let start = at + skipped;
        let label = text[at..start].trim_end();
        let depth = text[start..].chars().take_while(|c| OPENERS.contains(c)).take(MAX_DEPTH + 1);
        if depth.count() > MAX_DEPTH {
            return Err(Fault::past_limit(start, "nested brackets", MAX_DEPTH));
        } else if looks >= MAX_LOOKS {
            return Err(Fault::past_limit(start, "dungeons and other brackets", MAX_LOOKS));
        }
        at = start + 1;
        looks += 1;
        // What `solve --json` prints beside the rooms is not more dungeons.
        if (label.ends_with("\"table\":") || label.ends_with("\"path\":")) && *is_solution {
            at = text[start..].find('"').map_or(text.len(), |next_key| start + next_key);
            continue;
        }
        let outline = Outline::at(text, start);
        if !is_a_grid(&outline) {
            looks += (outline.end - start) / LOOK_BYTES;
            continue;
        }
        let extent = rooms(&outline, &mut found.numbers);
        match &extent {
            Ok(_) => at = outline.end,
            Err(fault) if fault.is_final => return Err(fault.clone()),
            Err(_) => looks += (outline.end - start) / LOOK_BYTES,
        }
        let is_loose = is_code(&outline, extent.as_ref().err());
        end = if found.entries.is_empty() || !is_loose { at } else { end };
        found.add(start, extent, is_loose);
    }
    if found.entries.iter().any(|entry| !entry.is_loose) {
        found.entries.retain(|entry| !entry.is_loose);
    }
    let Some(&Entry { offset, extent: Ok((_, size)), .. }) = found.entries.first() else {
        return Ok(found);
    };
    let above = text[..offset].rsplit_once('\n').map(|(above, _)| above);
    let below = text[end..].split_once('\n').map(|(_, below)| below);
    let has_text = above.into_iter().chain(below).any(|it| it.contains(char::is_alphanumeric));
    if has_text && found.entries.len() == 1 {
        let grid = format!("the {size} grid at line {}", line_number(text, offset));
        found.note(|| format!("read {grid}, and skipped the text around it"));
        found.amid_text = (!*is_solution).then_some(offset..end);
    }
    Ok(found)
}

/// Whether at least half of the words at its start are numbers.
fn is_a_grid(outline: &Outline) -> bool {
    let words = outline.rows.iter().flat_map(|(_, row)| titles::words(row));
    let are_numbers: Vec<_> = words.take(8).map(number::resembles).collect();
    !are_numbers.is_empty() && 2 * are_numbers.iter().filter(|&&is| is).count() >= are_numbers.len()
}

/// Whether it is a lone row in a call, a block or an expression, as programs are full of.
fn is_code(outline: &Outline, fault: Option<&Fault>) -> bool {
    let &Outline { text, start, end, before, .. } = outline;
    let [(row_start, row)] = &outline.rows[..] else { return false };
    let opening = &text[start..*row_start];
    let callee = before.rsplit([' ', '(', '=', ',', '`']).next().unwrap_or_default();
    let is_call = opening.starts_with('(') && (!builds_a_list(callee) || callee.ends_with('>'));
    let is_block = opening.starts_with('{') && opening.ends_with('(');
    let is_inline =
        opening.starts_with('(') || !(before.is_empty() || text[start..end].contains('\n'));
    let is_expression = fault.is_some_and(|&Fault { offset, .. }| {
        let is_a_room =
            offset < row_start + row.len() && regex!(r"^[-\d,]").is_match(&text[offset..]);
        text[offset..].starts_with('*')
            || (is_inline && !is_a_room && !text[offset..].starts_with(OPENERS))
    });
    is_call || is_block || is_expression
}

fn rooms(outline: &Outline, numbers: &mut Vec<i32>) -> Result<Extent, Fault> {
    let mut rows = Vec::new();
    for ((offset, text), place) in outline.rows.iter().zip(1..) {
        let row = Row::read(text, *offset, place, numbers);
        if let Some(damage) = row.damage {
            return Err(*damage);
        } else if row.indent > 0 || row.padding > 1 {
            // One comma may trail.
            let cell = if row.indent > 0 { 1 } else { row.len + 1 };
            return Err(Fault::empty_cell(*offset, place, cell));
        }
        rows.push(row);
    }
    match (&outline.fault, row::rectangle(&rows)) {
        (_, Err(fault)) if fault.is_final => Err(fault),
        (Some(fault), _) => Err(fault.clone()),
        (None, Ok((_, size))) if size.cols == 0 => Err(Fault::at(outline.start, NO_ROOMS)),
        (None, extent) => extent,
    }
}
