//! The usual ways to get a cell wrong when working it out by hand.

use serde::{Deserialize, Serialize};

use super::Formula;
use crate::dungeon::Move;
use crate::named::{EnumMessage, IntoStaticStr, Named, VariantArray};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Miscalculation {
    #[strum(message = "added the room instead of subtracting")]
    Added,
    #[strum(message = "took the larger neighbour")]
    TookLarger,
    #[strum(message = "forgot the clamp")]
    ForgotClamp,
    #[strum(message = "clamped to 0")]
    ClampedToZero,
    #[strum(message = "left the room out")]
    LeftRoomOut,
}

impl Miscalculation {
    /// What the learner did, in words that follow "You".
    pub fn phrase(self) -> &'static str {
        self.description()
    }

    /// The wrong value that this gives in a cell, or `None` if it makes no difference there.
    pub fn value_in(self, formula: Formula) -> Option<i64> {
        let room = formula.room;
        let best = formula.need_on_leaving();
        let value = match self {
            Self::Added => (best + room).max(1),
            Self::TookLarger => (formula.down.max(formula.right)? - room).max(1),
            Self::ForgotClamp => best - room,
            Self::ClampedToZero => (best - room).max(0),
            Self::LeftRoomOut => best,
        };
        (value != formula.value()).then_some(value)
    }

    /// The miscalculations that would explain why a learner who chose `way` answered `value`.
    pub fn explaining(formula: Formula, way: Option<Move>, value: i64) -> Vec<Self> {
        let room = formula.room;
        let best = formula.need_on_leaving();
        let chosen = way.and_then(|way| formula.need_going(way)).unwrap_or(best);
        let larger = formula.down.max(formula.right).unwrap_or(best);
        let is_arithmetic_right = value == (chosen - room).max(1) || value == formula.value();
        if is_arithmetic_right {
            return if chosen > best { vec![Self::TookLarger] } else { Vec::new() };
        }
        let explains = |miscalculation: &Self| match miscalculation {
            Self::Added => value == chosen + room || value == (chosen + room).max(1),
            Self::TookLarger => chosen > best || value == (larger - room).max(1),
            Self::ForgotClamp => value == chosen - room,
            Self::ClampedToZero => value == (chosen - room).max(0),
            Self::LeftRoomOut => value == chosen,
        };
        Self::ALL.iter().copied().filter(explains).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Miscalculation::*;
    use super::*;
    use crate::dungeon::Pos;

    #[test]
    fn each_miscalculation_is_told_by_its_result() {
        let cell = |room| Formula { pos: Pos::START, room, down: Some(6), right: Some(20) };
        let down = Some(Move::Down);
        assert_eq!(Miscalculation::explaining(cell(-2), down, 4), [Added]);
        assert_eq!(Miscalculation::explaining(cell(-2), Some(Move::Right), 22), [TookLarger]);
        assert_eq!(Miscalculation::explaining(cell(-2), down, 22), [TookLarger]);
        assert_eq!(Miscalculation::explaining(cell(-2), down, 6), [LeftRoomOut]);
        assert_eq!(Miscalculation::explaining(cell(9), down, -3), [ForgotClamp]);
        assert_eq!(Miscalculation::explaining(cell(9), down, 0), [ClampedToZero]);
        assert_eq!(Miscalculation::explaining(cell(6), down, 0), [ForgotClamp, ClampedToZero]);
        assert_eq!(Miscalculation::explaining(cell(50), Some(Move::Right), 1), [TookLarger]);
        assert_eq!(Miscalculation::explaining(cell(-2), down, 99), []);
    }
}
