//! What one step shows, with no word on colours or layout, and the timeline that the steps form.

mod board;
pub mod calls;
mod chart;
mod code;
mod cost;
pub mod crux;
mod formula;
mod listing;
mod operand;
pub mod recursion;
mod scratch;
mod step;
pub mod syntax;
mod timeline;
pub mod verdict;
pub mod walk;

pub use board::*;
pub use chart::Chart;
pub use code::{Code, CodeLine, Language};
pub use cost::Cost;
pub use formula::choice_between;
pub use listing::Listing;
pub(crate) use listing::{listing, listings};
pub use scratch::{Array, Interval, Scratch};
pub use step::Scene;
pub use timeline::{Part, Phase, Phases, Timeline};
