//! A dungeon with its finished table and an optimal path. Every step is a view of one of these.

use super::Formula;
use super::recurrence::fill_table;
use crate::dungeon::{Dungeon, Grid, Move, Pos, Route, Size};

pub struct Solved {
    pub dungeon: Dungeon,
    /// The health needed on entering each room.
    pub table: Grid<i64>,
    pub path: Route,
    /// The lowest and the highest room.
    pub room_range: (i64, i64),
    /// The lowest and the highest cell of the table.
    pub need_range: (i64, i64),
}

impl Solved {
    /// Solves `dungeon`: fills its table, and follows the arrows for an optimal path.
    pub fn new(dungeon: Dungeon) -> Self {
        let table = fill_table(&dungeon);
        let path = Route::following(&dungeon, |pos| Formula::at(&dungeon, &table, pos).way());
        let (lowest, highest) = dungeon.extremes();
        let room_range = (lowest.into(), highest.into());
        let need_range = table.extremes();
        Self { dungeon, table, path, room_range, need_range }
    }

    pub fn size(&self) -> Size {
        self.dungeon.size()
    }

    /// The least starting health with which the knight can save the princess.
    pub fn answer(&self) -> i64 {
        self.table[Pos::START]
    }

    /// The recurrence at `pos`, with the numbers of its room and its two neighbours.
    pub fn formula(&self, pos: Pos) -> Formula {
        Formula::at(&self.dungeon, &self.table, pos)
    }

    /// The best move from `pos`, which the table shows as an arrow. The princess's room has none.
    pub fn best_move(&self, pos: Pos) -> Option<Move> {
        self.formula(pos).way()
    }

    /// The rooms along the arrows, from `pos` to the princess.
    pub fn onward(&self, pos: Pos) -> Vec<Pos> {
        std::iter::successors(Some(pos), |&pos| Some(pos.after(self.best_move(pos)?))).collect()
    }

    /// The whole route that starts with `rooms`, moves to `next`, and from there follows the
    /// table's arrows to the princess.
    pub fn best_route_through(&self, rooms: &[Pos], next: Pos) -> Route {
        Route::through(&self.dungeon, [rooms, &self.onward(next)].concat())
    }
}
