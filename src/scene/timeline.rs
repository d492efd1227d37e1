//! A run, cut into steps. A step is a pure function of its number.

use super::Scene;
use crate::dungeon::Pos;
use crate::named::{EnumMessage, IntoStaticStr, VariantArray};
use crate::text::Phrase;

/// A third of one cell's work.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumMessage, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Part {
    Compare,
    Subtract,
    Clamp,
}

impl Part {
    /// Whether the cell is still unwritten after this part.
    pub fn is_pending(self) -> bool {
        self != Self::Clamp
    }
}

pub trait Timeline: Send + Sync {
    fn phases(&self) -> Phases;

    /// All that the screen shows at `step`.
    /// Step 0 is the scene before any work. `part` is given only where [`Self::has_parts`].
    fn scene(&self, step: usize, part: Option<Part>) -> Scene<'_>;

    /// The step that works out `pos`, as seen from step `now`.
    fn step_of(&self, pos: Pos, now: usize) -> Option<usize>;

    /// The formula by which `pos` will be worked out, with no numbers, to show for a cell that is
    /// still empty. It is blank for an approach that has no such formula.
    fn rule(&self, _pos: Pos) -> Phrase {
        Phrase::default()
    }

    /// Whether a step can be split into compare, subtract and clamp.
    fn has_parts(&self, _step: usize) -> bool {
        false
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phase {
    pub name: String,
    pub first: usize,
    pub last: usize,
}

impl Phase {
    /// The knight's walk, which is worth watching however fast the fill was played.
    pub const WALK: &str = "walk";
    /// The step of a replay that writes its first wrong cell. Playing stops there.
    pub const FIRST_WRONG: &str = "first wrong cell";

    pub fn steps(&self) -> usize {
        self.last - self.first + 1
    }
}

/// Consecutive phases from step 1, none of them empty.
#[derive(Clone, Debug, Default)]
pub struct Phases(Vec<Phase>);

impl Phases {
    /// Adds a phase of this many steps at the end, unless it has none.
    pub fn then(mut self, name: impl Into<String>, steps: usize) -> Self {
        let before = self.last_step();
        if steps > 0 {
            self.0.push(Phase { name: name.into(), first: before + 1, last: before + steps });
        }
        self
    }

    pub fn all(&self) -> &[Phase] {
        &self.0
    }

    pub fn last_step(&self) -> usize {
        self.0.last().map_or(0, |phase| phase.last)
    }

    /// The phase that `step` is in. Step 0 is in none.
    pub fn at(&self, step: usize) -> Option<&Phase> {
        self.0.iter().find(|phase| (phase.first..=phase.last).contains(&step))
    }

    /// The first step of the next phase after `step`, or else the last step of all.
    pub fn start_after(&self, step: usize) -> usize {
        self.0.iter().find(|phase| phase.first > step).map_or(self.last_step(), |phase| phase.first)
    }

    /// The nearest first step of a phase before `step`, or else 0.
    pub fn start_before(&self, step: usize) -> usize {
        self.0.iter().map(|phase| phase.first).rfind(|&first| first < step).unwrap_or(0)
    }
}
