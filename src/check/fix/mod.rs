//! Finds the lines to edit, and proves them: with small edits there, a copy passes every dungeon.
//!
//! `slips` lists the edits that a file allows, by matching each `pattern` of a table against its
//! `code`. One `draft` holds many of them, so that they share a build, and the `sieve` runs each on
//! small dungeons. The `trial` checks a survivor in full, and sees that it makes no `dead_branch`.
//! Where no edit is enough, the `chain` goes on from one that passes more stages.

mod chain;
mod code;
mod dead_branch;
mod draft;
mod edit;
mod indentation;
mod pattern;
mod proved;
mod sieve;
mod slips;
mod trial;

pub use chain::{FixSearch, MAX_SOURCE_BYTES, seek_fix};
pub use proved::Fix;
