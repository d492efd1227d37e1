//! What the user can ask for, what that comes to, and what only the terminal can do about it.

use std::path::PathBuf;

use super::ModeName;
use crate::approach::Approach;
use crate::dungeon::Pos;
use crate::origin::Loaded;

/// A key or a click, named by its meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Step(Sense),
    Phase(Sense),
    Extreme(Sense),
    Seek(usize),
    PlayPause,
    Speed(Sense),
    GoTo,

    Overview,
    Pan(Direction),
    Wheel(Direction),
    Code,
    Language,
    Present,
    Split,
    Theme,

    NewRandom,
    Previous,
    Generator,
    Examples,
    Trap,
    Approaches,
    Open,
    Save,
    Export,
    CommandLine,

    Enter(ModeName),
    Lesson,
    Page(Sense),

    Move(Direction),
    Point(Pos),
    Pick(usize),
    Type(char),
    Erase,
    Clear,
    Confirm,
    Hint,
    Nudge(Sense),
    Add(Axis),
    Remove(Axis),
    Undo,
    Redo,

    Help,
    Leave,
    Suspend,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    Back,
    Forward,
}

impl Sense {
    /// One place on from `index`, among `count` places that form a ring.
    pub fn around(self, index: usize, count: usize) -> usize {
        match self {
            Self::Back => (index + count - 1) % count,
            Self::Forward => (index + 1) % count,
        }
    }

    /// The value after or before `value`.
    pub fn cycle<T: Copy + PartialEq>(self, values: &[T], value: T) -> T {
        let index = values.iter().position(|&other| other == value).unwrap_or_default();
        values[self.around(index, values.len())]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// Stops at row and column 0. The caller knows the far edges.
    pub fn shift(self, Pos { row, col }: Pos, by: usize) -> Pos {
        match self {
            Self::Up => Pos::new(row.saturating_sub(by), col),
            Self::Down => Pos::new(row + by, col),
            Self::Left => Pos::new(row, col.saturating_sub(by)),
            Self::Right => Pos::new(row, col + by),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Row,
    Column,
}

/// What a mode or a dialog has settled on, for the app to carry out.
#[derive(Clone)]
pub enum Intent {
    Nothing,
    Tell(String),
    Choose(&'static Approach),
    Seek(usize),
    Inspect(Pos),
    /// Brings a cell into view, and puts the cursor on it.
    Visit(Pos),
    Request(Request),
    /// Asks first if there are unsaved edits.
    Depart(Departure),
    SaveAnd(Departure),
    DiscardAnd(Departure),
}

/// The ways to leave the current dungeon behind.
#[derive(Clone)]
pub enum Departure {
    Load(Box<Loaded>),
    Previous,
    Page(usize),
    Quit,
}

impl Intent {
    pub fn load(loaded: Loaded) -> Self {
        Self::Depart(Departure::Load(Box::new(loaded)))
    }
}

/// Input and output, which the app leaves to whoever runs it.
#[derive(Clone)]
pub enum Request {
    Open(PathBuf),
    Write { path: PathBuf, document: Document, may_replace: bool },
    Suspend,
    Quit,
}

#[derive(Clone)]
pub enum Document {
    /// The dungeon as JSON, and where the user was going when asked to save it.
    Dungeon(Option<Departure>),
    Export,
}
