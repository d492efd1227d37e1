//! What the number in a cell stands for. Right solutions differ in this.

use super::events::is_infinite;
use crate::solution::Formula;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Need {
    /// `dp[r][c] = max(1, next - room)`
    Entering,
    /// `dp[r][c] = max(1, next) - room`: the cell that reads it does the clamping.
    Unclamped,
    /// `dp[r][c] = next`: the cell that reads it takes the room away.
    Leaving,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meaning {
    need: Need,
    /// The table counts the health that he loses, and the program adds 1 at the end.
    is_one_less: bool,
    is_negated: bool,
}

impl Meaning {
    /// The meaning of our own table.
    pub const USUAL: Self = Self { need: Need::Entering, is_one_less: false, is_negated: false };

    /// Every meaning, the more common first.
    pub fn all() -> impl Iterator<Item = Self> {
        [Need::Entering, Need::Unclamped, Need::Leaving].into_iter().flat_map(|need| {
            [(false, false), (true, false), (false, true), (true, true)]
                .map(|(is_one_less, is_negated)| Self { need, is_one_less, is_negated })
        })
    }

    /// What belongs in the cell that `formula` works out.
    pub fn value_for(self, formula: Formula) -> i64 {
        let need = match self.need {
            Need::Entering => formula.value(),
            Need::Unclamped => formula.unclamped(),
            Need::Leaving => formula.need_on_leaving(),
        };
        let value = need - i64::from(self.is_one_less);
        if self.is_negated { -value } else { value }
    }

    /// The need on entering that `value` stands for, in a cell whose room holds `room`.
    pub fn need_in(self, value: i64, room: i64) -> i64 {
        let unnegated = if self.is_negated { -value } else { value };
        let need = unnegated + i64::from(self.is_one_less);
        match self.need {
            Need::Entering => need,
            Need::Unclamped => need.max(1),
            Need::Leaving => (need - room).max(1),
        }
    }

    /// The need that a neighbour's `value` stands for, to be given to [`Self::follows_from`].
    pub fn need_in_neighbour(self, value: i64) -> i64 {
        // The room counts only in a need on leaving, which `follows_from` never accepts.
        let any_room = 0;
        self.need_in(value, any_room)
    }

    /// Whether a cell's `value` could have been worked out from a neighbour that needs `next_need`,
    /// by taking `room` away or, wrongly, by adding it. Infinity follows from infinity.
    pub fn follows_from(self, value: i64, next_need: i64, room: i64) -> bool {
        if self.need == Need::Leaving {
            // The room has no part in such a cell.
            return false;
        }
        let need = self.need_in(value, room);
        (need - next_need).abs() == room.abs() || (is_infinite(next_need) && is_infinite(need))
    }

    /// Whether a cell that holds `value` cannot have this meaning. Only an unclamped need,
    /// `max(1, next) - room`, is ever ruled out: a value below `-room` shows that the program has
    /// no clamp at all, and does not just leave it to the cell that reads this one.
    pub fn is_refuted_by(self, value: i64, room: i64) -> bool {
        let unnegated = if self.is_negated { -value } else { value };
        self.need == Need::Unclamped && unnegated < -room
    }

    /// The meaning in a few words, for the title of a board.
    pub fn in_brief(self) -> String {
        let need = match self.need {
            Need::Entering if self == Self::USUAL => "health needed on entering",
            Need::Entering => "need",
            Need::Unclamped => "unclamped need",
            Need::Leaving => "need on leaving",
        };
        match (self.is_one_less, self.is_negated) {
            (false, false) => need.into(),
            (true, false) => format!("{need} - 1"),
            (false, true) => format!("minus the {need}"),
            (true, true) => format!("1 - {need}"),
        }
    }

    /// The meaning in full, to follow "each cell is compared with".
    pub fn described(self) -> String {
        let need = match self.need {
            Need::Entering => "the health needed on entering",
            Need::Unclamped => "the health needed on entering, before the clamp",
            Need::Leaving => "the health needed on leaving",
        };
        let change = match (self.is_one_less, self.is_negated) {
            (false, false) => "",
            (true, false) => "one less than ",
            (false, true) => "the negative of ",
            (true, true) => "1 minus ",
        };
        format!("{change}{need}")
    }
}
