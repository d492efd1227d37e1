//! Dungeons that need the real algorithm: his health sinks to a low in mid-route, and recovers.
//!
//! Left to chance, a large dungeon either drains him all the way, so that the clamp never matters,
//! or feeds him from the start, so that only its first rooms do. So the rooms are rolled one
//! diagonal at a time, and the share of demons is steered to keep the best running total on a
//! [`Descent`]. No room is planted. Of several such dungeons, the one of most [`Merit`] is kept.
//!
//! Changing any number here changes the dungeon of every tricky seed.

use std::ops::Range;

use super::dice::Dice;
use super::merit::Merit;
use super::recipe::Recipe;
use super::shape::{Shape, Terrain};
use crate::dungeon::{Dungeon, Grid, Move, Pos};

const MAX_TRIES: usize = 4000;
/// The most rooms that one search rolls, over all its tries.
pub const MAX_TRICKY_ROOMS: usize = 2_000_000;
/// Some rooms are potions, however rich he is.
const MAX_DEMON_PERCENT: usize = 97;

/// Rolls dungeons until one has the ideal merit or the tries run out, and gives the best.
pub fn search(recipe: &Recipe, dice: &mut Dice) -> Dungeon {
    let tries = (MAX_TRICKY_ROOMS / recipe.size.rooms()).min(MAX_TRIES);
    let mut best = roll(recipe, dice);
    if tries < 2 {
        return best;
    }
    let mut best_merit = Merit::of(&best, recipe);
    let ideal = Merit::ideal(recipe);
    for _ in 1..tries {
        if best_merit >= ideal {
            break;
        }
        let dungeon = roll(recipe, dice);
        let merit = Merit::of(&dungeon, recipe);
        if merit > best_merit {
            (best, best_merit) = (dungeon, merit);
        }
    }
    best
}

/// What the best running total should be along the way: down, along a valley floor, and up again.
/// The floor has many dips, and the richest route seldom avoids the deepest.
struct Descent {
    /// The moves that he spends on the floor.
    floor: Range<i64>,
    last_move: i64,
    /// How far the total falls to the floor, and rises after it.
    fall: i64,
    rise: i64,
    /// How far off course the total is when the steering is at its hardest.
    leeway: i64,
}

impl Descent {
    /// Picks at random where the total falls to its floor, how deep that is, and how far it rises.
    fn new(recipe: &Recipe, dice: &mut Dice) -> Self {
        let rooms = recipe.size.route_len() as i64;
        let mut random_share = |whole: i64, percent| whole * i64::from(dice.within(percent)) / 100;
        let floor_starts = random_share(rooms, 25..=50);
        let floor = floor_starts..floor_starts + random_share(rooms, 20..=30);
        // A sum of random rooms strays by about the root of their number.
        let span = i64::from(recipe.max) - i64::from(recipe.min);
        let leeway = (span * rooms.isqrt() / 4).max(1);
        let fall = random_share(leeway, 100..=250);
        let rise = random_share(leeway, 100..=250);
        Self { floor, last_move: rooms - 1, fall, rise, leeway }
    }

    /// What the best running total should be after so many moves.
    fn target_total(&self, moves: i64) -> i64 {
        let Self { floor, last_move, fall, rise, .. } = self;
        if moves <= floor.start {
            -fall * (moves + 1) / (floor.start + 1)
        } else if moves <= floor.end {
            -fall
        } else {
            -fall + rise * (moves - floor.end) / (last_move - floor.end)
        }
    }

    /// The percentage of demons for the diagonal at `depth`, when the best total so far is `total`.
    fn demon_percent(&self, depth: usize, total: i64) -> usize {
        /// The percentage on course, and what one `leeway` off course adds to it.
        const ON_COURSE: i64 = 55;
        const STEERING: i64 = 40;
        const MIN_DEMON_PERCENT: i64 = 20;
        let too_rich = total - self.target_total(depth as i64);
        let percent = ON_COURSE + STEERING * too_rich / self.leeway;
        percent.clamp(MIN_DEMON_PERCENT, MAX_DEMON_PERCENT as i64) as usize
    }
}

/// The terrain of the recipe's shape. A long river that is one room wide would be the only route
/// worth taking, so it gets a second lane.
fn lay_terrain(recipe: &Recipe, dice: &mut Dice) -> Grid<Terrain> {
    let size = recipe.size;
    let terrain = recipe.shape.terrain(size, dice);
    let is_long_and_narrow = size.route_len() >= 30 && size.rows.min(size.cols) < 10;
    if recipe.shape != Shape::River || !is_long_and_narrow {
        return terrain;
    }
    Grid::from_fn(size, |pos| {
        let beside = pos.before(Move::Down).and_then(|above| terrain.get(above.after(Move::Right)));
        if beside == Some(Terrain::Calm) { Terrain::Calm } else { terrain[pos] }
    })
}

/// One dungeon, rolled a diagonal at a time along a random [`Descent`].
fn roll(recipe: &Recipe, dice: &mut Dice) -> Dungeon {
    const NO_WAY_IN: i64 = i64::MIN / 2;
    let size = recipe.size;
    let terrain = lay_terrain(recipe, dice);
    let course = Descent::new(recipe, dice);
    let mut dungeon = Dungeon::filled(size, 0);
    // The best total up to the latest room of each row, after an entry for the row above the first.
    let mut totals = vec![NO_WAY_IN; size.rows + 1];
    totals[1] = 0;
    let mut best = 0;
    for depth in 0..size.route_len() {
        let demon_percent = course.demon_percent(depth, best);
        best = NO_WAY_IN;
        for row in size.rows_at(depth).rev() {
            let pos = Pos::new(row, depth - row);
            dungeon[pos] = roll_room(recipe, terrain[pos], demon_percent, dice);
            totals[row + 1] = totals[row + 1].max(totals[row]) + dungeon.room(pos);
            best = best.max(totals[row + 1]);
        }
    }
    dungeon
}

/// One room's value. Terrain counts for less here than at the other levels, or it would leave him
/// no choice of route.
fn roll_room(recipe: &Recipe, terrain: Terrain, demon_percent: usize, dice: &mut Dice) -> i32 {
    const EXTRA_IF_DEADLY: usize = 30;
    let extra = if terrain == Terrain::Deadly { EXTRA_IF_DEADLY } else { 0 };
    let (low, high) = recipe.roll_range((demon_percent + extra).min(MAX_DEMON_PERCENT), dice);
    let middle = low + (high - low) / 2;
    dice.within(match terrain {
        Terrain::Calm if high < 0 => middle..=high,
        Terrain::Deadly if high < 0 => low..=middle,
        _ => low..=high,
    })
}
