//! The flawed approaches that a dungeon can be made to defeat, and a snare for each: a few rooms
//! that make it fail.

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
pub struct Snare {
    trap: Trap,
    pub rows: &'static [&'static [i32]],
    pub exit: Pos,
}

/// The worst demon and the best potion of any snare.
pub const WALL: i32 = -4;
pub const POTION: i32 = 3;

const fn snare(trap: Trap, rows: &'static [&'static [i32]], exit: (usize, usize)) -> Snare {
    Snare { trap, rows, exit: Pos::new(exit.0, exit.1) }
}

/// No trap exists in a dungeon that none of its snares fits, either way round.
const SNARES: &[Snare] = &[
    snare(Trap::Greedy, &[&[0, -1, 0], &[1, WALL, 0], &[WALL]], (1, 2)),
    snare(Trap::BestSum, &[&[0, -2, POTION], &[0, -1, 0], &[WALL; 2]], (1, 2)),
    snare(Trap::Forward, &[&[0, -1, POTION, WALL], &[0, 0, 0, WALL], &[WALL, WALL, -2]], (2, 2)),
    snare(Trap::Forward, &[&[0, -1, POTION, WALL], &[0, 0, 0, -2], &[WALL; 3]], (1, 3)),
    snare(Trap::NoClamp, &[&[-2, POTION], &[WALL]], (0, 1)),
];

impl Trap {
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
    pub fn springs_on(self, dungeon: &Dungeon) -> bool {
        self.approach().answer(dungeon) != Some(least_health(dungeon))
    }

    /// The first of this trap's snares that fits `size`, and whether it has to be transposed.
    pub(super) fn snare_for(self, size: Size) -> Option<(&'static Snare, bool)> {
        for snare in SNARES.iter().filter(|snare| snare.trap == self) {
            if size.contains(snare.exit) {
                return Some((snare, false));
            }
            if size.contains(snare.exit.transposed()) {
                return Some((snare, true));
            }
        }
        None
    }

    /// Whether any dungeon of this size can defeat the approach.
    pub fn fits(self, size: Size) -> bool {
        self.snare_for(size).is_some()
    }
}
