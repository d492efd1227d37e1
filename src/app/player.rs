//! The place in a timeline, and how it moves by hand and by the clock.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use super::{Settings, StepDirection};
use crate::dungeon::Pos;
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
    /// The part of the step, which counts only where the step is split.
    part: Part,
    /// The places that the player may go to. A lesson's page keeps it to the page's steps.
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

    /// The part of the step that is on show, if the step is split.
    pub fn part(&self, split: bool) -> Option<Part> {
        (split && self.timeline.has_parts(self.step)).then_some(self.part)
    }

    /// The step and part that are on show. A step that is not split counts as at its last part.
    pub fn place(&self, split: bool) -> Place {
        Place { step: self.step, part: self.part(split).unwrap_or(Part::Clamp) }
    }

    /// Limits all later seeking and playing to `places`, and stops at the nearest of them.
    pub fn fence(&mut self, places: RangeInclusive<Place>) {
        self.fence = places;
        self.seek_part(self.step, self.part);
    }

    /// Lets the player go to any step again, after [`Self::fence`] limited it.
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

    /// The cell that the present step is about.
    pub fn focus(&self) -> Pos {
        self.timeline.scene(self.step, None).focus
    }

    /// Plays the motion that leads into the present step, such as the knight's move.
    pub fn start_motion(&mut self) {
        self.motion = Some(0.0);
    }

    pub fn is_playing(&self) -> bool {
        self.clock.is_some()
    }

    pub fn pause(&mut self) {
        self.clock = None;
    }

    /// Starts playing. From the last step, it starts over.
    pub fn play(&mut self, split: bool) {
        if !self.can_go(StepDirection::Forward, split) {
            self.seek(0);
        }
        self.clock = Some(0.0);
    }

    /// Goes to the end of `step`, which is its last part if it is split, and stops there.
    pub fn seek(&mut self, step: usize) {
        self.seek_part(step, Part::Clamp);
    }

    /// Goes to the nearest place that the timeline and the fence allow, and stops there.
    pub fn seek_part(&mut self, step: usize, part: Part) {
        let wanted = Place { step: step.min(self.last_step()), part };
        let allowed = wanted.clamp(*self.fence.start(), *self.fence.end());
        self.step = allowed.step;
        self.part = allowed.part;
        self.clock = None;
        self.motion = None;
    }

    /// Moves by one step, or by one part of a split step. Only a move forward is animated.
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
        let is_animated = direction == StepDirection::Forward && self.can_go(direction, split);
        self.seek_part(step, part);
        self.motion = is_animated.then_some(0.0);
    }

    /// Steps a second: the user's choice, or else the least power of two that plays the whole
    /// timeline within `LONGEST_SECONDS`.
    pub fn speed(&self) -> f64 {
        const LONGEST_SECONDS: usize = 40;
        let usual = self.last_step().div_ceil(LONGEST_SECONDS).next_power_of_two();
        self.chosen_speed.unwrap_or(usual as f64)
    }

    /// Doubles the speed for `Forward`, and halves it for `Back`, within limits.
    pub fn change_speed(&mut self, direction: StepDirection) {
        const USUAL_TOP_SPEED: usize = 16_384;
        // A timeline too long for that may go fast enough to end in about two seconds.
        let speed_for_two_seconds = (self.last_step() / 2).next_power_of_two();
        let fastest = speed_for_two_seconds.max(USUAL_TOP_SPEED) as f64;
        let factor = if direction == StepDirection::Forward { 2.0 } else { 0.5 };
        self.chosen_speed = Some((self.speed() * factor).clamp(SLOWEST, fastest));
    }

    /// How long the current step stays up while playing.
    fn seconds_on_step(&self) -> f64 {
        // The knight's walk is there to be watched, so it is slowed down: to this speed, or for a
        // long walk to the speed at which it takes this time.
        const WALK_SPEED: f64 = 8.0;
        const LONG_WALK_SECONDS: f64 = 4.0;
        match self.phases.at(self.step + 1) {
            None => FINAL_PAUSE.as_secs_f64(),
            Some(walk) if walk.name == Phase::WALK => {
                let speed_limit = WALK_SPEED.max(walk.steps() as f64 / LONG_WALK_SECONDS);
                1.0 / self.speed().min(speed_limit)
            }
            Some(_) => 1.0 / self.speed(),
        }
    }

    /// How long until [`Self::tick`] has something to do.
    pub fn next_tick(&self) -> Option<Duration> {
        if self.motion.is_some() {
            return Some(MOTION_FRAME);
        }
        Duration::try_from_secs_f64((self.seconds_on_step() - self.clock?).max(0.0)).ok()
    }

    /// Moves playback and the animation into a step on by `elapsed`. Returns whether the picture
    /// changed.
    pub fn tick(&mut self, elapsed: Duration, settings: Settings) -> bool {
        let was_moving = self.motion.is_some();
        if let Some(share_before) = self.motion {
            let share_done = share_before + elapsed.div_duration_f64(MOTION);
            self.motion = if share_done < 1.0 { Some(share_done) } else { None };
        }
        let has_stepped = self.advance(elapsed, settings.split);
        let is_too_fast_to_animate =
            self.is_playing() && self.seconds_on_step() < MOTION.as_secs_f64();
        if settings.no_motion || is_too_fast_to_animate {
            self.motion = None;
        }
        has_stepped || (was_moving && !settings.no_motion)
    }

    /// Takes the steps that are due after `elapsed` more time of playing. Returns whether any were.
    fn advance(&mut self, elapsed: Duration, split: bool) -> bool {
        let Some(clock) = self.clock else { return false };
        let clock = clock + elapsed.as_secs_f64();
        let seconds_on_step = self.seconds_on_step();
        let steps_due = (clock / seconds_on_step) as usize;
        let target = self.step.saturating_add(steps_due);
        // A replay pauses at the first cell that the learner's code gets wrong.
        if let Some(first_wrong) = self.start_of_phase_after(Phase::FIRST_WRONG, self.step)
            && first_wrong <= target
        {
            self.seek(first_wrong);
            return true;
        }
        match steps_due {
            0 => {}
            // Only a loop is still playing at the last step.
            _ if self.step == self.last_step() => self.seek(0),
            1 => self.nudge(StepDirection::Forward, split),
            // The knight's walk is played more slowly, so a jump of several steps stops before it.
            _ => match self.start_of_phase_after(Phase::WALK, self.step + 1) {
                Some(walk) => self.seek(target.min(walk - 1)),
                None => self.seek(target),
            },
        }
        let plays_on = self.looping || self.can_go(StepDirection::Forward, split);
        self.clock = plays_on.then_some(clock % seconds_on_step);
        steps_due > 0
    }

    /// The step at which a phase called `name` next begins after `step`, so play can stop there.
    fn start_of_phase_after(&self, name: &str, step: usize) -> Option<usize> {
        let phase = self.phases.all().iter().find(|phase| phase.name == name && phase.first > step);
        phase.map(|phase| phase.first)
    }
}
