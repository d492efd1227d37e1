//! A route from the first room, and the health that it needs.

use super::{Dungeon, Move, Pos};

/// All that the rooms behind the knight mean for the rooms ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    /// The least starting health that gets him this far.
    pub need: i64,
    /// The total of the rooms so far.
    pub sum: i64,
}

impl Tally {
    /// The tally before the first room.
    pub const OUTSIDE: Self = Self { need: 1, sum: 0 };

    /// The tally after one more room, of this value.
    pub fn entering(self, room: i64) -> Self {
        let sum = self.sum + room;
        Self { need: self.need.max(1 - sum), sum }
    }

    /// The least starting health that survives the rooms so far, and still leaves him `need_onward`
    /// for the rest of the way.
    pub fn need_to_finish(self, need_onward: i64) -> i64 {
        self.need.max(need_onward - self.sum)
    }
}

/// Starts in the first room, and may stop short of the princess.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    rooms: Vec<Pos>,
    tallies: Vec<Tally>,
}

impl Route {
    /// The route through `rooms`, which start at [`Pos::START`].
    pub fn through(dungeon: &Dungeon, rooms: Vec<Pos>) -> Self {
        let mut tally = Tally::OUTSIDE;
        let mut tallies = Vec::with_capacity(rooms.len());
        for &pos in &rooms {
            tally = tally.entering(dungeon.room(pos));
            tallies.push(tally);
        }
        Self { rooms, tallies }
    }

    /// The route that takes the move which `choose` gives in each room, until it gives none.
    pub fn following(dungeon: &Dungeon, mut choose: impl FnMut(Pos) -> Option<Move>) -> Self {
        let rooms = std::iter::successors(Some(Pos::START), |&pos| Some(pos.after(choose(pos)?)));
        Self::through(dungeon, rooms.collect())
    }

    pub fn rooms(&self) -> &[Pos] {
        &self.rooms
    }

    /// The tally after each room.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    pub fn end(&self) -> Pos {
        self.rooms[self.rooms.len() - 1]
    }

    /// The tally after the last room.
    pub fn total(&self) -> Tally {
        self.tallies[self.tallies.len() - 1]
    }

    /// The least starting health that survives the whole route.
    pub fn need(&self) -> i64 {
        self.total().need
    }

    /// The tally after `pos`, if the route goes through it.
    pub fn tally_at(&self, pos: Pos) -> Option<Tally> {
        (self.rooms.get(pos.depth()) == Some(&pos)).then(|| self.tallies[pos.depth()])
    }

    /// His health after each room, if he starts with `start`.
    pub fn health(&self, start: i64) -> impl Iterator<Item = i64> {
        self.tallies.iter().map(move |tally| start + tally.sum)
    }

    /// The room that kills him, if he starts with `start`.
    pub fn fatal_room(&self, start: i64) -> Option<Pos> {
        self.rooms.get(self.tallies.partition_point(|tally| tally.need <= start)).copied()
    }

    /// The first room that leaves him with 1, where one point less would kill him.
    /// There is none when the route needs only 1, since he cannot start with less.
    pub fn critical_room(&self) -> Option<Pos> {
        let need = self.need();
        (need > 1).then(|| self.rooms[self.tallies.partition_point(|tally| tally.need < need)])
    }
}
