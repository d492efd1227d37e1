//! Saving a dungeon or an export, and knowing what that would destroy.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::files::{PendingFile, is_same_file, read_dungeon, shown};
use super::monitor::Monitor;
use crate::dungeon::Dungeon;
use crate::dungeon::read::Choices;

/// How a write ended, if it did not fail.
pub enum Written<T> {
    Done(T),
    /// Nothing was written, since the user must first agree. The sentence says what would be lost.
    NeedsConsent(String),
}

/// Which files the `pending` ones would change, as a sentence. It is an error if one is among
/// `inputs`.
pub fn what_would_change(pending: &[PendingFile], inputs: &[PathBuf]) -> Result<Option<String>> {
    for PendingFile { path, .. } in pending {
        let is_input = inputs.iter().any(|input| is_same_file(path, input));
        ensure!(!is_input, "{} is the input of this export; choose another name", shown(path));
    }
    let changed = pending.iter().filter(|file| file.would_change_a_file());
    let names: Vec<_> = changed.map(|file| shown(&file.path)).collect();
    let verb = if names.len() == 1 { "exists" } else { "exist" };
    Ok(listed(&names, 3).map(|names| format!("{names} already {verb}, and would change.")))
}

/// `names` in a phrase: `a`, `a and b`, or past `most` of them `a, b and 7 more`. `None` for none.
pub fn listed(names: &[String], most: usize) -> Option<String> {
    Some(match names {
        [] => return None,
        [only] => only.clone(),
        [first @ .., last] if names.len() <= most => format!("{} and {last}", first.join(", ")),
        _ => format!("{} and {} more", names[..most].join(", "), names.len() - most),
    })
}

/// The JSON file that the dungeon came from or went to, which a save suggests.
#[derive(Clone)]
pub struct OwnFile {
    pub path: PathBuf,
    /// A hash of the dungeon that it held then.
    fingerprint: u64,
}

impl OwnFile {
    /// Notes that the file at `path` now holds `dungeon`, so a later save can tell if it changed.
    pub fn holding(path: PathBuf, dungeon: &Dungeon) -> Self {
        Self { path, fingerprint: fingerprint(dungeon) }
    }
}

/// A hash of the rooms and their shape, to tell later whether a file still holds this dungeon.
fn fingerprint(dungeon: &Dungeon) -> u64 {
    let mut hasher = DefaultHasher::new();
    (dungeon.size().cols, dungeon.cells()).hash(&mut hasher);
    hasher.finish()
}

/// What saving to `path` would destroy, as a sentence, or `None` if it is safe. It is safe if no
/// file is there, or if that is the dungeon's `own` file, unchanged and holding only the grid.
pub fn what_would_be_lost(path: &Path, own: Option<&OwnFile>) -> Option<String> {
    let name = shown(path);
    if !path.is_file() {
        return None;
    }
    let Some(own) = own.filter(|own| is_same_file(&own.path, path)) else {
        return Some(format!("{name} already exists."));
    };
    let held = read_dungeon(path, Choices::default()).ok();
    let Some(held) = held.filter(|held| fingerprint(&held.dungeon) == own.fingerprint) else {
        return Some(format!("{name} has changed since it was opened or saved."));
    };
    let is_bare =
        held.notes.is_empty() && fs::read_to_string(path).is_ok_and(|text| is_bare_grid(&text));
    (!is_bare).then(|| format!("{name} holds more than the grid, and the rest would be lost."))
}

/// Whether `text` has only numbers, commas and brackets, so that saving over it loses nothing else.
fn is_bare_grid(text: &str) -> bool {
    let is_of_grid = |c: char| c.is_ascii_digit() || c.is_ascii_whitespace() || "-,[]".contains(c);
    const BYTE_ORDER_MARK: char = '\u{feff}';
    text.trim_start_matches(BYTE_ORDER_MARK).chars().all(is_of_grid)
}

pub fn write_dungeon(dungeon: &Dungeon, path: &Path, monitor: &Monitor) -> Result<()> {
    let file = PendingFile::write(path, |out| Ok(writeln!(out, "{dungeon:#}")?))?;
    monitor.commit()?;
    file.put_in_place()
}
