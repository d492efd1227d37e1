//! Picking a seed. Every seed's dungeon is fixed, but we are free to offer one worth solving.

use super::merit::Merit;
use super::{Dice, Difficulty, Recipe};

/// Above 30×30 a try costs too much, and its chance is too small.
const MAX_SEARCHED_ROOMS: usize = 900;
/// The work allowed, in throws of the dice.
const MAX_THROWS: usize = 10_000_000;
/// What it costs to set a try up, in the same unit.
const THROWS_TO_START: usize = 100;

impl Recipe {
    /// The same options with a seed whose dungeon needs the clamp and defeats `best-sum`, or comes
    /// closest in the time allowed. The seed that it has starts the search.
    pub fn with_telling_seed(self) -> Self {
        if self.difficulty == Difficulty::Tricky || self.size.rooms() > MAX_SEARCHED_ROOMS {
            return self;
        }
        let lessons = |merit: Merit| (merit.needs_clamp, merit.defeats_best_sum);
        let ideal = lessons(Merit::ideal(&self));
        let (mut best, mut best_lessons) = (self, (false, false));
        let (mut seeds, mut throws) = (Dice::new(self.seed), 0);
        while best_lessons < ideal && throws < MAX_THROWS {
            let recipe = Self { seed: seeds.below(Self::SHORT_SEEDS) as u64, ..self };
            let mut dice = Dice::new(recipe.seed);
            let Ok(dungeon) = recipe.generate_with(&mut dice) else { break };
            let found = lessons(Merit::of(&dungeon, &recipe));
            if found > best_lessons {
                (best, best_lessons) = (recipe, found);
            }
            throws += THROWS_TO_START + dice.throws();
        }
        best
    }
}
