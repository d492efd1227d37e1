//! Finds out how a solution fails, from its answers alone.
//!
//! The `cases` are tried in the order of their `stage`, and every stage is tried, even after a
//! failure. `follow_up` then looks closer at the first failure: it repeats it, `shrink`s it, and
//! tries `twins`. All the while, each answer is set against those of every known `mistake`.

pub mod cases;
mod command;
pub mod failure;
mod follow_up;
pub mod mistake;
pub mod routes;
mod shrink;
pub mod stage;
pub mod twins;

use std::time::{Duration, Instant};

use anyhow::Result;

use super::conditions::Conditions;
use super::report::Report;
use super::run::{Reply, Runner};
use crate::dungeon::{Dungeon, Size};
use crate::origin::Loaded;
use crate::system::monitor::Monitor;
use failure::Failure;
use mistake::Suspects;
use stage::{Stage, is_small};

/// How long the rest of a failed stage is tried for, to count right answers or to name a mistake.
const EXTRA_TIME: Duration = Duration::from_secs(10);
/// Larger dungeons tell mistakes apart no better, and may be too much for a recursive solution.
const MAX_ROOMS_FOR_NAMING: usize = 100;

/// Runs the solution on the cases, and reports its verdict and stages, with no trace or fix.
pub fn search(runner: &mut Runner, conditions: Conditions, monitor: &Monitor) -> Result<Report> {
    let suspects = Suspects::all();
    Search { runner, conditions, monitor, suspects, start_up: Duration::ZERO }.run()
}

struct Search<'a> {
    runner: &'a mut Runner,
    conditions: Conditions,
    monitor: &'a Monitor,
    suspects: Suspects,
    /// How long the first answer took, which a command needs for every dungeon.
    start_up: Duration,
}

impl Search<'_> {
    /// Tries the cases up to the first failure, then the later stages, and studies that failure.
    fn run(mut self) -> Result<Report> {
        let Conditions { seed, timeout, .. } = self.conditions;
        let cases = cases::all(seed);
        let mut first = self.first_failure(&cases)?;
        if let Some((index, failure)) = &first
            && let Runner::Command(program) = self.runner
        {
            command::ensure_started(*index, failure)?;
            if !failure.is_too_large_to_solve() && command::wants_a_count(program, timeout)? {
                // Its answers so far were to input that it misread, so the search starts again.
                self.suspects = Suspects::all();
                first = self.first_failure(&cases)?;
            }
        }
        let right = first.as_ref().map_or(cases.len(), |(index, _)| *index);
        let tried = cases.len().min(right + 1);
        let mut report = Report {
            cases: tried,
            right,
            tried,
            largest_right: largest_grid(&cases[..right]),
            timeout,
            file: self.runner.driver().map(|driver| driver.build.solution.name.clone()),
            ..Report::default()
        };
        if let Some((index, failure)) = first {
            report.stages.fail(Stage::of(&failure.case.dungeon));
            self.try_later_cases(&cases[index + 1..], &mut report)?;
            let failure = self.follow_up(failure, &cases[..index], &report.stages)?;
            // A big dungeon can shrink to one of another stage.
            report.stages.fail(Stage::of(&failure.case.dungeon));
            report.failure = Some(failure);
        }
        Ok(Report { notes: self.runner.notes(), ..report })
    }

    /// The first case that the solution fails, with its index. The first answer is timed on the
    /// way, as the solution's start-up time.
    fn first_failure(&mut self, cases: &[Loaded]) -> Result<Option<(usize, Failure)>> {
        let start = Instant::now();
        for (index, case) in cases.iter().enumerate() {
            self.monitor.report(index, cases.len())?;
            let reply = self.ask(&case.dungeon, self.conditions.timeout)?;
            if index == 0 && !reply.is_over_a_limit() {
                self.start_up = start.elapsed();
            }
            if !reply.is_right_for(&case.dungeon) {
                return Ok(Some((index, self.failure(case, reply))));
            }
        }
        Ok(None)
    }

    /// Goes on through the cases after the first failure, to learn which other stages pass, and
    /// records that in `report`. A stage is left once it fails, unless more answers are wanted.
    fn try_later_cases(&mut self, later: &[Loaded], report: &mut Report) -> Result<()> {
        let mut extra_time_ends = Instant::now() + EXTRA_TIME;
        let mut time_left_for_large = self.time_for_large_dungeons();
        for (index, Loaded { dungeon, .. }) in later.iter().enumerate() {
            self.monitor.report(index, later.len())?;
            let stage = Stage::of(dungeon);
            let is_passing = report.stages.has_passed(stage);
            let is_wanted_anyway =
                Instant::now() < extra_time_ends && self.wants_answer_to(dungeon);
            if !is_passing && !is_wanted_anyway {
                continue;
            }
            if !is_wanted_anyway && !is_small(dungeon) && time_left_for_large.is_zero() {
                report.stages.give_up(stage);
                continue;
            }
            let asked_at = Instant::now();
            let reply = self.ask(dungeon, self.short_limit())?;
            if !is_small(dungeon) {
                time_left_for_large = time_left_for_large.saturating_sub(asked_at.elapsed());
            }
            // The limit is shorter than the user's timeout, so running past it is no failure. It
            // does end the extra time for stages that have failed.
            if reply == Reply::TimedOut {
                report.stages.give_up(stage);
                extra_time_ends = Instant::now();
                continue;
            }
            report.tried += 1;
            if reply.is_right_for(dungeon) {
                report.right += 1;
            } else {
                report.stages.fail(stage);
            }
        }
        Ok(())
    }

    /// Whether to try `dungeon` even though its stage has failed already: to count all the right
    /// answers, or to tell which known mistake the solution makes.
    fn wants_answer_to(&self, dungeon: &Dungeon) -> bool {
        let may_name_a_mistake =
            !self.suspects.is_empty() && dungeon.size().rooms() <= MAX_ROOMS_FOR_NAMING;
        self.conditions.tries_all || may_name_a_mistake
    }

    /// The total time to spend on large dungeons once the solution has failed on another. A command
    /// gets more than a file, as it is started anew for each dungeon.
    fn time_for_large_dungeons(&self) -> Duration {
        match self.runner {
            Runner::File(_) => self.conditions.timeout / 10,
            Runner::Command(_) => EXTRA_TIME,
        }
    }

    /// Gets the solution's reply, and rules out the known mistakes that would not have given it.
    fn ask(&mut self, dungeon: &Dungeon, limit: Duration) -> Result<Reply> {
        let reply = self.runner.ask(dungeon, limit)?;
        if reply != Reply::TimedOut {
            self.suspects.observe(dungeon, reply.number());
        }
        Ok(reply)
    }

    /// The time allowed for a dungeon after the first failure, when a long wait would add little: a
    /// tenth of the timeout, plus ample time to start.
    fn short_limit(&self) -> Duration {
        let timeout = self.conditions.timeout;
        timeout.min(timeout / 10 + self.start_up * 2)
    }

    /// Records `reply` as a failure on `case`, and ends the process to get all its error output.
    fn failure(&mut self, case: &Loaded, reply: Reply) -> Failure {
        Failure::new(case.clone(), reply, self.runner.end_process())
    }
}

/// The size of the case with the most routes: the widest, and of those the longest.
fn largest_grid(cases: &[Loaded]) -> Option<Size> {
    let sizes = cases.iter().map(|case| case.dungeon.size());
    sizes.max_by_key(|size| (size.rows.min(size.cols), size.rooms()))
}
