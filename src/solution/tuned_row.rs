//! The recurrence in one row and without branches, for the answer alone. `docs/performance.md` has the gain.

use std::hint::select_unpredictable;

use crate::dungeon::Dungeon;

/// Above any need, and far from overflowing.
const WALL: i64 = i64::MAX / 2;

/// The least starting health that saves the princess, found quickly with one row and no table.
pub fn least_health(dungeon: &Dungeon) -> i64 {
    // Below the dungeon are walls, but for a way out under the princess.
    let mut row = vec![WALL; dungeon.size().cols];
    row[dungeon.size().cols - 1] = 1;
    for rooms in dungeon.rows().rev() {
        move_up_a_row(&mut row, rooms);
    }
    row[0]
}

/// Overwrites `row`, which holds the needs of the row below `rooms`, with the needs of `rooms`.
fn move_up_a_row(row: &mut [i64], rooms: &[i32]) {
    let mut right = WALL;
    for (need, &room) in row.iter_mut().zip(rooms).rev() {
        // This is `going_right.clamp(1, going_down)`, without its branches, which no processor can
        // predict. Only `going_right` has to wait for the cell before.
        let going_down = (*need - i64::from(room)).max(1);
        let going_right = right - i64::from(room);
        let easier = select_unpredictable(going_right < going_down, going_right, going_down);
        right = select_unpredictable(going_right < 1, 1, easier);
        *need = right;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dungeon::{MAX_VALUE, Pos, Size};
    use crate::generate::Dice;
    use crate::solution::recurrence::fill_table;

    #[test]
    fn it_agrees_with_the_plain_recurrence() {
        let mut dice = Dice::new(174);
        for most in [1, 9, MAX_VALUE].repeat(200) {
            let size = Size::new(1 + dice.below(12), 1 + dice.below(12));
            let dungeon = Dungeon::from_fn(size, |_| dice.within(-most..=most));
            assert_eq!(least_health(&dungeon), fill_table(&dungeon)[Pos::START], "{dungeon}");
        }
    }
}
