//! Changing one room, and working out again only the cells that read a changed cell.

use std::ops::Range;

use super::{Formula, Solved};
use crate::dungeon::{Move, Pos, Route};

/// The new needs of a stretch of one row. The first and the last differ from the old ones.
#[derive(Clone)]
pub struct Stretch {
    pub row: usize,
    pub cols: Range<usize>,
    pub needs: Vec<i64>,
}

impl Stretch {
    fn need_in(&self, col: usize) -> Option<i64> {
        self.needs.get(col.checked_sub(self.cols.start)?).copied()
    }
}

impl Solved {
    /// What would change if the room at `pos` held `value`, from its row upwards. A row is worked
    /// out only when it is asked for.
    pub fn ripple(&self, pos: Pos, value: i32) -> impl Iterator<Item = Stretch> {
        let room_at = move |at| if at == pos { value.into() } else { self.dungeon.room(at) };
        // It starts as if the cell under the room had changed.
        let mut below = Stretch { row: pos.row + 1, cols: pos.col..pos.col + 1, needs: Vec::new() };
        std::iter::from_fn(move || {
            below = self.stretch_above(&below, room_at)?;
            Some(below.clone())
        })
    }

    fn stretch_above(&self, below: &Stretch, room_at: impl Fn(Pos) -> i64) -> Option<Stretch> {
        let row = below.row.checked_sub(1)?;
        let mut right = self.table.get(Pos::new(row, below.cols.end));
        let (mut leftwards, mut changed) = (Vec::new(), None::<Range<usize>>);
        for col in (0..below.cols.end).rev() {
            let pos = Pos::new(row, col);
            let down = below.need_in(col).or_else(|| self.table.get(pos.after(Move::Down)));
            let next = down.into_iter().chain(right).min().unwrap_or(1);
            let need = (next - room_at(pos)).max(1);
            if need != self.table[pos] {
                changed = Some(col..changed.map_or(col + 1, |cols| cols.end));
            } else if col <= below.cols.start {
                break;
            }
            leftwards.push(need);
            right = Some(need);
        }
        let cols = changed?;
        let needs = cols.clone().map(|col| leftwards[below.cols.end - 1 - col]).collect();
        Some(Stretch { row, cols, needs })
    }

    /// `ripple` is what [`Self::ripple`] gave for the same room and value.
    pub fn set_room(&mut self, pos: Pos, value: i32, ripple: &[Stretch]) {
        /// In a larger dungeon the ranges only widen. They set no more than widths and tints, and
        /// narrowing them would mean a look at every cell.
        const MAX_ROOMS_TO_MEASURE: usize = 100_000;
        let widened = |(low, high): (i64, i64), value: i64| (low.min(value), high.max(value));

        self.dungeon[pos] = value;
        self.survey.take();
        self.room_range = widened(self.room_range, value.into());
        for Stretch { row, cols, needs } in ripple {
            for (col, &need) in cols.clone().zip(needs) {
                self.table[Pos::new(*row, col)] = need;
                self.need_range = widened(self.need_range, need);
            }
        }
        let (dungeon, table) = (&self.dungeon, &self.table);
        self.path = Route::following(dungeon, |pos| Formula::at(dungeon, table, pos).way());
        if dungeon.size().rooms() <= MAX_ROOMS_TO_MEASURE {
            let (lowest, highest) = dungeon.extremes();
            (self.room_range, self.need_range) =
                ((lowest.into(), highest.into()), table.extremes());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dungeon::{Dungeon, Size};
    use crate::generate::Dice;

    #[test]
    fn a_ripple_ends_where_solving_afresh_does() {
        let mut dice = Dice::new(3);
        for _ in 0..300 {
            let size = Size::new(1 + dice.below(9), 1 + dice.below(9));
            let mut solved = Solved::new(Dungeon::from_fn(size, |_| dice.within(-6..=5)));
            for _ in 0..10 {
                let (pos, value) = (size.pos_at(dice.below(size.rooms())), dice.within(-12..=12));
                let ripple: Vec<_> = solved.ripple(pos, value).collect();
                solved.set_room(pos, value, &ripple);
                let afresh = Solved::new(solved.dungeon.clone());
                assert_eq!((&solved.table, &solved.path), (&afresh.table, &afresh.path));
                assert_eq!(solved.need_range, afresh.need_range);
                assert_eq!(solved.room_range, afresh.room_range);
            }
        }
    }

    #[test]
    fn a_change_that_others_can_walk_round_stays_in_its_cell() {
        let solved = Solved::new(Dungeon::filled(Size::new(50, 50), -1));
        let cells = |value| -> usize {
            solved.ripple(Pos::new(30, 30), value).map(|stretch| stretch.needs.len()).sum()
        };
        assert_eq!([cells(-1), cells(-9), cells(0)], [0, 1, 31 * 31]);
    }
}
