//! Traces as a driver would write them, made here so that no other language is needed.

use super::*;
use crate::dungeon::{Grid, Pos, Size};
use crate::generate::Dice;
use crate::scene::Timeline;

/// A padded table: what its border holds, and a cell from the two next to it and its room.
#[derive(Clone, Copy)]
struct Padded {
    border: i64,
    rule: fn(i64, i64, i64) -> i64,
    /// The loop over the columns stops here.
    first_col: usize,
}

const RIGHT: Padded = Padded {
    border: 1 << 30,
    rule: |down, right, room| (down.min(right) - room).max(1),
    first_col: 0,
};

impl Padded {
    fn trace(self, dungeon: &Dungeon) -> (Trace, i64) {
        let size = dungeon.size();
        let mut dp = Grid::filled(Size::new(size.rows + 1, size.cols + 1), self.border);
        dp[Pos::new(size.rows, size.cols - 1)] = 1;
        let mut notes = String::new();
        for pos @ Pos { row, col } in size.positions().rev().filter(|pos| pos.col >= self.first_col)
        {
            let (down, right) = (dp[Pos::new(row + 1, col)], dp[Pos::new(row, col + 1)]);
            dp[pos] = (self.rule)(down, right, dungeon.room(pos));
            notes +=
                &format!("r 1 5 dp {down} {} {col}\nr 2 5 dp {right} {row} {}\n", row + 1, col + 1);
            notes += &format!("w 3 5 dp {} {row} {col}\n", dp[pos]);
        }
        notes += &format!("r 4 6 dp {} 0 0\n", dp[Pos::START]);
        (Trace::read(dungeon.clone(), &notes), dp[Pos::START])
    }

    fn replay(self, dungeon: Dungeon) -> Replay {
        let (trace, got) = self.trace(&dungeon);
        let table =
            OwnTable::traced(&trace, &samples().map(|it| self.trace(&it).0), Some(got)).unwrap();
        Replay { table, got: Ok(got.into()), ..Replay::unrun("a".as_ref(), String::new(), dungeon) }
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
    assert!(dungeons().all(|dungeon| RIGHT.replay(dungeon).table.finding.is_none()));
}

#[test]
fn small_numbers_never_get_a_mistake_the_wrong_name() {
    for (name, program) in [
        (Some("no clamp"), Padded { rule: |down, right, room| down.min(right) - room, ..RIGHT }),
        (
            Some("clamp to 0"),
            Padded { rule: |down, right, room| (down.min(right) - room).max(0), ..RIGHT },
        ),
        (
            Some("added the room"),
            Padded { rule: |down, right, room| (down.min(right) + room).max(1), ..RIGHT },
        ),
        (
            Some("larger neighbour"),
            Padded { rule: |down, right, room| (down.max(right) - room).max(1), ..RIGHT },
        ),
        (Some("border won"), Padded { border: 1, ..RIGHT }),
        (Some("never written"), Padded { first_col: 1, ..RIGHT }),
        (None, Padded { rule: |down, right, room| (down.min(right) - room).abs().max(1), ..RIGHT }),
    ] {
        let wrong: Vec<_> =
            dungeons().map(|it| program.replay(it)).filter(|it| !it.is_answer_right()).collect();
        assert!(wrong.len() > 5, "{name:?}");
        for replay in wrong {
            let finding = replay.table.finding.as_ref().unwrap();
            assert_eq!(finding.name(), name, "{} {finding:?}", replay.solved.dungeon);
            assert_every_write_has_a_step(replay);
        }
    }
}

fn assert_every_write_has_a_step(replay: Replay) {
    let wrong = replay.first_wrong().unwrap().clone();
    let mut due: Vec<_> = replay.table.writes.iter().map(|write| write.pos).collect();
    if wrong.is_unwritten() {
        due.insert(wrong.writes_before, wrong.pos);
    }
    let steps = OwnSteps::new(replay);
    let last = steps.phases().last_step();
    assert_eq!((1..last).map(|step| steps.scene(step, None).focus).collect::<Vec<_>>(), due);
    assert_eq!(steps.step_of(wrong.pos, last), Some(wrong.writes_before + 1));
    assert!(steps.scene(last, None).formula.to_string().starts_with("Minimum starting health"));
}
