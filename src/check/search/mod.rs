//! Tries the cases, and follows up the first that fails.

pub mod cases;
pub mod failure;
pub mod mistake;
mod shrink;

use std::mem::discriminant;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::conditions::Conditions;
use super::report::Report;
use super::run::runner::{Reply, Runner};
use super::trace::samples;
use crate::dungeon::Dungeon;
use crate::generate::Dice;
use crate::origin::{Loaded, Origin};
use crate::solution::least_health;
use crate::system::monitor::Monitor;
use cases::LEETCODE_MAX_VALUE;
use failure::{Circumstance, Failure, is_right};
use mistake::Suspects;
use shrink::shrink;

const COUNTING: Duration = Duration::from_secs(10);
const SHRINKING: Duration = Duration::from_secs(10);
const NAMING: Duration = Duration::from_secs(10);
/// Larger dungeons tell mistakes apart no better, and may be too much for a recursive solution.
const MAX_ROOMS_FOR_NAMING: usize = 100;
/// How many new processes must agree before an answer is taken to be the program's only one.
const REPEATS: usize = 3;
/// How shells and interpreters say that there is no program to run.
const NOT_STARTED: &[&str] = &[
    "not found",
    "No such file",
    "can't open file",
    "No module named",
    "Cannot find module",
    "Could not find or load main class",
    "Unable to access jarfile",
    "Permission denied",
    "SyntaxError",
    "IndentationError",
];

#[derive(Clone, Copy, PartialEq)]
enum Isolation {
    /// Quick, but state that the solution keeps between calls can mislead.
    SharedProcess,
    FreshProcess,
}

pub struct Search<'a> {
    runner: &'a mut Runner,
    conditions: Conditions,
    monitor: &'a Monitor,
    suspects: Suspects,
}

impl<'a> Search<'a> {
    pub fn new(runner: &'a mut Runner, conditions: Conditions, monitor: &'a Monitor) -> Self {
        Self { runner, conditions, monitor, suspects: Suspects::everyone() }
    }

    pub fn run(mut self) -> Result<Report> {
        let cases = cases::all(self.conditions.seed);
        let mut first = self.first_failure(&cases)?;
        if let Some((index, failure)) = &first
            && self.runner.solution().is_none()
        {
            ensure_started(*index, failure)?;
            if !failure.is_too_much() && self.wants_a_count()? {
                self.runner
                    .notes
                    .push("It reads a count of cases first, so it was given a 1.".into());
                self.suspects = Suspects::everyone();
                first = self.first_failure(&cases)?;
            }
        }
        let right = first.as_ref().map_or(cases.len(), |first| first.0);
        let tried = cases.len().min(right + 1);
        let mut report = Report {
            cases: tried,
            right,
            tried,
            timeout: self.conditions.timeout,
            file: self.runner.solution().map(|it| it.name.clone()),
            notes: Vec::new(),
            failure: None,
            fix_search: None,
        };
        if let Some((index, failure)) = first {
            let (earlier, later) = (&cases[..index], &cases[index + 1..]);
            if self.conditions.tries_all
                && !matches!(failure.reply, Reply::TimedOut | Reply::OutOfMemory)
            {
                self.count(later, &mut report)?;
            }
            report.failure = Some(self.follow_up(failure, earlier, later)?);
        }
        Ok(Report { notes: self.runner.notes.clone(), ..report })
    }

    fn first_failure(&mut self, cases: &[Loaded]) -> Result<Option<(usize, Failure)>> {
        for (index, case) in cases.iter().enumerate() {
            self.monitor.report(index, cases.len())?;
            let reply = self.ask(&case.dungeon, self.conditions.timeout)?;
            if !is_right(&case.dungeon, &reply) {
                return Ok(Some((index, self.failure(case.clone(), reply))));
            }
        }
        Ok(None)
    }

    /// Whether a command answers better with a count of cases in front. If so, it gets one from now.
    fn wants_a_count(&mut self) -> Result<bool> {
        let [demons, potions] = samples();
        let dungeons = [Dungeon::new(1, vec![-5]), Dungeon::new(2, vec![-2, -7]), demons, potions];
        let mut scores = [0, 0];
        for (score, sends_count) in scores.iter_mut().zip([true, false]) {
            self.runner.sends_count = sends_count;
            for dungeon in &dungeons {
                let reply = self.runner.ask(dungeon, self.conditions.timeout)?;
                if reply.number().is_none() {
                    break;
                }
                *score += 1 + usize::from(is_right(dungeon, &reply));
            }
            if sends_count && *score < dungeons.len() {
                break;
            }
        }
        // A number each time, and clearly better than without.
        self.runner.sends_count = scores[0] >= dungeons.len() && scores[0] > scores[1] + 1;
        Ok(self.runner.sends_count)
    }

    /// Adds the cases after the first failure to the tally, for as long as that is quick.
    fn count(&mut self, later: &[Loaded], report: &mut Report) -> Result<()> {
        let start = Instant::now();
        for (index, case) in later.iter().enumerate() {
            self.monitor.report(index, later.len())?;
            let reply = self.runner.ask(&case.dungeon, self.conditions.timeout)?;
            report.tried += 1;
            report.right += usize::from(is_right(&case.dungeon, &reply));
            if matches!(reply, Reply::TimedOut | Reply::OutOfMemory) || start.elapsed() > COUNTING {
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
    fn failure(&mut self, case: Loaded, reply: Reply) -> Failure {
        Failure::new(case, reply, self.runner.retire())
    }

    /// How a new process fails on `case`, if it does, after it has been given `earlier`.
    fn reproduce(&mut self, earlier: Option<&Dungeon>, case: &Loaded) -> Result<Option<Failure>> {
        self.runner.retire();
        if let Some(earlier) = earlier {
            self.ask(earlier, self.conditions.timeout)?;
        }
        let reply = self.ask(&case.dungeon, self.conditions.timeout)?;
        Ok((!is_right(&case.dungeon, &reply)).then(|| self.failure(case.clone(), reply)))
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
        if let Some(other) = self.other_answer(&confirmed)? {
            return Ok(Failure { circumstance: Circumstance::Varies(other), ..confirmed });
        }
        if confirmed.is_wrong_answer() {
            self.question(later)?;
        }
        // Shrinking can clear a suspect, but its many look-alike dungeons are no evidence for one.
        let mut suspects = self.suspects.culprits();
        let mut smallest = self.shrunk(&confirmed, Isolation::SharedProcess)?;
        if smallest.is_none() && self.runner.solution().is_some() {
            smallest = self.shrunk(&confirmed, Isolation::FreshProcess)?;
        }
        suspects.retain(|suspect| self.suspects.culprits().contains(suspect));
        Ok(Failure { suspects, ..smallest.unwrap_or(confirmed) })
    }

    /// Tells a memo that forgets certain values from no memo at all.
    fn try_other_values(&mut self, slow: Failure) -> Result<Failure> {
        let mut dice = Dice::new(self.conditions.seed);
        let strong = -LEETCODE_MAX_VALUE..=-LEETCODE_MAX_VALUE / 2;
        let demons = Dungeon::from_fn(slow.case.dungeon.size(), |_| dice.within(strong.clone()));
        // A solution that is just on the edge of the limit must not get through by luck.
        let is_quick = is_right(&demons, &self.runner.ask(&demons, self.conditions.timeout / 10)?);
        let circumstance =
            if is_quick { Circumstance::ForTheseValues } else { Circumstance::Alone };
        Ok(Failure { circumstance, ..slow })
    }

    /// A number that a new process gives in place of the one in `failure`.
    fn other_answer(&mut self, failure: &Failure) -> Result<Option<i128>> {
        for _ in (0..REPEATS).filter(|_| failure.is_wrong_answer()) {
            self.runner.retire();
            let reply = self.runner.ask(&failure.case.dungeon, self.conditions.timeout)?;
            if reply != failure.reply {
                return Ok(reply.number());
            }
        }
        Ok(None)
    }

    /// For a failure that a new process does not show: looks for one dungeon that brings it on.
    fn blame_earlier(&mut self, first: Failure, earlier: &[Loaded]) -> Result<Failure> {
        let right = Reply::Number(least_health(&first.case.dungeon).into());
        let alone = Failure::new(first.case.clone(), right, Default::default());
        if self.other_answer(&alone)?.is_some() {
            return Ok(Failure { circumstance: Circumstance::Once, ..first });
        }
        if self.runner.solution().is_some() {
            for before in [earlier.first(), earlier.last()].into_iter().flatten() {
                if let Some(failure) = self.reproduce(Some(&before.dungeon), &first.case)? {
                    let circumstance = Circumstance::After(before.dungeon.clone());
                    return Ok(Failure { circumstance, ..failure });
                }
            }
        }
        let shared = self.runner.solution().is_some() && !earlier.is_empty();
        let circumstance = if shared { Circumstance::AfterOthers } else { Circumstance::Once };
        Ok(Failure { circumstance, ..first })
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

    /// The same kind of failure on the simplest dungeon found, if a new process confirms it.
    fn shrunk(&mut self, failure: &Failure, isolation: Isolation) -> Result<Option<Failure>> {
        let is_alike = |reply: &Reply| discriminant(reply) == discriminant(&failure.reply);
        // Waiting out every endless loop in full would leave time for only two of them.
        let limit = if failure.reply == Reply::TimedOut {
            self.conditions.timeout / 10
        } else {
            self.conditions.timeout
        };
        let start = Instant::now();
        let smallest =
            shrink(failure.case.dungeon.clone(), self.conditions.seed, SHRINKING, |dungeon| {
                let [spent, budget] =
                    [start.elapsed(), SHRINKING].map(|time| time.as_secs() as usize);
                self.monitor.report(spent, budget)?;
                if isolation == Isolation::FreshProcess {
                    self.runner.retire();
                }
                let reply = self.ask(dungeon, limit)?;
                Ok(is_alike(&reply) && !is_right(dungeon, &reply))
            })?;
        if smallest == failure.case.dungeon {
            return Ok(Some(Failure::new(
                failure.case.clone(),
                failure.reply.clone(),
                failure.remains.clone(),
            )));
        }
        let again = self.reproduce(None, &Loaded::new(smallest, Origin::Check))?;
        Ok(again.filter(|again| is_alike(&again.reply)))
    }
}

/// A command that dies on the first dungeon for want of a file or a program gets no verdict.
fn ensure_started(index: usize, failure: &Failure) -> Result<()> {
    let errors = failure.remains.errors.join("\n");
    let says_so = NOT_STARTED.iter().any(|words| errors.contains(words));
    let is_python_2 = errors.contains("Missing parentheses in call to 'print'")
        || ["'xrange'", "'raw_input'", "'maxint'"].iter().any(|name| errors.contains(name));
    match failure.reply {
        Reply::Crashed(_) if is_python_2 => {
            bail!("the program is Python 2, and was run by Python 3:\n{errors}")
        }
        Reply::Crashed(_) if index == 0 && says_so => bail!("the command cannot start:\n{errors}"),
        _ => Ok(()),
    }
}
