//! The dynamic program. `dp[r][c]` is the health that the knight needs on entering room (r,c):
//!
//! ```text
//! dp[r][c] = max(1, min(dp[r+1][c], dp[r][c+1]) - dungeon[r][c])
//! ```
//!
//! The answer is `dp[0][0]`.

use crate::dungeon::{Dungeon, Grid, Pos};

/// The table of the health that the knight needs on entering each room.
/// Fills from the princess back to the start, so that a cell's neighbours are ready before it.
pub fn fill_table(dungeon: &Dungeon) -> Grid<i64> {
    let size = dungeon.size();
    let mut dp = Grid::filled(size, 0);
    for row in (0..size.rows).rev() {
        for col in (0..size.cols).rev() {
            let down = dp.get(Pos::new(row + 1, col));
            let right = dp.get(Pos::new(row, col + 1));
            let here = Pos::new(row, col);
            dp[here] = need_on_entering(dungeon.room(here), down, right);
        }
    }
    dp
}

/// The least health to enter `room` with, given its neighbours' needs: never less than 1.
pub fn need_on_entering(room: i64, down: Option<i64>, right: Option<i64>) -> i64 {
    (need_on_leaving(down, right) - room).max(1)
}

/// The least health to leave a room with: the lower need of its neighbours (a wall is `None`).
pub fn need_on_leaving(down: Option<i64>, right: Option<i64>) -> i64 {
    match (down, right) {
        (Some(down), Some(right)) => down.min(right),
        (Some(only), None) | (None, Some(only)) => only,
        // The princess's room, which he only has to survive.
        (None, None) => 1,
    }
}
