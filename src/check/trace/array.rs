//! Which names in a program belong to one table.
//!
//! A table can go by several names: `dp` in one function and `memo` in another, or two rows `prev`
//! and `cur` that swap. Two names are one table if reading the one always gave what had last been
//! written to the other.

use std::collections::{HashMap, HashSet};

use super::events::{Trace, TraceEvent, is_function};

/// Each array is tried in dozens of layouts, so a program with more has only its first ones shown.
const MAX_ARRAYS: usize = 12;

/// An array, a map or a function that a program uses as a table.
#[derive(Clone, Debug)]
pub struct TracedArray<'a> {
    /// The first is the one that was written first.
    pub names: Vec<&'a str>,
    /// 1 for `dp[c]`, and 2 for `dp[r][c]`.
    pub key_count: usize,
}

impl<'a> TracedArray<'a> {
    /// The arrays that were written on the samples, in the order of their first writes.
    pub fn all(samples: &'a [Trace; 2]) -> Vec<Self> {
        let mut arrays = Vec::<Self>::new();
        for write in samples.iter().flat_map(Trace::writes) {
            let is_new = !arrays.iter().any(|array| array.owns(write));
            if is_new && (1..=2).contains(&write.keys.len()) && arrays.len() < MAX_ARRAYS {
                arrays.push(Self { names: vec![&write.site.name], key_count: write.keys.len() });
            }
        }
        for alias in aliases(samples) {
            merge(&mut arrays, alias);
        }
        arrays
    }

    /// Whether `event` reads or writes this array.
    pub fn owns(&self, event: &TraceEvent) -> bool {
        self.is_named(&event.site.name, event.keys.len())
    }

    fn is_named(&self, name: &str, key_count: usize) -> bool {
        self.key_count == key_count && self.names.contains(&name)
    }
}

/// A name whose reads give what was written under another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Alias<'a> {
    read_as: &'a str,
    written_as: &'a str,
    key_count: usize,
}

/// The pairs of names that seem to be one table, as two rows `prev` and `cur` that swap are:
/// reading one always gave what had last been written to the other, under the same keys.
fn aliases(samples: &[Trace; 2]) -> Vec<Alias<'_>> {
    let mut supported = Vec::new();
    let mut refuted = HashSet::new();
    for sample in samples {
        let mut last_writes = HashMap::<&[i64], &TraceEvent>::new();
        for event in sample.events.iter().filter(|event| !is_function(&event.site.name)) {
            if event.is_write {
                last_writes.insert(&event.keys, event);
            } else if let Some(write) = last_writes.get(&*event.keys) {
                let (read_as, written_as) = (&event.site.name, &write.site.name);
                let alias = Alias { read_as, written_as, key_count: event.keys.len() };
                if event.value != write.value {
                    refuted.insert(alias);
                } else if is_computed(event.value, sample) && !supported.contains(&alias) {
                    supported.push(alias);
                }
            }
        }
    }
    supported.retain(|alias| !refuted.contains(alias));
    supported
}

/// Whether `value` is more than a flag or a copy of a room, which any two arrays might share.
fn is_computed(value: i64, sample: &Trace) -> bool {
    value.abs() > 1 && !sample.dungeon.cells().iter().any(|&room| i64::from(room) == value)
}

/// Makes the two names of `alias` one array.
fn merge<'a>(arrays: &mut Vec<TracedArray<'a>>, alias: Alias<'a>) {
    let index_of = |name| arrays.iter().position(|array| array.is_named(name, alias.key_count));
    match (index_of(alias.written_as), index_of(alias.read_as)) {
        (Some(written), None) => arrays[written].names.push(alias.read_as),
        (Some(written), Some(read)) if written != read => {
            let later = arrays.remove(written.max(read));
            arrays[written.min(read)].names.extend(later.names);
        }
        _ => {}
    }
}
