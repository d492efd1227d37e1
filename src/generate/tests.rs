use std::collections::HashSet;

use super::merit::Merit;
use super::*;
use crate::approach::tests::brute_force;
use crate::approach::{BEST_SUM, FORWARD, NO_CLAMP};
use crate::dungeon::{Pos, Size};
use crate::named::Named;
use crate::solution::{Solved, least_health};
use crate::system::monitor::Monitor;

/// These lines are a promise: a change that alters them breaks every seed that a user has noted.
#[test]
fn seeds_give_the_same_dungeons_in_every_release() {
    let mut lines = vec![Recipe::new(Size::new(3, 4), 1).generate().unwrap().to_string()];
    for size in [Size::new(4, 5), Size::new(90, 70)] {
        let plain = Recipe::new(size, 2026);
        let shapes = Shape::ALL.iter().map(|&shape| Recipe { shape, ..plain });
        let levels = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard]
            .map(|difficulty| Recipe { difficulty, min: -99, ..plain });
        let traps = [Trap::Greedy, Trap::BestSum, Trap::Forward].map(|trap| Recipe {
            trap: Some(trap),
            shape: Shape::River,
            ..plain
        });
        lines.extend(shapes.chain(levels).chain(traps).map(fingerprint));
    }
    insta::assert_snapshot!(lines.join("\n"));
}

/// The same promise, for the options that came after those above.
#[test]
fn tricky_seeds_give_the_same_dungeons_in_every_release() {
    let mut lines = vec![tricky(Size::new(3, 4), 1).generate().unwrap().to_string()];
    for size in [Size::new(4, 5), Size::new(5, 60), Size::new(90, 70)] {
        let plain = tricky(size, 2026);
        let shapes = Shape::ALL.iter().map(|&shape| Recipe { shape, ..plain });
        let others = [
            Recipe { min: -99, trap: Some(Trap::Forward), ..plain },
            Recipe { trap: Some(Trap::NoClamp), ..Recipe::new(size, 2026) },
        ];
        lines.extend(shapes.chain(others).map(fingerprint));
    }
    lines.push(fingerprint(tricky(Size::new(1001, 1000), 2026)));
    insta::assert_snapshot!(lines.join("\n"));
}

fn fingerprint(recipe: Recipe) -> String {
    let mix = |hash: u64, &room: &i32| hash.wrapping_mul(1_000_003).wrapping_add(room as u64);
    let hash = recipe.generate().unwrap().cells().iter().fold(0, mix);
    format!("{hash:016x} {}", recipe.options().join(" "))
}

fn tricky(size: Size, seed: u64) -> Recipe {
    Recipe::at(Difficulty::Tricky, size, seed)
}

/// Asserts the least percentages that need the clamp, defeat best-sum, and are decided in mid-route.
fn assert_shares(recipes: impl Iterator<Item = Recipe>, least: [usize; 3]) {
    let recipes: Vec<_> = recipes.collect();
    let merits: Vec<_> = recipes.iter().map(|it| Merit::of(&it.generate().unwrap(), it)).collect();
    let share = |has: fn(&&Merit) -> bool| 100 * merits.iter().filter(has).count() / merits.len();
    assert!(share(|it| it.needs_clamp) >= least[0], "{recipes:?}");
    assert!(share(|it| it.defeats_best_sum) >= least[1], "{recipes:?}");
    assert!(share(|it| it.is_decided_midway) >= least[2], "{recipes:?}");
}

fn sizes<const N: usize>(sides: [(usize, usize); N]) -> [Size; N] {
    sides.map(|(rows, cols)| Size::new(rows, cols))
}

#[test]
fn tricky_dungeons_of_every_shape_need_the_algorithm() {
    for size in sizes([(3, 3), (3, 4), (5, 5), (8, 12), (30, 30), (3, 25), (400, 3), (90, 120)]) {
        for &shape in Shape::ALL {
            assert_shares((0..30).map(|seed| Recipe { shape, ..tricky(size, seed) }), [90, 60, 60]);
        }
    }
}

#[test]
fn a_tricky_dungeon_too_large_to_search_needs_it_too() {
    let recipe = |(&shape, seed)| Recipe { shape, ..tricky(Size::new(1001, 1000), seed) };
    assert_shares(Shape::ALL.iter().cycle().zip(0..12).map(recipe), [90, 60, 60]);
}

#[test]
fn small_tricky_dungeons_are_varied_and_in_single_digits() {
    let dungeons: Vec<_> =
        (0..100).map(|seed| tricky(Size::new(4, 4), seed).generate().unwrap()).collect();
    assert!(dungeons.iter().flat_map(Dungeon::cells).all(|room| room.abs() <= 9));
    let mut decisive = HashSet::new();
    for dungeon in &dungeons {
        assert!(NO_CLAMP.answer(dungeon).unwrap() < brute_force(dungeon));
        decisive.extend(Solved::new(dungeon.clone()).path.critical_room().map(Pos::typed));
    }
    assert!(decisive.len() >= 10, "{decisive:?}");
    for pos in Size::new(4, 4).positions() {
        let values: HashSet<_> = dungeons.iter().map(|dungeon| dungeon[pos]).collect();
        assert!(values.len() >= 9, "{pos} holds only {values:?}");
    }
}

#[test]
fn a_seed_that_we_pick_gives_the_same_shares() {
    for difficulty in [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard] {
        for size in [Size::new(3, 3), Size::new(5, 8), Size::new(30, 30)] {
            let recipes = (0..20).map(|seed| Recipe::at(difficulty, size, seed));
            assert_shares(recipes.map(Recipe::with_instructive_seed), [90, 60, 0]);
        }
    }
}

#[test]
fn merit_agrees_with_the_approaches() {
    let mut dice = Dice::new(1);
    for _ in 0..2000 {
        let size = Size::new(1 + dice.below(6), 1 + dice.below(6));
        let solved = Solved::new(Dungeon::from_fn(size, |_| dice.within(-4..=4)));
        let dungeon = &solved.dungeon;
        let midway = size.route_len() / 5..size.route_len() - size.route_len() / 5;
        let decisive = solved.path.critical_room();
        let expected = Merit {
            defeats_trap: true,
            needs_clamp: NO_CLAMP.answer(dungeon) != Some(solved.answer()),
            defeats_best_sum: BEST_SUM.answer(dungeon) != Some(solved.answer()),
            is_decided_midway: decisive.is_some_and(|room| midway.contains(&room.depth())),
        };
        assert_eq!(Merit::of(dungeon, &tricky(size, 0)), expected, "{dungeon}");
    }
}

/// Asserts that 80% of the dungeons defeat `forward`, that 90% need the clamp, and that they differ.
fn assert_instructive(recipes: &[Recipe]) {
    let dungeons: Vec<_> = recipes.iter().map(|recipe| recipe.generate().unwrap()).collect();
    for (approach, percent) in [(&FORWARD, 80), (&NO_CLAMP, 90)] {
        let wrong = dungeons.iter().filter(|it| approach.answer(it) != Some(least_health(it)));
        assert!(100 * wrong.count() >= percent * recipes.len(), "{}: {recipes:?}", approach.name);
    }
    let different: HashSet<_> = dungeons.iter().map(Dungeon::cells).collect();
    assert!(10 * different.len() >= 9 * recipes.len(), "{recipes:?}");
}

fn picked(recipe: Recipe, count: u64) -> Vec<Recipe> {
    (0..count).map(|seed| Recipe { seed, ..recipe }.with_instructive_seed()).collect()
}

#[test]
fn a_tricky_seed_that_we_pick_defeats_forward() {
    for (rows, cols) in [(4, 4), (4, 5), (6, 6), (10, 4), (4, 30), (8, 12), (30, 5), (30, 30)] {
        assert_instructive(&picked(tricky(Size::new(rows, cols), 0), 10));
    }
    for shape in [Shape::Caves, Shape::River, Shape::Walls] {
        for size in [Size::new(4, 4), Size::new(9, 20)] {
            assert_instructive(&picked(Recipe { shape, ..tricky(size, 0) }, 5));
        }
    }
}

#[test]
fn the_sheets_of_a_homework_are_instructive_varied_and_equally_hard() {
    let set = tricky(Size::new(4, 5), 7).matched_set(12, &Monitor::unwatched()).unwrap();
    assert_eq!(set.len(), 12);
    assert_instructive(&set);
    let sheets: Vec<_> = set.iter().map(|it| Solved::new(it.generate().unwrap())).collect();
    let clamped = sheets.iter().map(seed::clamped_cells);
    assert!(clamped.clone().max().unwrap() - clamped.min().unwrap() <= 1);
    let paths: HashSet<_> = sheets.iter().map(|sheet| sheet.path.rooms()).collect();
    let answers: HashSet<_> = sheets.iter().map(Solved::answer).collect();
    assert!(paths.len() >= 6 && answers.len() >= 4, "{paths:?} {answers:?}");

    let only_two = Recipe { min: -2, max: -1, ..Recipe::new(Size::new(1, 1), 7) };
    assert_eq!(only_two.matched_set(5, &Monitor::unwatched()).unwrap().len(), 2);
}

#[test]
fn the_search_for_a_seed_ends_where_none_will_do() {
    let hopeless = Recipe { min: -1000, max: 1, ..Recipe::new(Size::new(2, 3), 5) };
    let picked = hopeless.with_instructive_seed();
    assert_eq!(Recipe { seed: 5, ..picked }, hopeless);
    assert!(picked.seed < Recipe::SHORT_SEEDS as u64);
}

#[test]
fn the_default_mix_never_gives_the_dull_answer() {
    for seed in 0..500 {
        let size = Size::new(1 + seed as usize % 7, 1 + seed as usize % 5);
        assert!(brute_force(&Recipe::new(size, seed).generate().unwrap()) > 1);
    }
}

#[test]
fn every_shape_keeps_to_its_size_and_range() {
    let limit = crate::dungeon::MAX_VALUE;
    let levels = [Difficulty::Normal, Difficulty::Tricky];
    for (shape, difficulty) in Shape::ALL.iter().flat_map(|&it| levels.map(|level| (it, level))) {
        for (min, max) in [(-20, 10), (0, 0), (3, 9), (-9, -3), (-1, 0), (-limit, limit)] {
            for size in sizes([(1, 1), (1, 9), (9, 1), (2, 2), (31, 47)]) {
                let recipe = Recipe { shape, min, max, ..Recipe::at(difficulty, size, 7) };
                let dungeon = recipe.generate().unwrap();
                let (low, high) = dungeon.extremes();
                assert!(dungeon.size() == size && min <= low && high <= max, "{shape:?} {dungeon}");
            }
        }
    }
}

#[test]
fn traps_spring_at_every_size_that_has_one() {
    let sizes = [(3, 3), (2, 4), (4, 2), (3, 40), (40, 2), (200, 200), (460, 460)];
    let cases = Trap::ALL.iter().flat_map(|&trap| sizes.map(|size| (trap, size)));
    for (index, (trap, (rows, cols))) in cases.enumerate() {
        let (min, max) = [(-20, 10), (-4, 3), (-4, 1000)][index % 3];
        let shape = Shape::ALL[index % 4];
        let plain = Recipe::at(Difficulty::ALL[index / 2 % 4], Size::new(rows, cols), index as u64);
        let recipe = Recipe { trap: Some(trap), min, max, shape, ..plain };
        let dungeon = recipe.generate().unwrap();
        let right = if rows + cols < 50 { brute_force(&dungeon) } else { least_health(&dungeon) };
        assert!(trap.approach().answer(&dungeon).unwrap() != right, "{recipe:?}");
        assert!(dungeon.cells().iter().all(|room| (min..=max).contains(room)));
    }
}

#[test]
fn a_size_is_refused_only_where_chance_finds_no_trap_either() {
    for &trap in Trap::ALL {
        for size in Size::new(4, 4).positions().map(|pos| Size::new(pos.row + 1, pos.col + 1)) {
            let result = Recipe { trap: Some(trap), ..Recipe::new(size, 0) }.generate();
            assert_eq!(result.is_ok(), trap.fits(size));
            if let Err(why) = result {
                assert!(why.contains("trap exists"), "{why}");
                let mut dice = Dice::new(1);
                assert!(
                    (0..20_000).all(
                        |_| !trap.is_wrong_on(&Dungeon::from_fn(size, |_| dice.within(-5..=5)))
                    )
                );
            }
        }
    }
}
