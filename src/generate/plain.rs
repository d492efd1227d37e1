//! Dungeons in which each room is left to chance.

use super::dice::Dice;
use super::recipe::{Difficulty, Recipe};
use super::shape::Terrain;
use crate::dungeon::{Dungeon, Pos};
use crate::solution::least_health;

/// One random dungeon, with no search for a better one.
pub fn roll(recipe: &Recipe, dice: &mut Dice) -> Dungeon {
    let terrain = recipe.shape.terrain(recipe.size, dice);
    let mut dungeon = Dungeon::from_fn(recipe.size, |pos| roll_room(recipe, terrain[pos], dice));
    // The answer 1 is dull, and a demon in the first room rules it out.
    if recipe.min < 0 && least_health(&dungeon) == 1 {
        dungeon[Pos::START] = dice.within(recipe.min..=-1);
    }
    dungeon
}

/// A random value for one room, by the recipe's range and difficulty and the room's terrain.
fn roll_room(recipe: &Recipe, terrain: Terrain, dice: &mut Dice) -> i32 {
    let Recipe { min, max, .. } = *recipe;
    let demon_percent = match recipe.difficulty {
        Difficulty::Easy | Difficulty::Tricky => 55,
        Difficulty::Normal => 80,
        Difficulty::Hard => 90,
    };
    let (low, high) = recipe.roll_range(demon_percent, dice);
    dice.within(match terrain {
        Terrain::Wild => low..=high,
        // The mildest quarter of the demons, or the smaller half of the potions.
        Terrain::Calm if high < 0 => high - (high - low) / 4..=high,
        Terrain::Calm => low..=low + (high - low) / 2,
        // The worst fifth of the whole range.
        Terrain::Deadly => min..=min + (max - min) / 5,
    })
}
