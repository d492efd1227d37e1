//! Random dungeons. A [`Recipe`] gives the same dungeon in every release, and a test pins that.

mod dice;
mod merit;
mod plain;
mod recipe;
mod seed;
mod shape;
#[cfg(test)]
mod tests;
mod trap;
mod trap_search;
mod tricky;

use crate::dungeon::Dungeon;
pub use dice::Dice;
pub use recipe::{Difficulty, Recipe};
pub use seed::MAX_SEARCHED_ROOMS;
pub use shape::Shape;
pub use trap::Trap;

impl Recipe {
    /// The dungeon, or why no dungeon fits these options.
    pub fn generate(&self) -> Result<Dungeon, String> {
        self.generate_with(&mut Dice::new(self.seed))
    }

    /// Makes the recipe's dungeon with these `dice`, or says why no dungeon fits its options.
    fn generate_with(&self, dice: &mut Dice) -> Result<Dungeon, String> {
        let Self { min, max, .. } = self;
        if min > max {
            return Err(format!("the lowest value, {min}, is above the highest, {max}"));
        }
        if self.difficulty == Difficulty::Tricky {
            let dungeon = tricky::search(self, dice);
            if self.trap.is_none_or(|trap| trap.is_wrong_on(&dungeon)) {
                return Ok(dungeon);
            }
        }
        match self.trap {
            Some(trap) => trap_search::search(trap, self, dice),
            None => Ok(plain::roll(self, dice)),
        }
    }

    /// An estimate of the work that generating this dungeon may take, to tell whether it is slow:
    /// the most rooms that a search for it, or for its seed, may generate.
    pub fn rooms_to_roll(&self) -> usize {
        self.size.rooms().max(tricky::MAX_TRICKY_ROOMS)
    }
}
