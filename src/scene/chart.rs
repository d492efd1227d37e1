//! The knight's health along a route.

use super::Health;
use crate::dungeon::{Pos, Route};

pub struct Chart<'a> {
    pub route: &'a Route,
    /// The health that he sets out with.
    pub start: i64,
    /// How many of the route's rooms he has entered.
    pub entered: usize,
    /// The room to point out: where he is down to 1, or where he dies.
    pub critical: Option<Pos>,
}

impl Chart<'_> {
    /// His health once he has entered `rooms` rooms.
    pub fn health_after(&self, rooms: usize) -> i64 {
        let last_entered = rooms.checked_sub(1).and_then(|index| self.route.tallies().get(index));
        self.start + last_entered.map_or(0, |tally| tally.sum)
    }

    /// What his health bar shows: his health before and after the latest room, and its peak.
    pub fn health(&self) -> Health {
        let before = self.health_after(self.entered.saturating_sub(1));
        Health { before, now: self.health_after(self.entered), most: self.peak() }
    }

    /// The most health that he has anywhere on the route, which scales the chart.
    pub fn peak(&self) -> i64 {
        self.route.health(self.start).fold(self.start.max(1), i64::max)
    }
}
