//! A check from start to finish, and a replay.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, ensure};

use super::conditions::Conditions;
use super::fix;
use super::record;
use super::report::{Diagnosis, Report};
use super::run::source::Solution;
use super::run::{Driver, JudgeProgram, Runner, Toolchain};
use super::search::failure::Failure;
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
    /// Checks a solution's file. An error means that no verdict was reached.
    pub fn of_file(path: &Path, conditions: Conditions, monitor: &Monitor) -> Result<Self> {
        Self::run(runner_of(path, monitor)?, conditions, monitor)
    }

    /// Checks a whole program, where `words` are its name and arguments.
    pub fn of_command(
        words: Vec<OsString>,
        conditions: Conditions,
        monitor: &Monitor,
    ) -> Result<Self> {
        Self::run(Runner::Command(JudgeProgram::new(words, monitor)?), conditions, monitor)
    }

    /// Searches for a dungeon that the solution fails on, and records its run there if that helps.
    fn run(mut runner: Runner, conditions: Conditions, monitor: &Monitor) -> Result<Self> {
        let mut report = search(&mut runner, conditions, monitor)?;
        if let Some(failure) = report.failure.as_mut().filter(|it| it.is_worth_tracing()) {
            let dungeon = &failure.case.dungeon;
            failure.replay = Some(record::record_run(&mut runner, dungeon, conditions.timeout)?);
        }
        Ok(Self { runner, conditions, report })
    }

    /// The report alone. Dropping the rest ends the program and deletes its build.
    pub fn into_report(self) -> Report {
        self.report
    }

    /// Looks for edits that mend a file, and adds the outcome to the report.
    pub fn seek_fix(&mut self, monitor: &Monitor) -> Result<()> {
        let (Some(failure), Some(driver)) = (&self.report.failure, self.runner.driver()) else {
            return Ok(());
        };
        if failure.may_be_a_slip() {
            let passed = self.report.stages.passed();
            let outcome = fix::seek_fix(driver, failure, passed, self.conditions, monitor)?;
            self.report.fix_search = Some(outcome);
        }
        Ok(())
    }

    /// The run on the dungeon that breaks the solution (its last corner, if it is too large), or else
    /// on the classic.
    fn replay(&mut self) -> Result<Replayed> {
        let (dungeon, note) = dungeon_to_replay(&self.report);
        let recorded = self.report.failure.as_ref().and_then(|failure| failure.replay.clone());
        let mut run = Replayed::from(match recorded {
            Some(replay) => replay,
            None => record::record_run(&mut self.runner, &dungeon, self.conditions.timeout)?,
        });
        run.notes = note.into_iter().chain(self.runner.notes()).collect();
        run.has_passed = self.report.failure.is_none();
        Ok(run)
    }

    /// Amends `run`, which is of one dungeon, by what the check found on all of them: it clears the
    /// wrong cell of a solution that gives no wrong answer, or else names the mistake if the
    /// conditions ask for a fix.
    fn apply_findings(&mut self, run: &mut Replayed, monitor: &Monitor) -> Result<()> {
        let is_wrong_somewhere = self.report.failure.as_ref().is_some_and(Failure::is_wrong_answer);
        if run.replay.is_answer_right() && !is_wrong_somewhere {
            // An odd cell in a solution that gives no wrong answer is a style, and no fault.
            run.replay.table.first_wrong = None;
        } else if self.conditions.seeks_fix && has_wrong_answer_or_cell(run) {
            self.seek_fix(monitor)?;
            run.mistake = self.report.mistake();
        }
        Ok(())
    }
}

fn has_wrong_answer_or_cell(run: &Replayed) -> bool {
    !run.replay.is_answer_right() || run.replay.first_wrong().is_some()
}

/// Builds the solution's file, ready to be asked for answers.
fn runner_of(path: &Path, monitor: &Monitor) -> Result<Runner> {
    // Shows the progress at zero while the file compiles.
    monitor.report(0, 1)?;
    Ok(Runner::File(Box::new(Driver::of_file(path, monitor)?)))
}

/// Checks a solution's file and, if `conditions` ask for it, looks for the edits that mend it.
pub fn verify(path: &Path, conditions: Conditions, monitor: &Monitor) -> Result<Report> {
    let mut checker = Checker::of_file(path, conditions, monitor)?;
    if conditions.seeks_fix {
        checker.seek_fix(monitor)?;
    }
    Ok(checker.report)
}

/// Why the file fails, as `check --show-fix` says it.
pub fn diagnose(path: &Path, conditions: Conditions, monitor: &Monitor) -> Result<Diagnosis> {
    let report = verify(path, Conditions { seeks_fix: true, ..conditions }, monitor)?;
    let shows_fix = true;
    Ok(report.diagnosis(shows_fix))
}

/// Runs the file on `dungeon`, or else on the smallest that breaks it, or else on the classic.
pub fn replay(
    path: &Path,
    dungeon: Option<&Dungeon>,
    conditions: Conditions,
    monitor: &Monitor,
) -> Result<Replayed> {
    let Some(dungeon) = dungeon else {
        let mut checker = Checker::of_file(path, conditions, monitor)?;
        let mut run = checker.replay()?;
        checker.apply_findings(&mut run, monitor)?;
        return Ok(run);
    };
    ensure_replayable(dungeon)?;
    let mut runner = runner_of(path, monitor)?;
    let mut run = Replayed::from(record::record_run(&mut runner, dungeon, conditions.timeout)?);
    run.notes = runner.notes();
    // The whole check takes time. It is run only to find a fix, or to learn whether a wrong cell
    // under a right answer is a real fault.
    let needs_the_check = conditions.seeks_fix || run.replay.is_answer_right();
    if needs_the_check && has_wrong_answer_or_cell(&run) {
        Checker::run(runner, conditions, monitor)?.apply_findings(&mut run, monitor)?;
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

/// The dungeon on which to replay the solution: the one that it failed on, or else the classic. Of
/// one that is too large it gives the bottom right corner, with a note that says so.
pub fn dungeon_to_replay(report: &Report) -> (Dungeon, Option<String>) {
    const CORNER_SIDE: usize = 4;
    let Some(failure) = &report.failure else { return (examples::classic().dungeon(), None) };
    let dungeon = &failure.case.dungeon;
    let size = dungeon.size();
    if !failure.is_too_large_to_solve() && size.rooms() <= MAX_REPLAY_ROOMS {
        return (dungeon.clone(), None);
    }
    let corner =
        Pos::new(size.rows.saturating_sub(CORNER_SIDE), size.cols.saturating_sub(CORNER_SIDE));
    let note = format!("{} on a {size} dungeon. This is its last corner.", failure.headline());
    (record::starting_at(dungeon, corner), Some(note))
}
