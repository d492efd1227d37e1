//! Homework: for each student a dungeon and an empty table, and in another file the answer key.

mod exercises;
pub(super) mod html;
pub(super) mod markdown;
mod set;

pub use exercises::{MAX_EXERCISES, check_length};
pub use set::{OldSet, seed_options};
