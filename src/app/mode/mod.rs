//! The things to do with a dungeon. Each is a file with a [`Mode`], opened by [`ModeName::open`].

mod compare;
mod edit;
mod inspect;
mod play;
mod quiz;
mod watch;

use super::{Action, Body, Intent, Session};
use crate::dungeon::Pos;
use crate::named::Named;

pub trait Mode {
    fn name(&self) -> ModeName;

    fn view<'a>(&'a self, session: &'a Session) -> Body<'a>;

    /// `None` leaves the action to the app.
    fn handle(&mut self, action: Action, session: &mut Session) -> Option<Intent>;

    /// The cell that the user has picked, in a mode that has one.
    fn cursor(&self) -> Option<Pos> {
        None
    }

    /// The options that open this mode as it is now.
    fn arguments(&self) -> Vec<String> {
        let mode = (self.name() != ModeName::Watch)
            .then(|| ["--mode".into(), self.name().name().to_owned()]);
        let cell = self.cursor().map(|pos| ["--cell".into(), pos.typed()]);
        mode.into_iter().chain(cell).flatten().collect()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ModeName {
    #[default]
    Watch,
    Inspect,
    Edit,
    Quiz,
    Play,
    Compare,
}

impl Named for ModeName {
    const ALL: &[Self] =
        &[Self::Watch, Self::Inspect, Self::Edit, Self::Quiz, Self::Play, Self::Compare];

    fn described(self) -> (&'static str, &'static str) {
        match self {
            Self::Watch => ("watch", "Step through the approach"),
            Self::Inspect => ("inspect", "Look into any cell"),
            Self::Edit => ("edit", "Change the rooms"),
            Self::Quiz => ("quiz", "Predict each cell"),
            Self::Play => ("play", "Steer the knight"),
            Self::Compare => ("compare", "List every approach's answer and cost"),
        }
    }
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
