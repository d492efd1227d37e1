//! One thing to do on the session's dungeon.

use super::brief::Brief;
use super::fill_cell::FillCell;
use super::find_error::FindError;
use super::find_line::FindLine;
use super::name_health::NameHealth;
use super::pick_route::PickRoute;
use crate::app::{Action, Response, Session};
use crate::memory::{Attempt, Skill};
use crate::scene::Scene;
use crate::text::Phrase;

#[derive(Clone)]
pub enum Exercise {
    FillCell(FillCell),
    FindError(FindError),
    FindLine(FindLine),
    PickRoute(PickRoute),
    NameHealth(NameHealth),
}

impl Exercise {
    /// Makes an exercise in `skill`, and loads its dungeon into `session`.
    pub fn new(skill: Skill, brief: Brief, session: &mut Session) -> Self {
        match skill {
            Skill::FillCell => Self::FillCell(FillCell::new(brief, session)),
            Skill::FindError => Self::FindError(FindError::new(brief, session)),
            Skill::FindLine => Self::FindLine(FindLine::new(brief, session)),
            Skill::PickRoute => Self::PickRoute(PickRoute::new(brief, session)),
            Skill::NameHealth => Self::NameHealth(NameHealth::new(brief, session)),
        }
    }

    pub fn scene<'a>(&'a self, session: &'a Session) -> Scene<'a> {
        match self {
            Self::FillCell(exercise) => exercise.scene(session),
            Self::FindError(exercise) => exercise.scene(session),
            Self::FindLine(exercise) => exercise.scene(session),
            Self::PickRoute(exercise) => exercise.scene(session),
            Self::NameHealth(exercise) => exercise.scene(session),
        }
    }

    /// The sentence that tells the learner how to answer this exercise.
    pub fn advice(&self, session: &Session) -> Phrase {
        match self {
            Self::FillCell(exercise) => exercise.advice(session),
            Self::FindError(exercise) => exercise.advice(session),
            Self::FindLine(exercise) => exercise.advice(session),
            Self::PickRoute(exercise) => exercise.advice(session),
            Self::NameHealth(exercise) => exercise.advice(session),
        }
    }

    pub fn update(&mut self, action: Action, session: &mut Session) -> Response {
        match self {
            Self::FillCell(exercise) => exercise.update(action, session),
            Self::FindError(exercise) => exercise.update(action, session),
            Self::FindLine(exercise) => exercise.update(action, session),
            Self::PickRoute(exercise) => exercise.update(action, session),
            Self::NameHealth(exercise) => exercise.update(action, session),
        }
    }

    /// The learner's result, or `None` while the exercise is not over.
    pub fn attempt(&self, session: &Session) -> Option<Attempt> {
        match self {
            Self::FillCell(exercise) => exercise.attempt(session),
            Self::FindError(exercise) => exercise.attempt(session),
            Self::FindLine(exercise) => exercise.attempt(session),
            Self::PickRoute(exercise) => exercise.attempt(session),
            Self::NameHealth(exercise) => exercise.attempt(session),
        }
    }
}
