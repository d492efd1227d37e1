//! What the user can ask for.

use tui_input::InputRequest;

use crate::dungeon::Pos;
use crate::view::ModeName;

/// A key or a click, named by its meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Step(StepDirection),
    /// A clicker's button. It steps too, and past the end leads on to whatever is next.
    Page(StepDirection),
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
    ScrollCode(StepDirection),
    Language,
    Present,
    Blank,
    Split,
    Theme,

    NewRandom,
    Previous,
    Generator,
    Examples,
    Trap,
    Open,
    Save,
    Export,
    CommandLine,
    CopyAsPage,

    Enter(ModeName),
    Lesson,
    Contents,
    /// Opens the page of the lesson that has this index.
    TurnTo(usize),
    /// Leaves the lesson or practice, whatever the mode would make of Esc.
    Explore,
    Practice,
    WaysToPractise,
    /// Ends a detour, and keeps what it has on screen.
    KeepDetour,
    /// Shows the right answer, where a mode holds it back.
    Reveal,
    /// Tells why the learner's code fails.
    Diagnose,
    /// Shows another table of the learner's code.
    NextTable,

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

    Menu,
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
    /// The position `by` cells this way, stopping at row and column 0 but not at the far edges.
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
