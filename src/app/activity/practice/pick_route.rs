//! The game, with exactly the least health: one wrong turn is fatal.

use super::brief::Brief;
use crate::app::mode::play::Journey;
use crate::app::{Action, Response, Session};
use crate::approach::table;
use crate::memory::{Attempt, Skill};
use crate::scene::Scene;
use crate::text::Phrase;
use crate::view::LAST_STEP;

#[derive(Clone)]
pub struct PickRoute {
    journey: Journey,
    /// The first level shows the table, and later ones only the rooms.
    shows_table: bool,
}

impl PickRoute {
    /// Loads a dungeon for the learner to steer through, starting with exactly the least health.
    pub fn new(mut brief: Brief, session: &mut Session) -> Self {
        let size_by_level = [(3, 3), (3, 3), (3, 4), (4, 4), (4, 5)];
        brief.load_random_dungeon(size_by_level, session);
        let journey = Journey::new(session.solved.answer(), &session.solved);
        Self { journey, shows_table: brief.level == 0 }
    }

    pub fn scene<'a>(&'a self, session: &'a Session) -> Scene<'a> {
        let solved = &*session.solved;
        if self.journey.is_over(solved) {
            let mut scene = self.journey.scene_with_verdict(solved);
            // The game would praise a starting health that the learner did not choose.
            if self.journey.is_alive() {
                scene.sentences.clear();
            }
            return scene;
        }
        let mut scene = self.journey.scene_under_way(solved);
        if self.shows_table {
            scene.table = table::board(solved, LAST_STEP);
            // Keep only the numbers: the arrows would give the route away.
            scene.table.alter(|_, cell| cell.content.into());
            scene.point_at(scene.focus);
        }
        let start = solved.answer();
        let task = format!("He set out with {start}, the least that can do. Get him there alive.");
        scene.sentences = vec![task.into()];
        scene
    }

    /// The sentence that tells the learner which keys move the knight from here.
    pub fn advice(&self, session: &Session) -> Phrase {
        self.journey.moves_advice(session)
    }

    pub fn update(&mut self, action: Action, session: &mut Session) -> Response {
        if !self.journey.steer(action, &session.solved) {
            return Response::Ignored;
        }
        session.player.start_motion();
        Response::Handled
    }

    /// The learner's result, or `None` until the knight has arrived or died.
    pub fn attempt(&self, session: &Session) -> Option<Attempt> {
        let is_over = self.journey.is_over(&session.solved);
        is_over.then(|| Attempt::plain(Skill::PickRoute, self.journey.is_alive()))
    }
}
