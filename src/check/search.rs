//! Tries the cases, and follows up the first that fails.

use std::mem::discriminant;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::mistake::Suspects;
use super::report::{Circumstance, Fault, Report};
use super::runner::{Reply, Runner};
use super::shrink::shrink;
use crate::approach::least_health;
use crate::dungeon::Dungeon;
use crate::origin::{Loaded, Origin};
use crate::progress::Progress;

const SHRINKING: Duration = Duration::from_secs(10);
const NAMING: Duration = Duration::from_secs(10);
/// Larger dungeons tell mistakes apart no better, and may be too much for a recursive solution.
const MOST_ROOMS_FOR_NAMING: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Isolation {
    /// Quick, but state that the solution keeps between calls can mislead.
    SharedProcess,
    FreshProcess,
}

pub struct Search {
    runner: Runner,
    timeout: Duration,
    progress: Progress,
    suspects: Suspects,
}

impl Search {
    pub fn new(runner: Runner, timeout: Duration, progress: Progress) -> Self {
        Self { runner, timeout, progress, suspects: Suspects::everyone() }
    }

    pub fn through(mut self, cases: &[Loaded], seed: u64) -> Result<Report> {
        let timeout = self.timeout;
        for (index, case) in cases.iter().enumerate() {
            self.progress.show("Checking", index, cases.len());
            let reply = self.ask(&case.dungeon, timeout)?;
            if is_right(&case.dungeon, &reply) {
                continue;
            }
            let mut fault = self.fault(case.clone(), reply);
            if !fault.is_too_slow() {
                fault = self.follow_up(fault, &cases[..index], &cases[index + 1..], seed)?;
            }
            return Ok(Report { cases: index + 1, timeout, fault: Some(fault) });
        }
        Ok(Report { cases: cases.len(), timeout, fault: None })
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
    fn fault(&mut self, case: Loaded, reply: Reply) -> Fault {
        let errors = self.runner.retire();
        Fault { case, reply, errors, circumstance: Circumstance::Alone, mistake: None }
    }

    /// How a new process fails on `case`, if it does, after it has been given `earlier`.
    fn reproduce(&mut self, earlier: Option<&Dungeon>, case: &Loaded) -> Result<Option<Fault>> {
        self.runner.retire();
        if let Some(earlier) = earlier {
            self.ask(earlier, self.timeout)?;
        }
        let reply = self.ask(&case.dungeon, self.timeout)?;
        Ok((!is_right(&case.dungeon, &reply)).then(|| self.fault(case.clone(), reply)))
    }

    fn follow_up(
        &mut self,
        first: Fault,
        earlier: &[Loaded],
        later: &[Loaded],
        seed: u64,
    ) -> Result<Fault> {
        let Some(confirmed) = self.reproduce(None, &first.case)? else {
            return self.blame_earlier(first, earlier);
        };
        if matches!(confirmed.reply, Reply::Number(_)) {
            self.question(later)?;
        }
        // Shrinking can clear a suspect, but its many look-alike dungeons are no evidence for one.
        let suspected = self.suspects.culprit();
        let mut smallest = self.shrunk(&confirmed, Isolation::SharedProcess, seed)?;
        if smallest.is_none() && self.runner.shares_a_process() {
            smallest = self.shrunk(&confirmed, Isolation::FreshProcess, seed)?;
        }
        let mistake = suspected.and(self.suspects.culprit());
        Ok(Fault { mistake, ..smallest.unwrap_or(confirmed) })
    }

    /// For a fault that a new process does not show: looks for one dungeon that brings it on.
    fn blame_earlier(&mut self, first: Fault, earlier: &[Loaded]) -> Result<Fault> {
        if self.runner.shares_a_process() {
            for before in [earlier.first(), earlier.last()].into_iter().flatten() {
                if let Some(fault) = self.reproduce(Some(&before.dungeon), &first.case)? {
                    let circumstance = Circumstance::After(before.dungeon.clone());
                    return Ok(Fault { circumstance, ..fault });
                }
            }
        }
        let shared = self.runner.shares_a_process() && !earlier.is_empty();
        let circumstance = if shared { Circumstance::AfterOthers } else { Circumstance::Once };
        Ok(Fault { circumstance, ..first })
    }

    /// Goes on through the cases for as long as the answers match some known mistake.
    fn question(&mut self, later: &[Loaded]) -> Result<()> {
        let mut dungeons: Vec<_> = later.iter().map(|case| &case.dungeon).collect();
        dungeons.retain(|dungeon| dungeon.size().rooms() <= MOST_ROOMS_FOR_NAMING);
        // A program that is slow to start gets through only the first few.
        dungeons.sort_by_cached_key(|dungeon| !self.suspects.are_tested_by(dungeon));
        let start = Instant::now();
        for (index, dungeon) in dungeons.iter().enumerate() {
            if self.suspects.is_empty() || start.elapsed() > NAMING {
                break;
            }
            self.progress.show("Comparing with known mistakes", index, dungeons.len());
            self.ask(dungeon, self.timeout)?;
        }
        Ok(())
    }

    /// The same kind of fault on the simplest dungeon found, if a new process confirms it.
    fn shrunk(&mut self, fault: &Fault, isolation: Isolation, seed: u64) -> Result<Option<Fault>> {
        let is_alike = |reply: &Reply| discriminant(reply) == discriminant(&fault.reply);
        // Waiting out every endless loop in full would leave time for only two of them.
        let limit = if fault.reply == Reply::TimedOut { self.timeout / 10 } else { self.timeout };
        let start = Instant::now();
        let smallest = shrink(fault.case.dungeon.clone(), seed, SHRINKING, |dungeon| {
            let [spent, budget] = [start.elapsed(), SHRINKING].map(|time| time.as_secs() as usize);
            self.progress.show("Shrinking, seconds", spent, budget);
            if isolation == Isolation::FreshProcess {
                self.runner.retire();
            }
            let reply = self.ask(dungeon, limit)?;
            Ok(is_alike(&reply) && !is_right(dungeon, &reply))
        })?;
        if smallest == fault.case.dungeon {
            return Ok(Some(fault.clone()));
        }
        let again = self.reproduce(None, &Loaded::new(smallest, Origin::Typed))?;
        Ok(again.filter(|again| is_alike(&again.reply)))
    }
}

fn is_right(dungeon: &Dungeon, reply: &Reply) -> bool {
    *reply == Reply::Number(least_health(dungeon).into())
}
