//! What a solved dungeon has to tell beyond its answer. It takes several passes over every room.

use super::margins::Margins;
use super::{APPROACHES, Approach, Solved, paths};
use crate::dungeon::Route;

pub struct Survey {
    /// How many optimal paths there are, if that was within the budget.
    pub optimal_paths: Option<u128>,
    pub margins: Margins,
    /// One for each flawed approach.
    pub attempts: Vec<FlawedRun>,
}

/// What a flawed approach makes of the dungeon.
pub struct FlawedRun {
    pub approach: &'static Approach,
    pub answer: i64,
    pub route: Route,
}

impl Survey {
    /// The count takes longest, and its work grows with the healths that he can bring into a room.
    pub(super) fn is_quick(solved: &Solved) -> bool {
        const FEW_ROOMS: usize = 100;
        const FEW_STATES: u64 = 1_000_000;
        let (size, (lowest, highest)) = (solved.size(), solved.room_range);
        let healths = (lowest.abs_diff(highest) + 1) * size.route_len() as u64;
        size.rooms() <= FEW_ROOMS || healths.saturating_mul(size.rooms() as u64) <= FEW_STATES
    }

    pub fn new(solved: &Solved) -> Self {
        let attempt = |&approach: &&'static Approach| {
            let outcome = (approach.run)(&solved.dungeon).ok()?;
            Some(FlawedRun { approach, answer: outcome.answer, route: outcome.route? })
        };
        let flawed = APPROACHES.iter().filter(|approach| approach.flaw.is_some());
        Self {
            attempts: flawed.filter_map(attempt).collect(),
            optimal_paths: paths::count(solved),
            margins: Margins::new(solved),
        }
    }
}
