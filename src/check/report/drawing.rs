//! The report's pictures, as indented rows of plain text.

use crate::check::search::stage::{Stage, StageResult, Stages};
use crate::check::search::twins::AnsweredTwins;
use crate::dungeon::{Dungeon, Route, Size};
use crate::named::Named;
use crate::solution::Solved;
use crate::text::{signed, width_of};

const MAX_DRAWN: Size = Size::new(12, 12);
/// A long, thin dungeon is shown as JSON, which takes a few lines at this size.
const MAX_ROOMS_TYPED: usize = 50;

/// Whether a dungeon of this size is small enough for the report to draw.
pub fn is_drawn(size: Size) -> bool {
    size.rows <= MAX_DRAWN.rows && size.cols <= MAX_DRAWN.cols
}

/// The rooms, or a line in their place where there are too many.
pub fn dungeon(dungeon: &Dungeon) -> String {
    if is_drawn(dungeon.size()) {
        return rows(dungeon, widest_room(dungeon)).join("\n");
    }
    match dungeon.cells() {
        [first, rest @ ..] if rest.iter().all(|room| room == first) => {
            format!("  (every room is {first})")
        }
        [first, rest @ .., last] if rest.iter().all(|room| room == first) => {
            format!("  (every room is {first} but the last, which is {last})")
        }
        rooms if rooms.len() <= MAX_ROOMS_TYPED => format!("  {dungeon}"),
        _ => "  (too large to draw; --json prints its rooms)".into(),
    }
}

/// How many columns of text the longest of the rooms' values takes.
fn widest_room(dungeon: &Dungeon) -> usize {
    dungeon.cells().iter().map(|&room| width_of(room.into())).max().unwrap_or(0)
}

/// The rows as text, with each room right-aligned in `width` columns after two spaces.
fn rows(dungeon: &Dungeon, width: usize) -> Vec<String> {
    let line = |row: &[i32]| row.iter().map(|room| format!("  {room:width$}")).collect();
    dungeon.rows().map(line).collect()
}

/// A row for each stage, with its result and its dungeons.
pub fn stages(stages: &Stages) -> String {
    if stages.passed().is_empty() {
        return "It passes no stage, not even that of a single room.".into();
    }
    let mut text = "Stages, each of which needs one more idea:".to_owned();
    for &stage in Stage::ALL {
        let result = match stages.result(stage) {
            StageResult::Passed => "pass",
            StageResult::Failed => "FAIL",
            StageResult::Unfinished => "?",
        };
        text += &format!("\n  {result:4}  {:12}  {}", stage.name(), stage.description());
        if stages.result(stage) == StageResult::Unfinished {
            text += " (not waited for)";
        }
    }
    text
}

/// The two dungeons side by side, each over its best route and its answers.
pub fn twins(AnsweredTwins { twins, answers }: &AnsweredTwins) -> Vec<String> {
    let line = |label: &str, left: &str, right: &str| format!("  {label:10}{left:24}{right}");
    let width = widest_room(&twins[0].dungeon).max(widest_room(&twins[1].dungeon));
    let [left, right] = twins.each_ref().map(|twin| rows(&twin.dungeon, width));
    let mut lines: Vec<_> = left.iter().zip(&right).map(|rows| line("", rows.0, rows.1)).collect();
    let facts = [
        ("Best route", twins.each_ref().map(|twin| arrows(&twin.best))),
        ("Expected", twins.each_ref().map(|twin| twin.best.need().to_string())),
        ("Got", answers.map(|answer| answer.to_string())),
    ];
    for (label, [left, right]) in facts {
        lines.push(line(label, &format!("  {left}"), &format!("  {right}")));
    }
    lines
}

/// The moves of `route` as arrows: `→ ↓ →`.
pub fn arrows(route: &Route) -> String {
    let moves = route.rooms().windows(2).map(|pair| pair[0].way_to(pair[1]).arrow().to_string());
    moves.collect::<Vec<_>>().join(" ")
}

/// Draws the best path with the health left in each room, in blocks that fit 80 columns.
pub fn optimal_path(solved: &Solved) -> String {
    const ROOMS_ACROSS: usize = 8;
    let path = &solved.path;
    let start = solved.answer();
    let columns: Vec<_> = (path.rooms().iter().zip(path.health(start)))
        .map(|(&pos, left)| [pos.to_string(), signed(solved.dungeon.room(pos)), left.to_string()])
        .collect();
    let mut text = format!("An optimal path, starting with {start} health:");
    for block in columns.chunks(ROOMS_ACROSS) {
        for (line, label) in ["room", "value", "health"].into_iter().enumerate() {
            text += &format!("\n  {label:6}");
            text.extend(block.iter().map(|column| format!("{:>8}", column[line])));
        }
    }
    text
}
