//! What the learner can do, and what to revisit.

use crate::app::{Action, Panel, Session};
use crate::lesson::{Lesson, built_in};
use crate::memory::{Attempt, PracticeRecord, Skill, SkillRecord};
use crate::named::Named;
use crate::solution::Miscalculation;
use crate::text::{Ink, Phrase, phrase};

/// The title of the page of the built-in lesson that teaches a skill.
fn page_for(skill: Skill) -> &'static str {
    match skill {
        Skill::FillCell => built_in::LAST_ROOM,
        Skill::FindError | Skill::NameHealth => built_in::WHOLE_TABLE,
        Skill::FindLine => built_in::LOOPS,
        Skill::PickRoute => built_in::ROUTE,
    }
}

/// The title of the page of the built-in lesson that puts a mistake right.
fn page_against(miscalculation: Miscalculation) -> &'static str {
    match miscalculation {
        Miscalculation::Added | Miscalculation::LeftRoomOut => built_in::SUBTRACTING,
        Miscalculation::TookLarger => built_in::CHOOSING,
        Miscalculation::ForgotClamp | Miscalculation::ClampedToZero => built_in::CLAMPING,
    }
}

struct SkillScore {
    skill: Skill,
    right: usize,
    asked: usize,
}

impl SkillScore {
    fn of(skill: Skill, this_round: &[Attempt]) -> Self {
        let attempts = || this_round.iter().filter(|attempt| attempt.skill == skill);
        let right = attempts().filter(|attempt| attempt.is_right).count();
        Self { skill, right, asked: attempts().count() }
    }

    /// Whether at least three answers in four were right.
    fn is_mastered(&self) -> bool {
        self.right * 4 >= self.asked * 3
    }
}

/// The summary of a round of practice: each skill's score and level, and what to revisit.
pub fn panel(this_round: &[Attempt], record: &PracticeRecord, session: &Session) -> Panel {
    let scores = Skill::ALL.iter().map(|&skill| SkillScore::of(skill, this_round));
    let scores: Vec<_> = scores.filter(|score| score.asked > 0).collect();
    let row = |SkillScore { skill, right, asked }: &SkillScore| {
        let level = format!("{} of {}", record.of(*skill).level + 1, SkillRecord::TOP_LEVEL + 1);
        vec![skill.description().into(), format!("{right} of {asked}").into(), level.into()]
    };
    let key = |action| session.key(action);
    let mut below = verdict(&scores, &record.miscalculations);
    below.push(Phrase::default());
    below.push(phrase![key(Action::Confirm), " starts another round, from these levels."]);
    let right = this_round.iter().filter(|attempt| attempt.is_right).count();
    Panel {
        header: ["exercise", "right", "level"].map(|name| Ink::Muted.of(name)).into(),
        rows: scores.iter().map(row).collect(),
        below,
        ..Panel::titled(format!("Practice: {right} of {} right", this_round.len()))
    }
}

/// The summary's closing lines: the skills that are mastered, and a lesson page to revisit for each
/// other skill and each of the learner's `miscalculations`.
fn verdict(scores: &[SkillScore], miscalculations: &[Miscalculation]) -> Vec<Phrase> {
    let (mastered, shaky): (Vec<_>, Vec<_>) = scores.iter().partition(|score| score.is_mastered());
    let mut lines = Vec::new();
    if let Some((last, others)) = mastered.split_last() {
        let others: Vec<_> = others.iter().map(|score| score.skill.description()).collect();
        let and = if others.is_empty() { "" } else { " and " };
        let skills = format!("{}{and}{}", others.join(", "), last.skill.description());
        lines.push(Ink::Good.of(format!("You can {skills}.")));
    }
    let lesson = Lesson::built_in();
    let advice = |what: String, title: &str| {
        let number = lesson.pages.iter().position(|page| page.title == title).unwrap_or(0) + 1;
        phrase![format!("  {what}: "), Ink::Code.of(format!("dungeon lesson --page {number}"))]
    };
    let mut to_revisit = Vec::new();
    for score in shaky {
        to_revisit
            .push(advice(format!("How to {}", score.skill.description()), page_for(score.skill)));
    }
    for &miscalculation in miscalculations {
        let what = format!("You {}", miscalculation.phrase());
        to_revisit.push(advice(what, page_against(miscalculation)));
    }
    lines.push(match to_revisit.is_empty() {
        true => "There is nothing to revisit.".into(),
        false => Ink::Bad.of("To revisit:"),
    });
    lines.extend(to_revisit);
    lines
}
