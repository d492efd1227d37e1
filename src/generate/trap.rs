//! The flawed approaches that a dungeon can be made to defeat, and a small snare for each.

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
    pub rows: &'static [&'static [i32]],
    pub exit: Pos,
}

pub const WALL: i32 = -4;
pub const POTION: i32 = 3;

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
        let traps = Self::ALL;
        traps.iter().copied().find(|trap| trap.approach() == approach)
    }

    pub fn springs_on(self, dungeon: &Dungeon) -> bool {
        self.approach().answer(dungeon) != Some(least_health(dungeon))
    }

    /// No trap exists in a dungeon that none of these fits, either way round.
    fn snares(self) -> &'static [Snare] {
        match self {
            Self::Greedy => {
                &const { [Snare { rows: &[&[0, -1, 0], &[1, WALL, 0], &[WALL]], exit: Pos::new(1, 2) }] }
            }
            Self::BestSum => {
                &const {
                    [Snare {
                        rows: &[&[0, -2, POTION], &[0, -1, 0], &[WALL; 2]],
                        exit: Pos::new(1, 2),
                    }]
                }
            }
            Self::Forward => {
                &const {
                    [
                        Snare {
                            rows: &[&[0, -1, POTION, WALL], &[0, 0, 0, WALL], &[WALL, WALL, -2]],
                            exit: Pos::new(2, 2),
                        },
                        Snare {
                            rows: &[&[0, -1, POTION, WALL], &[0, 0, 0, -2], &[WALL; 3]],
                            exit: Pos::new(1, 3),
                        },
                    ]
                }
            }
            Self::NoClamp => {
                &const { [Snare { rows: &[&[-2, POTION], &[WALL]], exit: Pos::new(0, 1) }] }
            }
        }
    }

    /// A snare that fits, and whether it has to be transposed.
    pub(super) fn snare_for(self, size: Size) -> Option<(&'static Snare, bool)> {
        let ways = self.snares().iter().flat_map(|snare| [(snare, false), (snare, true)]);
        ways.into_iter().find(|&(snare, turned)| size.contains(turn(snare.exit, turned)))
    }

    pub fn fits(self, size: Size) -> bool {
        self.snare_for(size).is_some()
    }
}

pub fn turn(pos: Pos, turned: bool) -> Pos {
    if turned { pos.transposed() } else { pos }
}
