//! Twins are two dungeons that differ only in the last room, and share no optimal route. A program
//! that settles the way into a room before it has seen the end can hardly get both right.

use super::routes::routes_by_need;
use crate::dungeon::{Dungeon, Route, Size};
use crate::generate::Dice;

/// The smallest in which two routes can meet before the last room with neither better in every way.
const SIZES: [Size; 3] = [Size::new(2, 4), Size::new(4, 2), Size::new(3, 3)];
const PAIRS_OF_A_SIZE: usize = 4;

#[derive(Clone)]
pub struct Twin {
    pub dungeon: Dungeon,
    /// Its only optimal route.
    pub best: Route,
}

/// A pair of twins, and what a solution answered to each.
pub struct AnsweredTwins {
    pub twins: [Twin; 2],
    pub answers: [i128; 2],
}

/// The pairs of twins for a seed, smallest first: dungeons that differ only in the last room, and
/// have different best routes.
pub fn all(seed: u64) -> Vec<[Twin; 2]> {
    let mut dice = Dice::new(seed);
    let mut pairs = Vec::new();
    for size in SIZES {
        let tries = std::iter::repeat_with(|| roll_pair(size, &mut dice));
        pairs.extend(tries.flatten().take(PAIRS_OF_A_SIZE));
    }
    pairs
}

/// One random try at twins: the same rooms with a weak and with a strong last demon. `None` unless
/// their best routes differ and meet again before the end, as in about 1 try in 200.
fn roll_pair(size: Size, dice: &mut Dice) -> Option<[Twin; 2]> {
    let rooms = Dungeon::from_fn(size, |_| dice.within(-9..=9));
    let weak = with_last_room(&rooms, -1)?;
    let strong = with_last_room(&rooms, dice.within(-20..=-8))?;
    // The two routes meet before the last room, where a table from the start keeps only one.
    let last_but_one = |twin: &Twin| twin.best.rooms()[size.route_len() - 2];
    let are_twins =
        weak.best.rooms() != strong.best.rooms() && last_but_one(&weak) == last_but_one(&strong);
    are_twins.then_some([weak, strong])
}

/// `rooms` with `value` in the last room, and its best route. `None` if two tie for the best.
fn with_last_room(rooms: &Dungeon, value: i32) -> Option<Twin> {
    let mut dungeon = rooms.clone();
    dungeon[rooms.size().princess()] = value;
    let routes = routes_by_need(&dungeon);
    let has_one_best = routes[0].need() < routes[1].need();
    has_one_best.then(|| Twin { dungeon, best: routes[0].clone() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::approach::FORWARD;
    use crate::solution::least_health;

    #[test]
    fn twins_differ_only_at_the_end_and_a_forward_table_misses_one() {
        for [first, second] in (0..5).flat_map(all) {
            let last = first.dungeon.size().rooms() - 1;
            assert_eq!(first.dungeon.cells()[..last], second.dungeon.cells()[..last]);
            let twins = [first, second];
            assert!(twins.iter().all(|twin| twin.best.need() == least_health(&twin.dungeon)));
            assert!(twins.iter().any(|it| FORWARD.answer(&it.dungeon) != Some(it.best.need())));
        }
    }
}
