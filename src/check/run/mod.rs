//! Builds a learner's solution, and gets its answer to a dungeon.
//!
//! A `toolchain` adapts the `source` and builds it in a `build_dir`, with a small program round it
//! that passes it dungeons. `driver` talks to the `process` that results, which `confinement`,
//! `stopwatch` and `cpu_limit` keep in bounds. A `runner` is such a driver, or the user's command.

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
mod stopwatch;
mod tool;
mod toolchain;
mod unfit;
mod usage;

pub use confinement::can_confine;
pub use driver::Driver;
pub use reply::{ProcessOutput, Reply};
pub use runner::{JudgeProgram, Runner};
pub use toolchain::{Purpose, SourceLanguage, Toolchain, advice_on};
pub use unfit::Unfit;
