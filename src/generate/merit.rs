//! How much a dungeon has to teach.

use super::{Recipe, Trap};
use crate::approach::{BEST_SUM, NO_CLAMP};
use crate::dungeon::Dungeon;
use crate::solution::Solved;

/// An earlier field outweighs all the later ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    /// Also true where no trap was asked for.
    pub springs_trap: bool,
    /// `no-clamp` is never too high, so the answer is then above 1.
    pub needs_clamp: bool,
    pub defeats_best_sum: bool,
    /// The room that leaves him with 1 is in neither the first nor the last fifth of the path.
    pub is_decided_midway: bool,
}

impl Merit {
    pub fn of(dungeon: &Dungeon, recipe: &Recipe) -> Self {
        let solved = Solved::new(dungeon.clone());
        let (answer, rooms) = (Some(solved.answer()), dungeon.size().route_len());
        let midway = rooms / 5..rooms - rooms / 5;
        Self {
            springs_trap: recipe.trap.is_none_or(|trap| trap.springs_on(dungeon)),
            needs_clamp: NO_CLAMP.answer(dungeon) != answer,
            defeats_best_sum: BEST_SUM.answer(dungeon) != answer,
            is_decided_midway: (solved.path.critical_room())
                .is_some_and(|room| midway.contains(&room.depth())),
        }
    }

    /// The most that the recipe's size and range allow, at which a search can stop.
    pub fn ideal(recipe: &Recipe) -> Self {
        let has_both_kinds = recipe.min < 0 && recipe.max > 0;
        Self {
            springs_trap: recipe.trap.is_none_or(|trap| trap.fits(recipe.size)),
            needs_clamp: has_both_kinds && Trap::NoClamp.fits(recipe.size),
            defeats_best_sum: has_both_kinds && Trap::BestSum.fits(recipe.size),
            is_decided_midway: has_both_kinds && recipe.size.rooms() > 1,
        }
    }
}
