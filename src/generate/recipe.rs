//! All that decides a random dungeon.

use super::dice::Dice;
use super::shape::Shape;
use super::trap::Trap;
use crate::dungeon::Size;
use crate::named::{EnumMessage, IntoStaticStr, Named, VariantArray};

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
    #[strum(message = "Needs the clamp, and defeats the route with the highest total")]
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

    /// A recipe of this difficulty, with every other option at its default.
    pub fn at(difficulty: Difficulty, size: Size, seed: u64) -> Self {
        let (min, max) = difficulty.usual_range();
        Self { size, seed, min, max, difficulty, shape: Shape::default(), trap: None }
    }

    /// A name for the header, such as `tricky, seed 7`. It says `tricky` because the app picks that
    /// level unasked, and the seed alone would give another dungeon.
    pub fn label(&self) -> String {
        let level = if self.difficulty == Difficulty::Tricky { "tricky, " } else { "" };
        let trap = if self.trap.is_some() { "trap, " } else { "" };
        format!("{level}{trap}seed {}", self.seed)
    }

    /// The command-line options that give this dungeon again, defaults left out.
    pub fn options(&self) -> Vec<String> {
        let pairs = self.option_pairs().into_iter();
        pairs.flat_map(|(name, value)| [format!("--{name}"), value]).collect()
    }

    /// [`Self::options`] as pairs of a name and a value.
    pub fn option_pairs(&self) -> Vec<(&'static str, String)> {
        let plain = Self::at(self.difficulty, self.size, self.seed);
        let level = self.difficulty;
        let options = [
            ("random", Some(self.size.typed())),
            ("seed", Some(self.seed.to_string())),
            ("min", (self.min != plain.min).then(|| self.min.to_string())),
            ("max", (self.max != plain.max).then(|| self.max.to_string())),
            ("difficulty", (level != Difficulty::default()).then(|| level.name().to_owned())),
            ("shape", (self.shape != plain.shape).then(|| self.shape.name().to_owned())),
            ("trap", self.trap.map(|value| value.name().to_owned())),
        ];
        options.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    /// Decides whether a room is a demon, with a chance of `demon_percent`, and gives the lowest
    /// and highest value that it may then have.
    pub(super) fn roll_range(&self, demon_percent: usize, dice: &mut Dice) -> (i32, i32) {
        let Self { min, max, .. } = *self;
        let is_demon = min < 0 && (max < 0 || dice.percent(demon_percent));
        if is_demon { (min, max.min(-1)) } else { (min.max(0), max) }
    }
}
