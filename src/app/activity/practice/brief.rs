//! What an exercise is made from.

use crate::app::Session;
use crate::dungeon::Size;
use crate::generate::{Dice, Difficulty, Recipe, Trap};
use crate::memory::SkillRecord;
use crate::origin::Loaded;
use crate::solution::Slip;

pub struct Brief<'a> {
    pub level: usize,
    /// The slips to give the learner another chance at.
    pub slips: &'a [Slip],
    pub dice: Dice,
}

impl Brief<'_> {
    /// Puts a new dungeon on the table, of the size that this level calls for.
    pub fn deal(
        &mut self,
        sizes: [(usize, usize); SkillRecord::TOP_LEVEL + 1],
        session: &mut Session,
    ) {
        const TRIES: usize = 100;
        let size = Size::new(sizes[self.level].0, sizes[self.level].1);
        let mut dungeons = (0..TRIES).filter_map(|_| {
            let seed = self.dice.below(Recipe::SHORT_SEEDS) as u64;
            let recipe = Recipe::at(Difficulty::Tricky, size, seed);
            // Below 4×4 few seeds defeat a forward table, and the search for one would keep the learner waiting.
            Loaded::random(if size.rows < 4 { recipe } else { recipe.with_telling_seed() }).ok()
        });
        // Below 3×3, a tricky dungeon need not call for the clamp.
        if let Some(loaded) = dungeons.find(|loaded| Trap::NoClamp.springs_on(&loaded.dungeon)) {
            session.load_for_table(loaded);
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
