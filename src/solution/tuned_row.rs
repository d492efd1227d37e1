//! The recurrence in one row and without branches, for `solve`. `docs/performance.md` has the gain.

use crate::dungeon::Dungeon;

/// Above any need, and far from overflowing.
const WALL: i64 = i64::MAX / 2;

/// The answer, by the quickest way there is.
pub fn least_health(dungeon: &Dungeon) -> i64 {
    // Below the dungeon are walls, but for a way out under the princess.
    let mut row = vec![WALL; dungeon.size().cols];
    row[dungeon.size().cols - 1] = 1;
    for rooms in dungeon.rows().rev() {
        climb(&mut row, rooms);
    }
    row[0]
}

/// Turns the needs of the row below `rooms` into their own.
fn climb(row: &mut [i64], rooms: &[i32]) {
    let mut right = WALL;
    for (need, &room) in row.iter_mut().zip(rooms).rev() {
        let going_down = (*need - i64::from(room)).max(1);
        let going_right = right - i64::from(room);
        // This is `going_right.clamp(1, going_down)`, which would compile to branches that are
        // often mispredicted. `min(0)` compiles to a mask, and the two run side by side.
        right = going_down + (going_right - going_down).min(0) - (going_right - 1).min(0);
        *need = right;
    }
}
