//! The known ways to get a cell wrong.

use super::Formula;
use crate::dungeon::Move;
use crate::named::{EnumMessage, IntoStaticStr, Named, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Slip {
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

impl Slip {
    /// Follows "you".
    pub fn phrase(self) -> &'static str {
        self.help()
    }

    /// The wrong value that this slip gives, in a cell where it makes a difference.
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

    /// The slips that would lead to a wrong answer of `value` by `way`.
    pub fn behind(formula: Formula, way: Option<Move>, value: i64) -> Vec<Self> {
        let room = formula.room;
        let best = formula.need_on_leaving();
        let used = way.and_then(|way| formula.need_going(way)).unwrap_or(best);
        let larger = formula.down.max(formula.right).unwrap_or(best);
        let is_wrong_for_its_way = value != (used - room).max(1) && value != formula.value();
        let fits = |slip: &Self| match slip {
            Self::TookLarger => {
                used > best || (is_wrong_for_its_way && value == (larger - room).max(1))
            }
            _ if !is_wrong_for_its_way => false,
            Self::Added => value == used + room || value == (used + room).max(1),
            Self::ForgotClamp => value == used - room,
            Self::ClampedToZero => value == (used - room).max(0),
            Self::LeftRoomOut => value == used,
        };
        Self::ALL.iter().copied().filter(fits).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Slip::*;
    use super::*;
    use crate::dungeon::Pos;

    #[test]
    fn each_slip_is_told_by_its_result() {
        let cell = |room| Formula { pos: Pos::START, room, down: Some(6), right: Some(20) };
        let down = Some(Move::Down);
        assert_eq!(Slip::behind(cell(-2), down, 4), [Added]);
        assert_eq!(Slip::behind(cell(-2), Some(Move::Right), 22), [TookLarger]);
        assert_eq!(Slip::behind(cell(-2), down, 22), [TookLarger]);
        assert_eq!(Slip::behind(cell(-2), down, 6), [LeftRoomOut]);
        assert_eq!(Slip::behind(cell(9), down, -3), [ForgotClamp]);
        assert_eq!(Slip::behind(cell(9), down, 0), [ClampedToZero]);
        assert_eq!(Slip::behind(cell(6), down, 0), [ForgotClamp, ClampedToZero]);
        assert_eq!(Slip::behind(cell(50), Some(Move::Right), 1), [TookLarger]);
        assert_eq!(Slip::behind(cell(-2), down, 99), []);
    }
}
