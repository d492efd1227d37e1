//! Plain recursion. It solves a room once for every route that leads to it.

use std::sync::Arc;

use super::{Approach, Declined, Outcome};
use crate::dungeon::{Dungeon, Grid, Move, Pos, Size};
use crate::scene::recursion::{CallEvent, CallMoment, Calls, Tree};
use crate::scene::{
    Board, BoardCell, Content, Cost, Part, Phase, Phases, Scene, Timeline, Title, listings, walk,
};
use crate::solution::Solved;
use crate::text::{counted, grouped};

pub static DFS: Approach = Approach {
    name: "dfs",
    title: "Plain recursion",
    method: "Try both ways from every room, remembering nothing",
    flaw: None,
    time: "O(2^(m+n))",
    space: "O(m+n)",
    listings: listings!("dfs"),
    run: |dungeon| {
        within_limit(dungeon.size())?;
        let mut work = 0;
        let answer = need(dungeon, Pos::START, &mut work);
        let cost = cost(work, dungeon.size().route_len());
        Ok(Outcome { answer, cost, route: None })
    },
    timeline: |solved| {
        within_limit(solved.size())?;
        Ok(Arc::new(Steps { tree: Tree { size: solved.size(), calls }, solved }))
    },
};

fn cost(calls: usize, deepest: usize) -> Cost {
    Cost { work: calls, unit: "call", stored: deepest, stored_as: "deep" }
}

/// Enough for 14×14.
const MAX_CALLS: usize = 50_000_000;

fn need(dungeon: &Dungeon, pos: Pos, calls: &mut usize) -> i64 {
    *calls += 1;
    let onward = Move::BOTH.into_iter().filter_map(|way| dungeon.size().neighbour(pos, way));
    let next = onward.map(|next| need(dungeon, next, calls)).min().unwrap_or(1);
    (next - dungeon.room(pos)).max(1)
}

/// The binomial C(a + b, a), if it fits.
fn binomial(a: usize, b: usize) -> Option<usize> {
    (1..=a.min(b)).try_fold(1_usize, |product, i| Some(product.checked_mul(a.max(b) + i)? / i))
}

/// A call is a route from `pos` to any room, and m×n rooms have C(m + n, m) - 1 of those.
fn calls(size: Size, pos: Pos, _by: Option<Move>) -> Calls {
    let routes = binomial(size.rows - pos.row, size.cols - pos.col);
    Calls { solving: routes.unwrap_or(usize::MAX) - 1, hits: 0 }
}

/// The calls that [`DFS`] would make, without making them. It makes none where it declines.
pub fn dfs_calls(size: Size) -> usize {
    within_limit(size).map_or(0, |()| calls(size, Pos::START, None).solving)
}

fn within_limit(size: Size) -> Result<(), Declined> {
    let work = match binomial(size.rows, size.cols).map(|routes| routes - 1) {
        Some(..=MAX_CALLS) => return Ok(()),
        Some(calls @ ..1_000_000_000_000) => counted(calls, "call"),
        _ => {
            let factors = (1..=size.rows).map(|i| (size.cols + i) as f64 / i as f64);
            let digits: f64 = factors.map(f64::log10).sum();
            format!("about {:.1}e{} calls", 10_f64.powf(digits.fract()), digits.trunc())
        }
    };
    let most = grouped(MAX_CALLS);
    let why =
        format!("dfs would take {work} on {size}, and it stops at {most} (about 14×14); try memo");
    Err(Declined { work, why })
}

struct Steps {
    solved: Arc<Solved>,
    tree: Tree,
}

impl Steps {
    /// How often each room has been called: once for each route from a finished subtree's root.
    fn visits(&self, moment: &CallMoment) -> Grid<i64> {
        let mut visits = Grid::filled(self.tree.size, 0);
        moment.finished.iter().for_each(|&root| visits[root] += 1);
        for pos in self.tree.size.positions() {
            let before = Move::BOTH.into_iter().filter_map(|way| pos.before(way));
            visits[pos] += before.map(|before| visits[before]).sum::<i64>();
        }
        moment.stack.iter().for_each(|call| visits[call.pos] += 1);
        visits
    }

    fn board(&self, visits: Grid<i64>) -> Board<'_> {
        let size = self.tree.size;
        let most = binomial(size.rows - 1, size.cols - 1).unwrap_or_default() as i64;
        let cell = move |pos| match visits[pos] {
            0 => BoardCell::BLANK,
            count => Content::Times(count).into(),
        };
        let board = Board::new(Title::or_short("Calls for each room", "Calls"), (1, most), cell);
        Board { width: board.width + 1, ..board }
    }
}

impl Timeline for Steps {
    fn phases(&self) -> Phases {
        let recursion = Phases::default().then("recursion", self.tree.whole().steps());
        recursion.then(Phase::WALK, self.tree.size.route_len())
    }

    fn scene(&self, step: usize, _part: Option<Part>) -> Scene<'_> {
        let solved = &*self.solved;
        let last = self.tree.whole().steps();
        if step == 0 {
            let mut scene = solved.scene(self.board(Grid::filled(self.tree.size, 0)));
            scene.say("The function need(r,c) gives the health that he needs on entering room (r,c). It asks the room below and the room to the right, and takes the smaller.");
            scene.say("Nothing is remembered, so a room is solved once for every route to it.");
            scene.scratch = Some(self.tree.scratch(solved, 0, Vec::new()));
            return scene;
        }
        let moment = self.tree.moment(step.min(last));
        let visits = self.visits(&moment);
        let times = visits[moment.pos()];
        let mut scene = solved.scene(self.board(visits));
        // The first descent goes straight to the princess, and none goes deeper.
        scene.cost = Some(cost(moment.made.count(), step.min(self.tree.size.route_len())));
        if step > last {
            walk::present(&mut scene, solved, step - last);
            return scene;
        }
        moment.present(&mut scene, solved);
        // The neighbours' cells hold counts here, not the needs that the formula compares.
        scene.dungeon.marks = scene.table.marks.clone();
        scene.table.marks.truncate(1);
        scene.table.motion = None;
        scene.scratch = Some(self.tree.scratch(solved, step, moment.stack));
        if moment.event == CallEvent::Call {
            scene.say(match times - 1 {
                0 => "This room is new.".into(),
                before => format!(
                    "It was solved {} before, but that was forgotten.",
                    counted(before, "time")
                ),
            });
        }
        scene
    }

    fn step_of(&self, pos: Pos, _now: usize) -> Option<usize> {
        Some(self.tree.first_return(pos))
    }
}
