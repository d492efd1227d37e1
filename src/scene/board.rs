//! A grid of cells, with the marks and trails that point things out on it.

use std::borrow::Cow;
use std::fmt::{self, Display};

use crate::dungeon::{Dungeon, Move, Pos};
use crate::text::{Ink, Phrase, signed, width_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardKind {
    /// Rooms, with the knight and the princess in them.
    Dungeon,
    /// Numbers that are being worked out.
    Table,
}

pub struct Board<'a> {
    pub kind: BoardKind,
    pub title: Phrase,
    /// Asked only for the cells in view, so a frame costs the same at any size.
    pub cell: Box<dyn Fn(Pos) -> BoardCell + 'a>,
    /// The widest content at any step, so that the grid holds still.
    pub width: usize,
    /// The lowest and highest number, for the heat map.
    pub range: (i64, i64),
    /// A later mark on the same cell wins.
    pub marks: Vec<(Pos, Mark)>,
    /// A later trail lies over an earlier one.
    pub trails: Vec<Trail<'a>>,
    pub knight: Option<Pos>,
    pub motion: Option<Motion>,
}

/// What moves on a board as a step begins. It ends in the board as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// A cell gets its number.
    Write {
        cell: Pos,
        /// The neighbour whose number travels into it.
        from: Option<Pos>,
        /// The number that the clamp raises to 1.
        lifted: Option<i64>,
    },
    /// The knight comes through the door from this room.
    Walk { from: Pos },
}

impl<'a> Board<'a> {
    pub fn new(
        title: impl Into<Phrase>,
        range: (i64, i64),
        cell: impl Fn(Pos) -> BoardCell + 'a,
    ) -> Self {
        let width = width_of(range.0).max(width_of(range.1));
        let (title, cell) = (title.into(), Box::new(cell));
        Self {
            kind: BoardKind::Table,
            title,
            cell,
            width,
            range,
            marks: Vec::new(),
            trails: Vec::new(),
            knight: None,
            motion: None,
        }
    }

    /// `range` is the lowest and the highest room.
    pub fn dungeon(dungeon: &'a Dungeon, range: (i64, i64)) -> Self {
        let (lowest, highest) = range;
        let room = |pos| Content::Room(dungeon.room(pos)).into();
        Self {
            kind: BoardKind::Dungeon,
            width: signed(lowest).len().max(signed(highest).len()),
            knight: Some(Pos::START),
            ..Self::new("Dungeon", range, room)
        }
    }

    pub fn mark_at(&self, pos: Pos) -> Option<Mark> {
        self.marks.iter().rfind(|(marked, _)| *marked == pos).map(|&(_, mark)| mark)
    }

    /// Puts the knight in the last of `rooms`, which he walks into from the one before.
    pub fn walk_through(&mut self, rooms: &[Pos]) {
        self.knight = rooms.last().copied();
        self.motion = rooms.iter().rev().nth(1).map(|&from| Motion::Walk { from });
    }

    /// Passes every cell through `change`.
    pub fn alter(&mut self, change: impl Fn(Pos, BoardCell) -> BoardCell + 'a) {
        let before = std::mem::replace(&mut self.cell, Box::new(|_| BoardCell::BLANK));
        self.cell = Box::new(move |pos| change(pos, before(pos)));
    }

    /// Shows `content` in one cell, in place of what it holds.
    pub fn overwrite(&mut self, pos: Pos, content: Content) {
        self.alter(move |at, cell| if at == pos { content.into() } else { cell });
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardCell {
    pub content: Content,
    /// The way that it takes.
    pub arrow: Option<Move>,
    /// The other way is as good, and has an arrow too.
    pub is_tied: bool,
    /// Some optimal path goes through it.
    pub is_shaded: bool,
    /// Whether the last edit changed it.
    pub changed: bool,
}

impl BoardCell {
    pub const BLANK: Self = Self {
        content: Content::Blank,
        arrow: None,
        is_tied: false,
        is_shaded: false,
        changed: false,
    };

    pub fn pointing(content: Content, arrow: Option<Move>) -> Self {
        Self { content, arrow, ..Self::BLANK }
    }
}

impl From<Content> for BoardCell {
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
    /// Only a learner's table holds one.
    Infinite {
        is_negative: bool,
    },
    Times(i64),
    /// The need and the sum of a route so far.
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
            Self::Infinite { is_negative } => f.write_str(if is_negative { "-inf" } else { "inf" }),
            Self::Times(count) => write!(f, "{count}×"),
            Self::Pair(need, sum) => write!(f, "{need} Σ{}", signed(sum)),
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
