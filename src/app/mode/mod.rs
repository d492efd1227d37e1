//! The things to do with a dungeon. Each is a file with a [`Mode`], opened by [`ModeName::open`].

mod compare;
mod edit;
mod inspect;
mod play;
mod quiz;
mod slip;
mod watch;

use super::{Action, Intent, Session, View};
use crate::dungeon::Pos;
use crate::text::name_of;

pub trait Mode {
    fn name(&self) -> ModeName;

    fn view<'a>(&'a self, session: &'a Session) -> View<'a>;

    /// `None` leaves the action to the app.
    fn handle(&mut self, action: Action, session: &mut Session) -> Option<Intent>;

    /// The cell that the user has picked, in a mode that has one.
    fn cursor(&self) -> Option<Pos> {
        None
    }

    /// The options that open this mode as it is now.
    fn arguments(&self) -> Vec<String> {
        let mode =
            (self.name() != ModeName::Watch).then(|| ["--mode".into(), name_of(self.name())]);
        let cell = self.cursor().map(|pos| ["--cell".into(), pos.typed()]);
        mode.into_iter().chain(cell).flatten().collect()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum ModeName {
    /// Step through the approach
    #[default]
    Watch,
    /// Look into any cell
    Inspect,
    /// Change the rooms
    Edit,
    /// Predict each cell
    Quiz,
    /// Steer the knight
    Play,
    /// List every approach's answer and cost
    Compare,
}

impl ModeName {
    pub fn open(self, session: &mut Session, cursor: Option<Pos>) -> Box<dyn Mode> {
        session.player.pause();
        match self {
            Self::Watch => Box::new(watch::Watch),
            Self::Inspect => Box::new(inspect::Inspect::new(session, cursor)),
            Self::Edit => Box::new(edit::Edit::new(cursor)),
            Self::Quiz => Box::new(quiz::Quiz::new(session)),
            Self::Play => Box::new(play::Play::default()),
            Self::Compare => Box::new(compare::Compare::new(session)),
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
