//! Every route of a small dungeon, so that a wrong answer can be set against them all.

use crate::dungeon::{Dungeon, Move, Pos, Route};

/// Every route through a small dungeon, the one that needs least health first.
pub fn routes_by_need(dungeon: &Dungeon) -> Vec<Route> {
    let size = dungeon.size();
    let mut routes = Vec::new();
    let mut unfinished = vec![vec![Pos::START]];
    while let Some(rooms) = unfinished.pop() {
        let last = rooms[rooms.len() - 1];
        if last == size.princess() {
            routes.push(Route::through(dungeon, rooms));
            continue;
        }
        for next in Move::BOTH.into_iter().filter_map(|way| size.neighbour(last, way)) {
            unfinished.push([&rooms[..], &[next]].concat());
        }
    }
    routes.sort_by_key(Route::need);
    routes
}

/// The values that `rooms` have in `dungeon`, laid out as one row.
pub fn corridor_of(dungeon: &Dungeon, rooms: &[Pos]) -> Dungeon {
    Dungeon::new(rooms.len(), rooms.iter().map(|&pos| dungeon[pos]).collect())
}
