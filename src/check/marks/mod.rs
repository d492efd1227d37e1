//! Checks a whole class: finds the submissions, and gives each its own outcome.

mod attempts;
mod listing;
mod marking;
mod outcome;
mod submissions;

pub use super::run::can_confine;
pub use marking::{MarkRow, mark_all};
pub use outcome::{MarkOutcome, untried_stages};
pub use submissions::submissions;
