//! The dungeon itself: its grid, routes through it, the examples, and reading one from text.

pub mod examples;
mod grid;
pub mod read;
mod route;

pub use grid::{Grid, Move, Pos, Size};
pub use route::{Route, Tally};

use crate::text::excerpt;

/// The most rows, and the most columns.
pub const MAX_SIDE: usize = 4096;
/// No room is further from 0 than this, so a room fits 32 bits and any sum fits 64.
pub const MAX_VALUE: i32 = 1_000_000_000;

/// What each room adds to the knight's health.
pub type Dungeon = Grid<i32>;

impl Dungeon {
    /// A room's value, wide enough to do sums with.
    pub fn room(&self, pos: Pos) -> i64 {
        self[pos].into()
    }

    /// Its JSON, cut to about `limit` characters.
    pub fn start(&self, limit: usize) -> String {
        let cols = self.size().cols.min(limit);
        let corner = self.rows().take(limit).flat_map(|row| &row[..cols]).copied().collect();
        excerpt(&Self::new(cols, corner).to_string(), limit)
    }
}
