//! What a table shows to be wrong, in words.

use super::Replay;
use super::cause::Cause;
use super::meaning::Meaning;
use super::trace::spelled;
use crate::dungeon::Pos;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    Cell(WrongCell),
    /// The cells are right, and the answer is not.
    WrongReturn,
    /// Each cell is the best total on the way to its room.
    BestTotals,
    /// It is filled from the start, with values that we do not know.
    Forward,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrongCell {
    pub line: Option<usize>,
    pub pos: Pos,
    /// In the terms of their table, as `got` is.
    pub expected: i64,
    pub got: i64,
    pub writes_before: usize,
    /// Those that the numbers leave standing. There may be none.
    pub causes: Vec<Cause>,
    /// For a cell that is never written, what it is missed out with.
    pub gap: Option<Gap>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    Cell,
    FirstRow,
    FirstColumn,
}

impl WrongCell {
    /// A cell that is wrong for want of a write, and not by one.
    pub fn is_unwritten(&self) -> bool {
        self.gap.is_some()
    }
}

impl Finding {
    /// The name of the mistake, where the table settles it.
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Self::Cell(WrongCell { causes, .. }) if causes.len() == 1 => Some(causes[0].name()),
            Self::WrongReturn => Some("wrong return"),
            Self::BestTotals => Some("best total"),
            Self::Cell(_) | Self::Forward => None,
        }
    }

    /// What is wrong, and then why.
    pub fn sentences(&self, replay: &Replay) -> [String; 2] {
        match self {
            Self::Cell(cell) if cell.is_unwritten() => unwritten(cell),
            Self::Cell(cell) => [written(cell), why(cell, replay)],
            Self::WrongReturn => [
                "Every cell that it wrote is right, so the mistake is in what it returns.".into(),
                match replay.table.meaning.filter(|&meaning| meaning != Meaning::USUAL) {
                    Some(meaning) => format!("Its cell (0,0) holds {}.", meaning.described()),
                    None => "The answer is the cell of the start, (0,0).".into(),
                },
            ],
            Self::BestTotals => [
                "Each cell holds the best total on the way to its room.".into(),
                "But he dies at the lowest point of a route, whatever its total.".into(),
            ],
            Self::Forward => [
                "This table is filled from the start.".into(),
                "But which way into a room is better depends on the rooms ahead.".into(),
            ],
        }
    }
}

fn written(cell: &WrongCell) -> String {
    let (pos, got, expected) = (cell.pos, spelled(cell.got), cell.expected);
    match cell.line {
        Some(line) => format!("Line {line} wrote {got} for room {pos}, where {expected} belongs."),
        None => format!("Started in room {pos}, it answers {got}, where {expected} is right."),
    }
}

fn why(cell: &WrongCell, replay: &Replay) -> String {
    let clauses: Vec<_> = cell.causes.iter().map(|cause| cause.described()).collect();
    match &clauses[..] {
        [] => replay.solved.formula(cell.pos).effect().to_string(),
        [only] => {
            let is_unseeded = cell.pos == replay.solved.size().princess()
                && matches!(cell.causes[0], Cause::Border(..));
            let seed = if is_unseeded { " Past the princess, he needs 1." } else { "" };
            format!("{}{}.{seed}", only[..1].to_uppercase(), &only[1..])
        }
        _ => format!("Either {}.", clauses.join(", or ")),
    }
}

fn unwritten(cell: &WrongCell) -> [String; 2] {
    let pos = cell.pos;
    let part = match cell.gap {
        Some(Gap::FirstRow) => "Row 0".into(),
        Some(Gap::FirstColumn) => "Column 0".into(),
        _ => format!("The cell of room {pos}"),
    };
    let (line, got) = (cell.line.unwrap_or_default(), spelled(cell.got));
    [
        format!("{part} is never written."),
        format!("Line {line} reads {pos} and finds {got}, where {} belongs.", cell.expected),
    ]
}
