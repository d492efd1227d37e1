//! Dungeons on which a flawed approach gives a wrong answer.
//!
//! Chance is tried first, since its traps look natural. If it fails, a small snare is planted in
//! the top left corner, with a safe corridor from there to the princess.

use super::{Dice, Recipe, shape};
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
struct Snare {
    rows: &'static [&'static [i32]],
    exit: Pos,
}

const WALL: i32 = -4;
const POTION: i32 = 3;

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
    fn snare_for(self, size: Size) -> Option<(&'static Snare, bool)> {
        let ways = self.snares().iter().flat_map(|snare| [(snare, false), (snare, true)]);
        ways.into_iter().find(|&(snare, turned)| size.contains(turn(snare.exit, turned)))
    }

    pub fn fits(self, size: Size) -> bool {
        self.snare_for(size).is_some()
    }

    pub(super) fn set(self, recipe: &Recipe, dice: &mut Dice) -> Result<Dungeon, String> {
        const MAX_TRIES: usize = 4000;
        const MAX_TRIED_ROOMS: usize = 200_000;
        let (size, name) = (recipe.size, self.approach().name);
        let Some((snare, turned)) = self.snare_for(size) else {
            let why = if size.rows.min(size.cols) == 1 && self != Self::NoClamp {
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
        if self == Self::NoClamp && recipe.max <= 0 {
            return Err(format!("no {name} trap exists without potions, since no cell is clamped"));
        }
        let mut tries =
            (0..MAX_TRIES.min(MAX_TRIED_ROOMS / size.rooms())).map(|_| recipe.roll(dice));
        if let Some(dungeon) = tries.find(|dungeon| self.springs_on(dungeon)) {
            return Ok(dungeon);
        }
        let planted = snare.plant(recipe, turned, dice).filter(|dungeon| self.springs_on(dungeon));
        planted.ok_or_else(|| {
            let Recipe { min, max, .. } = recipe;
            format!("found no {name} trap with values from {min} to {max}; a range from {WALL} to {POTION} or wider always has one")
        })
    }
}

impl Snare {
    fn plant(&self, recipe: &Recipe, turned: bool, dice: &mut Dice) -> Option<Dungeon> {
        let unit = Some((recipe.min / WALL).min(recipe.max / POTION)).filter(|&unit| unit > 0)?;
        let mut dungeon = recipe.roll(dice);
        for (row, values) in self.rows.iter().enumerate() {
            for (col, value) in values.iter().enumerate() {
                let pos = turn(Pos::new(row, col), turned);
                if recipe.size.contains(pos) {
                    dungeon[pos] = value * unit;
                }
            }
        }
        // The corridor never takes more than it has given, so the snare alone decides the answer.
        let mut surplus = 0;
        for &pos in &shape::wander(recipe.size, turn(self.exit, turned), 8, dice)[1..] {
            if surplus + dungeon.room(pos) < 0 {
                dungeon[pos] = dice.within(0..=recipe.max);
            }
            surplus += dungeon.room(pos);
        }
        Some(dungeon)
    }
}

fn turn(pos: Pos, turned: bool) -> Pos {
    if turned { pos.transposed() } else { pos }
}
