//! The dungeon itself: its grid, routes through it, the examples, and reading one from text.

pub mod examples;
mod grid;
pub mod read;
mod rooms;
mod route;

pub use grid::{Grid, MAX_SIDE, Move, Pos, Size};
pub use rooms::{Dungeon, MAX_VALUE};
pub use route::{Route, Tally};
