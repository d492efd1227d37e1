//! Traces as a driver would write them, made here so that no other language is needed.

use super::*;
use crate::dungeon::{Dungeon, Grid, Pos, Size};
use crate::generate::Dice;
use crate::scene::{Content, Mark, Timeline};

const SOURCE: &str = "\
need = min(dp[i + 1][j], dp[i][j + 1]) - rooms[i][j]
dp[i][j] = max(1, need)
copy[i][j] = dp[i][j] * 3
return dp[0][0]
";

/// The note of an event at the `subscript` on that line of [`SOURCE`].
fn note(kind: &str, line: usize, subscript: &str, value: i64, pos: Pos) -> String {
    let statement = SOURCE.lines().nth(line - 1).unwrap();
    let from = SOURCE.find(statement).unwrap();
    let start = from + statement.find(subscript).unwrap();
    let name = subscript.split('[').next().unwrap();
    let spans = format!("{start}-{} {from}-{}", start + subscript.len(), from + statement.len());
    format!("{kind} {name} {line} {spans} {value} {} {}\n", pos.row, pos.col)
}

/// A program that fills a padded table as [`SOURCE`] does.
#[derive(Clone, Copy)]
struct Padded {
    border: i64,
    /// A cell's value from the cell below, the cell to the right and the room.
    rule: fn(i64, i64, i64) -> i64,
    /// What the border holds below the princess.
    seed: i64,
}

const RIGHT: Padded =
    Padded { border: 1 << 30, rule: |down, right, room| (down.min(right) - room).max(1), seed: 1 };
const BORDER_OF_ZEROS: Padded = Padded { border: 0, ..RIGHT };

impl Padded {
    fn trace(self, dungeon: &Dungeon) -> Trace {
        let size = dungeon.size();
        let mut dp = Grid::filled(Size::new(size.rows + 1, size.cols + 1), self.border);
        dp[Pos::new(size.rows, size.cols - 1)] = self.seed;
        let mut notes = String::new();
        for pos @ Pos { row, col } in size.positions().rev() {
            let (below, beside) = (Pos::new(row + 1, col), Pos::new(row, col + 1));
            dp[pos] = (self.rule)(dp[below], dp[beside], dungeon.room(pos));
            notes += &note("read", 1, "dp[i + 1][j]", dp[below], below);
            notes += &note("read", 1, "dp[i][j + 1]", dp[beside], beside);
            notes += &note("read", 1, "rooms[i][j]", dungeon.room(pos), pos);
            notes += &note("write", 2, "dp[i][j]", dp[pos], pos);
            notes += &note("write", 3, "copy[i][j]", dp[pos] * 3, pos);
        }
        notes += &note("read", 4, "dp[0][0]", dp[Pos::START], Pos::START);
        Trace::parse(dungeon.clone(), &notes, Some(dp[Pos::START]))
    }

    fn replay(self, dungeon: Dungeon) -> RecordedRun {
        let trace = self.trace(&dungeon);
        let mut other_tables = OwnTable::all_traced(&trace, &samples().map(|it| self.trace(&it)));
        let table = other_tables.remove(0);
        let got = Ok(trace.answer.unwrap().into());
        RecordedRun {
            table,
            other_tables,
            got,
            ..RecordedRun::unrun("a".as_ref(), SOURCE.into(), dungeon)
        }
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
    assert!(dungeons().all(|dungeon| RIGHT.replay(dungeon).first_wrong().is_none()));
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
            assert!(replay.paragraph().unwrap().lines().count() <= 12);
            let steps = OwnSteps::new(replay);
            assert_eq!(steps.phases().last_step(), writes.len() + 1);
            assert!((1..).zip(writes).all(|(step, it)| steps.scene(step, None).focus == it.pos));
        }
    }
}

#[test]
fn a_border_is_drawn_as_cells() {
    let steps = OwnSteps::new(BORDER_OF_ZEROS.replay(Dungeon::new(1, vec![-3])));
    let table = steps.scene(1, None).table;
    let border = [Pos::new(1, 0), Pos::new(0, 1)].map(|pos| (table.cell)(pos).content);
    assert_eq!(border, [Content::Number(1), Content::Number(0)]);
}

#[test]
fn a_step_shows_their_values_and_their_choice_and_then_ours() {
    let steps = OwnSteps::new(BORDER_OF_ZEROS.replay(Dungeon::new(1, vec![-3])));
    let scene = steps.scene(1, None);
    assert_eq!(scene.formula.to_string(), "dp[0][0] = max(1, need) = 3");
    assert_eq!(
        scene.sentences.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "Line 1: need = min(1, 0) - (-3)",
            "Line 2 writes 3 for room (0,0), where 4 is right.",
            "Ours: max(1, 1 - (-3)) = 4"
        ]
    );
    let marks = [Pos::new(1, 0), Pos::new(0, 1)].map(|pos| scene.table.mark_at(pos));
    assert_eq!(marks, [Some(Mark::Loser), Some(Mark::Winner)]);
}

#[test]
fn a_failed_replay_ends_on_the_failure() {
    let steps = OwnSteps::new(BORDER_OF_ZEROS.replay(Dungeon::new(1, vec![-3])));
    assert_eq!(steps.scene(2, None).formula.to_string(), "Expected 4; your solution gave 3.");
}

#[test]
fn the_answers_table_comes_first_and_the_other_is_shown_unjudged_at_the_same_room() {
    let steps = OwnSteps::new(BORDER_OF_ZEROS.replay(Dungeon::new(2, vec![-3, -1])));
    assert_eq!(steps.replay.table.name(), Some("dp"));
    let (other, step) = steps.with_next_table(2).unwrap();
    assert_eq!((other.replay.table.name(), step), (Some("copy"), 2));
    assert!(other.replay.first_wrong().is_none() && other.replay.paragraph().is_none());
    assert_eq!(other.next_table_name().as_deref(), Some("dp"));
}
