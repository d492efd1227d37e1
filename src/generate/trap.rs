//! The flawed approaches that a dungeon can be made to defeat, and a pattern for each: a few
//! rooms that make it fail.

use crate::approach::{self, Approach};
use crate::dungeon::{Dungeon, Pos, Size};
use crate::named::{EnumMessage, IntoStaticStr, Named, VariantArray};
use crate::solution::least_health;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Trap {
    Greedy,
    BestSum,
    Forward,
    NoClamp,
}

/// The rooms of a corner, in units that the range scales up. The optimal path leaves by `exit`,
/// and every other way out is walled.
pub struct TrapPattern {
    trap: Trap,
    pub rows: &'static [&'static [i32]],
    pub exit: Pos,
}

/// The worst demon and the best potion of any pattern.
pub const WALL: i32 = -4;
pub const POTION: i32 = 3;

/// The rooms that defeat `trap` if they are in a dungeon's top left corner. `exit` is the row and
/// column by which the optimal path leaves them.
const fn pattern(trap: Trap, rows: &'static [&'static [i32]], exit: (usize, usize)) -> TrapPattern {
    TrapPattern { trap, rows, exit: Pos::new(exit.0, exit.1) }
}

/// No trap exists in a dungeon that none of its patterns fits, either way round.
const PATTERNS: &[TrapPattern] = &[
    pattern(Trap::Greedy, &[&[0, -1, 0], &[1, WALL, 0], &[WALL]], (1, 2)),
    pattern(Trap::BestSum, &[&[0, -2, POTION], &[0, -1, 0], &[WALL; 2]], (1, 2)),
    pattern(Trap::Forward, &[&[0, -1, POTION, WALL], &[0, 0, 0, WALL], &[WALL, WALL, -2]], (2, 2)),
    pattern(Trap::Forward, &[&[0, -1, POTION, WALL], &[0, 0, 0, -2], &[WALL; 3]], (1, 3)),
    pattern(Trap::NoClamp, &[&[-2, POTION], &[WALL]], (0, 1)),
];

impl Trap {
    /// The flawed approach that a dungeon with this trap defeats.
    pub fn approach(self) -> &'static Approach {
        match self {
            Self::Greedy => &approach::GREEDY,
            Self::BestSum => &approach::BEST_SUM,
            Self::Forward => &approach::FORWARD,
            Self::NoClamp => &approach::NO_CLAMP,
        }
    }

    pub fn for_approach(approach: &Approach) -> Option<Self> {
        Self::ALL.iter().copied().find(|trap| trap.approach() == approach)
    }

    /// Whether this trap's approach gets `dungeon` wrong.
    pub fn is_wrong_on(self, dungeon: &Dungeon) -> bool {
        self.approach().answer(dungeon) != Some(least_health(dungeon))
    }

    /// The first pattern of rooms that defeats this trap's approach and fits a dungeon of `size`,
    /// and whether it has to be transposed to fit.
    pub(super) fn pattern_for(self, size: Size) -> Option<(&'static TrapPattern, bool)> {
        for pattern in PATTERNS.iter().filter(|pattern| pattern.trap == self) {
            if size.contains(pattern.exit) {
                return Some((pattern, false));
            }
            if size.contains(pattern.exit.transposed()) {
                return Some((pattern, true));
            }
        }
        None
    }

    /// Whether any dungeon of this size can defeat the approach.
    pub fn fits(self, size: Size) -> bool {
        self.pattern_for(size).is_some()
    }
}
