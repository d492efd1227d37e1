//! The frames of an animation, drawn one at a time, and how long each stays up.

use std::time::Duration;

use anyhow::Result;
use ratatui::buffer::Buffer;

use super::reel::Reel;
use super::{Job, Notes};
use crate::app::{FINAL_PAUSE, MOTION};

/// Viewers slow a GIF down if its frames are much shorter.
const SHORTEST_FRAME: Duration = Duration::from_millis(50);
/// The frames that a motion may be cut into. Each divides it into hundredths of a second, which
/// is all that a GIF can time.
const MOTION_FRAMES: [u32; 3] = [6, 4, 3];

/// Gives `take` each frame, and how long it stays up.
pub fn shoot(job: &Job, mut take: impl FnMut(&Buffer, Duration) -> Result<()>) -> Result<Notes> {
    let (mut app, reel) = (job.stand_in(), Reel::of(job));
    let speed = app.session.player.speed();
    let wanted: Vec<_> = (reel.stops.windows(2))
        .map(|pair| Duration::from_secs_f64((pair[1].step - pair[0].step).max(1) as f64 / speed))
        .collect();
    let stays: Vec<_> =
        wanted.iter().map(|&stay| stay.clamp(SHORTEST_FRAME, FINAL_PAUSE)).collect();
    let has_motion = !app.session.settings.no_motion
        && !reel.is_sampled
        && stays.iter().all(|&stay| stay >= MOTION + SHORTEST_FRAME);
    let has_room = |&each: &u32| reel.stops.len() + stays.len() * each as usize <= job.most_frames;
    let motion_frames = MOTION_FRAMES.into_iter().find(has_room).filter(|_| has_motion);

    for (index, &stop) in reel.stops.iter().enumerate() {
        stop.show(&mut app);
        let resting = job.screen_of(&app);
        let mut stay = stays.get(index).copied().unwrap_or(FINAL_PAUSE);
        let frames = motion_frames.filter(|_| index > 0).unwrap_or(0);
        for frame in 0..frames {
            (job.progress)(index, reel.stops.len())?;
            app.session.player.motion = Some((f64::from(frame) + 0.5) / f64::from(frames));
            let moving = job.screen_of(&app);
            if moving != resting {
                take(&moving, MOTION / frames)?;
                stay -= MOTION / frames;
            }
        }
        (job.progress)(index, reel.stops.len())?;
        take(&resting, stay)?;
    }

    let mut notes = reel.notes;
    if app.session.player.chosen_speed.is_some() && stays != wanted {
        let slowed = wanted.iter().sum::<Duration>().div_duration_f64(stays.iter().sum());
        notes.push(format!(
            "A frame stays up for {} to {} seconds, so this plays at {:.1} steps a second, not {speed}.",
            SHORTEST_FRAME.as_secs_f64(),
            FINAL_PAUSE.as_secs_f64(),
            speed * slowed,
        ));
    }
    Ok(notes)
}
