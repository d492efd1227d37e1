//! Runs someone's own solution against ours, and finds what breaks it and what mends it.
//!
//! The `checker` has `run` build the file, and `search` find a small dungeon that it fails on.
//! `record` gets a `trace` of its table there, `fix` finds the line to edit, and `report` words it all.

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
#[allow(unused_imports)]
pub use report::{Diagnosis, Report};
