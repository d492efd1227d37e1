//! The things to do with a dungeon. Each is a file with a `view` and an `update`.

pub mod cell_question;
mod edit;
mod inspect;
mod paths;
pub mod play;
mod quiz;
mod survey;
#[cfg(test)]
mod tests;
mod watch;
mod why_not;

use super::history::AppliedChange;
use super::keys::KeySet;
use super::{Action, FramedScene, Job, ModeName, Response, Session};
use crate::approach::{Approach, Declined, Outcome};
use crate::dungeon::Pos;
pub use survey::MODE_JOB;

#[derive(Clone)]
pub enum Mode {
    Watch,
    Inspect(inspect::Inspect),
    Edit(edit::Editor),
    Quiz(quiz::Quiz),
    Play(play::Play),
    WhyNot(why_not::WhyNot),
    Paths(paths::Paths),
}

impl Mode {
    /// Opens the mode called `name`, and pauses the player. `cursor` is the cell to start on, in a
    /// mode that picks one.
    pub fn open(name: ModeName, session: &mut Session, cursor: Option<Pos>) -> Self {
        session.player.pause();
        match name {
            ModeName::Watch => Self::Watch,
            ModeName::Inspect => Self::Inspect(inspect::Inspect::new(session, cursor)),
            ModeName::Edit => Self::Edit(edit::Editor::new(session, cursor)),
            ModeName::Quiz => Self::Quiz(quiz::Quiz::new(session)),
            ModeName::Play => Self::Play(play::Play::default()),
            ModeName::Compare => Self::why_not(session.approach),
            ModeName::Flaws => Self::WhyNot(why_not::WhyNot::on_a_flaw(session)),
            ModeName::Paths => Self::Paths(paths::Paths::new(session)),
        }
    }

    /// The comparison of all approaches, with this one selected.
    pub fn why_not(approach: &'static Approach) -> Self {
        Self::WhyNot(why_not::WhyNot::on(Some(approach)))
    }

    /// The same mode, begun again on the new dungeon in `session`. The comparison keeps its
    /// selected approach, and an answer that was held back still is.
    pub fn afresh(&self, session: &mut Session) -> Self {
        let mut mode = match self.approach() {
            Some(approach) => Self::why_not(approach),
            None => {
                let cursor = None;
                Self::open(self.name(), session, cursor)
            }
        };
        if self.awaits_reveal() {
            mode.hold_answer_back();
        }
        mode
    }

    /// Keeps a mode from opening on the right answer. The editor then shows the table only as far
    /// as it is filled, and the others wait for [`Action::Reveal`].
    pub fn hold_answer_back(&mut self) {
        match self {
            Self::WhyNot(why_not) => why_not.is_revealed = false,
            Self::Paths(paths) => paths.is_revealed = false,
            Self::Edit(editor) => editor.shows_table_so_far = true,
            _ => {}
        }
    }

    /// Whether this mode hides the right answer until [`Action::Reveal`].
    fn awaits_reveal(&self) -> bool {
        matches!(self, Self::WhyNot(_) | Self::Paths(_)) && !self.has_revealed_answer()
    }

    /// Whether this is the comparison or the optimal paths with the right answer revealed, so that
    /// there is no secret left to keep.
    pub fn has_revealed_answer(&self) -> bool {
        match self {
            Self::WhyNot(why_not) => why_not.is_revealed,
            Self::Paths(paths) => paths.is_revealed,
            _ => false,
        }
    }

    /// Whether the user is working out the answer in this mode, so that a detour must not give it
    /// away.
    pub fn has_open_question(&self) -> bool {
        matches!(self, Self::Quiz(_) | Self::Play(_))
    }

    pub fn name(&self) -> ModeName {
        match self {
            Self::Watch => ModeName::Watch,
            Self::Inspect(_) => ModeName::Inspect,
            Self::Edit(_) => ModeName::Edit,
            Self::Quiz(_) => ModeName::Quiz,
            Self::Play(_) => ModeName::Play,
            Self::WhyNot(_) => ModeName::Compare,
            Self::Paths(_) => ModeName::Paths,
        }
    }

    pub fn key_sets(&self) -> Vec<KeySet> {
        match self {
            Self::Watch => vec![KeySet::Watch],
            Self::Inspect(_) => vec![KeySet::Inspect],
            Self::Edit(_) => vec![KeySet::Edit],
            Self::Quiz(_) => vec![KeySet::Quiz],
            Self::Play(_) => vec![KeySet::Play],
            Self::WhyNot(why_not) if why_not.is_revealed => vec![KeySet::WhyNot],
            Self::WhyNot(_) => vec![KeySet::AnswerHeldBack, KeySet::WhyNot],
            Self::Paths(paths) if paths.is_revealed => vec![KeySet::Paths],
            Self::Paths(_) => vec![KeySet::AnswerHeldBack],
        }
    }

    pub fn view<'a>(&'a self, session: &'a Session) -> FramedScene<'a> {
        match self {
            Self::Watch => watch::view(session),
            Self::Inspect(inspect) => inspect.view(session),
            Self::Edit(edit) => edit.view(session),
            Self::Quiz(quiz) => quiz.view(session),
            Self::Play(play) => play.view(session),
            Self::WhyNot(why_not) => why_not.view(session),
            Self::Paths(paths) => paths.view(session),
        }
    }

    pub fn update(&mut self, action: Action, session: &mut Session) -> Response {
        match self {
            Self::Watch => watch::update(action, session),
            Self::Inspect(inspect) => inspect.update(action, session),
            Self::Edit(edit) => edit.update(action, session),
            Self::Quiz(quiz) => quiz.update(action, session),
            Self::Play(play) => play.update(action, session),
            Self::WhyNot(why_not) => why_not.update(action, session),
            Self::Paths(paths) => paths.update(action, session),
        }
    }

    /// The cell that the user has picked, in a mode that has one.
    pub fn cursor(&self) -> Option<Pos> {
        match self {
            Self::Inspect(inspect) => Some(inspect.cursor),
            Self::Edit(edit) => Some(edit.cursor),
            _ => None,
        }
    }

    /// The approach that is selected, in the comparison of them all.
    pub fn approach(&self) -> Option<&'static Approach> {
        if let Self::WhyNot(why_not) = self { Some(why_not.approach()) } else { None }
    }

    /// Slow work that the mode wants done next. It is asked after every event, but not while its
    /// last job runs. Leaving the mode cancels that job.
    pub fn job(&self, session: &Session) -> Option<Job> {
        match self {
            Self::Watch => watch::job(session),
            Self::Inspect(_) | Self::Paths(_) => survey::job(session),
            Self::WhyNot(why_not) => why_not.job(session),
            _ => None,
        }
    }

    /// Tells the editor how the revision that it asked for came out.
    pub fn receive_revision(&mut self, applied: Option<AppliedChange>, session: &mut Session) {
        if let Self::Edit(edit) = self {
            edit.receive_revision(applied, session);
        }
    }

    /// Gives the comparison the outcome of one approach.
    pub fn receive_outcome(&mut self, approach: &Approach, outcome: Result<Outcome, Declined>) {
        if let Self::WhyNot(why_not) = self {
            why_not.record_result(approach, outcome);
        }
    }
}
