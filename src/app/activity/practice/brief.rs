//! What an exercise is made from.

use crate::app::Session;
use crate::dungeon::Size;
use crate::generate::{Dice, Difficulty, Recipe, Trap};
use crate::memory::SkillRecord;
use crate::origin::Loaded;
use crate::solution::Miscalculation;

pub struct Brief<'a> {
    pub level: usize,
    /// The mistakes to give the learner another chance at.
    pub miscalculations: &'a [Miscalculation],
    pub dice: Dice,
}

impl Brief<'_> {
    /// Loads into `session` a random dungeon for an exercise, one whose answer is wrong without the
    /// clamp. `size_by_level` has its rows and columns at each of the learner's levels.
    pub fn load_random_dungeon(
        &mut self,
        size_by_level: [(usize, usize); SkillRecord::TOP_LEVEL + 1],
        session: &mut Session,
    ) {
        const TRIES: usize = 100;
        let (rows, cols) = size_by_level[self.level];
        for _ in 0..TRIES {
            let seed = self.dice.below(Recipe::SHORT_SEEDS) as u64;
            let mut recipe = Recipe::at(Difficulty::Tricky, Size::new(rows, cols), seed);
            // Seek a dungeon that defeats the flawed approaches. Below 4×4 few do, and the search
            // would keep the learner waiting.
            if rows >= 4 {
                recipe = recipe.with_instructive_seed();
            }
            // Below 3×3, a tricky dungeon need not call for the clamp.
            if let Ok(loaded) = Loaded::random(recipe)
                && Trap::NoClamp.is_wrong_on(&loaded.dungeon)
            {
                return session.load_for_table(loaded);
            }
        }
    }

    /// Draws one of `options` at random, each with a chance in proportion to its `weight`.
    pub fn pick<T: Copy>(&mut self, options: &[T], weight: impl Fn(T) -> usize) -> T {
        let tickets: Vec<_> = options
            .iter()
            .flat_map(|&option| std::iter::repeat_n(option, weight(option)))
            .collect();
        tickets[self.dice.below(tickets.len())]
    }
}
