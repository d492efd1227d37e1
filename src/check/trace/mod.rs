//! A learner's own run on one dungeon, set against the right table. `check` does the running.
//!
//! The `events` of a trace are laid over the rooms by `filling`. `table` picks the layout and the
//! `meaning` that suit its values. `steps` makes a timeline of the `replay`, and `text` a report.

mod events;
mod filling;
mod meaning;
mod replay;
mod steps;
mod table;
#[cfg(test)]
mod tests;
mod text;

pub use events::{ENDLESS, MAX_EVENTS, Trace};
pub use replay::{MAX_REPLAY_ROOMS, Replay, Replayed};
pub use steps::OwnSteps;
pub use table::{OwnTable, samples};
pub use text::outcome_json;
