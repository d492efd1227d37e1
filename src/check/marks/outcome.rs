//! What came of one file of a class.

use crate::check::report::Report;

pub enum Outcome {
    Checked(Box<Report>),
    /// It may be an attempt, and it reached no verdict. With the cause, and what to do.
    NotRun(String),
    /// It is no attempt. With the reason.
    Skipped(&'static str),
}

/// How an outcome is counted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Passed,
    Failed,
    NotRun,
    Skipped,
}

impl Outcome {
    pub fn report(&self) -> Option<&Report> {
        if let Self::Checked(report) = self { Some(report) } else { None }
    }

    pub fn standing(&self) -> Standing {
        match self {
            Self::Checked(report) if report.counterexample().is_none() => Standing::Passed,
            Self::Checked(_) => Standing::Failed,
            Self::NotRun(_) => Standing::NotRun,
            Self::Skipped(_) => Standing::Skipped,
        }
    }

    pub fn verdict(&self) -> String {
        match self {
            Self::Checked(report) => report.verdict().name(),
            Self::NotRun(_) => "not run".into(),
            Self::Skipped(_) => "skipped".into(),
        }
    }

    /// The named mistake, or why there is no verdict.
    pub fn remark(&self) -> Option<String> {
        match self {
            Self::Checked(report) => report.mistake(),
            Self::NotRun(cause) => Some(cause.clone()),
            Self::Skipped(reason) => Some((*reason).into()),
        }
    }
}
