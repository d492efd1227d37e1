//! All that one step shows: two boards, a formula, sentences and the place in the code.

use std::fmt::Display;

use super::{Board, BoardKind, Chart, Code, Content, Cost, Mark, Scratch, Trail};
use crate::dungeon::{Pos, Size};
use crate::solution::Solved;
use crate::text::{Ink, Phrase, phrase, signed};

pub struct Scene<'a> {
    pub size: Size,
    pub dungeon: Board<'a>,
    /// The approach's own working, beside the dungeon.
    pub table: Board<'a>,
    /// The cell to keep in view.
    pub focus: Pos,
    pub formula: Phrase,
    /// The formula in ever fewer letters, for large type.
    pub short_formulas: Vec<Phrase>,
    pub sentences: Vec<Phrase>,
    pub scratch: Option<Scratch<'a>>,
    /// The tags of the current lines in the listing.
    pub code: &'static [&'static str],
    /// What stands beside the lines with these tags, such as `best = 1`.
    pub values: Vec<(&'static str, Phrase)>,
    /// Takes the listing's place, in a run of code that is not ours.
    pub own_code: Option<Code>,
    pub chart: Option<Chart<'a>>,
    /// The work and the memory so far, only where those are the approach's point.
    pub cost: Option<Cost>,
    /// Whether a flawed approach has just given the right answer.
    pub is_lucky: bool,
}

impl<'a> Scene<'a> {
    pub fn new(size: Size, dungeon: Board<'a>, table: Board<'a>) -> Self {
        Self {
            size,
            dungeon,
            table,
            focus: Pos::START,
            formula: Phrase::default(),
            short_formulas: Vec::new(),
            sentences: Vec::new(),
            scratch: None,
            code: &["start"],
            values: Vec::new(),
            own_code: None,
            chart: None,
            cost: None,
            is_lucky: false,
        }
    }

    /// Adds a sentence to the narration under the boards.
    pub fn say(&mut self, sentence: impl Into<Phrase>) {
        self.sentences.push(sentence.into());
    }

    /// Sets the formula under the boards to `name = working = value`. `brief` is a shorter form of
    /// `working`, for large type.
    pub fn show_equation(&mut self, name: &str, working: Phrase, brief: Phrase, value: i64) {
        let result = phrase![" = ", Ink::Current.of(value)];
        self.formula = phrase![name, " = ", working, result.clone()];
        self.short_formulas = vec![phrase![brief, result.clone()], phrase![name, result]];
    }

    /// Puts `name = value` beside the listing's line that has `tag`.
    pub fn show_value(&mut self, tag: &'static str, name: impl Display, value: Phrase) {
        self.values.push((tag, phrase![Ink::Muted.of(format!("{name} = ")), value]));
    }

    /// Marks `pos` on both boards as the cell at hand.
    pub fn point_at(&mut self, pos: Pos) {
        self.focus = pos;
        self.mark_both(pos, Mark::Current);
    }

    pub fn mark_both(&mut self, pos: Pos, mark: Mark) {
        self.dungeon.marks.push((pos, mark));
        self.table.marks.push((pos, mark));
    }

    /// Lays `trail` on both boards.
    pub fn trace_on_both(&mut self, trail: Trail<'a>) {
        self.dungeon.trails.push(trail.clone());
        self.table.trails.push(trail);
    }

    /// Puts the knight in the last of `rooms`, animates his move from the one before, and draws his
    /// trail on both boards.
    pub fn walk_through(&mut self, rooms: &'a [Pos], ink: Ink) {
        self.dungeon.walk_through(rooms);
        self.trace_on_both(Trail::new(rooms, ink));
    }

    /// Keeps the boards' contents, and drops all that points at them or speaks of them.
    pub fn clear_narration(&mut self) {
        for board in [&mut self.dungeon, &mut self.table] {
            board.marks.clear();
            board.trails.clear();
            board.motion = None;
        }
        self.formula = Phrase::default();
        self.short_formulas.clear();
        self.sentences.clear();
        self.values.clear();
        self.scratch = None;
        self.chart = None;
    }
}

impl Solved {
    pub fn dungeon_board(&self) -> Board<'_> {
        let (lowest, highest) = self.room_range;
        let room = |pos| Content::Room(self.dungeon.room(pos)).into();
        Board {
            kind: BoardKind::Dungeon,
            width: signed(lowest).len().max(signed(highest).len()),
            knight: Some(Pos::START),
            ..Board::new("Dungeon", self.room_range, room)
        }
    }

    /// The dungeon with `table` beside it, and nothing said yet.
    pub fn scene<'a>(&'a self, table: Board<'a>) -> Scene<'a> {
        Scene::new(self.size(), self.dungeon_board(), table)
    }
}
