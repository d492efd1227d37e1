//! A few minutes of short exercises on fresh dungeons, chosen by how the earlier ones went.

mod brief;
mod exercise;
mod fill_cell;
mod find_error;
mod find_line;
mod name_health;
mod pick_route;
mod summary;
#[cfg(test)]
mod tests;

use super::Activity;
use crate::app::mode::Mode;
use crate::app::{Action, Body, FramedScene, Response, Screen, Session, StepDirection};
use crate::generate::Dice;
use crate::memory::{Attempt, Fact, PracticeRecord, Skill};
use crate::named::Named;
use crate::text::phrase;
use brief::Brief;
use exercise::Exercise;

/// The exercises of one round, which take about five minutes.
const EXERCISES_PER_ROUND: usize = 12;

#[derive(Clone)]
pub struct Practice {
    /// All attempts so far, with this round's among them.
    record: PracticeRecord,
    this_round: Vec<Attempt>,
    /// Decides the next exercise.
    seed: u64,
    /// The exercise at hand. There is none while the summary is shown.
    exercise: Option<(Skill, Exercise)>,
}

impl Practice {
    fn new(record: PracticeRecord, seed: u64, session: &mut Session) -> Self {
        let mut practice = Self { record, this_round: Vec::new(), seed, exercise: None };
        practice.begin_next_exercise(session);
        practice
    }

    /// The screen of the first exercise, with the settings of `session`.
    pub fn begin(record: PracticeRecord, seed: u64, mut session: Session) -> Screen {
        let practice = Self::new(record, seed, &mut session);
        Screen { activity: Activity::Practice(Box::new(practice)), session, mode: Mode::Watch }
    }

    /// Whether the exercise has been answered, or the summary is on screen.
    pub fn is_exercise_over(&self, session: &Session) -> bool {
        self.exercise.as_ref().is_none_or(|(_, exercise)| exercise.attempt(session).is_some())
    }

    /// Makes the next exercise, and loads its dungeon. In a round each skill comes once, in order,
    /// and after that by chance.
    fn begin_next_exercise(&mut self, session: &mut Session) {
        let mut brief = Brief {
            level: 0, // Set below, once the skill is known.
            miscalculations: &self.record.miscalculations,
            dice: Dice::new(self.seed),
        };
        let skill = match Skill::ALL.get(self.this_round.len()) {
            Some(&skill) => skill,
            None => brief.pick(Skill::ALL, |skill| self.weight_of(skill)),
        };
        brief.level = self.record.of(skill).level;
        self.exercise = Some((skill, Exercise::new(skill, brief, session)));
        self.seed = self.seed.wrapping_add(1);
    }

    /// The weight of `skill` in the draw for the next exercise: 1, and more for each recent miss.
    /// It is 0 where the skill could come three times running, even across the end of a round.
    fn weight_of(&self, skill: Skill) -> usize {
        const RECENT_ATTEMPTS: usize = 3;
        const WEIGHT_PER_MISS: usize = 3;
        let came_twice = matches!(&self.this_round[..], [.., before, last]
            if before.skill == skill && last.skill == skill);
        let is_last_of_round = self.this_round.len() + 1 == EXERCISES_PER_ROUND;
        let starts_each_round = skill == Skill::ALL[0];
        if came_twice || (is_last_of_round && starts_each_round) {
            return 0;
        }
        let recent = self.record.of(skill).results.iter().rev().take(RECENT_ATTEMPTS);
        let misses = recent.filter(|&&is_right| !is_right).count();
        1 + WEIGHT_PER_MISS * misses
    }

    pub fn view<'a>(&'a self, session: &'a Session) -> Body<'a> {
        let Some((skill, exercise)) = &self.exercise else {
            return Body::Panel(summary::panel(&self.this_round, &self.record, session));
        };
        let is_over = exercise.attempt(session).is_some();
        // An exercise is counted in `this_round` as soon as it is over.
        let number = if is_over { self.this_round.len() } else { self.this_round.len() + 1 };
        let advice = match is_over {
            true => phrase![session.key(Action::Confirm), " goes on."],
            false => exercise.advice(session),
        };
        let heading = format!("Exercise {number}/{EXERCISES_PER_ROUND}");
        let scene = exercise.scene(session);
        let code = scene.own_code.clone();
        FramedScene {
            phase: Some(skill.description()),
            code,
            advice,
            ..FramedScene::new(heading, scene)
        }
        .into()
    }

    /// Gives `action` to the exercise, and records the attempt once it is over. Going on then leads
    /// to the next exercise, the round's summary or a new round. Leaving shows the summary first,
    /// if anything was answered.
    pub fn update(&mut self, action: Action, session: &mut Session) -> Response {
        let is_over = self.is_exercise_over(session);
        let goes_on =
            matches!(action, Action::Confirm | Action::Page(StepDirection::Forward)) && is_over;
        match &mut self.exercise {
            None if goes_on => {
                self.this_round.clear();
                self.begin_next_exercise(session);
            }
            Some(_) if action == Action::Leave && !self.this_round.is_empty() => {
                self.exercise = None
            }
            _ if action == Action::Leave => return Response::Act(Action::Explore),
            Some(_) if goes_on && self.this_round.len() == EXERCISES_PER_ROUND => {
                self.exercise = None
            }
            Some(_) if goes_on => self.begin_next_exercise(session),
            Some((_, exercise)) if !is_over => {
                let response = exercise.update(action, session);
                let Some(attempt) = exercise.attempt(session) else { return response };
                self.record.add(&attempt);
                self.this_round.push(attempt.clone());
                return Response::Remember(Fact::Practised(attempt));
            }
            _ => return Response::Ignored,
        }
        Response::Handled
    }
}
