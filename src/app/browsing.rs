//! The random dungeon that comes next: for `n`, the generator and `t`.

use super::dialog::Generator;
use super::{App, Departure, Intent, ScreenSize};
use crate::dungeon::{Size, examples};
use crate::generate::{Difficulty, Recipe, Trap};
use crate::origin::Origin;

impl App {
    pub(super) fn new_random(&mut self) {
        let recipe = self.next_recipe();
        self.carry_out(Intent::Depart(Departure::Browse(recipe)));
    }

    pub(super) fn show_generator(&mut self) {
        let recipe = self.next_recipe();
        self.show(Generator::new(recipe));
    }

    pub(super) fn set_trap(&mut self) {
        let Some(trap) = Trap::for_approach(self.session.approach) else {
            let name = self.session.approach.name;
            return self.show_notice(format!(
                "The {name} approach is always right. Choose a flawed one to trap it."
            ));
        };
        let size = Some(self.like_size()).filter(|&size| trap.fits(size));
        let plain = Recipe::at(Difficulty::Tricky, size.unwrap_or(LEAST_SIZE), self.next_seed());
        self.carry_out(Intent::generate(Recipe { trap: Some(trap), ..plain }));
    }

    /// The options of the current dungeon with a new seed, or else a tricky one.
    fn next_recipe(&mut self) -> Recipe {
        let seed = self.next_seed();
        let size = match self.session.origin {
            Origin::Random(recipe) => return Recipe { seed, ..recipe },
            // The app opens on the classic, so its size was nobody's choice.
            Origin::Example(example) if example == examples::classic() => {
                size_for(self.session.screen)
            }
            _ => self.like_size(),
        };
        Recipe::at(Difficulty::Tricky, size, seed)
    }

    fn like_size(&self) -> Size {
        match (&self.session.origin, self.session.solved.size()) {
            (Origin::Random(recipe), _) => recipe.size,
            (_, size) => Size::new(size.rows.max(LEAST_SIZE.rows), size.cols.max(LEAST_SIZE.cols)),
        }
    }

    fn next_seed(&mut self) -> u64 {
        self.seeds.below(Recipe::SHORT_SEEDS) as u64
    }
}

/// The least that every flawed approach can fail on.
const LEAST_SIZE: Size = Size::new(3, 3);

/// A dungeon that fits beside its table, with room to draw each cell in full.
fn size_for(ScreenSize { columns, lines }: ScreenSize) -> Size {
    const LINES_A_ROW: u16 = 7;
    const COLUMNS_A_COLUMN: u16 = 24;
    let (rows, cols) = (lines / LINES_A_ROW, columns / COLUMNS_A_COLUMN);
    Size::new(rows.clamp(3, 8).into(), cols.clamp(4, 10).into())
}
