//! What came of one file of a class.

use crate::check::report::Report;

pub enum Outcome {
    Checked(Box<Report>),
    /// The file may be an attempt, but reached no verdict. The text gives the cause, and what to do.
    NotRun(String),
    /// The file is no attempt. The text gives the reason.
    Skipped(&'static str),
}

impl Outcome {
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
