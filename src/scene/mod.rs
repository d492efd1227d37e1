//! What one step shows, with no word on colours or layout, and the timeline that the steps form.

mod board;
mod code;
mod cost;
pub mod syntax;
mod timeline;

use crate::dungeon::{Pos, Route, Size};
use crate::text::Phrase;
pub use board::{Board, BoardCell, BoardKind, Content, Mark, Trail, legend};
pub(crate) use code::listing;
pub use code::{Code, Language, Listing};
pub use cost::Cost;
pub use timeline::{Part, Phase, Phases, Timeline};

pub struct Scene<'a> {
    pub size: Size,
    /// The dungeon, and the approach's own working beside it.
    pub boards: [Board<'a>; 2],
    /// The cell to keep in view.
    pub focus: Pos,
    pub formula: Phrase,
    pub sentences: Vec<Phrase>,
    /// A line that pictures the working memory, such as the call stack.
    pub memory: Phrase,
    /// The tags of the current lines in the listing.
    pub code: &'static [&'static str],
    /// Takes the listing's place, in a run of code that is not ours.
    pub own_code: Option<Code>,
    pub chart: Option<Chart<'a>>,
    pub cost: Option<Cost>,
    /// A flawed approach has just given the right answer.
    pub is_lucky: bool,
}

impl<'a> Scene<'a> {
    pub fn new(size: Size, dungeon: Board<'a>, working: Board<'a>) -> Self {
        Self {
            size,
            boards: [dungeon, working],
            focus: Pos::START,
            formula: Phrase::default(),
            sentences: Vec::new(),
            memory: Phrase::default(),
            code: &["start"],
            own_code: None,
            chart: None,
            cost: None,
            is_lucky: false,
        }
    }

    pub fn say(&mut self, sentence: impl Into<Phrase>) {
        self.sentences.push(sentence.into());
    }

    /// Marks `pos` on both boards as the cell at hand.
    pub fn point_at(&mut self, pos: Pos) {
        self.focus = pos;
        self.mark_both(pos, Mark::Current);
    }

    pub fn mark_both(&mut self, pos: Pos, mark: Mark) {
        self.boards.iter_mut().for_each(|board| board.marks.push((pos, mark)));
    }

    pub fn trace_on_both(&mut self, trail: Trail<'a>) {
        self.boards.iter_mut().for_each(|board| board.trails.push(trail.clone()));
    }

    /// Keeps the boards' contents, and drops all that points at them or speaks of them.
    pub fn hushed(mut self) -> Self {
        for board in &mut self.boards {
            board.marks.clear();
            board.trails.clear();
        }
        let (formula, memory) = Default::default();
        Self { formula, memory, sentences: Vec::new(), chart: None, ..self }
    }
}

/// The knight's health, room by room.
pub struct Chart<'a> {
    pub route: &'a Route,
    pub start: i64,
    /// How many of the route's rooms he has entered.
    pub entered: usize,
    /// The room to call out.
    pub critical: Option<Pos>,
}
