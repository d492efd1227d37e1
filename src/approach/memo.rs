//! The same recursion, remembering each room's result.

use std::sync::Arc;

use super::{Approach, Outcome, table};
use crate::dungeon::{Dungeon, Grid, Move, Pos, Size};
use crate::scene::recursion::{CallEvent, Calls, Tree};
use crate::scene::{
    Board, BoardCell, Content, Cost, Part, Phase, Phases, Scene, Timeline, Title, listings, walk,
};
use crate::solution::Solved;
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
    timeline: |solved| Ok(Arc::new(Steps { tree: Tree { size: solved.size(), calls }, solved })),
};

fn cost(calls: usize, stored: usize) -> Cost {
    Cost { work: calls, unit: "call", stored, stored_as: "stored, with the stack" }
}

/// Keeps its own stack of calls, because a route can be 8,191 rooms deep.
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
            let next = onward().map(|next| memo[next]).min().unwrap_or(1);
            memo[pos] = (next - dungeon.room(pos)).max(1);
            work += onward().count();
            stack.pop();
        }
    }
    let cost = cost(work, size.rooms() + 1);
    Outcome { answer: memo[Pos::START], cost, route: None }
}

/// Down is asked first, so the calls run down the first column and then along each row, from the
/// bottom up. Outside the first column, the room below is always remembered by then.
fn calls(size: Size, pos: Pos, by: Option<Move>) -> Calls {
    let (rows, cols) = (size.rows - pos.row, size.cols - pos.col);
    match (pos.col, by) {
        (0, _) => Calls { solving: rows * cols, hits: (rows - 1) * (cols - 1) },
        (_, Some(Move::Down)) => Calls::HIT,
        _ => Calls { solving: cols, hits: if rows > 1 { cols } else { 0 } },
    }
}

struct Steps {
    solved: Arc<Solved>,
    tree: Tree,
}

impl Steps {
    /// Rooms return in backward reading order.
    fn scene_remembering(&self, remembered: usize) -> Scene<'_> {
        let solved = &*self.solved;
        let board = Board::new(
            Title::glossed("memo", "health needed on entering"),
            solved.need_range,
            move |pos| {
                let is_remembered = solved.size().index_from_end(pos) < remembered;
                if is_remembered { table::cell(solved, pos) } else { BoardCell::BLANK }
            },
        );
        solved.scene(board)
    }
}

impl Timeline for Steps {
    fn phases(&self) -> Phases {
        let recursion = Phases::default().then("recursion", self.tree.whole().steps());
        recursion.then(Phase::WALK, self.tree.size.route_len())
    }

    fn scene(&self, step: usize, _part: Option<Part>) -> Scene<'_> {
        let solved = &*self.solved;
        let whole = self.tree.whole();
        if step == 0 {
            let mut scene = self.scene_remembering(0);
            scene.scratch = Some(self.tree.scratch(solved, 0, Vec::new()));
            scene.say("The function need(r,c) gives the health that he needs on entering room (r,c). It asks the room below and the room to the right.");
            scene.say("Each result goes into a table, the memo, so no room is worked out twice.");
            return scene;
        } else if step > whole.steps() {
            let mut scene = self.scene_remembering(whole.solving);
            scene.cost = Some(cost(whole.count(), whole.solving + 1));
            walk::present(&mut scene, solved, step - whole.steps());
            return scene;
        }
        let moment = self.tree.moment(step);
        let waiting = moment.stack.len() - usize::from(moment.event != CallEvent::Call);
        let mut scene = self.scene_remembering(moment.made.solving - waiting);
        // Each room so far is on the stack or in the memo. One that returns, or is hit, is in both.
        let stored = moment.made.solving + usize::from(moment.event != CallEvent::Call);
        scene.cost = Some(cost(moment.made.count(), stored));
        moment.present(&mut scene, solved);
        match moment.event {
            CallEvent::Call => {
                scene.table.overwrite(moment.pos(), Content::Unknown);
                scene.say("It is not in the memo, so it must be worked out.");
            }
            CallEvent::Hit => {
                let calls = counted(moment.made.hits, "call");
                scene.say(phrase![
                    Ink::Good.of("It is in the memo,"),
                    format!(" which has now answered {calls} with no work.")
                ]);
            }
            CallEvent::Return => {}
        }
        scene.scratch = Some(self.tree.scratch(solved, step, moment.stack));
        scene
    }

    fn step_of(&self, pos: Pos, _now: usize) -> Option<usize> {
        Some(self.tree.first_return(pos))
    }
}
