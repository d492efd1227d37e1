//! What a solved dungeon has to tell beyond its answer. It takes several passes over every room.

use super::margins::Margins;
use super::{Solved, paths};

pub struct Survey {
    /// How many optimal paths there are, if that was within the budget.
    pub optimal_paths: Option<u128>,
    pub margins: Margins,
}

impl Survey {
    /// Whether a survey is quick enough to make between two frames. Counting the paths takes
    /// longest, and grows with the number of healths that he can bring into a room.
    pub fn is_quick(solved: &Solved) -> bool {
        const FEW_ROOMS: usize = 100;
        const FEW_STATES: u64 = 1_000_000;
        let size = solved.size();
        let (lowest, highest) = solved.room_range;
        let healths = (lowest.abs_diff(highest) + 1) * size.route_len() as u64;
        size.rooms() <= FEW_ROOMS || healths.saturating_mul(size.rooms() as u64) <= FEW_STATES
    }

    /// Counts the optimal paths, and works out how far each room is from changing the answer.
    pub fn new(solved: &Solved) -> Self {
        Self { optimal_paths: paths::count(solved), margins: Margins::new(solved) }
    }
}
