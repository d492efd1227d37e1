//! The steps of a run that an export shows.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::job::ExportJob;
use crate::app::{App, FINAL_PAUSE, Player};
use crate::named::Named;
use crate::scene::{Part, Phase};
use crate::text::grouped;

/// Viewers slow a GIF down if its frames are much shorter.
pub const SHORTEST_FRAME: Duration = Duration::from_millis(50);

pub struct Reel {
    pub stops: Vec<Stop>,
    pub is_sampled: bool,
    pub notes: Vec<String>,
}

/// A step, or one part of a split step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    pub step: usize,
    pub part: Option<Part>,
}

impl Stop {
    pub fn show(self, app: &mut App) {
        app.session.settings.split = self.part.is_some();
        app.session.player.seek_part(self.step, self.part.unwrap_or(Part::Clamp));
    }

    /// What follows the step's number in a name, so that the parts sort in their order.
    pub fn suffix(self) -> &'static str {
        match self.part {
            None => "",
            Some(Part::Compare) => "a",
            Some(Part::Subtract) => "b",
            Some(Part::Clamp) => "c",
        }
    }
}

impl Reel {
    pub fn of(job: &ExportJob) -> Self {
        Self::over(job.app, job.steps.clone(), job.max_frames)
    }

    /// At most `most` stops, from the first of `steps` to the last.
    pub fn over(app: &App, steps: RangeInclusive<usize>, most: usize) -> Self {
        let player = &app.session.player;
        let (steps, note) = sample(player, steps, most);
        let is_sampled = note.is_some();
        let mut notes = Vec::from_iter(note.map(with_remedy));
        let whole = |&step: &usize| Stop { step, part: None };
        let parts = |&step: &usize| match player.timeline.has_parts(step) {
            true => Part::ALL.iter().map(|&part| Stop { step, part: Some(part) }).collect(),
            false => vec![whole(&step)],
        };
        if app.session.settings.split {
            let stops: Vec<_> = steps.iter().flat_map(parts).collect();
            if stops.len() <= most {
                return Self { stops, is_sampled, notes };
            }
            let most = grouped(most);
            let note = format!("The steps are not split: their parts come to more than {most}.");
            notes.push(with_remedy(note));
        }
        Self { stops: steps.iter().map(whole).collect(), is_sampled, notes }
    }

    /// How long each stop but the last stays up. A chosen speed that cannot be kept is noted.
    pub fn pace(&mut self, player: &Player) -> Vec<Duration> {
        let speed = player.speed();
        let strides = self.stops.windows(2).map(|pair| (pair[1].step - pair[0].step).max(1));
        let wanted: Vec<_> =
            strides.map(|steps| Duration::from_secs_f64(steps as f64 / speed)).collect();
        let stays: Vec<_> =
            wanted.iter().map(|&stay| stay.clamp(SHORTEST_FRAME, FINAL_PAUSE)).collect();
        if player.chosen_speed.is_some() && stays != wanted {
            let share = wanted.iter().sum::<Duration>().div_duration_f64(stays.iter().sum());
            self.notes.push(with_remedy(format!(
                "A frame stays up for {} to {} seconds, so the speed is {:.1} steps a second, \
                 not {speed}.",
                SHORTEST_FRAME.as_secs_f64(),
                FINAL_PAUSE.as_secs_f64(),
                speed * share,
            )));
        }
        stays
    }
}

pub fn with_remedy(note: String) -> String {
    note + " `dungeon export --frames N` changes that."
}

/// At most `most` of `steps`, with both its ends, and a note if any are left out.
pub fn sample(
    player: &Player,
    steps: RangeInclusive<usize>,
    most: usize,
) -> (Vec<usize>, Option<String>) {
    let last = player.last_step().min(*steps.end());
    let first = last.min(*steps.start());
    if last - first < most {
        return ((first..=last).collect(), None);
    }
    // The walk is a sliver of a large timeline, and would get hardly a frame by its length alone.
    let walk = player.phases.all().iter().find(|phase| phase.name == Phase::WALK);
    let is_within = |turn: &usize| (first + 1..last).contains(turn) && most >= 8;
    let turn = walk.map(|walk| walk.first - 1).filter(is_within).unwrap_or(last);
    let after = (most / 4).min(last - turn).max((most - 1).saturating_sub(turn - first));
    let spread = |from: usize, to: usize, count: usize| {
        (1..=count).map(move |index| from + (to - from) * index / count)
    };
    let steps = [first]
        .into_iter()
        .chain(spread(first, turn, most - 1 - after))
        .chain(spread(turn, last, after));
    let note =
        format!("The {} steps are sampled down to {}.", grouped(last - first + 1), grouped(most));
    (steps.collect(), Some(note))
}
