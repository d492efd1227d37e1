//! A finished table in which somebody got one cell wrong.

use super::brief::Brief;
use crate::app::{Action, Response, Session};
use crate::approach::table;
use crate::dungeon::{Move, Pos};
use crate::memory::{Attempt, Skill};
use crate::named::Named;
use crate::scene::{Content, Mark, Scene};
use crate::solution::{Formula, Miscalculation, Solved};
use crate::text::{Ink, Phrase, phrase};
use crate::view::LAST_STEP;

#[derive(Clone)]
pub struct FindError {
    error: WrongCell,
    cursor: Pos,
    is_over: bool,
}

#[derive(Clone, Copy)]
struct WrongCell {
    pos: Pos,
    value: i64,
    miscalculation: Miscalculation,
}

impl WrongCell {
    /// Every wrong value that a usual mistake could put in one cell without changing any cell that
    /// reads it. Such a table has exactly one cell that breaks the rule.
    fn all(solved: &Solved) -> Vec<Self> {
        let mut errors = Vec::new();
        for pos in solved.size().positions() {
            for &miscalculation in Miscalculation::ALL {
                if let Some(value) = miscalculation.value_in(solved.formula(pos)) {
                    errors.push(Self { pos, value, miscalculation });
                }
            }
        }
        errors.retain(|error| !error.spreads(solved));
        errors
    }

    /// Whether a cell that reads this one would come out wrong too.
    fn spreads(self, solved: &Solved) -> bool {
        Move::BOTH.into_iter().any(|way| {
            let Some(reader) = self.pos.before(way).map(|pos| solved.formula(pos)) else {
                return false;
            };
            let misled = match way {
                Move::Down => Formula { down: Some(self.value), ..reader },
                Move::Right => Formula { right: Some(self.value), ..reader },
            };
            misled.value() != reader.value()
        })
    }
}

impl FindError {
    /// Loads a dungeon, and picks the one wrong cell that the learner is to find in its table.
    pub fn new(mut brief: Brief, session: &mut Session) -> Self {
        /// How many times likelier an error is if the learner has made its kind before.
        const WEIGHT_IF_MADE_BEFORE: usize = 5;
        /// How many times likelier an error is in any room but the first.
        const WEIGHT_OF_A_LATER_ROOM: usize = 4;
        let size_by_level = [(3, 3), (3, 3), (3, 4), (4, 4), (4, 5)];
        let errors = loop {
            brief.load_random_dungeon(size_by_level, session);
            let errors = WrongCell::all(&session.solved);
            if !errors.is_empty() {
                break errors;
            }
        };
        let miscalculations = brief.miscalculations;
        // No cell reads the first room, so any error fits there. Unweighted, it would be the answer
        // too often.
        let weight = |error: WrongCell| {
            let for_place = if error.pos == Pos::START { 1 } else { WEIGHT_OF_A_LATER_ROOM };
            let for_kind = if miscalculations.contains(&error.miscalculation) {
                WEIGHT_IF_MADE_BEFORE
            } else {
                1
            };
            for_place * for_kind
        };
        let error = brief.pick(&errors, weight);
        Self { error, cursor: session.solved.size().princess(), is_over: false }
    }

    pub fn scene<'a>(&'a self, session: &'a Session) -> Scene<'a> {
        let solved = &*session.solved;
        let WrongCell { pos, value, miscalculation } = self.error;
        let mut board = table::board(solved, LAST_STEP);
        // Keep only the numbers: the arrows would do half of the checking.
        board.alter(|_, cell| cell.content.into());
        board.overwrite(pos, Content::Number(value));
        board.width = board.width.max(value.to_string().len());
        let mut scene = solved.scene(board);
        if !self.is_over {
            scene.point_at(self.cursor);
            scene.formula = "One cell of this table is wrong. Which?".into();
            return scene;
        }
        let cell = solved.formula(pos);
        cell.present(&mut scene, &pos.subscript("dp"), None);
        scene.mark_both(pos, Mark::Mistake);
        let verdict = match self.cursor == pos {
            true => Ink::Good.of("Found it!"),
            false => Ink::Bad.of(format!("Not {}.", self.cursor)),
        };
        let why = format!(" Whoever wrote {value} in {pos} {}.", miscalculation.phrase());
        scene.sentences = vec![phrase![verdict, why], cell.effect()];
        scene
    }

    /// The sentence that tells the learner how to pick the wrong cell.
    pub fn advice(&self, session: &Session) -> Phrase {
        let enter = session.key(Action::Confirm);
        phrase!["Move to it with the arrows, and press ", enter, "."]
    }

    pub fn update(&mut self, action: Action, session: &mut Session) -> Response {
        match action {
            Action::Confirm => self.is_over = true,
            Action::Move(_) | Action::Point(_) => session.steer(&mut self.cursor, action),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    /// The learner's result, or `None` until a cell has been picked.
    pub fn attempt(&self, _session: &Session) -> Option<Attempt> {
        self.is_over.then(|| Attempt::plain(Skill::FindError, self.cursor == self.error.pos))
    }
}
