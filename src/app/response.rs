//! What a dialog, an activity or a mode makes of an action.

use std::path::PathBuf;
use std::sync::Arc;

use super::Action;
use super::history::Revision;
use crate::approach::Approach;
use crate::dungeon::Pos;
use crate::generate::{Recipe, Trap};
use crate::memory::Fact;
use crate::origin::Loaded;

/// All but the first two are for the app to carry out, and close the dialog that gives them.
#[derive(Clone)]
pub enum Response {
    /// The action means nothing here, so the next in line may have it.
    Ignored,
    /// There is nothing left to do.
    Handled,
    Close,
    Notice(String),
    /// As if its key had been pressed.
    Act(Action),
    /// Leaves the mode for the steps, and gives them this action.
    WatchAnd(Action),
    StepThrough(&'static Approach),
    Trap(Trap),
    Seek(usize),
    /// Brings a cell into view, and puts a cursor on it.
    Visit(Pos),
    Revise(Revision),
    /// Opens the page of the lesson that has this index.
    TurnTo(usize),
    /// The same, at the page's end.
    TurnBackTo(usize),
    Remember(Fact),
    Open(PathBuf),
    /// A grid that was typed in place of a file name.
    OpenTyped(String),
    AskForName(Document),
    Write(WriteOrder),
    /// Asks first if there are unsaved edits.
    Depart(Departure),
    DiscardAnd(Departure),
}

impl Response {
    pub fn handled_if(is_handled: bool) -> Self {
        if is_handled { Self::Handled } else { Self::Ignored }
    }

    pub fn is_ignored(&self) -> bool {
        matches!(self, Self::Ignored)
    }

    pub fn load(loaded: Loaded) -> Self {
        Self::Depart(Departure::Load(Arc::new(loaded)))
    }
}

/// The ways to leave the current dungeon behind.
#[derive(Clone)]
pub enum Departure {
    Load(Arc<Loaded>),
    Generate(Recipe),
    /// Like `Generate`, but any seed that gives a dungeon worth solving will do.
    Browse(Recipe),
    Trap(Recipe),
    Previous,
    Lesson,
    Practice,
    Quit,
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
