//! What the app remembers from one run to the next.
//!
//! The app never saves a whole [`Memory`]. It reports each [`Fact`], which is added to what the file
//! holds at that moment, so that two open apps do not undo each other's work.

mod file;
mod json;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::named::{EnumMessage, IntoStaticStr, VariantArray};
use crate::scene::Language;
use crate::solution::Miscalculation;
use crate::view::ThemeName;
pub use file::StateFile;

/// Only the latest lessons and results are kept, so that the file stays small.
const MAX_LESSONS: usize = 20;
const MAX_RESULTS: usize = 8;

/// The names of these fields, and of those inside them, are the state file's format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    #[serde(with = "crate::named::optional")]
    pub theme: Option<ThemeName>,
    #[serde(with = "crate::named::optional")]
    pub language: Option<Language>,
    /// The lesson that was read last comes first.
    lessons: Vec<LessonRecord>,
    #[serde(flatten)]
    pub practice: PracticeRecord,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LessonRecord {
    /// The path of its file, or the name of the built-in one.
    lesson: String,
    /// The title of the page that was reached. Unlike its number, that survives new pages.
    pub page: String,
    /// The first answer to each page's question, by the page's title.
    pub answers: BTreeMap<String, FirstAnswer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FirstAnswer {
    pub said: String,
    #[serde(rename = "right")]
    pub is_right: bool,
}

/// What practice trains.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Skill {
    #[strum(message = "fill a cell")]
    FillCell,
    #[strum(message = "find the wrong cell")]
    FindError,
    #[strum(message = "find the wrong line")]
    FindLine,
    #[strum(message = "pick the route")]
    PickRoute,
    #[strum(message = "name the least health")]
    NameHealth,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PracticeRecord {
    skills: BTreeMap<Skill, SkillRecord>,
    /// The miscalculations that were made, and have not been avoided since.
    #[serde(rename = "slips")]
    pub miscalculations: Vec<Miscalculation>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SkillRecord {
    /// From 0 to [`Self::TOP_LEVEL`].
    pub level: usize,
    /// Whether each of the latest exercises was right, the oldest first.
    pub results: Vec<bool>,
}

impl SkillRecord {
    pub const TOP_LEVEL: usize = 4;
}

/// How one exercise of practice went.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub skill: Skill,
    pub is_right: bool,
    pub miscalculations_made: Vec<Miscalculation>,
    /// The miscalculations that the exercise invited, and that were not made.
    pub miscalculations_avoided: Vec<Miscalculation>,
}

impl Attempt {
    /// An attempt that records only right or wrong, with no miscalculation made or avoided.
    pub fn plain(skill: Skill, is_right: bool) -> Self {
        Self {
            skill,
            is_right,
            miscalculations_made: Vec::new(),
            miscalculations_avoided: Vec::new(),
        }
    }
}

/// One thing to remember.
#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    Theme(ThemeName),
    Language(Language),
    Reached { lesson: String, page: String },
    Answered { lesson: String, page: String, answer: FirstAnswer },
    Practised(Attempt),
}

impl PracticeRecord {
    pub fn of(&self, skill: Skill) -> &SkillRecord {
        static UNPRACTISED: SkillRecord = SkillRecord { level: 0, results: Vec::new() };
        self.skills.get(&skill).unwrap_or(&UNPRACTISED)
    }

    /// Moves the skill's level up or down by one, and records the result and its miscalculations.
    pub fn add(&mut self, attempt: &Attempt) {
        let record = self.skills.entry(attempt.skill).or_default();
        record.level = if attempt.is_right {
            (record.level + 1).min(SkillRecord::TOP_LEVEL)
        } else {
            record.level.saturating_sub(1)
        };
        record.results.push(attempt.is_right);
        let too_old = record.results.len().saturating_sub(MAX_RESULTS);
        record.results.drain(..too_old);
        let Attempt { miscalculations_made, miscalculations_avoided, .. } = attempt;
        self.miscalculations.retain(|old| {
            !miscalculations_avoided.contains(old) && !miscalculations_made.contains(old)
        });
        self.miscalculations.extend(miscalculations_made);
    }
}

impl Memory {
    pub fn lesson(&self, lesson: &str) -> Option<&LessonRecord> {
        self.lessons.iter().find(|record| record.lesson == lesson)
    }

    pub fn add(&mut self, fact: &Fact) {
        match fact {
            Fact::Theme(theme) => self.theme = Some(*theme),
            Fact::Language(language) => self.language = Some(*language),
            Fact::Reached { lesson, page } => self.move_to_front(lesson).page.clone_from(page),
            Fact::Answered { lesson, page, answer } => {
                self.move_to_front(lesson).answers.insert(page.clone(), answer.clone());
            }
            Fact::Practised(attempt) => self.practice.add(attempt),
        }
    }

    /// Makes `lesson` the latest one, with a new record if it had none, and gives its record.
    fn move_to_front(&mut self, lesson: &str) -> &mut LessonRecord {
        let record = match self.lessons.iter().position(|record| record.lesson == lesson) {
            Some(index) => self.lessons.remove(index),
            None => LessonRecord { lesson: lesson.into(), ..LessonRecord::default() },
        };
        self.lessons.insert(0, record);
        self.lessons.truncate(MAX_LESSONS);
        &mut self.lessons[0]
    }
}
