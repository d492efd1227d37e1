//! The ways of keeping a table, and which cell each read and write touches in each of them.

use std::collections::HashMap;

use super::array::TracedArray;
use super::events::Trace;
use super::samples::{Roles, SiteRole};
use crate::dungeon::{Pos, Size};

/// A cell of a table, by the row and column of its room. A border's cells lie outside the dungeon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    pub row: i64,
    pub col: i64,
}

impl Cell {
    pub fn of(room: Pos) -> Self {
        Self { row: room.row as i64, col: room.col as i64 }
    }

    /// The cell's room, or `None` if it is outside a dungeon of this size.
    pub fn room(self, size: Size) -> Option<Pos> {
        let room = Pos::new(self.row.try_into().ok()?, self.col.try_into().ok()?);
        size.contains(room).then_some(room)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// `dp[r][c]`
    Grid,
    /// `dp[c]` or `dp[r % 2][c]`: each pass over the columns is one row further up.
    Row,
    /// `dp[r * (cols + padding) + c]`
    Flat { padding: i64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    storage: Storage,
    /// A border comes first, so the first room is `dp[1][1]`.
    is_offset: bool,
    /// The indices count from the princess's end.
    is_flipped: bool,
    /// The column comes first: `dp[c][r]`.
    is_transposed: bool,
}

/// A read or a write of one table, placed in its cell.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    /// The index of the event in its trace.
    pub time: usize,
    pub cell: Cell,
    pub value: i64,
    pub is_write: bool,
}

impl Layout {
    /// Every layout of an array with this many keys, the plainest first.
    pub fn all(key_count: usize) -> Vec<Self> {
        let storages: &[_] = match key_count {
            1 => &[Storage::Row, Storage::Flat { padding: 0 }, Storage::Flat { padding: 1 }],
            _ => &[Storage::Grid, Storage::Row],
        };
        let mut layouts = Vec::new();
        for &storage in storages {
            for is_transposed in [false, true] {
                for is_flipped in [false, true] {
                    for is_offset in [false, true] {
                        layouts.push(Self { storage, is_offset, is_flipped, is_transposed });
                    }
                }
            }
        }
        layouts
    }

    /// Whether the table is a grid that lies the same way as the dungeon.
    pub fn is_plain_grid(self) -> bool {
        self.storage == Storage::Grid && !self.is_flipped && !self.is_transposed
    }

    /// The reads and writes of `array` in `trace`, in order, each placed in the cell that it
    /// touches in this layout. Writes that only set the table up are left out.
    pub fn accesses(self, array: &TracedArray, trace: &Trace, roles: &Roles) -> Vec<Access> {
        let size = trace.dungeon.size();
        let size = if self.is_transposed { size.transposed() } else { size };
        let mut accesses = Vec::new();
        for (time, event) in trace.events.iter().enumerate() {
            if !array.owns(event) {
                continue;
            }
            let is_left_out = event.is_write && self.leaves_out(roles.of(event));
            if !is_left_out {
                let cell = self.cell_at(&event.keys, size);
                accesses.push(Access { time, cell, value: event.value, is_write: event.is_write });
            }
        }
        if self.storage == Storage::Row {
            number_the_rows_of_writes(&mut accesses, trace, roles, size);
            number_the_rows_of_reads(&mut accesses, size);
        }
        if self.is_transposed {
            for Access { cell, .. } in &mut accesses {
                *cell = Cell { row: cell.col, col: cell.row };
            }
        }
        accesses
    }

    /// Whether a write in this role only sets the table up, and so is left out of its accesses. A
    /// seed, such as `dp[n - 1] = 1`, is left out of a one-row table, where each write that is kept
    /// moves its column on to the next row.
    fn leaves_out(self, role: SiteRole) -> bool {
        role == SiteRole::Clears || (role == SiteRole::Seeds && self.storage == Storage::Row)
    }

    /// The cell that one or two keys name. For [`Storage::Row`], only its column is known yet.
    fn cell_at(self, keys: &[i64], size: Size) -> Cell {
        let (row, col) = match self.storage {
            Storage::Flat { padding } => {
                let width = size.cols as i64 + padding;
                (keys[0].div_euclid(width), keys[0].rem_euclid(width))
            }
            Storage::Grid | Storage::Row => (keys[0], keys[keys.len() - 1]),
        };
        Cell { row: self.room_index(row, size.rows), col: self.room_index(col, size.cols) }
    }

    /// The row or column that `key` stands for, in a dungeon that has `length` of them.
    fn room_index(self, key: i64, length: usize) -> i64 {
        let index = key - i64::from(self.is_offset);
        if self.is_flipped { length as i64 - 1 - index } else { index }
    }
}

/// Works out which row of the dungeon each write to a one-row table is for. A column's first write
/// is for the last row, and each later one for the row above, unless it only amends the write just
/// before it, as a clamp does.
fn number_the_rows_of_writes(accesses: &mut [Access], trace: &Trace, roles: &Roles, size: Size) {
    let mut row_in_column = HashMap::new();
    let mut previous_col = None;
    for Access { time, cell, .. } in accesses.iter_mut().filter(|access| access.is_write) {
        let amends =
            previous_col == Some(cell.col) && roles.of(&trace.events[*time]) == SiteRole::Amends;
        let row = row_in_column.entry(cell.col).or_insert(size.rows as i64);
        if !amends {
            *row -= 1;
        }
        cell.row = *row;
        previous_col = Some(cell.col);
    }
}

/// Works out which row of the dungeon each read of a one-row table is of.
/// In a table of one row, a read is of the row for which its column was last written. Before any
/// such write it is of the border: below the dungeon, or beside the row that is being filled.
fn number_the_rows_of_reads(accesses: &mut [Access], size: Size) {
    let mut row_in_column = HashMap::new();
    for Access { cell, is_write, .. } in accesses.iter_mut() {
        if *is_write {
            row_in_column.insert(cell.col, cell.row);
        } else {
            cell.row = row_in_column.get(&cell.col).copied().unwrap_or(size.rows as i64);
        }
    }
    // A cell left or right of the rooms is in the row being filled, which the next write tells.
    let mut row_of_next_write = 0;
    for Access { cell, is_write, .. } in accesses.iter_mut().rev() {
        let is_beside = !(0..size.cols as i64).contains(&cell.col);
        if is_beside {
            cell.row = row_of_next_write;
        } else if *is_write {
            row_of_next_write = cell.row;
        }
    }
}
