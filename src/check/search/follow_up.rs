//! Looks closer at the first failure: whether it repeats, how small it gets, and what else shows it.

use std::mem::discriminant;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Search;
use super::cases::{self, LEETCODE_MAX_VALUE};
use super::failure::{Circumstance, Failure};
use super::routes::corridor_of;
use super::shrink::shrink;
use super::stage::{MAX_SMALL_VALUE, Stage, Stages, has_potion, is_small};
use super::twins::{self, AnsweredTwins, Twin};
use crate::check::conditions::Conditions;
use crate::check::run::Reply;
use crate::dungeon::Dungeon;
use crate::generate::Dice;
use crate::origin::{Loaded, Origin};
use crate::solution::least_health;

const SHRINKING_TIME: Duration = Duration::from_secs(10);
/// How many new processes must agree before an answer is taken to be the program's only one.
const REPEATS: usize = 3;

impl Search<'_> {
    /// Looks closer at the first failure: whether it repeats, how small it gets, and its cause.
    /// `earlier` are the cases that the solution got right before it came to `first`.
    pub(super) fn follow_up(
        &mut self,
        first: Failure,
        earlier: &[Loaded],
        stages: &Stages,
    ) -> Result<Failure> {
        if first.reply == Reply::OutOfMemory {
            return Ok(first);
        }
        if first.reply == Reply::TimedOut && !is_small(&first.case.dungeon) {
            let circumstance = self.try_other_values(&first.case.dungeon)?;
            return Ok(Failure { circumstance, ..first });
        }
        // The known mistakes that fit are listed now. The dungeons tried below are too much alike
        // to add one, and can only rule one out.
        let mut mistakes = self.suspects.matching_mistakes();
        let Some(confirmed) = self.reproduce(&first.case)? else {
            return self.blame_earlier(first, earlier);
        };
        if confirmed.is_wrong_answer()
            && let Some(other) = self.other_answer(&confirmed.case.dungeon, &confirmed.reply)?
        {
            return Ok(Failure { circumstance: Circumstance::Varies(other), ..confirmed });
        }
        let mut failure = self.simplest(confirmed)?;
        let dungeon = &failure.case.dungeon;
        if Stage::of(dungeon) == Stage::Demons {
            failure.is_right_when_turned = self.is_right_on(&dungeon.transposed())?;
        }
        if stages.has_passed(Stage::Fork) && !stages.has_passed(Stage::TradeOff) {
            failure.twins = self.twins_with_a_wrong_route()?;
        }
        mistakes.retain(|mistake| self.suspects.matching_mistakes().contains(mistake));
        Ok(Failure { mistakes, ..failure })
    }

    /// Whether the solution gets `dungeon` right without a long wait.
    fn is_right_on(&mut self, dungeon: &Dungeon) -> Result<bool> {
        Ok(self.ask(dungeon, self.short_limit())?.is_right_for(dungeon))
    }

    /// How a new process fails on `case`, or `None` if it is right.
    fn reproduce(&mut self, case: &Loaded) -> Result<Option<Failure>> {
        self.runner.end_process();
        self.failure_on(case)
    }

    /// How the current process fails on `case`, or `None` if it is right.
    fn failure_on(&mut self, case: &Loaded) -> Result<Option<Failure>> {
        let reply = self.ask(&case.dungeon, self.conditions.timeout)?;
        if reply.is_right_for(&case.dungeon) {
            return Ok(None);
        }
        Ok(Some(self.failure(case, reply)))
    }

    /// Tries dungeons of the size of `slow` with other values, to tell whether its values are what
    /// takes the time. `InEveryProcess` means that other values did not help.
    fn try_other_values(&mut self, slow: &Dungeon) -> Result<Circumstance> {
        let mut dice = Dice::new(self.conditions.seed);
        let strong_demons = -LEETCODE_MAX_VALUE..=-LEETCODE_MAX_VALUE / 2;
        if self.is_right_on(&cases::random(slow.size(), &strong_demons, &mut dice))? {
            return Ok(Circumstance::QuickOnStrongDemons);
        }
        let has_big_values = slow.cells().iter().any(|room| room.abs() > MAX_SMALL_VALUE);
        if has_big_values && self.is_right_on(&cases::random(slow.size(), &(-2..=2), &mut dice))? {
            return Ok(Circumstance::QuickOnSmallValues);
        }
        Ok(Circumstance::InEveryProcess)
    }

    /// Asks a few new processes about `dungeon`, to see whether the answer varies from run to run.
    /// Returns the first reply that differs from `known`, if that is a number.
    fn other_answer(&mut self, dungeon: &Dungeon, known: &Reply) -> Result<Option<i128>> {
        for _ in 0..REPEATS {
            let reply = self.runner.ask_new_process(dungeon, self.conditions.timeout)?;
            if reply != *known {
                return Ok(reply.number());
            }
        }
        Ok(None)
    }

    /// Explains a failure that a new process does not show. State kept from the `earlier` cases may
    /// be the cause, so it tries whether solving the first or the last of them brings the failure
    /// back.
    fn blame_earlier(&mut self, first: Failure, earlier: &[Loaded]) -> Result<Failure> {
        let right = Reply::Number(least_health(&first.case.dungeon).into());
        let varies = self.other_answer(&first.case.dungeon, &right)?.is_some();
        // A command is started anew for each dungeon, so it keeps no state.
        let is_command = self.runner.driver().is_none();
        if varies || earlier.is_empty() || is_command {
            return Ok(Failure { circumstance: Circumstance::NotRepeated, ..first });
        }
        for before in [&earlier[0].dungeon, &earlier[earlier.len() - 1].dungeon] {
            self.runner.end_process();
            self.ask(before, self.conditions.timeout)?;
            if let Some(failure) = self.failure_on(&first.case)? {
                let circumstance = Circumstance::AfterOthers(Some(before.clone()));
                return Ok(Failure { circumstance, ..failure });
            }
        }
        Ok(Failure { circumstance: Circumstance::AfterOthers(None), ..first })
    }

    /// Shrinks the dungeon of `failure`. Returns the failure on the smaller one if a new process
    /// fails there in the same way, and otherwise `failure` as it is.
    fn simplest(&mut self, failure: Failure) -> Result<Failure> {
        // A file is first shrunk in one process, which is quick. State that it keeps between calls
        // can mislead, so the second try gives each dungeon a new process, as a command always has.
        let is_file = self.runner.driver().is_some();
        let isolation_by_try: &[bool] = if is_file { &[false, true] } else { &[true] };
        for &is_isolated in isolation_by_try {
            let smallest = self.shrunk(&failure, is_isolated)?;
            if smallest == failure.case.dungeon {
                break;
            }
            let again = self.reproduce(&Loaded::new(smallest, Origin::Check))?;
            if let Some(again) = again.filter(|again| are_of_one_kind(&again.reply, &failure.reply))
            {
                return Ok(again);
            }
        }
        Ok(failure)
    }

    /// The simplest dungeon found in the time allowed on which the solution fails in the same way.
    /// With `is_isolated`, each dungeon that is tried gets a new process.
    fn shrunk(&mut self, failure: &Failure, is_isolated: bool) -> Result<Dungeon> {
        let Conditions { seed, timeout, .. } = self.conditions;
        // Waiting out every endless loop in full would leave time for only two of them.
        let limit = if failure.reply == Reply::TimedOut { self.short_limit() } else { timeout };
        let original = &failure.case.dungeon;
        let start = Instant::now();
        shrink(original.clone(), seed, SHRINKING_TIME, |dungeon| {
            if !may_shrink_to(original, dungeon) {
                return Ok(false);
            }
            self.monitor
                .report(start.elapsed().as_secs() as usize, SHRINKING_TIME.as_secs() as usize)?;
            if is_isolated {
                self.runner.end_process();
            }
            let reply = self.ask(dungeon, limit)?;
            Ok(are_of_one_kind(&reply, &failure.reply) && !reply.is_right_for(dungeon))
        })
    }

    /// The first pair of twins (dungeons that differ only in the last room) that shows the solution
    /// choosing a wrong route: it gets one of them wrong, yet is right on their routes as
    /// corridors.
    fn twins_with_a_wrong_route(&mut self) -> Result<Option<AnsweredTwins>> {
        for twins in twins::all(self.conditions.seed) {
            let first = self.ask(&twins[0].dungeon, self.short_limit())?;
            let second = self.ask(&twins[1].dungeon, self.short_limit())?;
            let (Some(first), Some(second)) = (first.number(), second.number()) else {
                return Ok(None);
            };
            let answers = [first, second];
            let right = twins.each_ref().map(|twin| i128::from(twin.best.need()));
            if answers != right && self.is_right_on_each_route_of(&twins)? {
                return Ok(Some(AnsweredTwins { twins, answers }));
            }
        }
        Ok(None)
    }

    /// Whether it is right on both best routes of both twins, when each is a corridor.
    fn is_right_on_each_route_of(&mut self, twins: &[Twin; 2]) -> Result<bool> {
        for Twin { dungeon, .. } in twins {
            for Twin { best, .. } in twins {
                if !self.is_right_on(&corridor_of(dungeon, best.rooms()))? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

/// Whether both are numbers, or both crashes, and so on.
fn are_of_one_kind(reply: &Reply, other: &Reply) -> bool {
    discriminant(reply) == discriminant(other)
}

/// Whether shrinking may replace `original` with `smaller`. The report's advice depends on the
/// stage and on whether there is a potion, so both must stay, unless `original` is of a big stage.
fn may_shrink_to(original: &Dungeon, smaller: &Dungeon) -> bool {
    let stage = Stage::of(original);
    stage.is_big() || (Stage::of(smaller) == stage && has_potion(smaller) == has_potion(original))
}
