//! The dungeons that a solution is tried on. All are within LeetCode's limits.

use std::iter::repeat_with;
use std::ops::RangeInclusive;

use super::stage::{MAX_SMALL_VALUE, Stage, has_potion};
use super::twins;
use crate::dungeon::examples::EXAMPLES;
use crate::dungeon::{Dungeon, Size};
use crate::generate::{Dice, Difficulty, Recipe, Shape, Trap};
use crate::named::Named;
use crate::origin::{Loaded, Origin};

pub const LEETCODE_MAX_SIDE: usize = 200;
pub const LEETCODE_MAX_VALUE: i32 = 1000;

/// Square steps stay close at first, so that an exponential solution is stopped on a small dungeon.
const LADDER: &[(usize, usize)] = &[
    (7, 7),
    (8, 8),
    (10, 10),
    (4, 25),
    (25, 4),
    (1, LEETCODE_MAX_SIDE),
    (LEETCODE_MAX_SIDE, 1),
    (15, 15),
    (20, 20),
    (2, LEETCODE_MAX_SIDE),
    (LEETCODE_MAX_SIDE, 2),
    (30, 45),
    (90, 60),
    (LEETCODE_MAX_SIDE, LEETCODE_MAX_SIDE),
];

/// Every case for a seed, and none twice, in the order in which they are tried.
pub fn all(seed: u64) -> Vec<Loaded> {
    let mut dice = Dice::new(seed);
    let twins = twins::all(seed).into_iter().flatten().map(|twin| twin.dungeon).collect();
    let small =
        [edge_cases(), corridors(&mut dice), twins, forward_table_traps(), small_grids(&mut dice)]
            .concat();
    let recipes = [traps(&mut dice), ladder(&mut dice)].concat();
    let found = (small.into_iter().map(|dungeon| Loaded::new(dungeon, Origin::Check)))
        .chain(EXAMPLES.iter().map(Loaded::example))
        .chain(recipes.into_iter().flat_map(Loaded::random))
        .chain(flat_tables());
    let mut cases = Vec::<Loaded>::new();
    for case in found {
        if cases.iter().all(|earlier| earlier.dungeon != case.dungeon) {
            cases.push(case);
        }
    }
    cases.sort_by_cached_key(|case| CaseOrder::of(&case.dungeon));
    cases
}

/// When a dungeon is tried. The earlier field decides.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CaseOrder {
    /// The two big stages count as one, so that a slow program is stopped at its smallest size.
    stage: Stage,
    /// A failure with a real potion says more than one with only empty rooms.
    lacks_potion: bool,
    rooms: usize,
}

impl CaseOrder {
    /// The key that sorts `dungeon` into the order in which the cases are tried.
    fn of(dungeon: &Dungeon) -> Self {
        // `BigGrid` counts as `BigValues`, so that the two are tried together in order of size.
        let stage = Stage::of(dungeon).min(Stage::BigValues);
        let is_about_potions =
            matches!(stage, Stage::EarlyPotion | Stage::LatePotion | Stage::TradeOff);
        let lacks_potion = is_about_potions && !has_potion(dungeon);
        Self { stage, lacks_potion, rooms: dungeon.size().rooms() }
    }
}

/// Edge cases: zeros, dungeons whose rooms are all equal, and the least and greatest values.
fn edge_cases() -> Vec<Dungeon> {
    const MAX: i32 = LEETCODE_MAX_VALUE;
    let mut dungeons = Vec::new();
    for (rows, cols) in [(1, 1), (1, 2), (2, 1), (2, 2), (3, 3)] {
        let size = Size::new(rows, cols);
        dungeons.extend([0, -1, 1, -MAX, MAX].map(|room| Dungeon::filled(size, room)));
    }
    dungeons.extend([-7, 7].map(|room| Dungeon::new(1, vec![room])));
    let small = [[0, 0, -1], [2, -2, 0], [-1, 5, -5], [-2, 1, 0]];
    let big = [[-MAX, -MAX, 0], [-MAX, MAX, -MAX], [MAX, -MAX, -MAX]];
    for rooms in small.into_iter().chain(big) {
        let row = Dungeon::new(rooms.len(), rooms.into());
        dungeons.extend([row.transposed(), row]);
    }
    dungeons
}

/// A row and a column of each length, for each stage of corridors.
fn corridors(dice: &mut Dice) -> Vec<Dungeon> {
    let stages = [
        (Stage::Demons, -9..=-1),
        (Stage::EarlyPotion, -9..=9),
        (Stage::LatePotion, -9..=9),
        (Stage::LatePotion, -3..=2),
    ];
    let mut dungeons = Vec::new();
    for (stage, values) in stages {
        for length in 2..=7 {
            for size in [Size::new(1, length), Size::new(length, 1)] {
                let mut tries = repeat_with(|| random(size, &values, dice));
                dungeons.extend(tries.find(|dungeon| Stage::of(dungeon) == stage));
            }
        }
    }
    dungeons
}

/// A dungeon and its transpose that defeat a table filled from the start, even one that keeps two
/// ways into each room: that of least need so far, and that of highest total. The best route enters
/// the last room but one by a third way.
fn forward_table_traps() -> Vec<Dungeon> {
    let dungeon = Dungeon::new(4, vec![1, -1, 3, -7, -7, -2, 1, -5, 12, 10, 11, -21]);
    vec![dungeon.transposed(), dungeon]
}

/// Every shape from 2×2 to 5×5. Narrow ranges make ties, and wide ones large sums.
fn small_grids(dice: &mut Dice) -> Vec<Dungeon> {
    let widest = -LEETCODE_MAX_VALUE..=LEETCODE_MAX_VALUE;
    let mut dungeons = Vec::new();
    for rows in 2..=5 {
        for cols in 2..=5 {
            let size = Size::new(rows, cols);
            for values in [-9..=-1, -MAX_SMALL_VALUE..=-1, -2..=2, -9..=7, widest.clone()] {
                dungeons.push(random(size, &values, dice));
            }
        }
    }
    dungeons
}

pub fn random(size: Size, values: &RangeInclusive<i32>, dice: &mut Dice) -> Dungeon {
    Dungeon::from_fn(size, |_| dice.within(values.clone()))
}

/// Dungeons whose tables are all 0, 1 or -1, however a cell is defined. A memo that takes one of
/// those for "not worked out" tries every route here.
fn flat_tables() -> Vec<Loaded> {
    let size = Size::new(40, 40);
    let any_seed = 1;
    let filled_with =
        |value| Loaded::random(Recipe { min: value, max: value, ..Recipe::new(size, any_seed) });
    let zeros_ending_in = |last| {
        let room = |pos| if pos == size.princess() { last } else { 0 };
        Loaded::new(Dungeon::from_fn(size, room), Origin::Check)
    };
    [0, 1, -1].into_iter().flat_map(filled_with).chain([-1, 1].map(zeros_ending_in)).collect()
}

/// Recipes for dungeons that defeat each of the tempting methods.
fn traps(dice: &mut Dice) -> Vec<Recipe> {
    let sizes = [(2, 3), (3, 2), (2, 4), (4, 2), (3, 3), (3, 3), (3, 4), (4, 3), (4, 4), (6, 6)];
    let mut recipes = Vec::new();
    for &trap in Trap::ALL {
        for (rows, cols) in sizes {
            recipes.push(Recipe { trap: Some(trap), max: 20, ..seeded_recipe(rows, cols, dice) });
        }
    }
    recipes.retain(|recipe| recipe.trap.is_some_and(|trap| trap.fits(recipe.size)));
    recipes
}

/// Ever larger dungeons, up to LeetCode's limit.
fn ladder(dice: &mut Dice) -> Vec<Recipe> {
    let (min, max) = (-LEETCODE_MAX_VALUE, LEETCODE_MAX_VALUE);
    let mut recipes = Vec::new();
    for (&(rows, cols), &shape) in LADDER.iter().zip(Shape::ALL.iter().cycle()) {
        recipes.extend([
            Recipe { min, max, difficulty: Difficulty::Easy, ..seeded_recipe(rows, cols, dice) },
            Recipe { shape, ..seeded_recipe(rows, cols, dice) },
        ]);
        let mut filled_with =
            |value| Recipe { min: value, max: value, ..seeded_recipe(rows, cols, dice) };
        // The largest answers that there are.
        if rows.max(cols) == LEETCODE_MAX_SIDE {
            recipes.push(filled_with(min));
        }
        // Sums that are too large for 16 bits, which a thin dungeon gives in less time.
        if rows.max(cols) == LEETCODE_MAX_SIDE && rows != cols {
            recipes.push(filled_with(max));
        }
    }
    recipes
}

/// The usual recipe for a dungeon of this size, with a random seed that is short enough to type.
fn seeded_recipe(rows: usize, cols: usize, dice: &mut Dice) -> Recipe {
    Recipe::new(Size::new(rows, cols), dice.below(Recipe::SHORT_SEEDS) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solution::least_health;

    fn dungeons(seed: u64) -> Vec<Dungeon> {
        all(seed).into_iter().map(|case| case.dungeon).collect()
    }

    #[test]
    fn cases_keep_to_the_limits_and_reach_them() {
        let dungeons = dungeons(1);
        for dungeon in &dungeons {
            assert!(dungeon.size().rows.max(dungeon.size().cols) <= LEETCODE_MAX_SIDE);
            assert!(dungeon.cells().iter().all(|room| room.abs() <= LEETCODE_MAX_VALUE));
        }
        assert_eq!(dungeons.iter().map(least_health).max(), Some(399_001));
    }

    #[test]
    fn every_stage_has_dungeons_and_the_small_stages_come_in_order() {
        let mut stages: Vec<_> = dungeons(1).iter().map(Stage::of).collect();
        for stage in Stage::ALL {
            assert!(stages.iter().filter(|&it| it == stage).count() >= 5, "{stage:?}");
        }
        stages.dedup();
        assert_eq!(stages[..7], Stage::ALL[..7]);
    }

    #[test]
    fn the_seed_decides_the_cases() {
        assert!(dungeons(1) == dungeons(1));
        assert!(dungeons(1) != dungeons(2));
    }
}
