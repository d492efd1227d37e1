//! What the app remembers from one run to the next, and the JSON that holds it.
//!
//! The app never saves a whole [`Memory`]. It reports each [`Fact`], which is added to what the file
//! holds at that moment, so that two open apps do not undo each other's work.

mod file;

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use crate::named::{EnumMessage, IntoStaticStr, Named, VariantArray};
use crate::scene::Language;
use crate::solution::Slip;
use crate::view::ThemeName;
pub use file::StateFile;

/// Every later release reads this version. `docs/teaching.md` says what it holds.
const VERSION: u64 = 1;
/// Only the latest are kept, so that the file stays small.
const MAX_LESSONS: usize = 20;
const MAX_RESULTS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Memory {
    pub theme: Option<ThemeName>,
    pub language: Option<Language>,
    /// The one that was read last comes first.
    lessons: Vec<LessonRecord>,
    pub practice: PracticeRecord,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LessonRecord {
    /// The path of its file, or the name of the built-in one.
    lesson: String,
    /// Pages go by name, which outlasts the adding of others.
    pub page: String,
    pub answers: BTreeMap<String, FirstAnswer>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FirstAnswer {
    pub said: String,
    pub is_right: bool,
}

/// What practice trains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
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

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PracticeRecord {
    skills: [SkillRecord; Skill::ALL.len()],
    /// The slips that were made, and have not been made good since.
    pub slips: Vec<Slip>,
}

#[derive(Clone, Debug, Default, PartialEq)]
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
    pub slips_made: Vec<Slip>,
    /// The slips that the exercise invited, and that were not made.
    pub slips_avoided: Vec<Slip>,
}

impl Attempt {
    pub fn plain(skill: Skill, is_right: bool) -> Self {
        Self { skill, is_right, slips_made: Vec::new(), slips_avoided: Vec::new() }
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

/// Why a file was not understood.
#[derive(Debug, PartialEq, Eq)]
enum Unreadable {
    Damaged,
    Newer,
}

impl PracticeRecord {
    pub fn of(&self, skill: Skill) -> &SkillRecord {
        &self.skills[skill as usize]
    }

    pub fn add(&mut self, attempt: &Attempt) {
        let record = &mut self.skills[attempt.skill as usize];
        record.level = match attempt.is_right {
            true => (record.level + 1).min(SkillRecord::TOP_LEVEL),
            false => record.level.saturating_sub(1),
        };
        record.results.push(attempt.is_right);
        record.results.drain(..record.results.len().saturating_sub(MAX_RESULTS));
        let Attempt { slips_made, slips_avoided, .. } = attempt;
        self.slips.retain(|slip| !slips_avoided.contains(slip) && !slips_made.contains(slip));
        self.slips.extend(slips_made);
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
            Fact::Reached { lesson, page } => self.bring_forward(lesson).page.clone_from(page),
            Fact::Answered { lesson, page, answer } => {
                self.bring_forward(lesson).answers.insert(page.clone(), answer.clone());
            }
            Fact::Practised(attempt) => self.practice.add(attempt),
        }
    }

    fn bring_forward(&mut self, lesson: &str) -> &mut LessonRecord {
        let record = match self.lessons.iter().position(|record| record.lesson == lesson) {
            Some(index) => self.lessons.remove(index),
            None => LessonRecord { lesson: lesson.into(), ..LessonRecord::default() },
        };
        self.lessons.insert(0, record);
        self.lessons.truncate(MAX_LESSONS);
        &mut self.lessons[0]
    }

    fn to_json(&self) -> Value {
        let lesson = |record: &LessonRecord| {
            let answer = |(page, answer): (&String, &FirstAnswer)| {
                (page.clone(), json!({ "said": answer.said, "right": answer.is_right }))
            };
            let answers: Map<_, _> = record.answers.iter().map(answer).collect();
            json!({ "lesson": record.lesson, "page": record.page, "answers": answers })
        };
        let skill = |&skill: &Skill| {
            let SkillRecord { level, results } = self.practice.of(skill);
            (skill.name().to_owned(), json!({ "level": level, "results": results }))
        };
        json!({
            "version": VERSION,
            "theme": self.theme.map(Named::name),
            "language": self.language.map(Named::name),
            "lessons": self.lessons.iter().map(lesson).collect::<Vec<_>>(),
            "skills": Skill::ALL.iter().map(skill).collect::<Map<_, _>>(),
            "slips": self.practice.slips.iter().map(|slip| slip.name()).collect::<Vec<_>>(),
        })
    }

    fn from_json(text: &str) -> Result<Self, Unreadable> {
        let file: Value = serde_json::from_str(text).map_err(|_| Unreadable::Damaged)?;
        match file["version"].as_u64() {
            Some(VERSION) => read_version_1(&file).ok_or(Unreadable::Damaged),
            Some(version) if version > VERSION => Err(Unreadable::Newer),
            _ => Err(Unreadable::Damaged),
        }
    }
}

fn read_version_1(file: &Value) -> Option<Memory> {
    let mut practice =
        PracticeRecord { slips: list(&file["slips"], named)?, ..PracticeRecord::default() };
    for (name, record) in entries(&file["skills"])? {
        let level = usize::try_from(record["level"].as_u64()?).ok()?.min(SkillRecord::TOP_LEVEL);
        let results = list(&record["results"], Value::as_bool)?;
        practice.skills[Skill::named(name)? as usize] = SkillRecord { level, results };
    }
    Some(Memory {
        theme: optional(&file["theme"], named)?,
        language: optional(&file["language"], named)?,
        lessons: list(&file["lessons"], read_lesson)?,
        practice,
    })
}

fn read_lesson(record: &Value) -> Option<LessonRecord> {
    let text = |value: &Value| value.as_str().map(String::from);
    let answer = |(page, answer): (&String, &Value)| {
        let said = text(&answer["said"])?;
        let is_right = answer["right"].as_bool()?;
        Some((page.clone(), FirstAnswer { said, is_right }))
    };
    let answers = entries(&record["answers"])?.into_iter().map(answer).collect::<Option<_>>()?;
    Some(LessonRecord { lesson: text(&record["lesson"])?, page: text(&record["page"])?, answers })
}

fn named<T: Named>(value: &Value) -> Option<T> {
    T::named(value.as_str()?)
}

/// A value may be left out, but one that is there must be readable.
fn optional<'a, T>(value: &'a Value, read: impl Fn(&'a Value) -> Option<T>) -> Option<Option<T>> {
    if value.is_null() { Some(None) } else { read(value).map(Some) }
}

fn list<T>(value: &Value, read: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    optional(value, Value::as_array)?.into_iter().flatten().map(read).collect()
}

fn entries(value: &Value) -> Option<Vec<(&String, &Value)>> {
    Some(optional(value, Value::as_object)?.into_iter().flatten().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As the first release that remembered wrote it. This text must never change.
    const VERSION_1: &str = r#"{
      "language": "cpp",
      "lessons": [
        {
          "answers": { "Warming up": { "right": false, "said": "5" } },
          "lesson": "built-in",
          "page": "Be greedy"
        },
        { "answers": {}, "lesson": "/home/ada/week 3.md", "page": "Today" }
      ],
      "skills": {
        "fill-cell": { "level": 2, "results": [false, true, true] },
        "find-error": { "level": 0, "results": [] },
        "name-health": { "level": 0, "results": [false] },
        "pick-route": { "level": 4, "results": [true, true, true, true] }
      },
      "slips": ["added", "took-larger", "forgot-clamp", "clamped-to-zero", "left-room-out"],
      "theme": "high-contrast",
      "version": 1
    }"#;

    #[test]
    fn a_version_1_file_is_read_whole_and_written_the_same() {
        let memory = Memory::from_json(VERSION_1).unwrap();
        assert_eq!(memory.theme, Some(ThemeName::HighContrast));
        assert_eq!(memory.language, Some(Language::Cpp));
        let lesson = memory.lesson("built-in").unwrap();
        assert_eq!(lesson.page, "Be greedy");
        assert_eq!(lesson.answers["Warming up"], FirstAnswer { said: "5".into(), is_right: false });
        let cells = SkillRecord { level: 2, results: vec![false, true, true] };
        assert_eq!(*memory.practice.of(Skill::FillCell), cells);
        assert_eq!(memory.practice.slips, Slip::ALL);
        let mut with_new_skill: Value = serde_json::from_str(VERSION_1).unwrap();
        with_new_skill["skills"]["find-line"] = json!({ "level": 0, "results": [] });
        assert_eq!(memory.to_json(), with_new_skill);
    }

    #[test]
    fn a_newer_file_is_told_from_a_damaged_one() {
        assert_eq!(Memory::from_json(r#"{"version":2,"theme":7}"#), Err(Unreadable::Newer));
        assert_eq!(Memory::from_json(r#"{"version":1}"#), Ok(Memory::default()));
        let cut_short = &VERSION_1[..200];
        for text in ["", "[]", "{}", cut_short, r#"{"version":1,"lessons":[{"page":3}]}"#] {
            assert_eq!(Memory::from_json(text), Err(Unreadable::Damaged), "{text}");
        }
    }

    #[test]
    fn it_stays_small_however_much_is_done() {
        let mut memory = Memory::default();
        for index in 0..500 {
            memory.add(&Fact::Reached { lesson: format!("{index}.md"), page: "One".into() });
            memory.add(&Fact::Practised(Attempt {
                skill: Skill::FillCell,
                is_right: index % 3 > 0,
                slips_made: vec![Slip::Added],
                slips_avoided: Vec::new(),
            }));
        }
        assert!(memory.lesson("499.md").is_some() && memory.lesson("0.md").is_none());
        assert!(memory.to_json().to_string().len() < 2000);
    }
}
