//! Predicting each cell of the table before it is shown.

use super::cell_question::CellQuestion;
use crate::app::{Action, FramedScene, Response, Session, StepDirection};
use crate::approach::{TABLE, table};
use crate::named::Named;
use crate::scene::Scene;
use crate::solution::Miscalculation;
use crate::text::{Ink, counted, phrase};

#[derive(Clone)]
pub struct Quiz {
    /// The score of the cells before the one at hand.
    earlier: Score,
    /// The cell at hand. There is none while the score is shown.
    question: Option<CellQuestion>,
}

#[derive(Clone, Default)]
struct Score {
    asked: usize,
    /// The cells answered at the first try, with no hint.
    unaided: usize,
    miscalculations: Vec<Miscalculation>,
}

impl Score {
    /// Writes the score, and the mistakes that came up, into `scene`.
    fn present(&self, scene: &mut Scene) {
        let Self { asked, unaided, miscalculations } = self;
        scene.formula = Ink::Good
            .of(format!("Score: {unaided} of {asked} right at the first try, with no hint"));
        let mut made = Vec::new();
        for kind in Miscalculation::ALL {
            match miscalculations.iter().filter(|&one| one == kind).count() {
                0 => {}
                1 => made.push(kind.phrase().to_owned()),
                times => made.push(format!("{} ({})", kind.phrase(), counted(times, "time"))),
            }
        }
        scene.say(match made[..] {
            [] if unaided == asked => "Not one mistake.".into(),
            [] => "None of the usual mistakes came up.".into(),
            _ => format!("It looks as if you {}.", made.join("; ")),
        });
    }
}

impl Quiz {
    /// Begins a quiz at the table's next unfilled cell. If the table is full, or another approach
    /// is on show, it starts from an empty table.
    pub fn new(session: &mut Session) -> Self {
        let part = session.player.part(session.settings.split);
        let is_cell_half_done = part.is_some_and(|part| part.is_pending());
        if session.approach != &TABLE || is_table_full(session) {
            session.choose_table();
        } else if is_cell_half_done {
            session.player.seek(session.player.step() - 1);
        }
        Self { earlier: Score::default(), question: next_question(session) }
    }

    /// The score so far. The cell at hand counts from its first try or hint, even if it is never finished.
    fn score(&self) -> Score {
        let mut score = self.earlier.clone();
        if let Some(question) = &self.question
            && let Some(is_unaided) = question.is_unaided()
        {
            score.asked += 1;
            if is_unaided {
                score.unaided += 1;
            }
            score.miscalculations.extend(&question.miscalculations);
        }
        score
    }

    pub fn view<'a>(&'a self, session: &'a Session) -> FramedScene<'a> {
        let solved = &*session.solved;
        let score = self.score();
        let enter = session.key(Action::Confirm);
        let (scene, advice) = match &self.question {
            Some(question) => {
                let next = if is_table_full(session) {
                    " Press "
                } else {
                    " Type the next value, or press "
                };
                let advice = match question.closing_remark() {
                    Some(remark) => phrase![remark, next, enter, "."],
                    None => question.advice(session),
                };
                (question.scene(session), advice)
            }
            None => {
                let mut scene = solved.scene(table::board(solved, session.player.step()));
                score.present(&mut scene);
                let next = if is_table_full(session) { "start again" } else { "go on" };
                let new = session.key(Action::NewRandom);
                let advice = phrase![
                    "Press ",
                    enter,
                    format!(" to {next} with a new score, or "),
                    new,
                    " for a new dungeon."
                ];
                (scene, advice)
            }
        };
        let heading = format!("Quiz · {} of {} at the first try", score.unaided, score.asked);
        FramedScene::new(heading, scene).advising(advice)
    }

    /// Gives `action` to the question at hand, or goes on to the next once that is settled. Leaving
    /// shows the score first, and `Enter` there begins a new quiz.
    pub fn update(&mut self, action: Action, session: &mut Session) -> Response {
        let score = self.score();
        let goes_on = matches!(action, Action::Confirm | Action::Page(StepDirection::Forward));
        let starts_an_answer =
            matches!(action, Action::Type('0'..='9' | '-')) && !is_table_full(session);
        let Some(question) = &mut self.question else {
            if action == Action::Confirm {
                *self = Self::new(session);
            }
            return Response::handled_if(action == Action::Confirm);
        };
        let response = match action {
            Action::Leave if score.asked > 0 => {
                *self = Self { earlier: score, question: None };
                return Response::Handled;
            }
            _ if question.is_settled() && (goes_on || starts_an_answer) => {
                *self = Self { earlier: score, question: next_question(session) };
                session.follow_the_step();
                // A typed digit is also the start of the new question's answer.
                return if goes_on { Response::Handled } else { self.update(action, session) };
            }
            Action::Page(StepDirection::Forward) => {
                question.give_away();
                Response::Handled
            }
            _ => question.update(action),
        };
        let has_just_settled = question.is_settled() && !response.is_ignored();
        if has_just_settled {
            let split = false; // The whole cell is filled at once.
            session.player.nudge(StepDirection::Forward, split);
        }
        response
    }
}

fn is_table_full(session: &Session) -> bool {
    session.player.step() >= session.solved.size().rooms()
}

fn next_question(session: &Session) -> Option<CellQuestion> {
    (!is_table_full(session)).then(|| CellQuestion::new(&session.solved, session.player.step() + 1))
}
