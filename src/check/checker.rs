//! A check from start to finish, and a replay.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, ensure};

use super::conditions::Conditions;
use super::fix::{self, Fix};
use super::record;
use super::report::Report;
use super::run::source::Solution;
use super::run::{Driver, JudgeProgram, Runner, Toolchain};
use super::search::mistake::Mistake;
use super::search::search;
use super::trace::{MAX_REPLAY_ROOMS, Replayed};
use crate::dungeon::{Dungeon, Pos, examples};
use crate::system::monitor::Monitor;
use crate::text::{counted, grouped};

/// Whether a file of this name is in a language that can be checked.
pub fn is_code(path: &Path) -> bool {
    Toolchain::of(path).is_ok()
}

/// The empty solution for a file of this name.
pub fn starter(path: &Path) -> Result<String> {
    Ok(Toolchain::of(path)?.starter())
}

/// The text of a file in a language that we know.
pub fn source_of(path: &Path) -> Result<String> {
    Toolchain::of(path)?;
    Ok(Solution::read(path)?.text)
}

/// A check that has its verdict, and can go on to look for the fix.
pub struct Checker {
    runner: Runner,
    conditions: Conditions,
    pub report: Report,
}

impl Checker {
    /// An error means that no verdict was reached. Several checks can run at once.
    pub fn of_file(path: &Path, conditions: Conditions, monitor: &Monitor) -> Result<Self> {
        Self::run(runner_of(path, monitor)?, conditions, monitor)
    }

    /// `words` are a judge-style program and its arguments.
    pub fn of_command(
        words: Vec<OsString>,
        conditions: Conditions,
        monitor: &Monitor,
    ) -> Result<Self> {
        Self::run(Runner::Command(JudgeProgram::new(words, monitor)?), conditions, monitor)
    }

    fn run(mut runner: Runner, conditions: Conditions, monitor: &Monitor) -> Result<Self> {
        let mut report = search(&mut runner, conditions, monitor)?;
        if let Some(failure) = report.failure.as_mut().filter(|it| it.is_worth_tracing()) {
            let dungeon = &failure.case.dungeon;
            failure.replay = Some(record::replay(&mut runner, dungeon, conditions.timeout)?);
        }
        Ok(Self { runner, conditions, report })
    }

    /// Ends the program, and clears away its build.
    pub fn into_report(self) -> Report {
        self.report
    }

    /// Adds the outcome to the report. A pass, a wrong idea and a command are left as they are.
    pub fn seek_fix(&mut self, monitor: &Monitor) -> Result<()> {
        if let Some(failure) = self.report.failure.as_ref().filter(|it| it.may_be_a_slip())
            && let Some(driver) = self.runner.driver()
        {
            self.report.fix_search =
                Some(fix::seek_fix(driver, failure, self.conditions, monitor)?);
        }
        Ok(())
    }
}

fn runner_of(path: &Path, monitor: &Monitor) -> Result<Runner> {
    monitor.report(0, 1)?;
    Ok(Runner::File(Box::new(Driver::of_file(path, monitor)?)))
}

/// The whole check in one go.
pub fn verify(path: &Path, conditions: Conditions, monitor: &Monitor) -> Result<Report> {
    let mut checker = Checker::of_file(path, conditions, monitor)?;
    if conditions.seeks_fix {
        checker.seek_fix(monitor)?;
    }
    Ok(checker.report)
}

/// The edit that makes the file pass, or else some sentences on why there is none.
pub fn find_fix(
    path: &Path,
    conditions: Conditions,
    monitor: &Monitor,
) -> Result<Result<Fix, String>> {
    let report = verify(path, Conditions { seeks_fix: true, ..conditions }, monitor)?;
    Ok(report.fix().cloned().ok_or_else(|| report.diagnosis(false).join(" ").replace('\n', " ")))
}

/// Runs the file on `dungeon`, or else on the smallest that breaks it, or else on the classic.
pub fn replay(
    path: &Path,
    dungeon: Option<&Dungeon>,
    conditions: Conditions,
    monitor: &Monitor,
) -> Result<Replayed> {
    dungeon.map_or(Ok(()), ensure_replayable)?;
    let mut runner = runner_of(path, monitor)?;
    let mut report = None;
    let (dungeon, note) = match dungeon {
        Some(dungeon) => (dungeon.clone(), None),
        None => dungeon_to_replay(report.insert(search(&mut runner, conditions, monitor)?)),
    };
    let mut run = Replayed::from(record::replay(&mut runner, &dungeon, conditions.timeout)?);
    run.notes = note.into_iter().chain(runner.notes()).collect();
    run.has_passed = report.as_ref().is_some_and(|report| report.failure.is_none());

    // An odd cell under a right answer may be a style that we do not know.
    let is_in_doubt = run.replay.is_answer_right() && run.replay.first_wrong().is_some();
    let is_to_be_named = conditions.seeks_fix && !run.replay.is_answer_right();
    if is_in_doubt || is_to_be_named {
        let report = report.map_or_else(|| search(&mut runner, conditions, monitor), Ok)?;
        let mut checker = Checker { runner, conditions, report };
        if is_in_doubt && !checker.report.failure.as_ref().is_some_and(|it| it.is_wrong_answer()) {
            run.replay.table.first_wrong = None;
        } else if conditions.seeks_fix {
            checker.seek_fix(monitor)?;
            let idea = run.replay.table.idea.filter(|&idea| idea == Mistake::BestTotal);
            run.mistake = idea.map(|idea| idea.name().into()).or(checker.report.mistake());
        }
    }
    Ok(run)
}

pub fn ensure_replayable(dungeon: &Dungeon) -> Result<()> {
    let rooms = dungeon.size().rooms();
    ensure!(
        rooms <= MAX_REPLAY_ROOMS,
        "a replay takes at most {} rooms, and this dungeon has {}",
        grouped(MAX_REPLAY_ROOMS),
        counted(rooms, "room")
    );
    Ok(())
}

/// With a note, where it is not the dungeon that the report is about.
pub fn dungeon_to_replay(report: &Report) -> (Dungeon, Option<String>) {
    const CORNER: usize = 4;
    let Some(failure) = &report.failure else { return (examples::classic().dungeon(), None) };
    let dungeon = &failure.case.dungeon;
    let size = dungeon.size();
    if !failure.is_too_much() && size.rooms() <= MAX_REPLAY_ROOMS {
        return (dungeon.clone(), None);
    }
    let corner = Pos::new(size.rows.saturating_sub(CORNER), size.cols.saturating_sub(CORNER));
    let note = format!("{} on a {size} dungeon. This is its last corner.", failure.headline());
    (record::starting_at(dungeon, corner), Some(note))
}
