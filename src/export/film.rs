//! The frames of an animation, drawn one at a time.

use std::time::Duration;

use crate::named::Named;
use anyhow::Result;
use ratatui::buffer::Buffer;

use super::{Job, picture};
use crate::app::{App, FINAL_PAUSE, Player};
use crate::scene::{Part, Phase};
use crate::text::grouped;

/// Viewers slow a GIF down if its frames are much shorter.
const SHORTEST_FRAME: Duration = Duration::from_millis(50);

/// At most `most` steps from `first` to the last, both included, and a note if any are left out.
pub fn sample(player: &Player, first: usize, most: usize) -> (Vec<usize>, Option<String>) {
    let last = player.last_step();
    if last - first < most {
        return ((first..=last).collect(), None);
    }
    // The walk is a sliver of a large timeline, and would get hardly a frame by its length alone.
    let walk = player.phases.all().iter().find(|phase| phase.name == Phase::WALK);
    let turn =
        walk.map(|walk| walk.first - 1).filter(|&turn| turn > first && most >= 8).unwrap_or(last);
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

/// Gives `take` each frame, with the one before it and how long it stays up.
pub fn shoot(
    job: &Job,
    mut take: impl FnMut(Option<&Buffer>, &Buffer, Duration) -> Result<()>,
) -> Result<Option<String>> {
    let mut app = App::new(job.app.session.clone(), 0);
    app.session.scroll = None;
    let player = &job.app.session.player;
    let (steps, note) = sample(player, job.first_step, job.most_frames);
    let has_room_for_parts =
        app.session.settings.split && steps.len() * Part::ALL.len() <= job.most_frames;
    app.session.settings.split = has_room_for_parts;

    let mut before = None;
    for (index, &step) in steps.iter().enumerate() {
        (job.progress)(index, steps.len())?;
        let span = steps
            .get(index + 1)
            .map(|next| Duration::from_secs_f64((next - step) as f64 / player.speed()));
        let is_split = has_room_for_parts && player.timeline.has_parts(step);
        for &part in if is_split { Part::ALL } else { &[Part::Clamp] } {
            app.session.player.seek_part(step, part);
            let frame = picture(&app, job.size);
            take(
                before.as_ref(),
                &frame,
                span.map_or(FINAL_PAUSE, |span| span.clamp(SHORTEST_FRAME, FINAL_PAUSE)),
            )?;
            before = Some(frame);
        }
    }
    Ok(note)
}
