//! Picking seeds. Every seed's dungeon is fixed, but we are free to offer the instructive ones: those
//! whose dungeons show why the flawed approaches fail.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::dice::Dice;
use super::merit::Merit;
use super::recipe::{Difficulty, Recipe};
use super::trap::Trap;
use crate::dungeon::Dungeon;
use crate::solution::Solved;
use crate::system::monitor::Monitor;

/// Above 30×30 no seed is searched for, since each try costs too much.
pub const MAX_SEARCHED_ROOMS: usize = 900;
/// What it costs to set a try up, in throws of the dice.
const THROWS_TO_START: usize = 100;

/// The flawed approaches that a dungeon defeats. An earlier field outweighs the later ones.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Defeats {
    no_clamp: bool,
    /// Only a tricky dungeon is tested against `forward`.
    forward: bool,
    best_sum: bool,
}

impl Defeats {
    /// Which of the flawed approaches give a wrong answer on `dungeon`, which `recipe` made.
    fn of(dungeon: &Dungeon, recipe: &Recipe) -> Self {
        let forward = recipe.difficulty == Difficulty::Tricky && Trap::Forward.is_wrong_on(dungeon);
        let merit = Merit::of(dungeon, recipe);
        Self { no_clamp: merit.needs_clamp, forward, best_sum: merit.defeats_best_sum }
    }

    /// The most that this recipe can be expected to defeat. Under 12 rooms, next to no tricky seed
    /// defeats `forward`.
    fn ideal(recipe: &Recipe) -> Self {
        let merit = Merit::ideal(recipe);
        let has_room_for_forward = merit.defeats_best_sum && recipe.size.rooms() >= 12;
        let forward = recipe.difficulty == Difficulty::Tricky && has_room_for_forward;
        Self { no_clamp: merit.needs_clamp, forward, best_sum: merit.defeats_best_sum }
    }
}

/// A recipe that a homework could use, with what its dungeon is compared by.
struct RatedRecipe {
    recipe: Recipe,
    defeats: Defeats,
    clamped_cells: usize,
}

/// How many cells of the table the `max(1, …)` raises to 1.
pub fn clamped_cells(solved: &Solved) -> usize {
    solved.size().positions().filter(|&pos| solved.formula(pos).unclamped() < 1).count()
}

impl Recipe {
    /// The same options with a seed that is good for teaching: its dungeon defeats `no-clamp` and
    /// `best-sum`, and `forward` too if it is tricky. If none is found within the work allowed, the
    /// closest is taken. The present seed starts the search.
    pub fn with_instructive_seed(self) -> Self {
        if self.size.rooms() > MAX_SEARCHED_ROOMS {
            return self;
        }
        let ideal = Defeats::ideal(&self);
        let mut seeds = Dice::new(self.seed);
        let mut best = self;
        let mut best_defeats = Defeats::default();
        let mut throws = 0;
        while best_defeats < ideal && throws < self.most_throws() {
            let recipe = self.with_seed_from(&mut seeds);
            let mut dice = Dice::new(recipe.seed);
            let Ok(dungeon) = recipe.generate_with(&mut dice) else { break };
            let defeats = Defeats::of(&dungeon, &recipe);
            if defeats > best_defeats {
                (best, best_defeats) = (recipe, defeats);
            }
            throws += THROWS_TO_START + dice.throws();
        }
        best
    }

    /// The most random numbers that the search for a good seed may draw, which limits its time
    /// without a clock. A tricky dungeon under 4 rooms across seldom has a good seed, so that
    /// search gives up sooner.
    fn most_throws(&self) -> usize {
        match self.difficulty {
            Difficulty::Tricky if self.size.rows.min(self.size.cols) < 4 => 1_000_000,
            Difficulty::Tricky => 6_000_000,
            _ => 10_000_000,
        }
    }

    /// The same options, with the next short seed that `seeds` gives.
    fn with_seed_from(self, seeds: &mut Dice) -> Self {
        Self { seed: seeds.below(Self::SHORT_SEEDS) as u64, ..self }
    }

    /// Recipes for `count` different exercises of about equal difficulty, for a class's homework.
    /// They differ only in their seeds, and their tables have about as many clamped cells. There
    /// are fewer where the options allow too few dungeons.
    pub fn matched_set(self, count: usize, monitor: &Monitor) -> anyhow::Result<Vec<Self>> {
        // Several candidates for each place leave enough to find a close match.
        let mut pool = self.candidates(3 * count + 10, monitor)?;
        let count = count.min(pool.len());
        let Some(last) = count.checked_sub(1) else { return Ok(Vec::new()) };
        // What a dungeon teaches comes before how well it matches.
        pool.sort_by_key(|candidate| Reverse(candidate.defeats));
        let fewest_defeats = pool[last].defeats;
        pool.retain(|candidate| candidate.defeats >= fewest_defeats);
        pool.sort_by_key(|candidate| candidate.clamped_cells);
        let spread = |set: &&[RatedRecipe]| set[last].clamped_cells - set[0].clamped_cells;
        let closest = pool.windows(count).min_by_key(spread).unwrap_or_default();
        Ok(closest.iter().map(|candidate| candidate.recipe).collect())
    }

    /// The pool that a homework's exercises are chosen from: it picks `tries` seeds that are good
    /// for teaching, and rates one for each different dungeon.
    fn candidates(self, tries: usize, monitor: &Monitor) -> anyhow::Result<Vec<RatedRecipe>> {
        let mut seeds = Dice::new(self.seed);
        let mut seen = HashSet::new();
        let mut candidates = Vec::new();
        for done in 0..tries {
            monitor.report(done, tries)?;
            let recipe = self.with_seed_from(&mut seeds).with_instructive_seed();
            let solved = Solved::new(recipe.generate().map_err(anyhow::Error::msg)?);
            if seen.insert(solved.dungeon.cells().to_vec()) {
                let defeats = Defeats::of(&solved.dungeon, &recipe);
                candidates.push(RatedRecipe {
                    recipe,
                    defeats,
                    clamped_cells: clamped_cells(&solved),
                });
            }
        }
        Ok(candidates)
    }
}
