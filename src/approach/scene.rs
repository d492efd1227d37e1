//! What one step shows, with no word on colours or layout.

use std::borrow::Cow;
use std::fmt::{self, Display};

use super::{Cost, Solved};
use crate::dungeon::{Pos, Route, Size};
use crate::text::{Ink, Text, signed, width_of};

pub struct Scene<'a> {
    pub size: Size,
    /// The dungeon, and the approach's own working beside it.
    pub boards: [Board<'a>; 2],
    /// The cell to keep in view.
    pub focus: Pos,
    pub formula: Text,
    pub sentences: Vec<Text>,
    /// A line that pictures the working memory, such as the call stack.
    pub memory: Text,
    /// The tags of the current lines in the listing.
    pub code: &'static [&'static str],
    pub chart: Option<Chart<'a>>,
    pub cost: Option<Cost>,
    /// A flawed approach has just given the right answer.
    pub is_lucky: bool,
}

impl<'a> Scene<'a> {
    pub fn new(solved: &'a Solved, working: Board<'a>) -> Self {
        Self {
            size: solved.size(),
            boards: [Board::dungeon(solved), working],
            focus: Pos::START,
            formula: Text::default(),
            sentences: Vec::new(),
            memory: Text::default(),
            code: &["start"],
            chart: None,
            cost: None,
            is_lucky: false,
        }
    }

    pub fn say(&mut self, sentence: impl Into<Text>) {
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
        self.boards.iter_mut().for_each(|board| board.trail = Some(trail.clone()));
    }

    /// Keeps the boards' contents, and drops all that points at them or speaks of them.
    pub fn hushed(mut self) -> Self {
        for board in &mut self.boards {
            board.marks.clear();
            board.trail = None;
        }
        let (formula, memory) = Default::default();
        Self { formula, memory, sentences: Vec::new(), chart: None, ..self }
    }
}

pub struct Board<'a> {
    pub title: Text,
    /// Asked only for the cells in view, so a frame costs the same at any size.
    pub cell: Box<dyn Fn(Pos) -> Cell + 'a>,
    /// The widest content at any step, so that the grid holds still.
    pub width: usize,
    /// The lowest and highest number, for the heat map.
    pub range: (i64, i64),
    /// A later mark on the same cell wins.
    pub marks: Vec<(Pos, Mark)>,
    pub trail: Option<Trail<'a>>,
    /// A board that has the knight has the princess too.
    pub knight: Option<Pos>,
}

impl<'a> Board<'a> {
    pub fn new(title: impl Into<Text>, range: (i64, i64), cell: impl Fn(Pos) -> Cell + 'a) -> Self {
        let width = width_of(range.0).max(width_of(range.1));
        let (title, cell) = (title.into(), Box::new(cell));
        Self { title, cell, width, range, marks: Vec::new(), trail: None, knight: None }
    }

    pub fn dungeon(solved: &'a Solved) -> Self {
        let (lowest, highest) = solved.room_range;
        let room = |pos| Content::Room(solved.dungeon.room(pos)).into();
        Self {
            width: signed(lowest).len().max(signed(highest).len()),
            knight: Some(Pos::START),
            ..Self::new("Dungeon", solved.room_range, room)
        }
    }

    pub fn mark_at(&self, pos: Pos) -> Option<Mark> {
        self.marks.iter().rfind(|(marked, _)| *marked == pos).map(|&(_, mark)| mark)
    }

    /// Passes every cell through `change`.
    pub fn alter(&mut self, change: impl Fn(Pos, Cell) -> Cell + 'a) {
        let before = std::mem::replace(&mut self.cell, Box::new(|_| Cell::BLANK));
        self.cell = Box::new(move |pos| change(pos, before(pos)));
    }

    /// Shows `content` in one cell, in place of what it holds.
    pub fn overwrite(&mut self, pos: Pos, content: Content) {
        self.alter(move |at, cell| if at == pos { content.into() } else { cell });
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub content: Content,
    pub arrow: Option<char>,
    /// Whether the last edit changed it.
    pub changed: bool,
}

impl Cell {
    pub const BLANK: Self = Self { content: Content::Blank, arrow: None, changed: false };

    pub fn pointing(content: Content, arrow: Option<char>) -> Self {
        Self { content, arrow, changed: false }
    }
}

impl From<Content> for Cell {
    fn from(content: Content) -> Self {
        Self::pointing(content, None)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Not worked out yet.
    Blank,
    /// Being worked out.
    Unknown,
    /// Worked out, then overwritten.
    Forgotten,
    /// He does not get here alive.
    Dead,
    Room(i64),
    Number(i64),
    Times(i64),
    Pair(i64, i64),
}

impl Display for Content {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Blank => f.write_str("·"),
            Self::Unknown => f.write_str("?"),
            Self::Forgotten => f.write_str("~"),
            Self::Dead => f.write_str("x"),
            Self::Room(value) => f.write_str(&signed(value)),
            Self::Number(number) => write!(f, "{number}"),
            Self::Times(count) => write!(f, "{count}×"),
            Self::Pair(first, second) => write!(f, "{first}/{}", signed(second)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Current,
    Winner,
    Loser,
    Critical,
}

impl Mark {
    pub fn ink(self) -> Ink {
        match self {
            Self::Current => Ink::Current,
            Self::Winner => Ink::Winner,
            Self::Loser => Ink::Loser,
            Self::Critical => Ink::Critical,
        }
    }
}

/// Each kind of highlight as it looks, and what it means.
pub fn legend() -> [(Text, &'static str); 5] {
    [
        (Ink::Current.of("[current]"), "the cell at hand"),
        (Ink::Winner.of("{chosen}"), "the neighbour that won"),
        (Ink::Loser.of("(passed over)"), "the neighbour that lost"),
        (Ink::Critical.of("!decisive!"), "the room that explains the result"),
        (Ink::Path.of("optimal path"), "from the knight ♞ to the princess ♛"),
    ]
}

/// Rooms that follow one another, lit up on a board.
#[derive(Clone)]
pub struct Trail<'a> {
    pub rooms: Cow<'a, [Pos]>,
    pub ink: Ink,
}

impl<'a> Trail<'a> {
    pub fn new(rooms: impl Into<Cow<'a, [Pos]>>, ink: Ink) -> Self {
        Self { rooms: rooms.into(), ink }
    }

    pub fn contains(&self, pos: Pos) -> bool {
        let index = self.rooms.first().and_then(|first| pos.depth().checked_sub(first.depth()));
        index.and_then(|index| self.rooms.get(index)) == Some(&pos)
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
