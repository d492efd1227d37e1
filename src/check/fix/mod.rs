//! Finds the line to edit, and proves it: a small edit there makes a copy pass every dungeon.
//!
//! `slips` lists the edits that a file allows, by matching each `pattern` of a table against its
//! `code`. The `trial` runs many of them from one build, and then checks a survivor in full.

mod code;
mod edit;
mod pattern;
mod slips;
mod trial;

pub use code::solution_lines;
pub use edit::Fix;
pub use trial::{FixSearch, MAX_SOURCE_BYTES, seek_fix};
