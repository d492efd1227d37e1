//! What a learner's code was seen to do on one dungeon. A trace names no mistake and blames no line.
//!
//! A copy of the program notes each read and write of a subscript, and these `events` are the
//! trace. The smallest dungeon that breaks a program says too little about how its table is kept,
//! so the copy also runs on two fixed `samples`. From those runs we learn, in order:
//!
//! 1. `array`: which names belong to one table;
//! 2. `layout`: which room each of its cells stands for;
//! 3. `meaning`: whether its values are needs, and in what form. `recognition` settles 2 and 3.
//!
//! `table` applies that to the run on the learner's dungeon, and `working` puts the values that
//! were read into the learner's own lines. The result is a `replay`, which `steps` makes into a
//! timeline, and `text` into a paragraph or JSON.

mod array;
mod events;
mod layout;
mod meaning;
mod recognition;
mod replay;
mod samples;
mod steps;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod working;

pub use events::{INFINITY, MAX_EVENTS, Trace};
pub use replay::{MAX_REPLAY_ROOMS, RecordedRun, Replayed};
pub use samples::samples;
pub use steps::OwnSteps;
pub use table::OwnTable;
pub use text::outcome_json;
