//! Builds a learner's solution, and gets its answer to a dungeon.

pub mod build_dir;
pub mod interrupt;
pub mod output;
pub mod process;
pub mod runner;
pub mod source;
pub mod toolchain;
pub mod usage;
