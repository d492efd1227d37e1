//! The frames of an animation, drawn one at a time, and how long each stays up.

use std::time::Duration;

use anyhow::Result;
use ratatui::buffer::Buffer;

use super::job::ExportJob;
use super::shown_steps::{SHORTEST_FRAME, ShownSteps};
use crate::app::{FINAL_PAUSE, MOTION};

/// How many frames a motion may be cut into. Each number divides it into hundredths of a second,
/// which is all that a GIF can time.
const MOTION_FRAMES: [u32; 3] = [6, 4, 3];

/// Gives `take` each frame of a film of the job's steps, and how long it stays up. If there are
/// time and frames to spare, a few frames of motion lead into each step. Returns the notes for the
/// user.
pub fn for_each_frame(
    job: &ExportJob,
    mut take: impl FnMut(&Buffer, Duration) -> Result<()>,
) -> Result<Vec<String>> {
    let mut app = job.app.steps_only_copy();
    let mut shown = ShownSteps::new(&mut app, job.steps.clone(), job.max_frames);
    let stays = shown.pace(&app.session.player);
    let has_motion = !app.session.settings.no_motion
        && !shown.is_sampled
        && stays.iter().all(|&stay| stay >= MOTION + SHORTEST_FRAME);
    let is_within_limit =
        |&per_step: &u32| shown.places.len() + stays.len() * per_step as usize <= job.max_frames;
    let motion_frames =
        if has_motion { MOTION_FRAMES.into_iter().find(is_within_limit).unwrap_or(0) } else { 0 };

    for (index, &place) in shown.places.iter().enumerate() {
        app.session.return_to(place);
        let resting = job.screen_of(&app);
        let mut stay = stays.get(index).copied().unwrap_or(FINAL_PAUSE);
        let frames = if index == 0 { 0 } else { motion_frames };
        for frame in 0..frames {
            app.session.player.motion = Some((f64::from(frame) + 0.5) / f64::from(frames));
            let moving = job.screen_of(&app);
            if moving != resting {
                take(&moving, MOTION / frames)?;
                stay -= MOTION / frames;
            }
        }
        job.monitor.report(index, shown.places.len())?;
        take(&resting, stay)?;
    }
    Ok(shown.notes)
}
