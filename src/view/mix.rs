//! The options of a random dungeon, apart from its size.

use super::values::{one_of, room_values};
use crate::dungeon::Size;
use crate::generate::{Difficulty, Recipe, Shape, Trap};

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Random dungeons")]
pub struct Mix {
    /// The same seed gives the same dungeon in every release
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The lowest value [default: -20, or -9 if tricky]
    #[arg(long, value_name = "VALUE", allow_negative_numbers = true, value_parser = room_values())]
    min: Option<i32>,
    /// The highest value [default: 10, or 9 if tricky]
    #[arg(long, value_name = "VALUE", allow_negative_numbers = true, value_parser = room_values())]
    max: Option<i32>,
    /// How many rooms hold demons, and where [default: normal]
    #[arg(long, value_parser = one_of::<Difficulty>())]
    difficulty: Option<Difficulty>,
    /// How the demons are laid out [default: scatter]
    #[arg(long, value_parser = one_of::<Shape>())]
    shape: Option<Shape>,
    /// Make this flawed approach give a wrong answer
    #[arg(long, value_parser = one_of::<Trap>())]
    trap: Option<Trap>,
}

impl Mix {
    /// The recipe for a random dungeon with these options, of this `seed` and `size`. `usual` is
    /// the difficulty if the user named none.
    pub fn recipe_with_seed(&self, seed: u64, size: Size, usual: Difficulty) -> Recipe {
        let plain = Recipe::at(self.difficulty.unwrap_or(usual), size, seed);
        Recipe {
            min: self.min.unwrap_or(plain.min),
            max: self.max.unwrap_or(plain.max),
            shape: self.shape.unwrap_or_default(),
            trap: self.trap,
            ..plain
        }
    }
}
