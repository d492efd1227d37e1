//! One cell of the quiz, picked to invite the mistakes that the learner has made.

use super::brief::Brief;
use crate::app::mode::cell_question::CellQuestion;
use crate::app::{Action, Response, Session};
use crate::approach::table;
use crate::memory::{Attempt, Skill};
use crate::named::Named;
use crate::scene::Scene;
use crate::solution::{Formula, Miscalculation};
use crate::text::Phrase;

#[derive(Clone)]
pub struct FillCell(CellQuestion);

impl FillCell {
    pub fn new(mut brief: Brief, session: &mut Session) -> Self {
        /// A cell has one chance, and this many more for each of the learner's mistakes it invites.
        const WEIGHT_IF_MADE_BEFORE: usize = 10;
        brief.deal([(3, 3), (3, 3), (3, 4), (4, 4), (4, 5)], session);
        let solved = &session.solved;
        let miscalculations = brief.miscalculations;
        let size = solved.size();
        // The edges come first in the fill, and have no neighbour to choose.
        let first = if brief.level == 0 { 2 } else { size.route_len() + 1 };
        let steps: Vec<_> = (first..=size.rooms()).collect();
        let step = brief.pick(&steps, |step| {
            let invited = invited_by(solved.formula(table::filled_at(size, step)));
            1 + WEIGHT_IF_MADE_BEFORE
                * invited.filter(|miscalculation| miscalculations.contains(miscalculation)).count()
        });
        Self(CellQuestion::new(solved, step))
    }

    pub fn scene<'a>(&'a self, session: &'a Session) -> Scene<'a> {
        let mut scene = self.0.scene(session);
        scene.sentences.splice(..0, self.0.remark());
        scene
    }

    /// The sentence that tells the learner which keys enter the cell's answer.
    pub fn advice(&self, session: &Session) -> Phrase {
        self.0.advice(session)
    }

    pub fn update(&mut self, action: Action, session: &mut Session) -> Response {
        let response = self.0.update(action);
        session.player.motion = self.0.remark().map(|_| 0.0);
        response
    }

    /// The learner's result, right only if unaided, or `None` until the cell is settled.
    pub fn attempt(&self, _session: &Session) -> Option<Attempt> {
        self.0.remark()?;
        let is_right = self.0.is_unaided()?;
        Some(Attempt {
            miscalculations_made: self.0.miscalculations.clone(),
            miscalculations_avoided: invited_by(self.0.cell()).filter(|_| is_right).collect(),
            ..Attempt::plain(Skill::FillCell, is_right)
        })
    }
}

/// The usual mistakes that would give a wrong value in `cell`.
fn invited_by(cell: Formula) -> impl Iterator<Item = Miscalculation> {
    Miscalculation::ALL
        .iter()
        .copied()
        .filter(move |miscalculation| miscalculation.value_in(cell).is_some())
}
