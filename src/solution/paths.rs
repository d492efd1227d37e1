//! All the optimal paths: the routes that he survives from the least health.
//!
//! They are more than the routes along the smaller `dp`, since spare health pays for a worse turn.

use super::Solved;
use crate::dungeon::{Dungeon, Grid, Move, Pos, Route};

const MAX_COUNTED_ROOMS: usize = 250_000;
/// Pairs of a room and a health to enter it with. No 50×50 dungeon in the usual range has more.
const MAX_STATES: usize = 3_000_000;

/// So many routes arrive with this health.
#[derive(Clone, Copy)]
struct RouteCount {
    health: i64,
    routes: u128,
}

/// How many optimal paths there are. `None` if counting would take more than the budget, or the
/// count is too large for 128 bits.
pub fn count(solved: &Solved) -> Option<u128> {
    let dungeon = &solved.dungeon;
    let size = solved.size();
    if size.rooms() > MAX_COUNTED_ROOMS {
        return None;
    }
    let plenty = worst_needs(dungeon);
    // For each column, the routes as they leave its latest room, from the lowest health up.
    let mut leaving = vec![Vec::new(); size.cols];
    leaving[0].push(RouteCount { health: solved.answer(), routes: 1 });
    let mut entering = Vec::new();
    let mut states = 0;
    for pos in size.positions() {
        let from_left = pos.before(Move::Right).map_or(&[][..], |left| &leaving[left.col]);
        merge([&leaving[pos.col], from_left], solved.table[pos], plenty[pos], &mut entering)?;
        states += entering.len();
        if states > MAX_STATES {
            return None;
        }
        let room = dungeon.room(pos);
        let after_room =
            |&arrival: &RouteCount| RouteCount { health: arrival.health + room, ..arrival };
        leaving[pos.col].clear();
        leaving[pos.col].extend(entering.iter().map(after_room));
    }
    // All the routes that survive the princess's room have been merged into one count.
    entering.first().map(|arrival| arrival.routes)
}

/// For each room, the health that survives even the worst route onward. Any more makes no
/// difference.
fn worst_needs(dungeon: &Dungeon) -> Grid<i64> {
    let mut needs = Grid::filled(dungeon.size(), 0);
    for pos in dungeon.size().positions().rev() {
        let next = needs.way_to_higher(pos).map_or(1, |way| needs[pos.after(way)]);
        needs[pos] = (next - dungeon.room(pos)).max(1);
    }
    needs
}

/// Fills `merged` with the routes that enter a room, counted by health, from those that come from
/// above and from the left. All three lists are sorted by health. Routes with less than `enough`
/// are dropped, since they cannot finish. Those with `plenty` or more survive any way on, so they
/// share one count. `None` if a count overflows.
fn merge(
    sides: [&[RouteCount]; 2],
    enough: i64,
    plenty: i64,
    merged: &mut Vec<RouteCount>,
) -> Option<()> {
    let [mut above, mut left] =
        sides.map(|side| &side[side.partition_point(|arrival| arrival.health < enough)..]);
    merged.clear();
    loop {
        let lower = match (above.first(), left.first()) {
            (Some(first), Some(second)) if second.health < first.health => &mut left,
            (Some(_), _) => &mut above,
            (None, _) => &mut left,
        };
        let Some(&RouteCount { health, routes }) = lower.split_off_first() else { return Some(()) };
        let health = health.min(plenty);
        match merged.last_mut() {
            Some(last) if last.health == health => last.routes = last.routes.checked_add(routes)?,
            _ => merged.push(RouteCount { health, routes }),
        }
    }
}

/// The next optimal path after `path`, for stepping through them all. `None` if it is the last.
/// They are in the order of a search that tries the table's arrow first, so the first is
/// [`Solved::path`].
pub fn after(solved: &Solved, path: &Route) -> Option<Route> {
    let rooms = path.rooms();
    // The last room where it followed the arrow, and could have afforded the other move.
    for depth in (0..rooms.len() - 1).rev() {
        if let Some(other) = affordable_other_way(solved, rooms[depth], path.tallies()[depth].sum)
            && rooms[depth].after(other) != rooms[depth + 1]
        {
            return Some(solved.best_route_through(&rooms[..=depth], rooms[depth].after(other)));
        }
    }
    None
}

/// The optimal path that comes before `path` in the order of [`after`], for stepping back through
/// them all. `None` if it is the first.
pub fn before(solved: &Solved, path: &Route) -> Option<Route> {
    let rooms = path.rooms();
    let last_deviation = rooms.windows(2).rposition(|it| !follows_arrow(solved, it[0], it[1]))?;
    // It is the same up to the last move against an arrow, follows the arrow there, and from then
    // on goes against every arrow that it can.
    Some(leaving_the_arrows(solved, |pos| match pos.depth() {
        depth if depth < last_deviation => Some(pos.way_to(rooms[depth + 1])),
        depth if depth == last_deviation => solved.best_move(pos),
        _ => None,
    }))
}

/// Whether the move from `from` to `to` is the one that the table's arrow points along.
pub fn follows_arrow(solved: &Solved, from: Pos, to: Pos) -> bool {
    solved.best_move(from) == Some(from.way_to(to))
}

/// The optimal path that makes the move which `fixed` gives for a room, and where that gives none,
/// goes against the table's arrow whenever he has the health for it.
fn leaving_the_arrows(solved: &Solved, fixed: impl Fn(Pos) -> Option<Move>) -> Route {
    let mut sum = 0;
    Route::following(&solved.dungeon, |pos| {
        sum += solved.dungeon.room(pos);
        fixed(pos).or(affordable_other_way(solved, pos, sum)).or(solved.best_move(pos))
    })
}

/// The move from `pos` against the table's arrow, if it is optimal too: he set out with the answer,
/// the rooms so far add up to `sum`, and that leaves enough for the other neighbour.
fn affordable_other_way(solved: &Solved, pos: Pos, sum: i64) -> Option<Move> {
    let other = solved.best_move(pos)?.other();
    let need = solved.table.get(pos.after(other))?;
    let health = solved.answer() + sum;
    (health >= need).then_some(other)
}

#[cfg(test)]
mod tests {
    use std::iter::successors;

    use super::*;
    use crate::approach::tests::{optimal_routes, small_dungeons};
    use crate::dungeon::{Size, examples};
    use crate::generate::{Difficulty, Recipe};
    use crate::named::Named;

    fn count_in(dungeon: Dungeon) -> Option<u128> {
        count(&Solved::new(dungeon))
    }

    #[test]
    fn the_count_and_the_cycle_equal_brute_force() {
        for dungeon in small_dungeons(1500) {
            let (optimal, solved) = (optimal_routes(&dungeon), Solved::new(dungeon));
            assert_eq!(count(&solved), Some(optimal.len() as u128), "{}", solved.dungeon);

            let forth: Vec<_> =
                successors(Some(solved.path.clone()), |path| after(&solved, path)).collect();
            assert_eq!(forth.len(), optimal.len());
            assert!(optimal.iter().all(|rooms| forth.iter().any(|path| path.rooms() == rooms)));
            let back = successors(forth.last().cloned(), |path| before(&solved, path));
            assert!(back.eq(forth.into_iter().rev()), "{}", solved.dungeon);
        }
    }

    #[test]
    fn ties_has_ten() {
        assert_eq!(count_in(examples::named("ties").unwrap().dungeon()), Some(10));
    }

    #[test]
    fn with_no_demons_every_route_counts() {
        let ninety_eight_choose_49 = Some(25_477_612_258_980_856_902_730_428_600);
        let size = Size::new(50, 50);
        assert_eq!(count_in(Dungeon::filled(size, 0)), ninety_eight_choose_49);
        let potions = Recipe { min: 0, max: 1_000_000_000, ..Recipe::new(size, 1) };
        assert_eq!(count_in(potions.generate().unwrap()), ninety_eight_choose_49);
    }

    #[test]
    fn fifty_by_fifty_is_within_the_budget_and_the_same_transposed() {
        for (&difficulty, seed) in Difficulty::ALL.iter().zip(0..) {
            let dungeon = Recipe::at(difficulty, Size::new(50, 50), seed).generate().unwrap();
            let transposed = count_in(dungeon.transposed());
            assert!(transposed.is_some() && transposed == count_in(dungeon));
        }
    }

    #[test]
    fn beyond_the_budget_there_is_no_count() {
        assert!(count_in(Dungeon::filled(Size::new(66, 66), 0)).is_some());
        assert_eq!(count_in(Dungeon::filled(Size::new(67, 67), 0)), None);
        let easy = Recipe::at(Difficulty::Easy, Size::new(30, 30), 1);
        let wide = Recipe { min: -1_000_000_000, max: 1_000_000_000, ..easy };
        assert_eq!(count_in(wide.generate().unwrap()), None);
    }
}
