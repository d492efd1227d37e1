//! The table's listing with one line wrong, and the table that this program makes.

use crate::approach::{TABLE, table};
use crate::dungeon::{Dungeon, Grid, Move, Pos};
use crate::scene::{Board, Code, Content, Language, Title};
use crate::solution::Solved;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrongLine {
    /// The line's tag in `assets/listings/table.*`.
    tag: &'static str,
    bug: Bug,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Bug {
    CountsUp,
    StopsShort,
    NoSpareHealth,
    TakesLarger,
    Adds,
    NoClamp,
    ClampsToZero,
}

const LOOPS: &[&str] = &["along", "up", "rows", "columns"];
const WRITES: &[&str] = &["princess", "row", "column", "write"];

/// Each bug, with the lines that can have it. None reads outside the table, in any language.
const BUGS: &[(Bug, &[&str])] = &[
    (Bug::CountsUp, LOOPS),
    (Bug::StopsShort, LOOPS),
    (Bug::NoSpareHealth, &["princess"]),
    (Bug::TakesLarger, &["compare"]),
    (Bug::Adds, WRITES),
    (Bug::NoClamp, WRITES),
    (Bug::ClampsToZero, WRITES),
];

impl Bug {
    /// The replacements that put this bug into a line. In each language only some of them match.
    fn edits(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::CountsUp => &[
                ("reversed(range(", "range("),
                ("))", ")"),
                ("c = n - 2; c >= 0; c--", "c = 0; c < n - 1; c++"),
                ("r = m - 2; r >= 0; r--", "r = 0; r < m - 1; r++"),
                ("(0..", "0.."),
                (").rev()", ""),
            ],
            Self::StopsShort => &[("range(", "range(1, "), (">= 0", "> 0"), ("(0..", "(1..")],
            Self::NoSpareHealth => &[("1 - dungeon", "-dungeon")],
            Self::TakesLarger => &[("min(", "max(")],
            Self::Adds => &[("- dungeon", "+ dungeon")],
            Self::NoClamp => {
                &[("= (", "= "), (").max(1)", ""), ("Math.", ""), ("max(1, ", ""), ("])", "]")]
            }
            Self::ClampsToZero => &[("max(1", "max(0")],
        }
    }
}

impl WrongLine {
    pub fn all() -> impl Iterator<Item = Self> {
        BUGS.iter().flat_map(|&(bug, tags)| tags.iter().map(move |&tag| Self { tag, bug }))
    }

    /// The listing with this line wrong, and no line current.
    pub fn code(self, language: Language) -> Code {
        Code::from_source(language.title(), &self.source(language))
    }

    /// Which of [`Self::code`]'s lines is wrong, from 0.
    pub fn index(self, language: Language) -> usize {
        let lines = TABLE.listing(language).tagged_lines();
        lines.take_while(|(_, tags)| !tags.contains(&self.tag)).count()
    }

    /// What the line should say, without its indent.
    pub fn right_line(self, language: Language) -> &'static str {
        let line = TABLE.listing(language).tagged_lines().nth(self.index(language));
        line.map_or("", |(line, _)| line.trim_start())
    }

    /// Why the line is wrong.
    pub fn why(self) -> &'static str {
        match self.bug {
            Bug::CountsUp => "This loop counts up, so a cell reads a neighbour that still holds 0.",
            Bug::StopsShort => "This loop stops before index 0, so the cells there keep their 0.",
            Bug::NoSpareHealth => "He must leave the last room with 1. This leaves him with 0.",
            Bug::TakesLarger => "He is free to choose, so he takes the smaller need.",
            Bug::Adds => "A demon raises the need and a potion lowers it, so subtract the room.",
            Bug::NoClamp => "Nothing raises this need to 1, so he may reach a potion dead.",
            Bug::ClampsToZero => "With 0 he is dead already, so the least need is 1.",
        }
    }

    /// The table that the listing leaves behind.
    pub fn board(self, dungeon: &Dungeon) -> Board<'static> {
        let dp = self.run(dungeon);
        let range = dp.extremes();
        Board::new(Title::glossed("dp", "as this code fills it"), range, move |pos| {
            Content::Number(dp[pos]).into()
        })
    }

    /// The first wrong cell in the usual order. `None` if the bug does not show on this dungeon.
    pub fn first_wrong_cell(self, solved: &Solved) -> Option<Pos> {
        let dp = self.run(&solved.dungeon);
        let wrong = solved.size().positions().filter(|&pos| dp[pos] != solved.table[pos]);
        wrong.min_by_key(|&pos| table::step_filling(solved.size(), pos))
    }

    /// The text of the listing, with the bug in it.
    fn source(self, language: Language) -> String {
        let written = |(line, tags): (&str, Vec<&str>)| {
            let edits = if tags.contains(&self.tag) { self.bug.edits() } else { &[] };
            edits.iter().fold(format!("{line}\n"), |line, (from, to)| line.replace(from, to))
        };
        TABLE.listing(language).tagged_lines().map(written).collect()
    }

    /// The table that the wrong listing fills. This follows the listing line for line.
    fn run(self, dungeon: &Dungeon) -> Grid<i64> {
        let princess = dungeon.size().princess();
        let mut dp = Grid::filled(dungeon.size(), 0);
        dp[princess] = self.need("princess", 1, dungeon.room(princess));
        for col in self.indexes("along", princess.col) {
            let pos = Pos::new(princess.row, col);
            dp[pos] = self.need("row", dp[pos.after(Move::Right)], dungeon.room(pos));
        }
        for row in self.indexes("up", princess.row) {
            let pos = Pos::new(row, princess.col);
            dp[pos] = self.need("column", dp[pos.after(Move::Down)], dungeon.room(pos));
        }
        for row in self.indexes("rows", princess.row) {
            for col in self.indexes("columns", princess.col) {
                let pos = Pos::new(row, col);
                let [down, right] = Move::BOTH.map(|way| dp[pos.after(way)]);
                let best = match self.bug_in("compare") {
                    Some(Bug::TakesLarger) => down.max(right),
                    _ => down.min(right),
                };
                dp[pos] = self.need("write", best, dungeon.room(pos));
            }
        }
        dp
    }

    /// The bug, if it is in the listing's line that has this `tag`.
    fn bug_in(self, tag: &str) -> Option<Bug> {
        (self.tag == tag).then_some(self.bug)
    }

    /// The indexes below `end` that the listing's loop with this `tag` goes through, in order. They
    /// are wrong if the bug is in that line.
    fn indexes(self, tag: &str, end: usize) -> Vec<usize> {
        match self.bug_in(tag) {
            Some(Bug::CountsUp) => (0..end).collect(),
            Some(Bug::StopsShort) => (1..end).rev().collect(),
            _ => (0..end).rev().collect(),
        }
    }

    /// The need that the listing's line with this `tag` computes, from that of the `next` room and
    /// the value of this `room`. It is wrong if the bug is in that line.
    fn need(self, tag: &str, next: i64, room: i64) -> i64 {
        match self.bug_in(tag) {
            Some(Bug::NoSpareHealth) => (-room).max(1),
            Some(Bug::Adds) => (next + room).max(1),
            Some(Bug::NoClamp) => next - room,
            Some(Bug::ClampsToZero) => (next - room).max(0),
            _ => (next - room).max(1),
        }
    }
}

#[cfg(test)]
mod tests;
