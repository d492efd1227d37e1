//! The ways to attack the problem. Each is a file with an [`Approach`], listed in [`APPROACHES`].

mod best_sum;
mod binary_search;
mod definition;
mod dfs;
pub mod forward;
mod greedy;
mod memo;
mod no_clamp;
mod one_row;
pub mod table;
#[cfg(test)]
pub mod tests;

pub use definition::{Approach, Declined, Outcome};
pub use {
    best_sum::BEST_SUM,
    dfs::{DFS, dfs_calls},
    forward::FORWARD,
    greedy::GREEDY,
    no_clamp::NO_CLAMP,
    one_row::ONE_ROW,
    table::TABLE,
};

pub static APPROACHES: &[&Approach] = &[
    &TABLE,
    &DFS,
    &memo::MEMO,
    &ONE_ROW,
    &binary_search::BINARY_SEARCH,
    &GREEDY,
    &BEST_SUM,
    &FORWARD,
    &NO_CLAMP,
];

pub fn named(name: &str) -> Option<&'static Approach> {
    APPROACHES.iter().copied().find(|approach| approach.name == name)
}
