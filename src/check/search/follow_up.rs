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

const SHRINKING: Duration = Duration::from_secs(10);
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
        // The look-alike dungeons that follow can clear a suspect, but are no evidence for one.
        let mut mistakes = self.suspects.culprits();
        let Some(confirmed) = self.reproduce(None, &first.case)? else {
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
            failure.twins = self.telling_twins()?;
        }
        mistakes.retain(|mistake| self.suspects.culprits().contains(mistake));
        Ok(Failure { mistakes, ..failure })
    }

    /// Whether the solution gets `dungeon` right without a long wait.
    fn is_right_on(&mut self, dungeon: &Dungeon) -> Result<bool> {
        Ok(self.ask(dungeon, self.short_limit())?.is_right_for(dungeon))
    }

    /// How a new process fails on `case`, if it does, after it has been given `earlier`.
    fn reproduce(&mut self, earlier: Option<&Dungeon>, case: &Loaded) -> Result<Option<Failure>> {
        self.runner.retire();
        if let Some(earlier) = earlier {
            self.ask(earlier, self.conditions.timeout)?;
        }
        let reply = self.ask(&case.dungeon, self.conditions.timeout)?;
        if reply.is_right_for(&case.dungeon) {
            return Ok(None);
        }
        Ok(Some(self.failure(case, reply)))
    }

    /// Tells whether it is the size of `slow` that takes the time, or its values.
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
        Ok(Circumstance::Alone)
    }

    /// A number that a new process gives in place of `known`.
    /// One shows that the solution's answer varies from run to run.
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

    /// The same kind of failure on the simplest dungeon that a new process confirms.
    fn simplest(&mut self, failure: Failure) -> Result<Failure> {
        // One process is quick, but state that a file keeps between calls can mislead.
        let is_file = self.runner.driver().is_some();
        let ways: &[bool] = if is_file { &[false, true] } else { &[true] };
        for &is_isolated in ways {
            let smallest = self.shrunk(&failure, is_isolated)?;
            if smallest == failure.case.dungeon {
                break;
            }
            let again = self.reproduce(None, &Loaded::new(smallest, Origin::Check))?;
            if let Some(again) = again.filter(|again| are_alike(&again.reply, &failure.reply)) {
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
        shrink(original.clone(), seed, SHRINKING, |dungeon| {
            if !shows_the_same_idea(dungeon, original) {
                return Ok(false);
            }
            self.monitor
                .report(start.elapsed().as_secs() as usize, SHRINKING.as_secs() as usize)?;
            if is_isolated {
                self.runner.retire();
            }
            let reply = self.ask(dungeon, limit)?;
            Ok(are_alike(&reply, &failure.reply) && !reply.is_right_for(dungeon))
        })
    }

    /// The first twins whose failure can only come from the choice of a route.
    fn telling_twins(&mut self) -> Result<Option<AnsweredTwins>> {
        for twins in twins::all(self.conditions.seed) {
            let first = self.ask(&twins[0].dungeon, self.short_limit())?;
            let second = self.ask(&twins[1].dungeon, self.short_limit())?;
            let (Some(first), Some(second)) = (first.number(), second.number()) else {
                return Ok(None);
            };
            let answers = [first, second];
            let right = twins.each_ref().map(|twin| i128::from(twin.best.need()));
            if answers != right && self.counts_each_route_of(&twins)? {
                return Ok(Some(AnsweredTwins { twins, answers }));
            }
        }
        Ok(None)
    }

    /// Whether it is right on both best routes of both twins, when each is a corridor.
    fn counts_each_route_of(&mut self, twins: &[Twin; 2]) -> Result<bool> {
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
fn are_alike(reply: &Reply, other: &Reply) -> bool {
    discriminant(reply) == discriminant(other)
}

/// Whether `smaller` can stand for `original` beside the report's words on its stage.
fn shows_the_same_idea(smaller: &Dungeon, original: &Dungeon) -> bool {
    let stage = Stage::of(original);
    stage.is_big() || (Stage::of(smaller) == stage && has_potion(smaller) == has_potion(original))
}
