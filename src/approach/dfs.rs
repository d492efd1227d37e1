//! Plain recursion. It solves a room once for every route that leads to it.

use std::sync::Arc;

use super::{Approach, Declined, Outcome};
use crate::dungeon::{Dungeon, Grid, Move, Pos, Size};
use crate::scene::calls::{CallCount, CallEvent, CallTree};
use crate::scene::recursion::Recursion;
use crate::scene::{Board, BoardCell, Content, Cost, Scene, Title, listings};
use crate::solution::recurrence::need_on_entering;
use crate::text::{counted, grouped, huge_count};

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
        Ok(Arc::new(Recursion { solved, count, working, comment }))
    },
};

fn cost(calls: usize, deepest: usize) -> Cost {
    Cost { work: calls, unit: "call", stored: deepest }
}

/// The most calls that it will make, which is enough for 14×14.
const MAX_CALLS: usize = 50_000_000;

/// The health needed on entering `pos`. Adds every call that it takes to `calls`.
fn need(dungeon: &Dungeon, pos: Pos, calls: &mut usize) -> i64 {
    *calls += 1;
    let onward = Move::BOTH.map(|way| dungeon.size().neighbour(pos, way));
    let [down, right] = onward.map(|next| Some(need(dungeon, next?, calls)));
    need_on_entering(dungeon.room(pos), down, right)
}

/// The binomial C(a + b, a), if it fits.
fn binomial(a: usize, b: usize) -> Option<usize> {
    (1..=a.min(b)).try_fold(1_usize, |product, i| Some(product.checked_mul(a.max(b) + i)? / i))
}

/// The calls that follow from one for `pos`. Each is a route from `pos` to any room, and m×n rooms
/// have C(m + n, m) - 1 of those.
fn count(size: Size, pos: Pos, _by: Option<Move>) -> CallCount {
    let routes = binomial(size.rows - pos.row, size.cols - pos.col);
    CallCount { solving: routes.unwrap_or(usize::MAX) - 1, hits: 0 }
}

/// The calls that [`DFS`] would make, without making them. It makes none where it declines.
pub fn dfs_calls(size: Size) -> usize {
    within_limit(size).map_or(0, |()| count(size, Pos::START, None).solving)
}

/// Declines a dungeon that would take more than `MAX_CALLS`, and says how many it would take.
fn within_limit(size: Size) -> Result<(), Declined> {
    let work = match binomial(size.rows, size.cols).map(|routes| routes - 1) {
        Some(..=MAX_CALLS) => return Ok(()),
        Some(calls @ ..1_000_000_000_000) => counted(calls, "call"),
        _ => {
            // The count may fit no integer, so its logarithm is summed from its factors.
            let factors = (1..=size.rows).map(|i| (size.cols + i) as f64 / i as f64);
            format!("{} calls", huge_count(factors.map(f64::log10).sum()))
        }
    };
    let most = grouped(MAX_CALLS);
    let why =
        format!("dfs would take {work} on {size}, and it stops at {most} (about 14×14); try memo");
    Err(Declined { work, why })
}

/// How often each room has been called: once for each route from a finished subtree's root.
fn visits(tree: &CallTree) -> Grid<i64> {
    let mut visits = Grid::filled(tree.solved.size(), 0);
    tree.finished.iter().for_each(|&root| visits[root] += 1);
    for pos in tree.solved.size().positions() {
        let before = Move::BOTH.into_iter().filter_map(|way| pos.before(way));
        visits[pos] += before.map(|before| visits[before]).sum::<i64>();
    }
    tree.stack.iter().for_each(|call| visits[call.pos] += 1);
    visits
}

/// The dungeon beside the count of calls for each room.
fn working<'a>(tree: &CallTree<'a>) -> Scene<'a> {
    let size = tree.solved.size();
    let most = binomial(size.rows - 1, size.cols - 1).unwrap_or_default() as i64;
    let visits = visits(tree);
    let cell = move |pos| match visits[pos] {
        0 => BoardCell::BLANK,
        count => Content::Times(count).into(),
    };
    let mut board = Board::new(Title::or_short("Calls for each room", "Calls"), (1, most), cell);
    // The `×` after a count takes a column.
    board.width += 1;
    // The first descent goes straight to the princess, and none goes deeper.
    let cost = Some(cost(tree.made.total(), tree.now.min(size.route_len())));
    Scene { cost, ..tree.solved.scene(board) }
}

/// Adds the sentence on whether this room was solved before, and moves the marks to the dungeon.
fn comment(scene: &mut Scene, tree: &CallTree) {
    // The neighbours' cells hold counts here, not the needs that the formula compares.
    scene.dungeon.marks = scene.table.marks.clone();
    scene.table.marks.truncate(1);
    scene.table.motion = None;
    match tree.event() {
        None => {
            scene.say("The function need(r,c) gives the health that he needs on entering room (r,c). It asks the room below and the room to the right, and takes the smaller.");
            scene.say("Nothing is remembered, so a room is solved once for every route to it.");
        }
        Some((CallEvent::Call, pos)) => scene.say(match visits(tree)[pos] - 1 {
            0 => "This room is new.".into(),
            times => {
                format!("It was solved {} before, but that was forgotten.", counted(times, "time"))
            }
        }),
        Some(_) => {}
    }
}
