//! The right answer. [`recurrence`] is the whole algorithm, and the rest is read off its table.

mod arrivals;
mod formula;
mod margins;
mod miscalculation;
pub mod paths;
pub mod recurrence;
mod solved;
mod survey;
mod tuned_row;

pub use arrivals::for_each_arrival;
pub use formula::Formula;
pub use miscalculation::Miscalculation;
pub use solved::Solved;
pub use survey::Survey;
pub use tuned_row::least_health;
