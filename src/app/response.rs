//! What a dialog, an activity or a mode makes of an action.

use std::path::PathBuf;
use std::sync::Arc;

use super::dialog::Dialog;
use super::history::Revision;
use super::{Action, Job, Screen};
use crate::approach::Approach;
use crate::dungeon::Pos;
use crate::generate::{Recipe, Trap};
use crate::memory::Fact;
use crate::origin::Loaded;

/// All but the first two are for the app to carry out, and close the dialog that gives them.
pub enum Response {
    /// The action means nothing here, so the next in line may have it.
    Ignored,
    /// There is nothing left to do.
    Handled,
    Close,
    /// Each of these in turn.
    All(Vec<Response>),
    Notice(String),
    Dialog(Box<Dialog>),
    Start(Job),
    /// Shows this screen from now on, with no way back.
    Show(Box<Screen>),
    /// Shows this screen until Esc.
    ShowAsDetour(Box<Screen>),
    /// Acts as if the action's key had been pressed.
    Act(Action),
    /// Leaves the mode for the steps, and gives them this action.
    WatchAnd(Action),
    StepThrough(&'static Approach),
    Trap(Trap),
    /// Leaves the mode for the steps, and goes to this one.
    Seek(usize),
    /// Brings a cell into view, and puts a cursor on it.
    Visit(Pos),
    Revise(Revision),
    Remember(Fact),
    Open(PathBuf),
    /// Opens a grid that was typed in place of a file name.
    OpenTyped(String),
    /// Tells that the user has answered the offer of these rescued files.
    RescuesAnswered(Vec<PathBuf>),
    AskForName(Document),
    Write(WriteOrder),
    /// Departs, but asks first if that would abandon unsaved edits.
    Depart(Departure),
    /// Gives up the edits that the user was asked about, and departs.
    DiscardAnd(Departure),
}

impl Response {
    pub fn handled_if(is_handled: bool) -> Self {
        if is_handled { Self::Handled } else { Self::Ignored }
    }

    pub fn is_ignored(&self) -> bool {
        matches!(self, Self::Ignored)
    }

    /// Opens the `loaded` dungeon, after asking about any unsaved edits.
    pub fn load(loaded: Loaded) -> Self {
        Self::Depart(Departure::Load(Arc::new(loaded)))
    }

    /// A notice of whole `sentences`, if there are any.
    pub fn notice_of(sentences: &[String]) -> Self {
        if sentences.is_empty() { Self::Handled } else { Self::Notice(sentences.join(" ")) }
    }

    /// One notice of `clauses`, such as what was skipped in reading a file. With none, there is
    /// nothing to do.
    pub fn notes(clauses: &[String]) -> Self {
        if clauses.is_empty() {
            return Self::Handled;
        }
        Self::Notice(format!("Note: {}.", clauses.join("; ")))
    }
}

/// The ways to leave a dungeon behind.
#[derive(Clone)]
pub enum Departure {
    Load(Arc<Loaded>),
    Generate(Recipe),
    /// Like `Generate`, but any seed that gives a dungeon worth solving will do.
    Browse(Recipe),
    Trap(Recipe),
    Previous,
    /// Keeps the detour's screen, and so leaves the screen that the detour began on.
    KeepDetour,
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
