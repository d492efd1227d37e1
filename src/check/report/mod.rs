//! What a check found, in words and as JSON.
//!
//! The `diagnosis` says why a solution fails, with sentences from `stage_words`. `text` lays the
//! whole report out, with pictures from `drawing`.

mod diagnosis;
mod drawing;
mod stage_words;
mod text;

use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};

use super::fix::{Fix, FixSearch};
use super::search::failure::{Circumstance, Failure};
use super::search::stage::Stages;
use super::trace::{RecordedRun, outcome_json};
use crate::dungeon::{Dungeon, Size};
use crate::named::Named;
use crate::solution::least_health;
pub use diagnosis::Diagnosis;

#[derive(Default)]
pub struct Report {
    /// How many of the cases were tried up to the first failure, that one included.
    pub(super) cases: usize,
    pub right: usize,
    pub tried: usize,
    /// The largest grid that was answered rightly before the first failure.
    pub(super) largest_right: Option<Size>,
    pub(super) stages: Stages,
    pub(super) timeout: Duration,
    /// The solution's file, safe to show. A command has none.
    pub(super) file: Option<String>,
    /// What the author should know about how the program was run.
    pub notes: Vec<String>,
    pub(super) failure: Option<Failure>,
    /// `None` where no fix was looked for.
    pub(super) fix_search: Option<FixSearch>,
}

impl Report {
    /// The verdict as JSON and tables have it, such as `wrong answer`.
    pub fn verdict(&self) -> String {
        self.failure.as_ref().map_or("passed", Failure::headline).to_lowercase()
    }

    /// A short name for what is wrong, such as `no clamp`: that of its crash, of the slip that a
    /// fix mends, or of the known mistake that its answers match. `None` if it passes or no name is
    /// known.
    pub fn mistake(&self) -> Option<String> {
        let failure = self.failure.as_ref()?;
        if let (Circumstance::InEveryProcess, Some(crash)) =
            (&failure.circumstance, &failure.output.crash)
        {
            return Some(crash.name.into());
        }
        if let Some(fix) = self.fix() {
            return Some(fix.name());
        }
        match failure.circumstance {
            Circumstance::AfterOthers(_) => Some("state carried over".into()),
            Circumstance::NotRepeated | Circumstance::Varies(_) => Some("answers vary".into()),
            _ if failure.mistakes.is_empty() => None,
            _ => Some(diagnosis::joined_names(&failure.mistakes)),
        }
    }

    /// For a table of marks: the mistake with any fix, or else the first stage that fails.
    pub fn remark(&self) -> Option<String> {
        let Some(mistake) = self.mistake() else {
            return Some(format!("first fails at {}", self.stages.first_failed()?.name()));
        };
        match self.fix() {
            Some(fix) => Some(format!("{mistake}, {fix}")),
            None => Some(mistake),
        }
    }

    pub fn fix(&self) -> Option<&Fix> {
        if let Some(FixSearch::Found(fix)) = &self.fix_search { Some(fix) } else { None }
    }

    /// The smallest dungeon found that breaks the solution.
    pub fn counterexample(&self) -> Option<&Dungeon> {
        Some(&self.failure.as_ref()?.case.dungeon)
    }

    /// The failure in one line.
    pub fn summary(&self) -> Option<String> {
        let Failure { case, reply, .. } = self.failure.as_ref()?;
        let got = reply.described(self.timeout);
        Some(format!("Expected {}; your solution gave {got}.", least_health(&case.dungeon)))
    }

    /// The run on the counterexample, if one was recorded.
    pub fn into_replay(self) -> Option<RecordedRun> {
        self.failure?.replay
    }

    /// The report as JSON, where `file` is the solution's path, or `None` for a command.
    pub fn json(&self, file: Option<&Path>) -> Value {
        let outcome = |it: &Failure| outcome_json(&it.case.dungeon, it.reply.number());
        json!({
            "passed": self.failure.is_none(),
            "cases": self.cases,
            "counterexample": self.failure.as_ref().map(outcome),
            "file": file.map(Path::to_string_lossy),
            "verdict": self.verdict(),
            "stages": self.stages.json(),
            "mistake": self.mistake(),
            "fix": self.fix().map(Fix::json),
        })
    }
}
