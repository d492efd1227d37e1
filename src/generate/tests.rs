use crate::named::Named;

use super::*;
use crate::approach::tests::brute_force;

/// These lines are a promise: a change that alters them breaks every seed that a user has noted.
#[test]
fn seeds_give_the_same_dungeons_in_every_release() {
    let fingerprint = |dungeon: &Dungeon| {
        dungeon
            .cells()
            .iter()
            .fold(0_u64, |hash, &room| hash.wrapping_mul(1_000_003).wrapping_add(room as u64))
    };
    let mut lines = vec![Recipe::new(Size::new(3, 4), 1).generate().unwrap().to_string()];
    for size in [Size::new(4, 5), Size::new(90, 70)] {
        let plain = Recipe::new(size, 2026);
        let shapes = Shape::ALL.iter().map(|&shape| Recipe { shape, ..plain });
        let levels =
            Difficulty::ALL.iter().map(|&difficulty| Recipe { difficulty, min: -99, ..plain });
        let traps =
            Trap::ALL.iter().map(|&trap| Recipe { trap: Some(trap), shape: Shape::River, ..plain });
        for recipe in shapes.chain(levels).chain(traps) {
            lines.push(format!(
                "{:016x} {}",
                fingerprint(&recipe.generate().unwrap()),
                recipe.options().join(" ")
            ));
        }
    }
    insta::assert_snapshot!(lines.join("\n"));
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
    for &shape in Shape::ALL {
        for (min, max) in [(-20, 10), (0, 0), (3, 9), (-9, -3), (-1, 0), (-limit, limit)] {
            for size in
                [(1, 1), (1, 9), (9, 1), (2, 2), (31, 47)].map(|(rows, cols)| Size::new(rows, cols))
            {
                let dungeon =
                    Recipe { shape, min, max, ..Recipe::new(size, 7) }.generate().unwrap();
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
        let recipe = Recipe {
            trap: Some(trap),
            min,
            max,
            shape,
            ..Recipe::new(Size::new(rows, cols), index as u64)
        };
        let dungeon = recipe.generate().unwrap();
        let right = if rows + cols < 50 { brute_force(&dungeon) } else { least_health(&dungeon) };
        assert!(trap.approach().answer(&dungeon).unwrap() > right, "{recipe:?}");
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
                assert!((0..20_000).all(|_| !trap.springs_on(&Dungeon::from_fn(size, |_| dice.within(-5..=5)))));
            }
        }
    }
}
