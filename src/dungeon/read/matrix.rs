//! The literal of MATLAB and Julia, whose rows share one bracket: `[-2 3; 1 -5]`.

use super::error::ReadError;
use super::number;
use crate::dungeon::{Dungeon, MAX_SIDE};

/// Whether `text` starts with a bracket, several numbers and a semicolon.
pub fn opens(text: &str) -> bool {
    let Some(inside) = text.strip_prefix('[') else { return false };
    let is_spacing = |c: char| c == ',' || c.is_ascii_whitespace();
    let rest = inside.trim_start_matches(|c| is_spacing(c) || matches!(c, '0'..='9' | '-' | '+'));
    let first_row = &inside[..inside.len() - rest.len()];
    rest.starts_with(';') && first_row.trim().contains(is_spacing)
}

/// The dungeon whose bracket is at `opened`, and the offset after it.
pub fn read(text: &str, opened: usize) -> Result<(Dungeon, usize), ReadError> {
    let Some((inside, after)) = text[opened + 1..].split_once(']') else {
        return Err(ReadError::at(text, opened, "this [ is never closed"));
    };
    let offset_of = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let rows = inside.split([';', '\n', '\r']).map(str::trim).filter(|row| !row.is_empty());
    let (mut cells, mut cols) = (Vec::new(), 0);
    for (above, row) in rows.enumerate() {
        let first = cells.len();
        let separator = if row.contains(',') { [',', ','] } else { [' ', '\t'] };
        let words = row.split(separator).filter(|word| separator[0] == ',' || !word.is_empty());
        for (left, word) in words.take(MAX_SIDE + 1).map(str::trim).enumerate() {
            if word.is_empty() {
                return Err(ReadError::empty_cell(text, offset_of(word), above + 1, left + 1));
            }
            let value = number::parse(word);
            cells.push(value.map_err(|cause| ReadError::at(text, offset_of(word), cause))?);
        }
        let len = cells.len() - first;
        if len > MAX_SIDE {
            return Err(ReadError::too_many(text, offset_of(row), "columns"));
        } else if above == MAX_SIDE {
            return Err(ReadError::too_many(text, offset_of(row), "rows"));
        } else if above > 0 && len != cols {
            return Err(ReadError::ragged(text, offset_of(row), above + 1, len, cols));
        }
        cols = len;
    }
    Ok((Dungeon::new(cols, cells), offset_of(after)))
}
