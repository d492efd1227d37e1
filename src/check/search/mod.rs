//! Tries the cases, and follows up the first that fails.

pub mod cases;
mod command;
pub mod failure;
pub mod mistake;
mod shrink;

use std::mem::discriminant;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::conditions::Conditions;
use super::report::Report;
use super::run::{Reply, Runner};
use crate::dungeon::Dungeon;
use crate::generate::Dice;
use crate::origin::{Loaded, Origin};
use crate::solution::least_health;
use crate::system::monitor::Monitor;
use cases::LEETCODE_MAX_VALUE;
use failure::{Circumstance, Failure};
use mistake::Suspects;
use shrink::shrink;

const COUNTING: Duration = Duration::from_secs(10);
const SHRINKING: Duration = Duration::from_secs(10);
const NAMING: Duration = Duration::from_secs(10);
/// Larger dungeons tell mistakes apart no better, and may be too much for a recursive solution.
const MAX_ROOMS_FOR_NAMING: usize = 100;
/// How many new processes must agree before an answer is taken to be the program's only one.
const REPEATS: usize = 3;

/// The verdict, with no trace and no fix yet.
pub fn search(runner: &mut Runner, conditions: Conditions, monitor: &Monitor) -> Result<Report> {
    Search { runner, conditions, monitor, suspects: Suspects::everyone() }.run()
}

struct Search<'a> {
    runner: &'a mut Runner,
    conditions: Conditions,
    monitor: &'a Monitor,
    suspects: Suspects,
}

impl Search<'_> {
    fn run(mut self) -> Result<Report> {
        let Conditions { seed, timeout, tries_all, .. } = self.conditions;
        let cases = cases::all(seed);
        let mut first = self.first_failure(&cases)?;
        if let Some((index, failure)) = &first
            && let Runner::Command(program) = self.runner
        {
            command::ensure_started(*index, failure)?;
            if !failure.is_too_much() && command::wants_a_count(program, timeout)? {
                self.suspects = Suspects::everyone();
                first = self.first_failure(&cases)?;
            }
        }
        let right = first.as_ref().map_or(cases.len(), |first| first.0);
        let tried = cases.len().min(right + 1);
        let file = self.runner.driver().map(|driver| driver.build.solution.name.clone());
        let mut report = Report { cases: tried, right, tried, timeout, file, ..Report::default() };
        if let Some((index, failure)) = first {
            let (earlier, later) = (&cases[..index], &cases[index + 1..]);
            if tries_all && !failure.reply.is_over_a_limit() {
                self.count(later, &mut report)?;
            }
            report.failure = Some(self.follow_up(failure, earlier, later)?);
        }
        Ok(Report { notes: self.runner.notes(), ..report })
    }

    fn first_failure(&mut self, cases: &[Loaded]) -> Result<Option<(usize, Failure)>> {
        for (index, case) in cases.iter().enumerate() {
            self.monitor.report(index, cases.len())?;
            let reply = self.ask(&case.dungeon, self.conditions.timeout)?;
            if !reply.is_right_for(&case.dungeon) {
                return Ok(Some((index, self.failure(case, reply))));
            }
        }
        Ok(None)
    }

    /// Adds the cases after the first failure to the tally, for as long as that is quick.
    fn count(&mut self, later: &[Loaded], report: &mut Report) -> Result<()> {
        let start = Instant::now();
        for (index, case) in later.iter().enumerate() {
            self.monitor.report(index, later.len())?;
            let reply = self.runner.ask(&case.dungeon, self.conditions.timeout)?;
            report.tried += 1;
            report.right += usize::from(reply.is_right_for(&case.dungeon));
            if reply.is_over_a_limit() || start.elapsed() > COUNTING {
                break;
            }
        }
        Ok(())
    }

    fn ask(&mut self, dungeon: &Dungeon, limit: Duration) -> Result<Reply> {
        let reply = self.runner.ask(dungeon, limit)?;
        match reply {
            Reply::Number(got) => self.suspects.observe(dungeon, Some(got)),
            Reply::TimedOut => {}
            _ => self.suspects.observe(dungeon, None),
        }
        Ok(reply)
    }

    /// Ends the process that has just given `reply`, to get all of its error output.
    fn failure(&mut self, case: &Loaded, reply: Reply) -> Failure {
        Failure::new(case.clone(), reply, self.runner.retire())
    }

    /// How a new process fails on `case`, if it does, after it has been given `earlier`.
    fn reproduce(&mut self, earlier: Option<&Dungeon>, case: &Loaded) -> Result<Option<Failure>> {
        self.runner.retire();
        if let Some(earlier) = earlier {
            self.ask(earlier, self.conditions.timeout)?;
        }
        let reply = self.ask(&case.dungeon, self.conditions.timeout)?;
        Ok((!reply.is_right_for(&case.dungeon)).then(|| self.failure(case, reply)))
    }

    fn follow_up(
        &mut self,
        first: Failure,
        earlier: &[Loaded],
        later: &[Loaded],
    ) -> Result<Failure> {
        if first.is_too_slow() {
            return self.try_other_values(first);
        }
        if first.reply == Reply::OutOfMemory {
            return Ok(first);
        }
        let Some(confirmed) = self.reproduce(None, &first.case)? else {
            return self.blame_earlier(first, earlier);
        };
        if confirmed.is_wrong_answer() {
            if let Some(other) = self.other_answer(&confirmed.case.dungeon, &confirmed.reply)? {
                return Ok(Failure { circumstance: Circumstance::Varies(other), ..confirmed });
            }
            self.question(later)?;
        }
        // Shrinking can clear a suspect, but its many look-alike dungeons are no evidence for one.
        let mut suspects = self.suspects.culprits();
        let simplest = self.simplest(confirmed)?;
        suspects.retain(|suspect| self.suspects.culprits().contains(suspect));
        Ok(Failure { suspects, ..simplest })
    }

    /// Tells a memo that forgets certain values from no memo at all.
    fn try_other_values(&mut self, slow: Failure) -> Result<Failure> {
        let mut dice = Dice::new(self.conditions.seed);
        let strong = -LEETCODE_MAX_VALUE..=-LEETCODE_MAX_VALUE / 2;
        let demons = Dungeon::from_fn(slow.case.dungeon.size(), |_| dice.within(strong.clone()));
        // A solution that is just on the edge of the limit must not get through by luck.
        let is_quick =
            self.runner.ask(&demons, self.conditions.timeout / 10)?.is_right_for(&demons);
        let circumstance =
            if is_quick { Circumstance::ForTheseValues } else { Circumstance::Alone };
        Ok(Failure { circumstance, ..slow })
    }

    /// A number that a new process gives in place of `known`.
    fn other_answer(&mut self, dungeon: &Dungeon, known: &Reply) -> Result<Option<i128>> {
        for _ in 0..REPEATS {
            let reply = self.runner.ask_new_process(dungeon, self.conditions.timeout)?;
            if reply != *known {
                return Ok(reply.number());
            }
        }
        Ok(None)
    }

    /// For a failure that a new process does not show: looks for one dungeon that brings it on.
    fn blame_earlier(&mut self, first: Failure, earlier: &[Loaded]) -> Result<Failure> {
        let right = Reply::Number(least_health(&first.case.dungeon).into());
        let varies = self.other_answer(&first.case.dungeon, &right)?.is_some();
        if varies || earlier.is_empty() || self.runner.driver().is_none() {
            return Ok(Failure { circumstance: Circumstance::Once, ..first });
        }
        for before in [&earlier[0].dungeon, &earlier[earlier.len() - 1].dungeon] {
            if let Some(failure) = self.reproduce(Some(before), &first.case)? {
                let circumstance = Circumstance::After(Some(before.clone()));
                return Ok(Failure { circumstance, ..failure });
            }
        }
        Ok(Failure { circumstance: Circumstance::After(None), ..first })
    }

    /// Goes on through the cases for as long as the answers match some known mistake.
    fn question(&mut self, later: &[Loaded]) -> Result<()> {
        let mut dungeons: Vec<_> = later.iter().map(|case| &case.dungeon).collect();
        dungeons.retain(|dungeon| dungeon.size().rooms() <= MAX_ROOMS_FOR_NAMING);
        // A program that is slow to start gets through only the first few.
        dungeons.sort_by_cached_key(|dungeon| !self.suspects.are_tested_by(dungeon));
        let start = Instant::now();
        for (index, dungeon) in dungeons.iter().enumerate() {
            if self.suspects.is_empty() || start.elapsed() > NAMING {
                break;
            }
            self.monitor.report(index, dungeons.len())?;
            self.ask(dungeon, self.conditions.timeout)?;
        }
        Ok(())
    }

    /// The same kind of failure on the simplest dungeon that a new process confirms.
    fn simplest(&mut self, failure: Failure) -> Result<Failure> {
        let Conditions { seed, timeout, .. } = self.conditions;
        let is_alike = |reply: &Reply| discriminant(reply) == discriminant(&failure.reply);
        // Waiting out every endless loop in full would leave time for only two of them.
        let limit = if failure.reply == Reply::TimedOut { timeout / 10 } else { timeout };
        // One process is quick, but state that a file keeps between calls can mislead.
        let ways: &[bool] = if self.runner.driver().is_some() { &[false, true] } else { &[true] };
        for &is_isolated in ways {
            let start = Instant::now();
            let smallest = shrink(failure.case.dungeon.clone(), seed, SHRINKING, |dungeon| {
                let spent = start.elapsed().as_secs() as usize;
                self.monitor.report(spent, SHRINKING.as_secs() as usize)?;
                if is_isolated {
                    self.runner.retire();
                }
                let reply = self.ask(dungeon, limit)?;
                Ok(is_alike(&reply) && !reply.is_right_for(dungeon))
            })?;
            if smallest == failure.case.dungeon {
                break;
            }
            let again = self.reproduce(None, &Loaded::new(smallest, Origin::Check))?;
            if let Some(again) = again.filter(|again| is_alike(&again.reply)) {
                return Ok(again);
            }
        }
        Ok(failure)
    }
}
