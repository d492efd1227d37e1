//! Traces as a driver would write them, made here so that no other language is needed.

use super::*;
use crate::dungeon::{Dungeon, Grid, Pos, Size};
use crate::generate::Dice;
use crate::scene::{Content, Timeline};

/// A padded table: what its border holds, and a cell from the two next to it and its room.
#[derive(Clone, Copy)]
struct Padded {
    border: i64,
    rule: fn(i64, i64, i64) -> i64,
    /// What it holds below the princess.
    seed: i64,
}

const RIGHT: Padded =
    Padded { border: 1 << 30, rule: |down, right, room| (down.min(right) - room).max(1), seed: 1 };

impl Padded {
    fn trace(self, dungeon: &Dungeon) -> Trace {
        let size = dungeon.size();
        let mut dp = Grid::filled(Size::new(size.rows + 1, size.cols + 1), self.border);
        dp[Pos::new(size.rows, size.cols - 1)] = self.seed;
        let mut notes = String::new();
        for pos @ Pos { row, col } in size.positions().rev() {
            let (down, right) = (dp[Pos::new(row + 1, col)], dp[Pos::new(row, col + 1)]);
            dp[pos] = (self.rule)(down, right, dungeon.room(pos));
            notes +=
                &format!("r 1 5 dp {down} {} {col}\nr 2 5 dp {right} {row} {}\n", row + 1, col + 1);
            notes += &format!("w 3 5 dp {} {row} {col}\n", dp[pos]);
        }
        notes += &format!("r 4 6 dp {} 0 0\n", dp[Pos::START]);
        Trace::read(dungeon.clone(), &notes, Some(dp[Pos::START]))
    }

    fn replay(self, dungeon: Dungeon) -> Replay {
        let trace = self.trace(&dungeon);
        let table = OwnTable::traced(&trace, &samples().map(|it| self.trace(&it))).unwrap();
        let got = Ok(trace.answer.unwrap().into());
        Replay { table, got, ..Replay::unrun("a".as_ref(), String::new(), dungeon) }
    }
}

fn dungeons() -> impl Iterator<Item = Dungeon> {
    let mut dice = Dice::new(12);
    (0..60).map(move |_| {
        let size = Size::new(1 + dice.below(3), 2 + dice.below(3));
        Dungeon::from_fn(size, |_| dice.within(-4..=4))
    })
}

#[test]
fn a_right_table_is_never_accused() {
    assert!(dungeons().all(|dungeon| RIGHT.replay(dungeon).observation().is_none()));
}

#[test]
fn the_first_wrong_cell_is_the_first_that_differs_from_ours() {
    for program in [
        Padded { rule: |down, right, room| down.min(right) - room, ..RIGHT },
        Padded { rule: |down, right, room| (down.min(right) - room).max(0), ..RIGHT },
        Padded { rule: |down, right, room| (down.min(right) + room).max(1), ..RIGHT },
        Padded { rule: |down, right, room| (down.max(right) - room).max(1), ..RIGHT },
        Padded { border: 1, ..RIGHT },
        Padded { seed: 0, ..RIGHT },
    ] {
        let mut wrong: Vec<_> = dungeons().map(|it| program.replay(it)).collect();
        wrong.retain(|replay| !replay.is_answer_right());
        assert!(wrong.len() > 5);
        for replay in wrong {
            let writes = replay.table.writes.clone();
            let differs = writes.iter().position(|it| it.value != replay.solved.table[it.pos]);
            assert_eq!(replay.table.first_wrong, differs, "{}", replay.solved.dungeon);
            let steps = OwnSteps::new(replay);
            assert_eq!(steps.phases().last_step(), writes.len() + 1);
            assert!((1..).zip(writes).all(|(step, it)| steps.scene(step, None).focus == it.pos));
        }
    }
}

#[test]
fn a_border_is_drawn_as_cells() {
    let steps = OwnSteps::new(Padded { border: 0, ..RIGHT }.replay(Dungeon::new(1, vec![-3])));
    let table = steps.scene(1, None).table;
    let border = [Pos::new(1, 0), Pos::new(0, 1)].map(|pos| (table.cell)(pos).content);
    assert_eq!(border, [Content::Number(1), Content::Number(0)]);
}
