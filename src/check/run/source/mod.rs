//! A learner's file, and what can be told about it before it runs.

mod adaptation;
mod edits;
pub mod outline;
mod recording;
mod solution;
pub mod tokens;

pub use adaptation::{Adaptation, Method};
pub use edits::{Edits, Splice, spliced};
pub use outline::ItemKind;
pub use solution::{Solution, is_entry_name};
