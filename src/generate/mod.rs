//! Random dungeons. A [`Recipe`] gives the same dungeon in every release, and a test pins that.

mod dice;
mod merit;
mod seed;
mod shape;
#[cfg(test)]
mod tests;
mod trap;
mod tricky;

use crate::dungeon::{Dungeon, Pos, Size};
use crate::named::{EnumMessage, IntoStaticStr, Named, VariantArray};
use crate::solution::least_health;
pub use dice::Dice;
pub use shape::Shape;
use shape::Terrain;
pub use trap::Trap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Difficulty {
    #[strum(message = "55% demons")]
    Easy,
    #[default]
    #[strum(message = "80% demons")]
    Normal,
    #[strum(message = "90% demons")]
    Hard,
    #[strum(message = "Needs the clamp, and defeats the cheapest path")]
    Tricky,
}

impl Difficulty {
    /// The lowest and highest value, unless others are asked for.
    pub fn usual_range(self) -> (i32, i32) {
        // A tricky dungeon is for working out by hand.
        if self == Self::Tricky { (-9, 9) } else { (-20, 10) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub size: Size,
    pub seed: u64,
    pub min: i32,
    pub max: i32,
    pub difficulty: Difficulty,
    pub shape: Shape,
    pub trap: Option<Trap>,
}

impl Recipe {
    /// The seeds that we pick are below this, so that they can be read out and typed.
    pub const SHORT_SEEDS: usize = 1_000_000;

    pub fn new(size: Size, seed: u64) -> Self {
        Self::at(Difficulty::default(), size, seed)
    }

    /// With every other option at its default.
    pub fn at(difficulty: Difficulty, size: Size, seed: u64) -> Self {
        let (min, max) = difficulty.usual_range();
        Self { size, seed, min, max, difficulty, shape: Shape::default(), trap: None }
    }

    pub fn generate(&self) -> Result<Dungeon, String> {
        self.generate_with(&mut Dice::new(self.seed))
    }

    fn generate_with(&self, dice: &mut Dice) -> Result<Dungeon, String> {
        if self.min > self.max {
            return Err(format!(
                "the lowest value, {}, is above the highest, {}",
                self.min, self.max
            ));
        }
        if self.difficulty == Difficulty::Tricky {
            let dungeon = tricky::search(self, dice);
            if self.trap.is_none_or(|trap| trap.springs_on(&dungeon)) {
                return Ok(dungeon);
            }
        }
        match self.trap {
            Some(trap) => trap.set(self, dice),
            None => Ok(self.roll(dice)),
        }
    }

    /// Roughly the most rooms that may be rolled, if there is a search for the dungeon or its seed.
    pub fn most_rooms(&self) -> usize {
        self.size.rooms().max(tricky::MAX_TRICKY_ROOMS)
    }

    /// `tricky, seed 7`. A seed means nothing without the level, which the app picks unasked.
    pub fn label(&self) -> String {
        let level = if self.difficulty == Difficulty::Tricky { "tricky, " } else { "" };
        let trap = if self.trap.is_some() { "trap, " } else { "" };
        format!("{level}{trap}seed {}", self.seed)
    }

    /// The command-line options that give this dungeon again, defaults left out.
    pub fn options(&self) -> Vec<String> {
        let plain = Self::at(self.difficulty, self.size, self.seed);
        let options = [
            ("--random", Some(self.size.typed())),
            ("--seed", Some(self.seed.to_string())),
            ("--min", (self.min != plain.min).then(|| self.min.to_string())),
            ("--max", (self.max != plain.max).then(|| self.max.to_string())),
            (
                "--difficulty",
                (self.difficulty != Difficulty::default())
                    .then(|| self.difficulty.name().to_owned()),
            ),
            ("--shape", (self.shape != plain.shape).then(|| self.shape.name().to_owned())),
            ("--trap", self.trap.map(|value| value.name().to_owned())),
        ];
        options
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.into(), value?]))
            .flatten()
            .collect()
    }

    fn roll(&self, dice: &mut Dice) -> Dungeon {
        let terrain = self.shape.lay(self.size, dice);
        let mut dungeon = Dungeon::from_fn(self.size, |pos| self.room(terrain[pos], dice));
        // The answer 1 is dull, and a demon in the first room rules it out.
        if self.min < 0 && least_health(&dungeon) == 1 {
            dungeon[Pos::START] = dice.within(self.min..=-1);
        }
        dungeon
    }

    fn room(&self, terrain: Terrain, dice: &mut Dice) -> i32 {
        let Self { min, max, .. } = *self;
        let demons = match self.difficulty {
            Difficulty::Easy | Difficulty::Tricky => 55,
            Difficulty::Normal => 80,
            Difficulty::Hard => 90,
        };
        let is_demon = min < 0 && (max < 0 || dice.percent(demons));
        let (low, high) = if is_demon { (min, max.min(-1)) } else { (min.max(0), max) };
        dice.within(match terrain {
            Terrain::Wild => low..=high,
            Terrain::Calm if is_demon => high - (high - low) / 4..=high,
            Terrain::Calm => low..=low + (high - low) / 2,
            Terrain::Deadly => min..=min + (max - min) / 5,
        })
    }
}
