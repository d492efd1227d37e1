//! The random dungeon that comes next: for `n`, the generator and a trap.

use super::{ScreenSize, Session};
use crate::dungeon::{Size, examples};
use crate::generate::{Dice, Difficulty, Recipe, Trap};
use crate::origin::Origin;

/// The least size at which a dungeon that defeats a forward table is easy to come by.
const LEAST_SIZE: Size = Size::new(4, 4);

/// The recipe of the next random dungeon: the current one's with a new seed if that is random too,
/// or else a tricky dungeon of about its size.
pub fn like(session: &Session, seeds: &mut Dice) -> Recipe {
    let seed = next_short_seed(seeds);
    let size = match session.origin {
        Origin::Random(recipe) => return Recipe { seed, ..recipe },
        // The app opens on the classic, so its size was nobody's choice.
        Origin::Example(example) if example == examples::classic() => size_for(session.screen),
        _ => size_like(session),
    };
    Recipe::at(Difficulty::Tricky, size, seed)
}

/// The recipe of a dungeon that defeats the flawed approach of `trap`, and is about as large as the
/// current one.
pub fn trapping(trap: Trap, session: &Session, seeds: &mut Dice) -> Recipe {
    let wanted = size_like(session);
    let size = if trap.fits(wanted) { wanted } else { LEAST_SIZE };
    Recipe { trap: Some(trap), ..Recipe::at(Difficulty::Tricky, size, next_short_seed(seeds)) }
}

/// The size for a random dungeon that follows the current one.
fn size_like(session: &Session) -> Size {
    match (&session.origin, session.solved.size()) {
        (Origin::Random(recipe), _) => recipe.size,
        (_, size) => raised_to_least_size(size),
    }
}

fn raised_to_least_size(size: Size) -> Size {
    Size::new(size.rows.max(LEAST_SIZE.rows), size.cols.max(LEAST_SIZE.cols))
}

fn next_short_seed(seeds: &mut Dice) -> u64 {
    seeds.below(Recipe::SHORT_SEEDS) as u64
}

/// The size of a dungeon that fits beside its table, with room to draw each cell in full.
fn size_for(screen: ScreenSize) -> Size {
    const SCREEN_LINES_PER_ROW: u16 = 7;
    const SCREEN_COLUMNS_PER_COL: u16 = 24;
    const MAX_ROWS: u16 = 8;
    const MAX_COLS: u16 = 10;
    let rows = (screen.lines / SCREEN_LINES_PER_ROW).min(MAX_ROWS);
    let cols = (screen.columns / SCREEN_COLUMNS_PER_COL).min(MAX_COLS);
    raised_to_least_size(Size::new(rows.into(), cols.into()))
}
