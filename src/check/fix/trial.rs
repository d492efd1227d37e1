//! Tries a list of edits to one source. Those that get through the sieve are then built as the
//! learner's own file would be, and have to pass every dungeon.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::dead_branch;
use super::draft::Drafts;
use super::edit::Edit;
use super::sieve::{Sieve, Sifted};
use crate::check::conditions::Conditions;
use crate::check::run::{Driver, Purpose, SourceLanguage};
use crate::check::search::cases;
use crate::check::search::failure::Failure;
use crate::check::search::stage::{Stage, is_small};
use crate::dungeon::{Dungeon, Size};
use crate::system::monitor::Monitor;

/// One list of edits may take as long as this many dungeons may.
const BUDGET_IN_TIMEOUTS: u32 = 6;
/// So many edits are tried however long that takes, so that a busy machine finds the common slips.
const LEAST_TRIED: usize = 50;

/// An edit with which a copy was right.
pub struct Success {
    pub edit: Edit,
    /// The size at which that copy ran out of time or memory, if it did.
    pub still_slow_at: Option<Size>,
}

/// An edit with which a copy passes more stages, but not all.
pub struct Improvement {
    pub edit: Edit,
    pub passed: Vec<Stage>,
}

#[derive(Default)]
pub struct Findings {
    pub success: Option<Success>,
    pub improvements: Vec<Improvement>,
}

/// Why a list of edits was not tried to its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    OutOfTime,
    /// A draft does not build or start even with no edit in it.
    BrokenBuild,
}

/// How a copy that is built in earnest does on all the dungeons.
enum Proof {
    Passes,
    SlowAt(Size),
    Fails,
}

pub struct Trial<'a> {
    original: &'a Driver,
    monitor: &'a Monitor,
    timeout: Duration,
    /// All that a fix has to pass: the dungeon that breaks the original, and the usual cases.
    cases: Vec<Dungeon>,
    sieve: Sieve,
    /// Whether a copy that is right but slow can be a fix. It is found out when first needed.
    accepts_slow: Option<bool>,
    pub obstacle: Option<Obstacle>,
}

impl<'a> Trial<'a> {
    /// Prepares to test edits to `original`, on the dungeon of `failure` and the usual cases.
    pub fn new(
        original: &'a Driver,
        failure: &Failure,
        Conditions { seed, timeout, .. }: Conditions,
        monitor: &'a Monitor,
    ) -> Self {
        let mut cases: Vec<_> = cases::all(seed).into_iter().map(|case| case.dungeon).collect();
        let breaking = failure.case.dungeon.clone();
        let sieve = Sieve::new(&cases, breaking.clone());
        if !cases.contains(&breaking) {
            cases.insert(0, breaking);
        }
        // Where the original ran out of time or memory, a slow copy mends nothing.
        let accepts_slow = if failure.is_too_large_to_solve() { Some(false) } else { None };
        Self { original, monitor, timeout, cases, sieve, accepts_slow, obstacle: None }
    }

    pub fn language(&self) -> SourceLanguage {
        self.original.build.toolchain.language
    }

    /// The time allowed for trying one list of edits.
    pub fn budget(&self) -> Duration {
        self.timeout.saturating_mul(BUDGET_IN_TIMEOUTS)
    }

    /// Tries `edits` on `source` in order, up to the first with which a copy passes every dungeon.
    /// One that leaves the copy slow is taken only if no other passes. On the way it collects those
    /// that pass more stages than `source` does, which are `passed`.
    pub fn run(&mut self, source: &str, edits: &[Edit], passed: &[Stage]) -> Result<Findings> {
        let mut findings = Findings::default();
        let mut slow = Vec::new();
        self.for_each_built(source, edits, |trial, edit, draft| {
            match trial.sieve.sift(draft, passed) {
                Sifted::Right => match trial.prove(source, edit)? {
                    Proof::Passes => {
                        findings.success =
                            Some(Success { edit: edit.clone(), still_slow_at: None });
                        return Ok(ControlFlow::Break(()));
                    }
                    Proof::SlowAt(_) => slow.push(edit.clone()),
                    Proof::Fails => {}
                },
                Sifted::RightButSlow => slow.push(edit.clone()),
                Sifted::Better(passed) => {
                    findings.improvements.push(Improvement { edit: edit.clone(), passed });
                }
                Sifted::NoBetter => {}
            }
            Ok(ControlFlow::Continue(()))
        })?;
        if findings.success.is_none() {
            findings.success = self.first_right_but_slow(source, slow)?;
        }
        Ok(findings)
    }

    /// The first of `edits`, which all seemed slow, whose copy is right on every dungeon that it
    /// finishes. `None` also where a slow copy does not count as a fix.
    fn first_right_but_slow(&mut self, source: &str, edits: Vec<Edit>) -> Result<Option<Success>> {
        if edits.is_empty() || !self.accepts_slow() {
            return Ok(None);
        }
        for edit in edits {
            match self.prove(source, &edit)? {
                Proof::Passes => return Ok(Some(Success { edit, still_slow_at: None })),
                Proof::SlowAt(size) => {
                    return Ok(Some(Success { edit, still_slow_at: Some(size) }));
                }
                Proof::Fails => {}
            }
        }
        Ok(None)
    }

    /// Whether a right but slow copy counts as a fix, which it does only if the original is slow
    /// too. Otherwise the edit has made it slow, such as by losing its memo.
    fn accepts_slow(&mut self) -> bool {
        if let Some(known) = self.accepts_slow {
            return known;
        }
        let largest = self.cases.iter().max_by_key(|dungeon| dungeon.size().rooms());
        let copy =
            self.original.rebuilt(self.original.build.solution.text.clone(), Purpose::Verdict);
        let is_original_slow = match (copy, largest) {
            (Ok(mut copy), Some(largest)) => {
                let short_limit = self.timeout / 5;
                !copy.ask(largest, short_limit).is_ok_and(|reply| reply.number().is_some())
            }
            _ => false,
        };
        self.accepts_slow = Some(is_original_slow);
        is_original_slow
    }

    /// Builds `edits` in batches, and calls `visit` with each that compiles and a program that runs
    /// it, until `visit` breaks. If time runs out or nothing can be built, it stops and sets
    /// `obstacle`.
    fn for_each_built(
        &mut self,
        source: &str,
        edits: &[Edit],
        mut visit: impl FnMut(&mut Self, &Edit, &mut Driver) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let deadline = Instant::now().checked_add(self.budget());
        let is_out_of_time = |tried| {
            tried >= LEAST_TRIED && deadline.is_some_and(|deadline| Instant::now() > deadline)
        };
        let mut drafts = Drafts::new(self.original, source, edits);
        let mut is_known_to_build = false;
        while drafts.remaining() > 0 {
            let tried = edits.len() - drafts.remaining();
            self.monitor.report(tried, edits.len())?;
            if is_out_of_time(tried) {
                self.obstacle = Some(Obstacle::OutOfTime);
                return Ok(());
            }
            let Some(mut draft) = drafts.build_next() else {
                // If the failed build dropped no edit, the fault may lie elsewhere: see, once,
                // whether the source builds with none.
                let dropped_no_edit = edits.len() - drafts.remaining() == tried;
                if dropped_no_edit && !is_known_to_build {
                    is_known_to_build = drafts.builds_unedited();
                    if !is_known_to_build {
                        self.obstacle = Some(Obstacle::BrokenBuild);
                        self.monitor.check()?;
                        return Ok(());
                    }
                }
                continue;
            };
            for index in 0..draft.edits.len() {
                self.monitor.report(tried + index, edits.len())?;
                if is_out_of_time(tried + index) {
                    self.obstacle = Some(Obstacle::OutOfTime);
                    return Ok(());
                }
                draft.select(index)?;
                if visit(self, draft.edits[index], &mut draft.driver)?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Tests whether `edit` is a real fix: builds the edited copy as the learner's own file is
    /// built, and runs it on all the cases. A case that it fails is added to the sieve, to screen
    /// later edits.
    fn prove(&mut self, source: &str, edit: &Edit) -> Result<Proof> {
        if self.switches_a_branch_off(source, edit)? {
            return Ok(Proof::Fails);
        }
        let built = self.original.rebuilt(edit.applied_to(source), Purpose::Verdict);
        self.monitor.check()?;
        let Ok(mut copy) = built else { return Ok(Proof::Fails) };
        for dungeon in &self.cases {
            let reply = copy.ask(dungeon, self.timeout);
            self.monitor.check()?;
            match reply {
                Ok(reply) if reply.is_right_for(dungeon) => {}
                Ok(reply) if reply.is_over_a_limit() && !is_small(dungeon) => {
                    self.sieve.add_counterexample(dungeon.clone());
                    return Ok(Proof::SlowAt(dungeon.size()));
                }
                _ => {
                    self.sieve.add_counterexample(dungeon.clone());
                    return Ok(Proof::Fails);
                }
            }
        }
        Ok(Proof::Passes)
    }

    /// Whether `edit` passes only by making a comparison always come out one way, as `if size == 0`
    /// for `if size == 1` would. That hides the wrong code and does not mend it.
    fn switches_a_branch_off(&mut self, source: &str, edit: &Edit) -> Result<bool> {
        let edited = edit.applied_to(source);
        let probes =
            dead_branch::probes(&self.original.build.solution.text, &edited, self.language());
        let mut is_dead = false;
        self.for_each_built(&edited, &probes, |trial, _, draft| {
            // A probe is a copy that crashes on one outcome of the comparison. If it passes every
            // case, that outcome never comes.
            is_dead = trial.sieve.is_never_wrong(draft);
            Ok(if is_dead { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(is_dead)
    }
}
