//! The forward pass: how far a given starting health gets him.

use crate::dungeon::{Dungeon, Pos};

/// Calls `visit` for every room that he can enter alive if he sets out with the health `start`, in
/// reading order, with the most health that he can bring into it.
pub fn for_each_arrival(dungeon: &Dungeon, start: i64, mut visit: impl FnMut(Pos, i64)) {
    const DEAD: i64 = 0;
    let mut from_above = vec![DEAD; dungeon.size().cols];
    from_above[0] = start;
    for (row, rooms) in dungeon.rows().enumerate() {
        let mut from_left = DEAD;
        for (col, (leaving, &room)) in from_above.iter_mut().zip(rooms).enumerate() {
            let health = from_left.max(*leaving);
            if health > DEAD {
                visit(Pos::new(row, col), health);
                *leaving = health + i64::from(room);
            }
            from_left = *leaving;
        }
    }
}
