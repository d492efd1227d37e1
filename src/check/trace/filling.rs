//! From subscripts to rooms: which cell each write fills, and what it saw in the two next to it.

use std::collections::{HashMap, HashSet};

use super::events::{Trace, TraceEvent};
use crate::dungeon::{Pos, Size};

/// A row and a column, which may be outside the dungeon.
type SignedPos = (i64, i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Grid,
    /// `row * (cols + padding) + col`
    Flat {
        padding: i64,
    },
    /// The last key is the column, and each pass over it is a row further up.
    Row,
}

/// A guess at how a program keeps its table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement<'a> {
    /// `None` takes every table with that many keys, as one array can go by several names.
    pub table: Option<&'a str>,
    pub keys: usize,
    pub storage: Storage,
    /// Whether a border comes before the first room.
    pub is_offset: bool,
    /// Whether index 0 is at the princess's end.
    pub is_flipped: bool,
    pub is_transposed: bool,
}

/// What the sites of a program are for, learnt from its runs on the samples.
#[derive(Default)]
pub struct Sites {
    /// They write one value whatever the dungeon, and how often they do.
    constant: HashMap<usize, usize>,
    /// They start on a new cell. Any other amends the cell that was just written.
    opening: HashSet<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Write {
    /// `None` in a table that is built from outside.
    pub line: Option<usize>,
    pub pos: Pos,
    /// The subscripts that their code used.
    pub keys: (i64, Option<i64>),
    pub value: i64,
    /// The values below and to the right just then, where the trace shows them. They may be in a border.
    pub seen: [Option<i64>; 2],
}

/// The writes of one run that fall in a room, in order.
pub type Filling = Vec<Write>;

impl Sites {
    pub fn in_samples(samples: &[Trace]) -> Self {
        let mut values = HashMap::<usize, Vec<(usize, i64)>>::new();
        let mut opening = HashSet::new();
        for (index, sample) in samples.iter().enumerate() {
            let mut previous = None;
            for event in sample.writes() {
                values.entry(event.site).or_default().push((index, event.value));
                if previous.replace(&event.keys) != Some(&event.keys) {
                    opening.insert(event.site);
                }
            }
        }
        values.retain(|_, written| {
            let is_in_all = (0..samples.len()).all(|index| written.iter().any(|it| it.0 == index));
            is_in_all && written.iter().all(|it| it.1 == written[0].1)
        });
        // Taking the larger of two neighbours can give infinity every time, and is work all the same.
        for pair in samples.iter().flat_map(|sample| sample.events.windows(2)) {
            if !pair[0].is_write && pair[0].line == pair[1].line {
                values.remove(&pair[1].site);
            }
        }
        let times = |(site, written): (usize, Vec<_>)| (site, written.len() / samples.len());
        let constant: HashMap<_, _> = values.into_iter().map(times).collect();
        // A seed such as `dp[n - 1] = 1` hides that the write after it starts a cell.
        for sample in samples {
            let first = sample.writes().find(|event| !constant.contains_key(&event.site));
            opening.extend(first.map(|event| event.site));
        }
        Self { constant, opening }
    }
}

impl<'a> Placement<'a> {
    /// The plainer come first.
    pub fn all(samples: &'a [Trace]) -> Vec<Self> {
        const MAX_TABLES: usize = 12;
        let mut tables = Vec::new();
        for event in samples.iter().flat_map(Trace::writes) {
            let table = (Some(event.table.as_str()), event.keys.len());
            if !tables.contains(&table) && tables.len() < MAX_TABLES {
                tables.push(table);
            }
        }
        tables.sort_by_key(|(name, _)| name.is_some_and(|name| name.ends_with(')')));
        tables.extend([(None, 2), (None, 1)]);
        let flat = [0, 1].map(|padding| Storage::Flat { padding });
        let mut all = Vec::new();
        for storage in [Storage::Grid, Storage::Row, flat[0], flat[1]] {
            let suits = |keys| storage == Storage::Row || (storage == Storage::Grid) == (keys == 2);
            for &(table, keys) in tables.iter().filter(|table| suits(table.1)) {
                all.extend((0..8).map(|variant| {
                    let [is_offset, is_flipped, is_transposed] =
                        [1, 2, 4].map(|bit| variant & bit != 0);
                    Self { table, keys, storage, is_offset, is_flipped, is_transposed }
                }));
            }
        }
        all
    }

    pub fn filling(&self, trace: &Trace, sites: &Sites) -> Filling {
        let size = trace.dungeon.size();
        let size = if self.is_transposed { size.transposed() } else { size };
        let mut filling = match self.storage {
            Storage::Row => self.row_by_row(trace, size, sites),
            _ => self.cell_by_cell(trace, size, sites),
        };
        if self.is_transposed {
            for write in &mut filling {
                write.pos = write.pos.transposed();
                write.seen.reverse();
            }
        }
        filling
    }

    fn covers(&self, event: &TraceEvent) -> bool {
        event.keys.len() == self.keys
            && self.table.map_or(!event.table.ends_with(')'), |name| name == event.table)
    }

    fn along(&self, key: i64, length: usize) -> i64 {
        let index = key - i64::from(self.is_offset);
        if self.is_flipped { length as i64 - 1 - index } else { index }
    }

    fn spot(&self, keys: &[i64], size: Size) -> SignedPos {
        let (row, col) = match self.storage {
            Storage::Flat { padding } => {
                let width = size.cols as i64 + padding;
                (keys[0].div_euclid(width), keys[0].rem_euclid(width))
            }
            _ => (keys[0], keys[keys.len() - 1]),
        };
        (self.along(row, size.rows), self.along(col, size.cols))
    }

    fn cell_by_cell(&self, trace: &Trace, size: Size, sites: &Sites) -> Filling {
        let mut filling = Filling::new();
        let mut held = HashMap::<SignedPos, i64>::new();
        for event in trace.events.iter().filter(|event| self.covers(event)) {
            let (row, col) = self.spot(&event.keys, size);
            // A loop that fills the table with a mark is no part of the work.
            let is_marking = sites.constant.get(&event.site).is_some_and(|&times| times > 2);
            if event.is_write && !is_marking {
                let next = [(row + 1, col), (row, col + 1)].map(|spot| held.get(&spot).copied());
                filling.extend(Write::in_room(event, (row, col), size, next));
            }
            held.insert((row, col), event.value);
        }
        filling
    }

    fn row_by_row(&self, trace: &Trace, size: Size, sites: &Sites) -> Filling {
        let mut filling = Filling::new();
        let mut passes = HashMap::<i64, i64>::new();
        // With two rows in turn, the row below has another name than the one being written.
        let mut reads = HashMap::<i64, i64>::new();
        let mut previous = None;
        let mut next = [None; 2];
        for event in trace.events.iter().filter(|event| event.keys.len() == self.keys) {
            let col = self.spot(&event.keys, size).1;
            if !event.is_write {
                reads.entry(col).or_insert(event.value);
            } else if self.covers(event) && !sites.constant.contains_key(&event.site) {
                let pass = passes.entry(col).or_default();
                if previous.replace(col) != Some(col) || sites.opening.contains(&event.site) {
                    *pass += 1;
                    next = [col, col + 1].map(|col| reads.get(&col).copied());
                }
                filling.extend(Write::in_room(event, (size.rows as i64 - *pass, col), size, next));
                reads.clear();
            }
        }
        filling
    }
}

impl Write {
    /// `None` for a write to a border.
    fn in_room(
        event: &TraceEvent,
        spot: SignedPos,
        size: Size,
        seen: [Option<i64>; 2],
    ) -> Option<Self> {
        let pos = Pos::new(spot.0.try_into().ok()?, spot.1.try_into().ok()?);
        let keys = (event.keys[0], event.keys.get(1).copied());
        let write = Self { line: Some(event.line), pos, keys, value: event.value, seen };
        size.contains(pos).then_some(write)
    }
}

/// For each cell, the index of the write from which on it keeps its value.
pub fn settling(writes: &[Write]) -> HashMap<Pos, usize> {
    let mut settling = HashMap::<Pos, usize>::new();
    for (index, write) in writes.iter().enumerate() {
        let settled = settling.entry(write.pos).or_insert(index);
        if writes[*settled].value != write.value {
            *settled = index;
        }
    }
    settling
}
