//! How much a dungeon has to teach.

use super::recipe::Recipe;
use super::trap::Trap;
use crate::dungeon::Dungeon;

/// Merits are compared field by field, so an earlier field outweighs all the later ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    /// The approach that was to be trapped fails, or no trap was asked for.
    pub defeats_trap: bool,
    /// `no-clamp` fails. It is never too high, so the dungeon's answer is then above 1.
    pub needs_clamp: bool,
    pub defeats_best_sum: bool,
    /// The room that leaves him with 1 is in neither the first nor the last fifth of the path.
    pub is_decided_midway: bool,
}

impl Merit {
    /// Rates how much `dungeon` has to teach, so that a search can keep the best of several.
    pub fn of(dungeon: &Dungeon, recipe: &Recipe) -> Self {
        let outlook = Outlook::from_start(dungeon);
        let rooms = dungeon.size().route_len();
        let answer_of_no_clamp = (1 - outlook.best_total).max(1);
        // All but the first and the last fifth of a route.
        let midway = rooms / 5..rooms - rooms / 5;
        Self {
            defeats_trap: recipe.trap.is_none_or(|trap| trap.is_wrong_on(dungeon)),
            needs_clamp: answer_of_no_clamp != outlook.need,
            defeats_best_sum: outlook.need_of_richest != outlook.need,
            is_decided_midway: outlook.need > 1 && midway.contains(&outlook.decisive_depth),
        }
    }

    /// The highest merit that the recipe's size and range allow, at which a search can stop.
    pub fn ideal(recipe: &Recipe) -> Self {
        let has_demons_and_potions = recipe.min < 0 && recipe.max > 0;
        Self {
            defeats_trap: recipe.trap.is_none_or(|trap| trap.fits(recipe.size)),
            needs_clamp: has_demons_and_potions && Trap::NoClamp.fits(recipe.size),
            defeats_best_sum: has_demons_and_potions && Trap::BestSum.fits(recipe.size),
            is_decided_midway: has_demons_and_potions && recipe.size.rooms() > 1,
        }
    }
}

/// What lies ahead of a room. Picking a seed rates thousands of dungeons between two frames, so one
/// pass stands in for `table`, `no-clamp` and `best-sum`. A test holds it to those.
#[derive(Clone, Copy)]
struct Outlook {
    need: i64,
    /// The depth at which the optimal path first leaves him with 1.
    decisive_depth: usize,
    /// The highest total of any route from here.
    best_total: i64,
    /// What the route with that total needs.
    need_of_richest: i64,
}

impl Outlook {
    const PAST_THE_PRINCESS: Self =
        Self { need: 1, decisive_depth: 0, best_total: 0, need_of_richest: 1 };
    const WALL: Self = Self { need: i64::MAX, best_total: i64::MIN, ..Self::PAST_THE_PRINCESS };

    /// What the right approach, `no-clamp` and `best-sum` each make of the whole dungeon, found in
    /// one pass back from the princess, to rate it quickly.
    fn from_start(dungeon: &Dungeon) -> Self {
        let mut below = vec![Self::WALL; dungeon.size().cols];
        below[dungeon.size().cols - 1] = Self::PAST_THE_PRINCESS;
        for (row, rooms) in dungeon.rows().enumerate().rev() {
            let mut right = Self::WALL;
            for (col, &room) in rooms.iter().enumerate().rev() {
                right = Self::of_room(room.into(), row + col, below[col], right);
                below[col] = right;
            }
        }
        below[0]
    }

    /// One cell of the pass that rates a dungeon: the need and the highest total from a room of
    /// value `room` at `depth`, given those of its two neighbours.
    fn of_room(room: i64, depth: usize, down: Self, right: Self) -> Self {
        let safest = if right.need < down.need { right } else { down };
        let richest = if right.best_total > down.best_total { right } else { down };
        Self {
            need: (safest.need - room).max(1),
            decisive_depth: if safest.need == 1 { depth } else { safest.decisive_depth },
            best_total: richest.best_total + room,
            need_of_richest: (richest.need_of_richest - room).max(1),
        }
    }
}
