//! The dungeons that a solution is tried on. All are within LeetCode's limits.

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
    (70, 50),
    (110, 130),
    (LEETCODE_MAX_SIDE, LEETCODE_MAX_SIDE),
];

/// Every case for a seed, smallest first and none twice.
pub fn all(seed: u64) -> Vec<Loaded> {
    let mut dice = Dice::new(seed);
    let small = [edges(), small_shapes(&mut dice)].concat();
    let recipes = [traps(&mut dice), ladder(&mut dice)].concat();
    let found = (EXAMPLES.iter().map(Loaded::example))
        .chain(small.into_iter().map(|dungeon| Loaded::new(dungeon, Origin::Check)))
        .chain(recipes.into_iter().flat_map(Loaded::random))
        .chain(flats());
    let mut cases = Vec::<Loaded>::new();
    for case in found {
        if cases.iter().all(|earlier| earlier.dungeon != case.dungeon) {
            cases.push(case);
        }
    }
    cases.sort_by_key(|case| case.dungeon.size().rooms());
    cases
}

/// Zeros, dungeons that are one great tie, and the ends of the range.
fn edges() -> Vec<Dungeon> {
    const M: i32 = LEETCODE_MAX_VALUE;
    let sizes = [(1, 1), (1, 2), (2, 1), (2, 2), (3, 3)].map(|(rows, cols)| Size::new(rows, cols));
    let level = sizes.iter().flat_map(|&size| [0, -1, 1, -M, M].map(|v| Dungeon::filled(size, v)));
    let corridors = [[-M, -M, 0], [-M, M, -M], [M, -M, -M], [0, 0, -1], [2, -2, 0], [-1, 5, -5]]
        .map(|rooms| Dungeon::new(rooms.len(), rooms.into()));
    level.chain(corridors.iter().flat_map(|row| [row.clone(), row.transposed()])).collect()
}

/// Tables that are all 0, 1 or -1, however a cell is defined. A memo that takes one of those
/// for "not worked out" tries every route here.
fn flats() -> Vec<Loaded> {
    let size = Size::new(40, 40);
    let level = |value| Loaded::random(Recipe { min: value, max: value, ..Recipe::new(size, 1) });
    let zeros_until = |last| {
        let room = |pos| if pos == size.princess() { last } else { 0 };
        Loaded::new(Dungeon::from_fn(size, room), Origin::Check)
    };
    [0, 1, -1].into_iter().flat_map(level).chain([-1, 1].map(zeros_until)).collect()
}

/// Every shape up to 5×5. Narrow ranges make ties, and wide ones large sums.
fn small_shapes(dice: &mut Dice) -> Vec<Dungeon> {
    let ranges =
        [-1..=1, -3..=2, -9..=5, -9..=9, -30..=20, -LEETCODE_MAX_VALUE..=LEETCODE_MAX_VALUE];
    let mut dungeons = Vec::new();
    for corner in Size::new(5, 5).positions() {
        let size = Size::new(corner.row + 1, corner.col + 1);
        for range in &ranges {
            dungeons.push(Dungeon::from_fn(size, |_| dice.within(range.clone())));
        }
    }
    dungeons
}

fn traps(dice: &mut Dice) -> Vec<Recipe> {
    let sizes = [(2, 3), (3, 2), (2, 4), (4, 2), (3, 3), (3, 3), (3, 4), (4, 3), (4, 4), (6, 6)];
    let mut recipes = Vec::new();
    for &trap in Trap::ALL {
        for (rows, cols) in sizes {
            recipes.push(Recipe { trap: Some(trap), max: 20, ..recipe(rows, cols, dice) });
        }
    }
    recipes.retain(|recipe| recipe.trap.is_some_and(|trap| trap.fits(recipe.size)));
    recipes
}

fn ladder(dice: &mut Dice) -> Vec<Recipe> {
    let (min, max) = (-LEETCODE_MAX_VALUE, LEETCODE_MAX_VALUE);
    let mut recipes = Vec::new();
    for (&(rows, cols), &shape) in LADDER.iter().zip(Shape::ALL.iter().cycle()) {
        recipes.extend([
            Recipe { min, max, difficulty: Difficulty::Easy, ..recipe(rows, cols, dice) },
            Recipe { shape, ..recipe(rows, cols, dice) },
        ]);
        // The largest answers and the largest sums that there are.
        if rows.max(cols) == LEETCODE_MAX_SIDE {
            let level = |value| Recipe { min: value, max: value, ..recipe(rows, cols, dice) };
            recipes.extend([min, max].map(level));
        }
    }
    recipes
}

fn recipe(rows: usize, cols: usize, dice: &mut Dice) -> Recipe {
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
        assert!(dungeons.is_sorted_by_key(|dungeon| dungeon.size().rooms()));
        for dungeon in &dungeons {
            assert!(dungeon.size().rows.max(dungeon.size().cols) <= LEETCODE_MAX_SIDE);
            assert!(dungeon.cells().iter().all(|room| room.abs() <= LEETCODE_MAX_VALUE));
        }
        assert_eq!(dungeons.iter().map(least_health).max(), Some(399_001));
    }

    #[test]
    fn the_seed_decides_the_cases() {
        assert!(dungeons(1) == dungeons(1));
        assert!(dungeons(1) != dungeons(2));
    }
}
