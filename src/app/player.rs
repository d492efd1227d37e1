//! The place in a timeline, and how it moves by hand and by the clock.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use super::{Settings, StepDirection};
use crate::scene::{Part, Phase, Phases, Scene, Timeline};
use crate::view::{LAST_STEP, Place, SLOWEST};

/// How long the last step stays up before a loop starts again.
pub const FINAL_PAUSE: Duration = Duration::from_secs(3);

/// How long the motion that leads into a step takes.
pub const MOTION: Duration = Duration::from_millis(240);
/// The time between two frames of a motion.
const MOTION_FRAME: Duration = Duration::from_millis(16);

const EVERYWHERE: RangeInclusive<Place> =
    Place { step: 0, part: Part::Compare }..=Place { step: LAST_STEP, part: Part::Clamp };

#[derive(Clone)]
pub struct Player {
    /// How far the motion into this step has got, from 0 to 1, or `None` at rest.
    pub motion: Option<f64>,
    pub timeline: Arc<dyn Timeline>,
    pub phases: Phases,
    step: usize,
    /// Counts only where the step is split.
    part: Part,
    /// The places that it may go to. A lesson's page keeps it to its own.
    fence: RangeInclusive<Place>,
    /// While playing, the seconds that have passed since the last step.
    clock: Option<f64>,
    /// Steps a second, if the user has chosen.
    pub chosen_speed: Option<f64>,
    pub looping: bool,
}

impl Player {
    pub fn new(timeline: Arc<dyn Timeline>) -> Self {
        let phases = timeline.phases();
        Self {
            timeline,
            phases,
            motion: None,
            step: 0,
            part: Part::Clamp,
            fence: EVERYWHERE,
            clock: None,
            chosen_speed: None,
            looping: false,
        }
    }

    /// Starts afresh on another timeline, at the user's pace.
    pub fn switch_to(&mut self, timeline: Arc<dyn Timeline>) {
        *self =
            Self { chosen_speed: self.chosen_speed, looping: self.looping, ..Self::new(timeline) };
    }

    pub fn step(&self) -> usize {
        self.step
    }

    pub fn last_step(&self) -> usize {
        self.phases.last_step()
    }

    pub fn part(&self, split: bool) -> Option<Part> {
        (split && self.timeline.has_parts(self.step)).then_some(self.part)
    }

    pub fn place(&self, split: bool) -> Place {
        Place { step: self.step, part: self.part(split).unwrap_or(Part::Clamp) }
    }

    pub fn fence(&mut self, places: RangeInclusive<Place>) {
        self.fence = places;
        self.seek_part(self.step, self.part);
    }

    pub fn unfence(&mut self) {
        self.fence = EVERYWHERE;
    }

    pub fn can_go(&self, direction: StepDirection, split: bool) -> bool {
        let now = self.place(split);
        match direction {
            StepDirection::Forward => now < Place::whole(self.last_step()).min(*self.fence.end()),
            StepDirection::Back => now > Place::whole(0).max(*self.fence.start()),
        }
    }

    pub fn scene(&self, split: bool) -> Scene<'_> {
        self.timeline.scene(self.step, self.part(split))
    }

    pub fn is_playing(&self) -> bool {
        self.clock.is_some()
    }

    pub fn pause(&mut self) {
        self.clock = None;
    }

    /// From the last step, playing starts over.
    pub fn play(&mut self, split: bool) {
        if !self.can_go(StepDirection::Forward, split) {
            self.seek(0);
        }
        self.clock = Some(0.0);
    }

    pub fn seek(&mut self, step: usize) {
        self.seek_part(step, Part::Clamp);
    }

    pub fn seek_part(&mut self, step: usize, part: Part) {
        let wanted = Place { step: step.min(self.last_step()), part };
        let allowed = wanted.clamp(*self.fence.start(), *self.fence.end());
        self.step = allowed.step;
        self.part = allowed.part;
        self.clock = None;
        self.motion = None;
    }

    /// One step, or one part of a split step.
    pub fn nudge(&mut self, direction: StepDirection, split: bool) {
        let (step, part) = match (direction, self.part(split)) {
            (StepDirection::Forward, Some(Part::Compare))
            | (StepDirection::Back, Some(Part::Clamp)) => (self.step, Part::Subtract),
            (StepDirection::Forward, Some(Part::Subtract)) => (self.step, Part::Clamp),
            (StepDirection::Back, Some(Part::Subtract)) => (self.step, Part::Compare),
            (StepDirection::Forward, _) => {
                (self.step + 1, if split { Part::Compare } else { Part::Clamp })
            }
            (StepDirection::Back, _) => (self.step.saturating_sub(1), Part::Clamp),
        };
        let goes_on = direction == StepDirection::Forward && self.can_go(direction, split);
        self.seek_part(step, part);
        self.motion = goes_on.then_some(0.0);
    }

    /// Steps a second. Left alone, it gets through any timeline in about half a minute.
    pub fn speed(&self) -> f64 {
        self.chosen_speed.unwrap_or(self.last_step().div_ceil(40).next_power_of_two() as f64)
    }

    pub fn change_speed(&mut self, direction: StepDirection) {
        let fastest = (self.last_step() / 2).next_power_of_two().max(16_384) as f64;
        let factor = if direction == StepDirection::Forward { 2.0 } else { 0.5 };
        self.chosen_speed = Some((self.speed() * factor).clamp(SLOWEST, fastest));
    }

    /// The seconds that the current step stays up for.
    fn dwell(&self) -> f64 {
        match self.phases.at(self.step + 1) {
            None => FINAL_PAUSE.as_secs_f64(),
            Some(walk) if walk.name == Phase::WALK => {
                1.0 / self.speed().min((walk.steps() as f64 / 4.0).max(8.0))
            }
            Some(_) => 1.0 / self.speed(),
        }
    }

    /// How long until [`Self::tick`] has something to do.
    pub fn next_tick(&self) -> Option<Duration> {
        if self.motion.is_some() {
            return Some(MOTION_FRAME);
        }
        Duration::try_from_secs_f64((self.dwell() - self.clock?).max(0.0)).ok()
    }

    /// Lets time pass, and says whether the picture changed.
    pub fn tick(&mut self, elapsed: Duration, settings: Settings) -> bool {
        let was_moving = self.motion.is_some();
        let further = self.motion.map(|done| done + elapsed.div_duration_f64(MOTION));
        self.motion = further.filter(|&done| done < 1.0);
        let has_stepped = self.advance(elapsed, settings.split);
        let is_too_fast = self.is_playing() && self.dwell() < MOTION.as_secs_f64();
        if settings.no_motion || is_too_fast {
            self.motion = None;
        }
        has_stepped || (was_moving && !settings.no_motion)
    }

    fn advance(&mut self, elapsed: Duration, split: bool) -> bool {
        let Some(clock) = self.clock.map(|clock| clock + elapsed.as_secs_f64()) else {
            return false;
        };
        let dwell = self.dwell();
        let due = (clock / dwell) as usize;
        let is_halt = |phase: &&Phase| phase.name == Phase::FIRST_WRONG && phase.first > self.step;
        if let Some(halt) = self.phases.all().iter().find(is_halt)
            && halt.first - self.step <= due
        {
            self.seek(halt.first);
            return true;
        }
        match due {
            0 => {}
            _ if self.step == self.last_step() => self.seek(0),
            1 => self.nudge(StepDirection::Forward, split),
            // The walk has a pace of its own, so a leap stops short of it.
            _ => {
                let walk = self
                    .phases
                    .all()
                    .iter()
                    .find(|phase| phase.name == Phase::WALK && phase.first > self.step + 1);
                self.seek(
                    self.step
                        .saturating_add(due)
                        .min(walk.map_or(usize::MAX, |walk| walk.first - 1)),
                );
            }
        }
        self.clock =
            (self.looping || self.can_go(StepDirection::Forward, split)).then_some(clock % dwell);
        due > 0
    }
}
