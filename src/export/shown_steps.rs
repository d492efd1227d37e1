//! The steps of a run that an export shows.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::app::{App, FINAL_PAUSE, Player, Session};
use crate::named::Named;
use crate::scene::{Part, Phase};
use crate::text::grouped;
use crate::view::Place;

/// Viewers slow a GIF down if its frames are much shorter.
pub const SHORTEST_FRAME: Duration = Duration::from_millis(50);

pub struct ShownSteps {
    /// Each is a step, or a part of a split step.
    pub places: Vec<Place>,
    /// Whether some steps are left out.
    pub is_sampled: bool,
    pub notes: Vec<String>,
}

impl ShownSteps {
    /// At most `most` places, from the first of `steps` to the last. If the parts of split steps
    /// would be more than that, the app stops splitting them.
    pub fn new(app: &mut App, steps: RangeInclusive<usize>, most: usize) -> Self {
        let Session { player, settings, .. } = &mut app.session;
        let (steps, note) = sample(player, steps, most);
        let is_sampled = note.is_some();
        let mut notes = Vec::from_iter(note.map(with_frames_hint));
        let mut places = Vec::new();
        for &step in &steps {
            if settings.split && player.timeline.has_parts(step) {
                places.extend(Part::ALL.iter().map(|&part| Place { step, part }));
            } else {
                places.push(Place::whole(step));
            }
        }
        if places.len() > most {
            places = steps.into_iter().map(Place::whole).collect();
            settings.split = false;
            let most = grouped(most);
            let note = format!("The steps are not split: their parts come to more than {most}.");
            notes.push(with_frames_hint(note));
        }
        Self { places, is_sampled, notes }
    }

    /// How long each place but the last stays up. A chosen speed that cannot be kept is noted.
    pub fn pace(&mut self, player: &Player) -> Vec<Duration> {
        let speed = player.speed();
        let strides = self.places.windows(2).map(|pair| (pair[1].step - pair[0].step).max(1));
        let wanted: Vec<_> =
            strides.map(|steps| Duration::from_secs_f64(steps as f64 / speed)).collect();
        let stays: Vec<_> =
            wanted.iter().map(|&stay| stay.clamp(SHORTEST_FRAME, FINAL_PAUSE)).collect();
        if player.chosen_speed.is_some() && stays != wanted {
            let speed_ratio = wanted.iter().sum::<Duration>().div_duration_f64(stays.iter().sum());
            self.notes.push(with_frames_hint(format!(
                "A frame stays up for {} to {} seconds, so the speed is {:.1} steps a second, \
                 not {speed}.",
                SHORTEST_FRAME.as_secs_f64(),
                FINAL_PAUSE.as_secs_f64(),
                speed * speed_ratio,
            )));
        }
        stays
    }
}

/// The letter for the part of a split step that the app shows, as in `06a`. A whole step has none.
pub fn part_letter(app: &App) -> &'static str {
    match app.session.player.part(app.session.settings.split) {
        None => "",
        Some(Part::Compare) => "a",
        Some(Part::Subtract) => "b",
        Some(Part::Clamp) => "c",
    }
}

/// `note`, followed by the option that lifts the limit which it tells of.
pub fn with_frames_hint(note: String) -> String {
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
    // The knight's walk is a sliver of a large timeline, and would get hardly a frame by its length
    // alone. So it is sampled apart, with a quarter of the frames and any that are left over.
    const FEWEST_FRAMES_TO_SHARE: usize = 8;
    let walk = player.phases.all().iter().find(|phase| phase.name == Phase::WALK);
    let before_walk = match walk.map(|walk| walk.first - 1) {
        Some(step) if first < step && step < last && most >= FEWEST_FRAMES_TO_SHARE => step,
        _ => last,
    };
    let frames_after_first = most - 1;
    let spare_frames = frames_after_first.saturating_sub(before_walk - first);
    let walk_frames = (most / 4).min(last - before_walk).max(spare_frames);
    let mut steps = vec![first];
    steps.extend(spread(first, before_walk, frames_after_first - walk_frames));
    steps.extend(spread(before_walk, last, walk_frames));
    let note =
        format!("The {} steps are sampled down to {}.", grouped(last - first + 1), grouped(most));
    (steps, Some(note))
}

/// `count` steps at even distances, after `from` and up to `to`.
fn spread(from: usize, to: usize, count: usize) -> impl Iterator<Item = usize> {
    (1..=count).map(move |index| from + (to - from) * index / count)
}
