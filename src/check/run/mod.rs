//! Builds a learner's solution, and gets its answer to a dungeon.

mod build_dir;
pub mod confinement;
mod driver;
mod group;
mod output;
pub mod process;
pub mod runner;
pub mod source;
pub mod toolchain;
pub mod unfit;
mod usage;
