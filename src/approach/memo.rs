//! The same recursion, remembering each room's result.

use std::sync::Arc;

use super::{Approach, Outcome, table};
use crate::dungeon::{Dungeon, Grid, Move, Pos, Size};
use crate::scene::calls::{CallCount, CallEvent, CallTree};
use crate::scene::recursion::Recursion;
use crate::scene::{Board, BoardCell, Content, Cost, Scene, Title, listings};
use crate::solution::Formula;
use crate::text::{Ink, counted, phrase};

pub static MEMO: Approach = Approach {
    name: "memo",
    title: "Memoized recursion",
    method: "Try both ways, and remember each room's answer",
    flaw: None,
    time: "O(m·n)",
    space: "O(m·n)",
    listings: listings!("memo"),
    run: |dungeon| Ok(run(dungeon)),
    timeline: |solved| Ok(Arc::new(Recursion { solved, count_calls, boards, narrate })),
};

/// Finds the answer by memoized recursion, and counts the calls.
/// Runs the recursion on a stack of its own, because a route can be 8,191 rooms deep.
fn run(dungeon: &Dungeon) -> Outcome {
    const UNKNOWN: i64 = 0;
    let size = dungeon.size();
    let mut memo = Grid::filled(size, UNKNOWN);
    let mut stack = vec![Pos::START];
    let mut work = 1;
    while let Some(&pos) = stack.last() {
        let onward = || Move::BOTH.into_iter().filter_map(|way| size.neighbour(pos, way));
        if let Some(unsolved) = onward().find(|&next| memo[next] == UNKNOWN) {
            stack.push(unsolved);
        } else {
            memo[pos] = Formula::at(dungeon, &memo, pos).value();
            work += onward().count();
            stack.pop();
        }
    }
    // Memory peaks at the last return: the memo is full, and the first call is still on the stack.
    let cost = Cost::calls(work, size.rooms() + 1);
    Outcome { answer: memo[Pos::START], cost, route: None }
}

/// How many calls it takes to get the need of `pos`, its own call included, worked out without
/// making them. `by` is the caller's move, or `None` for the first call. Down is asked first, so
/// the calls run down the first column and then along each row, from the bottom up.
fn count_calls(size: Size, pos: Pos, by: Option<Move>) -> CallCount {
    // The rectangle from `pos` to the princess.
    let (rows, cols) = (size.rows - pos.row, size.cols - pos.col);
    if pos.col == 0 {
        // It solves the whole rectangle. A room with two ways in is asked for a second time.
        CallCount { solving: rows * cols, hits: (rows - 1) * (cols - 1) }
    } else if by == Some(Move::Down) {
        // The row below the caller is in the memo already.
        CallCount { solving: 0, hits: 1 }
    } else {
        // It solves the rest of its row. Each of those rooms finds the one below in the memo.
        CallCount { solving: cols, hits: if rows > 1 { cols } else { 0 } }
    }
}

/// The dungeon beside the memo as it stands at the step that `tree` shows, with the cost so far.
fn boards<'a>(tree: &CallTree<'a>) -> Scene<'a> {
    let solved = tree.solved;
    // Each room called so far is on the stack or in the memo. The room at hand is in both if it is
    // returning, or if the memo has answered its call.
    let is_in_both = tree.event().is_some_and(|(event, _)| event != CallEvent::Call);
    let stored = tree.made.solving + usize::from(is_in_both);
    let rooms_in_memo = stored - tree.stack.len();
    // Rooms return in backward reading order.
    let cell = move |pos| match solved.size().index_from_end(pos) < rooms_in_memo {
        true => table::cell(solved, pos),
        false => BoardCell::BLANK,
    };
    let title = Title::glossed("memo", "health needed on entering");
    let cost = Some(Cost::calls(tree.made.total(), stored));
    Scene { cost, ..solved.scene(Board::new(title, solved.need_range, cell)) }
}

/// Adds the sentence on whether the memo has this room.
fn narrate(scene: &mut Scene, tree: &CallTree) {
    match tree.event() {
        None => {
            scene.say("The function need(r,c) gives the health that he needs on entering room (r,c). It asks the room below and the room to the right.");
            scene.say("Each result goes into a table, the memo, so no room is worked out twice.");
        }
        Some((CallEvent::Call, pos)) => {
            scene.table.overwrite(pos, Content::Unknown);
            scene.say("It is not in the memo, so it must be worked out.");
        }
        Some((CallEvent::Hit, _)) => {
            let calls = counted(tree.made.hits, "call");
            let saving = format!(" which has now answered {calls} with no work.");
            scene.say(phrase![Ink::Good.of("It is in the memo,"), saving]);
        }
        Some((CallEvent::Return, _)) => {}
    }
}
