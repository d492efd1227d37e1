//! Builds a learner's solution, and gets its answer to a dungeon.
//!
//! A `toolchain` adapts the `source` and builds it in a `build_dir`. The `driver` talks to the
//! `process` that results. A `runner` is that, or the user's own command.

mod build_dir;
mod confinement;
mod cpu_limit;
mod driver;
mod group;
mod output;
mod process;
mod reply;
mod runner;
pub mod source;
mod tool;
mod toolchain;
mod unfit;
mod usage;

pub use confinement::can_confine;
pub use driver::Driver;
pub use reply::{Remains, Reply};
pub use runner::{JudgeProgram, Runner};
pub use toolchain::{Language, Purpose, Toolchain, advice_on};
pub use unfit::Unfit;
