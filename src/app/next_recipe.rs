//! The random dungeon that comes next: for `n`, the generator and a trap.

use super::{ScreenSize, Session};
use crate::dungeon::{Size, examples};
use crate::generate::{Dice, Difficulty, Recipe, Trap};
use crate::origin::Origin;

/// The least size at which a dungeon that defeats a forward table is easy to come by.
const LEAST_SIZE: Size = Size::new(4, 4);

/// The recipe for `n`: the options of the current dungeon with a new seed, or else a tricky one.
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

/// The recipe of a dungeon that springs `trap`, and is about as large as the current one.
pub fn trapping(trap: Trap, session: &Session, seeds: &mut Dice) -> Recipe {
    let wanted = size_like(session);
    let size = if trap.fits(wanted) { wanted } else { LEAST_SIZE };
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

/// The size of a dungeon that fits beside its table, with room to draw each cell in full.
fn size_for(screen: ScreenSize) -> Size {
    const LINES_A_ROW: u16 = 7;
    const COLUMNS_A_COLUMN: u16 = 24;
    const MAX_ROWS: u16 = 8;
    const MAX_COLS: u16 = 10;
    let rows = (screen.lines / LINES_A_ROW).min(MAX_ROWS);
    let cols = (screen.columns / COLUMNS_A_COLUMN).min(MAX_COLS);
    large_enough(Size::new(rows.into(), cols.into()))
}
