//! The things to do with a dungeon. Each is a file with a [`Mode`], opened by [`ModeName::open`].

mod cell_question;
mod compare;
mod edit;
mod flaws;
mod inspect;
mod paths;
mod play;
mod practice;
mod quiz;
#[cfg(test)]
mod tests;
mod watch;

use std::any::Any;

use super::revision::Spread;
use super::{Action, Body, Intent, ModeName, Session, Task};
use crate::dungeon::Pos;
pub use practice::Practice;

pub trait Mode: Any + Send + CopyMode {
    fn name(&self) -> ModeName;

    fn view<'a>(&'a self, session: &'a Session) -> Body<'a>;

    /// `None` leaves the action to the app.
    fn handle(&mut self, action: Action, session: &mut Session) -> Option<Intent>;

    /// The cell that the user has picked, in a mode that has one.
    fn cursor(&self) -> Option<Pos> {
        None
    }

    /// Hears how a revision that it asked for came out, unless the user cancelled it.
    fn revised(&mut self, _spread: Option<Spread>, _session: &mut Session) {}

    /// Slow work that the mode wants done next. It is asked after every event, but not while its
    /// last task runs. Leaving the mode cancels that task.
    fn work(&mut self, _session: &Session) -> Option<Task> {
        None
    }
}

/// Lets an export take a copy of any mode to its own thread.
pub trait CopyMode {
    fn copy(&self) -> Box<dyn Mode>;
}

impl<M: Mode + Clone> CopyMode for M {
    fn copy(&self) -> Box<dyn Mode> {
        Box::new(self.clone())
    }
}

impl ModeName {
    pub fn open(self, session: &mut Session, cursor: Option<Pos>) -> Box<dyn Mode> {
        session.player.pause();
        match self {
            // Practice ends when another dungeon is loaded. `App::begin_practice` begins it.
            Self::Watch | Self::Practice => Box::new(watch::Watch),
            Self::Inspect => Box::new(inspect::Inspect::new(session, cursor)),
            Self::Edit => Box::new(edit::Edit::new(session, cursor)),
            Self::Quiz => Box::new(quiz::Quiz::new(session)),
            Self::Play => Box::new(play::Play::default()),
            Self::Compare => Box::new(compare::Compare::new(session)),
            Self::Paths => Box::new(paths::Paths::new(session)),
            Self::Flaws => Box::new(flaws::Flaws::new(session)),
        }
    }
}

/// Moves a cursor by key or by click, and says whether `action` was such a move.
fn steer(cursor: &mut Pos, action: Action, session: &mut Session) -> bool {
    let target = match action {
        Action::Move(direction) => {
            session.scroll = None;
            direction.shift(*cursor, 1)
        }
        Action::Point(pos) => {
            session.hold_view();
            pos
        }
        _ => return false,
    };
    *cursor = session.solved.size().nearest(target);
    true
}
