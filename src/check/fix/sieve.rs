//! Runs one edit on few enough dungeons that hundreds of edits can be tried.

use std::collections::HashMap;
use std::time::Duration;

use crate::check::run::{Driver, Reply, SourceLanguage};
use crate::check::search::stage::{Stage, is_small};
use crate::dungeon::Dungeon;

/// Enough to stop an edit that tries every route.
const MAX_ROOMS: usize = 225;
/// Many edits loop for ever, so a dungeon is waited for only this long, in processor time.
const TIME_LIMIT: Duration = Duration::from_millis(100);
const JAVA_TIME_LIMIT: Duration = Duration::from_millis(300);
/// A large dungeon gets that time again for each so many rooms.
const ROOMS_PER_TIME_LIMIT: usize = 2000;

pub enum Sifted {
    /// Right on every dungeon of the sieve.
    Right,
    /// Right until it ran out of time or memory, on a dungeon that is not small.
    RightButSlow,
    /// It passes these small stages: those that passed before it, and more.
    Better(Vec<Stage>),
    NoBetter,
}

pub struct Sieve {
    /// The dungeons of each small stage. The one that last ruled out an edit comes first.
    small_stages: HashMap<Stage, Vec<Dungeon>>,
    /// The dungeons of the big stages. One that is small and has ruled out an edit comes first.
    big: Vec<Dungeon>,
}

impl Sieve {
    /// Picks from `cases` the dungeons that are small enough to screen many edits quickly.
    /// `breaking` is the dungeon on which the unedited solution fails.
    pub fn new(cases: &[Dungeon], breaking: Dungeon) -> Self {
        let mut sieve = Self { small_stages: HashMap::new(), big: Vec::new() };
        for dungeon in cases.iter().filter(|dungeon| dungeon.size().rooms() <= MAX_ROOMS) {
            sieve.group_of(dungeon).push(dungeon.clone());
        }
        sieve.add_counterexample(breaking);
        sieve
    }

    /// Adds a dungeon that the solution or an edit has failed on, to screen later edits with. A
    /// small one is tried first in its group, and a large one last, as it may take long.
    pub fn add_counterexample(&mut self, dungeon: Dungeon) {
        let group = self.group_of(&dungeon);
        let place = if is_small(&dungeon) { 0 } else { group.len() };
        group.insert(place, dungeon);
    }

    /// The list that `dungeon` belongs in: that of its own small stage, or the one of both big
    /// stages.
    fn group_of(&mut self, dungeon: &Dungeon) -> &mut Vec<Dungeon> {
        match Stage::of(dungeon) {
            stage if stage.is_big() => &mut self.big,
            stage => self.small_stages.entry(stage).or_default(),
        }
    }

    /// Screens the edit that `draft` runs: is it right on the sieve's dungeons, better, or neither?
    /// `passed` are the stages that the source passes without the edit that `draft` runs.
    pub fn sift(&mut self, draft: &mut Driver, passed: &[Stage]) -> Sifted {
        let (to_keep, to_gain): (Vec<Stage>, Vec<Stage>) =
            Stage::all_small().into_iter().partition(|stage| passed.contains(stage));
        // What the source fails now is tried first, since most edits fail that too.
        let gained = self.stages_passed(draft, &to_gain);
        let may_be_better = if to_gain.is_empty() {
            // The source fails only in a big stage, so one dungeon of those is the quick test.
            first_failure(draft, &mut self.big[..1]).is_none()
        } else {
            !gained.is_empty()
        };
        if !may_be_better || self.stages_passed(draft, &to_keep) != to_keep {
            return Sifted::NoBetter;
        }
        if gained != to_gain {
            return Sifted::Better([to_keep, gained].concat());
        }
        match first_failure(draft, &mut self.big) {
            None => Sifted::Right,
            Some(Miss::TooLarge) => Sifted::RightButSlow,
            Some(_) if gained.is_empty() => Sifted::NoBetter,
            Some(_) => Sifted::Better([to_keep, gained].concat()),
        }
    }

    /// Those of the small `stages` that `draft` passes.
    fn stages_passed(&mut self, draft: &mut Driver, stages: &[Stage]) -> Vec<Stage> {
        let mut passed = Vec::new();
        for &stage in stages {
            match first_failure(draft, self.small_stages.entry(stage).or_default()) {
                None => passed.push(stage),
                Some(Miss::WrongNumber) => {}
                // A crash or a hang would come again in each stage, and cost a new process.
                Some(Miss::NoNumber | Miss::TooLarge) => break,
            }
        }
        passed
    }

    /// Whether `draft` gets through the sieve with no wrong answer and no crash.
    pub fn is_never_wrong(&mut self, draft: &mut Driver) -> bool {
        matches!(self.sift(draft, &Stage::all_small()), Sifted::Right | Sifted::RightButSlow)
    }
}

enum Miss {
    WrongNumber,
    NoNumber,
    /// Out of time or memory, on a dungeon that is not small.
    TooLarge,
}

/// How `draft` first fails among `dungeons`, or `None` if it is right on all. A small one that it
/// fails is moved to the front, as it is likely to rule out the next edit too.
fn first_failure(draft: &mut Driver, dungeons: &mut [Dungeon]) -> Option<Miss> {
    let is_java = draft.build.toolchain.language == SourceLanguage::Java;
    let base_limit = if is_java { JAVA_TIME_LIMIT } else { TIME_LIMIT };
    for index in 0..dungeons.len() {
        let dungeon = &dungeons[index];
        let limit = base_limit * (1 + dungeon.size().rooms() / ROOMS_PER_TIME_LIMIT) as u32;
        let miss = match draft.ask(dungeon, limit) {
            Ok(reply) if reply.is_right_for(dungeon) => continue,
            Ok(reply) if reply.is_over_a_limit() && !is_small(dungeon) => Miss::TooLarge,
            Ok(Reply::Number(_)) => Miss::WrongNumber,
            Ok(_) | Err(_) => Miss::NoNumber,
        };
        if is_small(dungeon) {
            dungeons[..=index].rotate_right(1);
        }
        return Some(miss);
    }
    None
}
