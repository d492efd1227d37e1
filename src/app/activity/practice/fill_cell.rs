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
pub struct FillCell {
    question: CellQuestion,
}

impl FillCell {
    /// Loads a dungeon and picks the cell to ask for, most likely one where the learner could
    /// repeat an earlier mistake.
    pub fn new(mut brief: Brief, session: &mut Session) -> Self {
        /// A cell weighs 1, and this much more for each earlier mistake that is possible in it.
        const WEIGHT_IF_MADE_BEFORE: usize = 10;
        let size_by_level = [(3, 3), (3, 3), (3, 4), (4, 4), (4, 5)];
        brief.load_random_dungeon(size_by_level, session);
        let solved = &session.solved;
        let miscalculations = brief.miscalculations;
        let size = solved.size();
        // Step 1 fills the princess's room. The rest of the last row and column come next, and have
        // no neighbour to choose, so only the lowest level asks for them.
        let first_inner_step = size.route_len() + 1;
        let first_step = if brief.level == 0 { 2 } else { first_inner_step };
        let steps: Vec<_> = (first_step..=size.rooms()).collect();
        let step = brief.pick(&steps, |step| {
            let possible = mistakes_possible_in(solved.formula(table::filled_at(size, step)));
            let made_before = possible.filter(|mistake| miscalculations.contains(mistake)).count();
            1 + WEIGHT_IF_MADE_BEFORE * made_before
        });
        Self { question: CellQuestion::new(solved, step) }
    }

    pub fn scene<'a>(&'a self, session: &'a Session) -> Scene<'a> {
        let mut scene = self.question.scene(session);
        if let Some(remark) = self.question.closing_remark() {
            scene.sentences.insert(0, remark);
        }
        scene
    }

    /// The sentence that tells the learner which keys enter the cell's answer.
    pub fn advice(&self, session: &Session) -> Phrase {
        self.question.advice(session)
    }

    pub fn update(&mut self, action: Action, session: &mut Session) -> Response {
        let response = self.question.update(action);
        if self.question.is_settled() {
            session.player.start_motion();
        } else {
            session.player.motion = None;
        }
        response
    }

    /// The learner's result, right only if unaided, or `None` until the cell is settled.
    pub fn attempt(&self, _session: &Session) -> Option<Attempt> {
        if !self.question.is_settled() {
            return None;
        }
        let is_right = self.question.is_unaided()?;
        let miscalculations_avoided = if is_right {
            mistakes_possible_in(self.question.cell()).collect()
        } else {
            Vec::new()
        };
        Some(Attempt {
            miscalculations_made: self.question.miscalculations.clone(),
            miscalculations_avoided,
            ..Attempt::plain(Skill::FillCell, is_right)
        })
    }
}

/// The usual mistakes that would give a wrong value in `cell`.
fn mistakes_possible_in(cell: Formula) -> impl Iterator<Item = Miscalculation> {
    Miscalculation::ALL
        .iter()
        .copied()
        .filter(move |miscalculation| miscalculation.value_in(cell).is_some())
}
