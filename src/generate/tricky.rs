//! Dungeons that need the real algorithm: his health sinks to a low in mid-route, and recovers.
//!
//! Left to chance, a large dungeon either drains him all the way, so that the clamp never matters,
//! or feeds him from the start, so that only its first rooms do. So the rooms are rolled one
//! diagonal at a time, and the share of demons is steered to keep the best running total on a
//! [`TargetCurve`]. No room is planted. Of several such dungeons, the one of most [`Merit`] is
//! kept.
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
struct TargetCurve {
    /// The moves that he spends on the floor.
    floor: Range<i64>,
    last_move: i64,
    /// How far the total falls to the floor, and rises after it.
    fall: i64,
    rise: i64,
    /// How far off course the total is when the steering is at its hardest.
    leeway: i64,
}

impl TargetCurve {
    /// A random curve for the best running total of a tricky dungeon to follow: it falls to a
    /// floor, stays there for a while, and rises again. The floor starts 25 to 50% of the way along
    /// a route, and lasts for 20 to 30% of it.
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

    /// What the best running total should be after so many moves: on the way down, on the floor, or
    /// on the way up.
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

    /// The percentage of demons for the diagonal at `depth`, which steers the best `total` so far
    /// towards the curve: more demons if it is above, and fewer if it is below.
    fn demon_percent(&self, depth: usize, total: i64) -> usize {
        const PERCENT_ON_CURVE: i64 = 55;
        const PERCENT_PER_LEEWAY: i64 = 40;
        const MIN_DEMON_PERCENT: i64 = 20;
        let above_curve = total - self.target_total(depth as i64);
        let percent = PERCENT_ON_CURVE + PERCENT_PER_LEEWAY * above_curve / self.leeway;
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
        let up_and_right =
            pos.before(Move::Down).and_then(|above| terrain.get(above.after(Move::Right)));
        if up_and_right == Some(Terrain::Calm) { Terrain::Calm } else { terrain[pos] }
    })
}

/// One random tricky dungeon. Its rooms are rolled a diagonal at a time, with as many demons as
/// keep the best running total on a random [`TargetCurve`]: down, level, and up again.
fn roll(recipe: &Recipe, dice: &mut Dice) -> Dungeon {
    const NO_WAY_IN: i64 = i64::MIN / 2;
    let size = recipe.size;
    let terrain = lay_terrain(recipe, dice);
    let curve = TargetCurve::new(recipe, dice);
    let mut dungeon = Dungeon::filled(size, 0);
    // `totals[row + 1]` is the best total up to the latest room of `row`. `totals[0]` is the wall
    // above the dungeon.
    let mut totals = vec![NO_WAY_IN; size.rows + 1];
    totals[1] = 0;
    let mut best = 0;
    for depth in 0..size.route_len() {
        let demon_percent = curve.demon_percent(depth, best);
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

/// A random value for one room of a tricky dungeon. Terrain counts for less here than at the other
/// difficulties, or it would leave him no choice of route.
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
