//! Which rooms matter: those that an optimal path can use, and how far each is from changing the answer.

use super::{Solved, for_each_arrival};
use crate::dungeon::{Grid, MAX_VALUE, Pos};

pub struct Margins {
    on_a_path: Grid<bool>,
    /// For each depth, the health to spare in its room, if every optimal path uses the same one.
    spare: Vec<Option<i64>>,
    /// The least gain in each room that lowers the answer, or 0 if none does.
    gains: Grid<u32>,
}

impl Margins {
    /// Finds the rooms on optimal paths, and how far each room is from changing the answer.
    pub fn new(solved: &Solved) -> Self {
        let dungeon = &solved.dungeon;
        let size = solved.size();
        // What he has to spare on leaving a room that he entered with `health`.
        let spare_after =
            |pos, health| health + dungeon.room(pos) - solved.formula(pos).need_on_leaving();

        let mut on_a_path = Grid::filled(size, false);
        let mut spare = vec![None; size.route_len()];
        let mut is_reached = vec![false; size.route_len()];
        for_each_arrival(dungeon, solved.answer(), |pos, health| {
            if health >= solved.table[pos] {
                on_a_path[pos] = true;
                // Every route has one room at each depth, so a second room is a way round the first.
                let depth = pos.depth();
                spare[depth] =
                    if is_reached[depth] { None } else { Some(spare_after(pos, health)) };
                is_reached[depth] = true;
            }
        });

        // From one point below the answer, he leaves each room that he reaches with too little.
        // Raising that room by the shortfall would lower the answer.
        let mut gains = Grid::filled(size, 0);
        for_each_arrival(dungeon, solved.answer() - 1, |pos, health| {
            let gain = -spare_after(pos, health);
            if dungeon.room(pos) + gain <= MAX_VALUE.into() {
                gains[pos] = gain as u32;
            }
        });
        Self { on_a_path, spare, gains }
    }

    /// Whether some optimal path goes through `pos`.
    pub fn is_on_a_path(&self, pos: Pos) -> bool {
        self.on_a_path[pos]
    }

    /// How much the room's value can be lowered with the answer unchanged. `None` means any amount,
    /// since an optimal path avoids the room.
    pub fn harmless_decrease(&self, pos: Pos) -> Option<i64> {
        self.spare[pos.depth()].filter(|_| self.on_a_path[pos])
    }

    /// How much the room's value must be raised to lower the answer. `None` if no value that a room
    /// may hold would lower it.
    pub fn increase_to_lower_answer(&self, pos: Pos) -> Option<i64> {
        Some(self.gains[pos].into()).filter(|&gain| gain > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::approach::tests::{brute_force, optimal_routes, small_dungeons};

    #[test]
    fn the_shading_equals_brute_force() {
        for dungeon in small_dungeons(1000) {
            let (optimal, size) = (optimal_routes(&dungeon).concat(), dungeon.size());
            let margins = Margins::new(&Solved::new(dungeon));
            assert!(
                size.positions().all(|pos| margins.is_on_a_path(pos) == optimal.contains(&pos))
            );
        }
    }

    #[test]
    fn each_margin_is_where_brute_force_changes_its_answer() {
        for dungeon in small_dungeons(300) {
            let (answer, margins) =
                (brute_force(&dungeon), Margins::new(&Solved::new(dungeon.clone())));
            for pos in dungeon.size().positions() {
                // Past the limit of a room there is nothing to try.
                let answer_with = |value: i64| {
                    let mut changed = dungeon.clone();
                    changed[pos] = value.try_into().ok()?;
                    Some(brute_force(&changed))
                };
                let (room, limit) = (dungeon.room(pos), i64::from(MAX_VALUE));
                let lowest = margins.harmless_decrease(pos).map_or(-limit, |fall| room - fall);
                assert!(answer_with(lowest).is_none_or(|it| it == answer), "{pos} {dungeon}");
                if margins.harmless_decrease(pos).is_some() {
                    assert!(answer_with(lowest - 1).is_none_or(|it| it == answer + 1));
                }
                let highest =
                    margins.increase_to_lower_answer(pos).map_or(limit, |gain| room + gain - 1);
                assert_eq!(answer_with(highest), Some(answer), "{pos} {dungeon}");
                if margins.increase_to_lower_answer(pos).is_some() {
                    assert_eq!(answer_with(highest + 1), Some(answer - 1), "{pos} {dungeon}");
                }
            }
        }
    }
}
