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
    /// Loads a new dungeon that needs the clamp. `sizes` has its rows and columns at each level.
    pub fn deal(
        &mut self,
        sizes: [(usize, usize); SkillRecord::TOP_LEVEL + 1],
        session: &mut Session,
    ) {
        const TRIES: usize = 100;
        let (rows, cols) = sizes[self.level];
        for _ in 0..TRIES {
            let seed = self.dice.below(Recipe::SHORT_SEEDS) as u64;
            let mut recipe = Recipe::at(Difficulty::Tricky, Size::new(rows, cols), seed);
            // Below 4×4 few seeds defeat a forward table, and the search would keep the learner waiting.
            if rows >= 4 {
                recipe = recipe.with_telling_seed();
            }
            // Below 3×3, a tricky dungeon need not call for the clamp.
            if let Ok(loaded) = Loaded::random(recipe)
                && Trap::NoClamp.springs_on(&loaded.dungeon)
            {
                return session.load_for_table(loaded);
            }
        }
    }

    /// One of `options`, each as likely as its weight says.
    pub fn pick<T: Copy>(&mut self, options: &[T], weight: impl Fn(T) -> usize) -> T {
        let tickets: Vec<_> = options
            .iter()
            .flat_map(|&option| std::iter::repeat_n(option, weight(option)))
            .collect();
        tickets[self.dice.below(tickets.len())]
    }
}
