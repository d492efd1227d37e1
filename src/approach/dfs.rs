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
        let cost = Cost::calls(work, dungeon.size().route_len());
        Ok(Outcome { answer, cost, route: None })
    },
    timeline: |solved| {
        within_limit(solved.size())?;
        Ok(Arc::new(Recursion { solved, count_calls, boards, narrate }))
    },
};

/// The most calls that it will make, which is enough for 14×14.
const MAX_CALLS: usize = 50_000_000;

/// The health needed on entering `pos`. Adds every call that it takes to `calls`.
fn need(dungeon: &Dungeon, pos: Pos, calls: &mut usize) -> i64 {
    *calls += 1;
    let onward = Move::BOTH.map(|way| dungeon.size().neighbour(pos, way));
    let [down, right] = onward.map(|next| Some(need(dungeon, next?, calls)));
    need_on_entering(dungeon.room(pos), down, right)
}

/// The binomial C(down + right, down): how many routes have that many moves of each kind. `None`
/// if working it out overflows.
fn count_routes(down: usize, right: usize) -> Option<usize> {
    let mut routes: usize = 1;
    for i in 1..=down.min(right) {
        routes = routes.checked_mul(down.max(right) + i)? / i;
    }
    Some(routes)
}

/// How many calls it takes to get the need of `pos`, its own call included, worked out without
/// making them. There is one for each route from `pos` to any room, and m×n rooms have
/// C(m + n, m) - 1 of those.
fn count_calls(size: Size, pos: Pos, _by: Option<Move>) -> CallCount {
    let routes = count_routes(size.rows - pos.row, size.cols - pos.col);
    CallCount { solving: routes.unwrap_or(usize::MAX) - 1, hits: 0 }
}

/// The calls that [`DFS`] would make, without making them. It makes none where it declines.
pub fn dfs_calls(size: Size) -> usize {
    if within_limit(size).is_err() {
        return 0;
    }
    count_calls(size, Pos::START, None).solving
}

/// Declines a dungeon that would take more than `MAX_CALLS`, and says how many it would take.
fn within_limit(size: Size) -> Result<(), Declined> {
    // As in `count_calls`, but `None` if it overflows.
    let calls = count_routes(size.rows, size.cols).map(|routes| routes - 1);
    let work = match calls {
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

/// How many times each room has been called for, up to the step that `tree` shows.
fn calls_per_room(tree: &CallTree) -> Grid<i64> {
    let mut calls = Grid::filled(tree.solved.size(), 0);
    for &pos in &tree.finished_subtrees {
        calls[pos] += 1;
    }
    // Each call that has returned has called both of the next rooms.
    for pos in tree.solved.size().positions() {
        for way in Move::BOTH {
            if let Some(caller) = pos.before(way) {
                calls[pos] += calls[caller];
            }
        }
    }
    for call in &tree.stack {
        calls[call.pos] += 1;
    }
    calls
}

/// The dungeon beside the count of calls for each room.
fn boards<'a>(tree: &CallTree<'a>) -> Scene<'a> {
    let size = tree.solved.size();
    // The princess's room is called for most often: once for each whole route.
    let most = count_routes(size.rows - 1, size.cols - 1).unwrap_or_default() as i64;
    let calls = calls_per_room(tree);
    let cell = move |pos| match calls[pos] {
        0 => BoardCell::BLANK,
        count => Content::Times(count).into(),
    };
    let mut board = Board::new(Title::or_short("Calls for each room", "Calls"), (1, most), cell);
    // The `×` after a count takes a column.
    board.width += 1;
    // The first descent goes straight to the princess, and none goes deeper.
    let deepest_stack = tree.now.min(size.route_len());
    let cost = Some(Cost::calls(tree.made.total(), deepest_stack));
    Scene { cost, ..tree.solved.scene(board) }
}

/// Adds the sentence on whether this room was solved before, and moves the marks to the dungeon.
fn narrate(scene: &mut Scene, tree: &CallTree) {
    // The neighbours' cells hold counts here, not the needs that the formula compares. So the
    // table keeps only its first mark, which is on the cell at hand.
    scene.dungeon.marks = scene.table.marks.clone();
    scene.table.marks.truncate(1);
    scene.table.motion = None;
    match tree.event() {
        None => {
            scene.say("The function need(r,c) gives the health that he needs on entering room (r,c). It asks the room below and the room to the right, and takes the smaller.");
            scene.say("Nothing is remembered, so a room is solved once for every route to it.");
        }
        Some((CallEvent::Call, pos)) => scene.say(match calls_per_room(tree)[pos] - 1 {
            0 => "This room is new.".into(),
            times => {
                format!("It was solved {} before, but that was forgotten.", counted(times, "time"))
            }
        }),
        Some(_) => {}
    }
}
