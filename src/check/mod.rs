//! Runs someone's own solution against ours, and finds what breaks it and what mends it.
//!
//! The `checker` has `run` build the file, and `search` try it stage by stage and find a small
//! dungeon that it fails on. `record` gets a `trace` of its table there, `fix` finds the lines to
//! edit, and `report` words it all.

mod checker;
mod conditions;
mod fix;
pub mod marks;
mod record;
mod report;
mod run;
mod search;
pub mod trace;

pub use checker::*;
pub use conditions::Conditions;
pub use report::{Diagnosis, Report};
