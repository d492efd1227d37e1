//! Dungeons on which a flawed approach gives a wrong answer.
//!
//! Chance is tried first, since its traps look natural. If it fails, a small pattern is planted in
//! the top left corner, with a safe corridor from there to the princess.

use super::dice::Dice;
use super::recipe::Recipe;
use super::trap::{POTION, Trap, TrapPattern, WALL};
use super::{plain, shape};
use crate::dungeon::{Dungeon, Pos};

/// A dungeon that defeats the approach of `trap`, or why the recipe allows none.
pub fn search(trap: Trap, recipe: &Recipe, dice: &mut Dice) -> Result<Dungeon, String> {
    const MAX_TRIES: usize = 4000;
    const MAX_TRIED_ROOMS: usize = 200_000;
    let size = recipe.size;
    let name = trap.approach().name;
    let Some((pattern, is_transposed)) = trap.pattern_for(size) else {
        let why = if size.rows.min(size.cols) == 1 && trap != Trap::NoClamp {
            "there is only one route"
        } else {
            "it is always right"
        };
        return Err(format!(
            "no {name} trap exists in a {size} dungeon, where {why}; try 3x3 or larger"
        ));
    };
    if recipe.min >= 0 {
        return Err(format!("no {name} trap exists without demons, since every route needs 1"));
    }
    if trap == Trap::NoClamp && recipe.max <= 0 {
        return Err(format!("no {name} trap exists without potions, since no cell is clamped"));
    }
    for _ in 0..MAX_TRIES.min(MAX_TRIED_ROOMS / size.rooms()) {
        let dungeon = plain::roll(recipe, dice);
        if trap.is_wrong_on(&dungeon) {
            return Ok(dungeon);
        }
    }
    let planted =
        plant(pattern, recipe, is_transposed, dice).filter(|dungeon| trap.is_wrong_on(dungeon));
    planted.ok_or_else(|| {
        let Recipe { min, max, .. } = recipe;
        format!("found no {name} trap with values from {min} to {max}; a range from {WALL} to {POTION} or wider always has one")
    })
}

/// A random dungeon that is made to defeat an approach: `pattern` is written into its top left
/// corner, scaled up to the recipe's range, and a safe corridor leads from there to the princess.
/// `None` if the range is too narrow for the pattern.
fn plant(
    pattern: &TrapPattern,
    recipe: &Recipe,
    is_transposed: bool,
    dice: &mut Dice,
) -> Option<Dungeon> {
    /// The corridor picks a new heading after this many moves.
    const MOVES_PER_HEADING: usize = 8;
    let scale = (recipe.min / WALL).min(recipe.max / POTION);
    if scale <= 0 {
        return None;
    }
    let placed = |pos: Pos| if is_transposed { pos.transposed() } else { pos };
    let mut dungeon = plain::roll(recipe, dice);
    for (row, values) in pattern.rows.iter().enumerate() {
        for (col, value) in values.iter().enumerate() {
            let pos = placed(Pos::new(row, col));
            if recipe.size.contains(pos) {
                dungeon[pos] = value * scale;
            }
        }
    }
    // The corridor never takes more than it has given, so the pattern alone decides the answer.
    let mut surplus = 0;
    let corridor = shape::wander(recipe.size, placed(pattern.exit), MOVES_PER_HEADING, dice);
    for &pos in &corridor[1..] {
        if surplus + dungeon.room(pos) < 0 {
            dungeon[pos] = dice.within(0..=recipe.max);
        }
        surplus += dungeon.room(pos);
    }
    Some(dungeon)
}
