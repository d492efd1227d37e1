//! The text of the state file: a version, and the fields of a [`Memory`].

use serde::{Deserialize, Serialize};

use super::{Memory, SkillRecord};

/// Every later release reads this version. `docs/teaching.md` says what it holds.
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u64,
    #[serde(flatten)]
    contents: T,
}

/// Why a file was not understood.
#[derive(Debug, PartialEq, Eq)]
pub enum Unreadable {
    Damaged,
    Newer,
}

pub fn write(memory: &Memory) -> serde_json::Result<String> {
    serde_json::to_string_pretty(&Versioned { version: VERSION, contents: memory })
}

pub fn read(text: &str) -> Result<Memory, Unreadable> {
    // The version is read first, since a newer file may hold anything.
    let file: Versioned<serde_json::Value> =
        serde_json::from_str(text).map_err(|_| Unreadable::Damaged)?;
    match file.version {
        VERSION => {}
        ..VERSION => return Err(Unreadable::Damaged),
        _ => return Err(Unreadable::Newer),
    }
    let mut memory = Memory::deserialize(file.contents).map_err(|_| Unreadable::Damaged)?;
    for record in memory.practice.skills.values_mut() {
        record.level = record.level.min(SkillRecord::TOP_LEVEL);
    }
    Ok(memory)
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::memory::{Attempt, Fact, FirstAnswer, Skill};
    use crate::named::Named;
    use crate::scene::Language;
    use crate::solution::Miscalculation;
    use crate::view::ThemeName;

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
    fn a_version_1_file_is_read_whole() {
        let memory = read(VERSION_1).unwrap();
        assert_eq!(memory.theme, Some(ThemeName::HighContrast));
        assert_eq!(memory.language, Some(Language::Cpp));
        let lesson = memory.lesson("built-in").unwrap();
        assert_eq!(lesson.page, "Be greedy");
        assert_eq!(lesson.answers["Warming up"], FirstAnswer { said: "5".into(), is_right: false });
        let cells = SkillRecord { level: 2, results: vec![false, true, true] };
        assert_eq!(*memory.practice.of(Skill::FillCell), cells);
        assert_eq!(memory.practice.miscalculations, Miscalculation::ALL);
    }

    #[test]
    fn a_released_file_is_written_back_with_nothing_lost() {
        let as_value = |text: &str| serde_json::from_str::<Value>(text).unwrap();
        for text in [VERSION_1, include_str!("released-state.json")] {
            assert_eq!(as_value(&write(&read(text).unwrap()).unwrap()), as_value(text));
        }
    }

    #[test]
    fn a_level_above_the_top_is_read_as_the_top() {
        let memory = read(r#"{"version":1,"skills":{"fill-cell":{"level":99,"results":[]}}}"#);
        assert_eq!(memory.unwrap().practice.of(Skill::FillCell).level, SkillRecord::TOP_LEVEL);
    }

    #[test]
    fn a_newer_file_is_told_from_a_damaged_one() {
        assert_eq!(read(r#"{"version":2,"theme":7}"#), Err(Unreadable::Newer));
        assert_eq!(read(r#"{"version":1}"#), Ok(Memory::default()));
        let cut_short = &VERSION_1[..200];
        for text in ["", "[]", "{}", cut_short, r#"{"version":1,"lessons":[{"page":3}]}"#] {
            assert_eq!(read(text), Err(Unreadable::Damaged), "{text}");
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
                miscalculations_made: vec![Miscalculation::Added],
                miscalculations_avoided: Vec::new(),
            }));
        }
        assert!(memory.lesson("499.md").is_some() && memory.lesson("0.md").is_none());
        assert!(write(&memory).unwrap().len() < 4000);
    }
}
