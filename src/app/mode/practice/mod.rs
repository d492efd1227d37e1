//! A few minutes of short exercises on fresh dungeons, chosen by how the earlier ones went.

mod fill_cell;
mod find_error;
mod name_health;
mod pick_route;
mod summary;
#[cfg(test)]
mod tests;

use super::{Mode, ModeName};
use crate::app::{Action, Body, Intent, Session, Stage};
use crate::approach::TABLE;
use crate::dungeon::Size;
use crate::generate::{Dice, Difficulty, Recipe, Trap};
use crate::memory::{Attempt, Fact, PracticeRecord, Skill, SkillRecord};
use crate::named::Named;
use crate::origin::Loaded;
use crate::scene::Scene;
use crate::solution::Slip;
use crate::text::{Phrase, phrase};

/// About five minutes' worth.
const EXERCISES: usize = 12;

/// One thing to do on the session's dungeon.
trait Exercise: Send + CopyExercise {
    fn scene<'a>(&'a self, session: &'a Session) -> Scene<'a>;

    /// How to answer.
    fn advice(&self, session: &Session) -> Phrase;

    /// `None` leaves the action to the app.
    fn handle(&mut self, action: Action, session: &mut Session) -> Option<Intent>;

    /// How it went, once it is over.
    fn attempt(&self, session: &Session) -> Option<Attempt>;
}

trait CopyExercise {
    fn copy(&self) -> Box<dyn Exercise>;
}

impl<E: Exercise + Clone + 'static> CopyExercise for E {
    fn copy(&self) -> Box<dyn Exercise> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Exercise> {
    fn clone(&self) -> Self {
        self.copy()
    }
}

/// What an exercise is made from.
struct Brief<'a> {
    level: usize,
    /// The slips to give the learner another chance at.
    slips: &'a [Slip],
    dice: Dice,
}

impl Brief<'_> {
    /// Puts a new dungeon on the table, of the size that this level calls for.
    fn deal(&mut self, sizes: [(usize, usize); SkillRecord::TOP_LEVEL + 1], session: &mut Session) {
        const TRIES: usize = 100;
        let size = Size::new(sizes[self.level].0, sizes[self.level].1);
        let mut dungeons = (0..TRIES).filter_map(|_| {
            let seed = self.dice.below(Recipe::SHORT_SEEDS) as u64;
            Loaded::random(Recipe::at(Difficulty::Tricky, size, seed)).ok()
        });
        // Below 3×3, a tricky dungeon need not call for the clamp.
        if let Some(loaded) = dungeons.find(|loaded| Trap::NoClamp.springs_on(&loaded.dungeon)) {
            session.approach = &TABLE;
            session.load(loaded).expect("the table takes any dungeon");
        }
    }

    /// One of `options`, each as likely as its weight says.
    fn pick<T: Copy>(&mut self, options: &[T], weight: impl Fn(T) -> usize) -> T {
        let tickets: Vec<_> = options
            .iter()
            .flat_map(|&option| std::iter::repeat_n(option, weight(option)))
            .collect();
        tickets[self.dice.below(tickets.len())]
    }
}

impl Attempt {
    fn plain(skill: Skill, is_right: bool) -> Self {
        Self { skill, is_right, slips_made: Vec::new(), slips_avoided: Vec::new() }
    }
}

#[derive(Clone)]
pub struct Practice {
    /// With today's attempts in it.
    record: PracticeRecord,
    today: Vec<Attempt>,
    /// Decides the next exercise.
    seed: u64,
    /// There is none while the summary is shown.
    exercise: Option<(Skill, Box<dyn Exercise>)>,
}

impl Practice {
    pub fn new(record: PracticeRecord, seed: u64, session: &mut Session) -> Self {
        let mut practice = Self { record, today: Vec::new(), seed, exercise: None };
        practice.set_exercise(session);
        practice
    }

    /// Each skill comes once, and after that more often for each recent miss.
    fn set_exercise(&mut self, session: &mut Session) {
        const RECENT: usize = 3;
        const WEIGHT_OF_A_MISS: usize = 2;
        let record = &self.record;
        let weight = |skill| {
            let recent = record.of(skill).results.iter().rev().take(RECENT);
            1 + WEIGHT_OF_A_MISS * recent.filter(|&&is_right| !is_right).count()
        };
        let mut brief = Brief { level: 0, slips: &record.slips, dice: Dice::new(self.seed) };
        self.seed = self.seed.wrapping_add(1);
        let skill = match Skill::ALL.get(self.today.len()) {
            Some(&skill) => skill,
            None => brief.pick(Skill::ALL, weight),
        };
        brief.level = record.of(skill).level;
        let exercise: Box<dyn Exercise> = match skill {
            Skill::FillCell => Box::new(fill_cell::FillCell::new(brief, session)),
            Skill::FindError => Box::new(find_error::FindError::new(brief, session)),
            Skill::PickRoute => Box::new(pick_route::PickRoute::new(brief, session)),
            Skill::NameHealth => Box::new(name_health::NameHealth::new(brief, session)),
        };
        self.exercise = Some((skill, exercise));
    }
}

impl Mode for Practice {
    fn name(&self) -> ModeName {
        ModeName::Practice
    }

    fn view<'a>(&'a self, session: &'a Session) -> Body<'a> {
        let Some((skill, exercise)) = &self.exercise else {
            return Body::Panel(summary::panel(&self.today, &self.record, session));
        };
        let is_over = exercise.attempt(session).is_some();
        let number = self.today.len() + usize::from(!is_over);
        let advice = match is_over {
            true => phrase![session.key(Action::Confirm, ModeName::Practice), " goes on."],
            false => exercise.advice(session),
        };
        let heading = format!("Exercise {number}/{EXERCISES} · {}", skill.help());
        Stage::new(heading, exercise.scene(session)).advising(advice).into()
    }

    fn handle(&mut self, action: Action, session: &mut Session) -> Option<Intent> {
        let is_over =
            self.exercise.as_ref().is_none_or(|(_, exercise)| exercise.attempt(session).is_some());
        match (&mut self.exercise, action) {
            (None, Action::Confirm) => {
                self.today.clear();
                self.set_exercise(session);
            }
            (Some(_), Action::Leave) if !self.today.is_empty() => self.exercise = None,
            (Some(_), Action::Confirm) if is_over && self.today.len() == EXERCISES => {
                self.exercise = None
            }
            (Some(_), Action::Confirm) if is_over => self.set_exercise(session),
            (Some((_, exercise)), _) if !is_over => {
                let intent = exercise.handle(action, session)?;
                let Some(attempt) = exercise.attempt(session) else { return Some(intent) };
                self.record.add(&attempt);
                self.today.push(attempt.clone());
                return Some(Intent::Remember(Fact::Practised(attempt)));
            }
            _ => return None,
        }
        Some(Intent::Nothing)
    }
}
