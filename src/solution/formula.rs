//! The recurrence at one cell, with its real numbers.

use super::recurrence::{need_on_entering, need_on_leaving};
use crate::dungeon::{Dungeon, Grid, Move, Pos};

#[derive(Clone, Copy, Debug)]
pub struct Formula {
    pub pos: Pos,
    pub room: i64,
    pub down: Option<i64>,
    pub right: Option<i64>,
}

impl Formula {
    /// The recurrence at `pos`: its room, and its neighbours' needs as `table` has them.
    pub fn at(dungeon: &Dungeon, table: &Grid<i64>, pos: Pos) -> Self {
        let [down, right] = Move::BOTH.map(|way| table.get(pos.after(way)));
        Self { pos, room: dungeon.room(pos), down, right }
    }

    /// What the neighbour that `way` leads to needs, or `None` at a wall.
    pub fn need_going(self, way: Move) -> Option<i64> {
        match way {
            Move::Down => self.down,
            Move::Right => self.right,
        }
    }

    /// The move to the neighbour that needs less. A tie goes down, and the princess's room has
    /// none.
    pub fn way(self) -> Option<Move> {
        match (self.down, self.right) {
            (Some(down), Some(right)) if right < down => Some(Move::Right),
            (Some(_), _) => Some(Move::Down),
            (None, right) => right.map(|_| Move::Right),
        }
    }

    /// The health that he must leave this room with.
    pub fn need_on_leaving(self) -> i64 {
        need_on_leaving(self.down, self.right)
    }

    /// The value before `max(1, …)`.
    pub fn unclamped(self) -> i64 {
        self.need_on_leaving() - self.room
    }

    /// The health that he needs on entering this room, which is the cell's number.
    pub fn value(self) -> i64 {
        need_on_entering(self.room, self.down, self.right)
    }
}
