//! A dungeon is a grid of rooms.

use super::{Grid, Pos};
use crate::text::excerpt;

/// No room is further from 0 than this, so a room fits 32 bits and any sum fits 64.
pub const MAX_VALUE: i32 = 1_000_000_000;

/// What each room adds to the knight's health.
pub type Dungeon = Grid<i32>;

impl Dungeon {
    /// A room's value, wide enough to do sums with.
    pub fn room(&self, pos: Pos) -> i64 {
        self[pos].into()
    }

    /// The start of the dungeon's JSON, cut to about `limit` characters.
    pub fn json_preview(&self, limit: usize) -> String {
        let cols = self.size().cols.min(limit);
        let corner = self.rows().take(limit).flat_map(|row| &row[..cols]).copied().collect();
        excerpt(&Self::new(cols, corner).to_string(), limit)
    }
}
