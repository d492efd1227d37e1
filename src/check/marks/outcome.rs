//! What came of one file of a class.

use serde_json::Value;

use crate::check::report::Report;
use crate::check::search::stage::Stage;
use crate::named::Named;

pub enum MarkOutcome {
    Checked(Box<Report>),
    /// The file may be an attempt, but reached no verdict. The text gives the cause, and what to
    /// do.
    NotRun(String),
    /// The file is no attempt. The text gives the reason.
    Skipped(&'static str),
}

impl MarkOutcome {
    pub fn report(&self) -> Option<&Report> {
        if let Self::Checked(report) = self { Some(report) } else { None }
    }

    pub fn verdict(&self) -> String {
        match self {
            Self::Checked(report) => report.verdict(),
            Self::NotRun(_) => "not run".into(),
            Self::Skipped(_) => "skipped".into(),
        }
    }

    /// What is wrong with the solution, or why there is no verdict.
    pub fn remark(&self) -> Option<String> {
        match self {
            Self::Checked(report) => report.remark(),
            Self::NotRun(cause) => Some(cause.clone()),
            Self::Skipped(reason) => Some((*reason).into()),
        }
    }
}

/// The `stages` in the JSON of a file that has no verdict: each is null, as it was not tried.
pub fn untried_stages() -> Value {
    Stage::ALL.iter().map(|stage| (stage.name(), Value::Null)).collect()
}
