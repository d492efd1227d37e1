//! The whole problem, in the head.

use super::brief::Brief;
use crate::app::{Action, Response, Session, Typed};
use crate::approach::{Approach, BEST_SUM, GREEDY, NO_CLAMP, table};
use crate::dungeon::Pos;
use crate::memory::{Attempt, Skill};
use crate::scene::{Content, Scene, walk};
use crate::solution::{Miscalculation, Solved};
use crate::text::{Ink, Phrase, phrase};
use crate::view::LAST_STEP;

#[derive(Clone, Default)]
pub struct NameHealth {
    typed: Typed,
    said: Option<i64>,
}

impl NameHealth {
    /// Loads a dungeon whose least starting health the learner is to work out unaided.
    pub fn new(mut brief: Brief, session: &mut Session) -> Self {
        let size_by_level = [(2, 2), (2, 3), (3, 3), (3, 3), (3, 4)];
        brief.load_random_dungeon(size_by_level, session);
        Self::default()
    }

    pub fn scene<'a>(&'a self, session: &'a Session) -> Scene<'a> {
        let solved = &*session.solved;
        let Some(said) = self.said else {
            let mut scene = solved.scene(table::board(solved, 0));
            scene.point_at(Pos::START);
            scene.table.overwrite(Pos::START, Content::Unknown);
            scene.formula = phrase!["Starting health = ", Ink::Current.of(&self.typed)];
            scene.say("What is the least that he can start with? Fill the table in your head.");
            return scene;
        };
        let mut scene = solved.scene(table::board(solved, LAST_STEP));
        walk::present(&mut scene, solved, solved.size().route_len());
        scene.sentences = vec![verdict(said, solved), walk::why_not_less(solved)];
        scene
    }

    /// The sentence that tells the learner how to enter the starting health.
    pub fn advice(&self, session: &Session) -> Phrase {
        phrase!["Type a number and press ", session.key(Action::Confirm), "."]
    }

    pub fn update(&mut self, action: Action, _session: &mut Session) -> Response {
        if action != Action::Confirm {
            return Response::handled_if(self.typed.accept(action));
        }
        self.said = self.typed.value();
        if self.said.is_none() {
            return Response::Notice("Type a number first.".into());
        }
        Response::Handled
    }

    /// The learner's result, or `None` until a starting health has been entered.
    pub fn attempt(&self, session: &Session) -> Option<Attempt> {
        let said = self.said?;
        let solved = &session.solved;
        let mut attempt = Attempt::plain(Skill::NameHealth, said == solved.answer());
        if forgot_clamp(said, solved) {
            attempt.miscalculations_made.push(Miscalculation::ForgotClamp);
        }
        Some(attempt)
    }
}

/// Whether the learner's answer, `said`, is the wrong one that a table without the clamp gives.
fn forgot_clamp(said: i64, solved: &Solved) -> bool {
    said != solved.answer() && NO_CLAMP.answer(&solved.dungeon) == Some(said)
}

/// Tells the learner whether `said` is the least starting health, and if not, why not.
fn verdict(said: i64, solved: &Solved) -> Phrase {
    let says = |approach: &Approach| approach.answer(&solved.dungeon) == Some(said);
    let why = match said - solved.answer() {
        0 => return Ink::Good.of("Right!"),
        _ if forgot_clamp(said, solved) => "That is what the table gives without the clamp.",
        -1 => "That leaves him with 0 at his weakest.",
        ..0 => "No route can be survived with that.",
        _ if says(&BEST_SUM) => "That is what the route with the best total needs.",
        _ if says(&GREEDY) => "That is what the greedy route needs.",
        _ => "That is enough, but he can do with less.",
    };
    phrase![Ink::Bad.of(format!("Not {said}.")), " ", why]
}
