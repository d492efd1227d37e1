//! What the user can ask for, and what that comes to.

use std::path::PathBuf;
use std::sync::Arc;

use tui_input::InputRequest;

use super::ModeName;
use super::revision::Revision;
use crate::approach::Approach;
use crate::dungeon::Pos;
use crate::generate::Recipe;
use crate::memory::Fact;
use crate::origin::Loaded;

/// A key or a click, named by its meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Step(StepDirection),
    Phase(StepDirection),
    Extreme(StepDirection),
    Seek(usize),
    PlayPause,
    Speed(StepDirection),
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
    Page(StepDirection),
    Contents,
    CopyAsPage,
    Practice,

    Move(Direction),
    Point(Pos),
    Pick(usize),
    Type(char),
    Erase,
    Clear,
    EditLine(InputRequest),
    Complete,
    Confirm,
    Hint,
    Nudge(StepDirection),
    Add(Axis),
    Remove(Axis),
    Undo,
    Redo,

    /// Opens the menu of everything that can be done.
    Find,
    Help,
    Leave,
    Suspend,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepDirection {
    Back,
    Forward,
}

impl StepDirection {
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
pub enum Intent {
    Nothing,
    Tell(String),
    /// As if its key had been pressed.
    Act(Action),
    /// The same, for a key that works only outside the open mode.
    LeaveAnd(Action),
    Choose(&'static Approach),
    Seek(usize),
    Inspect(Pos),
    /// Brings a cell into view, and puts the cursor on it.
    Visit(Pos),
    Revise(Revision),
    /// Opens the page of the lesson that has this index.
    TurnTo(usize),
    Remember(Fact),
    Open(PathBuf),
    /// A grid that was typed in place of a file name.
    OpenTyped(String),
    Write(WriteOrder),
    /// Asks first if there are unsaved edits.
    Depart(Departure),
    SaveAnd(Departure),
    DiscardAnd(Departure),
}

/// The ways to leave the current dungeon behind.
#[derive(Clone)]
pub enum Departure {
    Load(Arc<Loaded>),
    Generate(Recipe),
    /// Like `Generate`, but any seed that gives a dungeon worth solving will do.
    Browse(Recipe),
    Previous,
    Lesson,
    Practice,
    Quit,
}

impl Intent {
    pub fn load(loaded: Loaded) -> Self {
        Self::Depart(Departure::Load(Arc::new(loaded)))
    }

    pub fn generate(recipe: Recipe) -> Self {
        Self::Depart(Departure::Generate(recipe))
    }
}

/// A file that the user has asked for.
#[derive(Clone)]
pub struct WriteOrder {
    pub path: PathBuf,
    pub document: Document,
    /// The user has agreed to lose whatever is there now.
    pub may_replace: bool,
}

#[derive(Clone)]
pub enum Document {
    /// The dungeon as JSON, and where the user was going when asked to save it.
    Dungeon(Option<Departure>),
    Export,
}
