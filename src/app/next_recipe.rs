//! The random dungeon that comes next: for `n`, the generator and a trap.

use super::{ScreenSize, Session};
use crate::dungeon::{Size, examples};
use crate::generate::{Dice, Difficulty, Recipe, Trap};
use crate::origin::Origin;

/// The least at which a dungeon that defeats a forward table is easy to come by.
const LEAST_SIZE: Size = Size::new(4, 4);

/// The options of the current dungeon with a new seed, or else a tricky one.
pub fn like(session: &Session, seeds: &mut Dice) -> Recipe {
    let seed = next_seed(seeds);
    let size = match session.origin {
        Origin::Random(recipe) => return Recipe { seed, ..recipe },
        // The app opens on the classic, so its size was nobody's choice.
        Origin::Example(example) if example == examples::classic() => size_for(session.screen),
        _ => size_like(session),
    };
    Recipe::at(Difficulty::Tricky, size, seed)
}

pub fn trapping(trap: Trap, session: &Session, seeds: &mut Dice) -> Recipe {
    let size = Some(size_like(session)).filter(|&size| trap.fits(size)).unwrap_or(LEAST_SIZE);
    Recipe { trap: Some(trap), ..Recipe::at(Difficulty::Tricky, size, next_seed(seeds)) }
}

fn size_like(session: &Session) -> Size {
    match (&session.origin, session.solved.size()) {
        (Origin::Random(recipe), _) => recipe.size,
        (_, size) => large_enough(size),
    }
}

fn large_enough(size: Size) -> Size {
    Size::new(size.rows.max(LEAST_SIZE.rows), size.cols.max(LEAST_SIZE.cols))
}

fn next_seed(seeds: &mut Dice) -> u64 {
    seeds.below(Recipe::SHORT_SEEDS) as u64
}

/// A dungeon that fits beside its table, with room to draw each cell in full.
fn size_for(screen: ScreenSize) -> Size {
    const LINES_A_ROW: u16 = 7;
    const COLUMNS_A_COLUMN: u16 = 24;
    let rows = (screen.lines / LINES_A_ROW).min(8);
    let cols = (screen.columns / COLUMNS_A_COLUMN).min(10);
    large_enough(Size::new(rows.into(), cols.into()))
}
