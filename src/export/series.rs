//! A still picture for each step.

use anyhow::Result;

use super::reel::Reel;
use super::{Format, Job, Notes, Pattern};
use crate::files::Draft;

pub fn write(pattern: &Pattern, format: &Format, job: &Job) -> Result<(Vec<Draft>, Notes)> {
    let (mut app, reel) = (job.stand_in(), Reel::of(job));
    let mut drafts = Vec::new();
    for (index, stop) in reel.stops.iter().enumerate() {
        let progress = |_, _| (job.progress)(index, reel.stops.len());
        progress(0, 1)?;
        stop.show(&mut app);
        let still = Job { app: &app, progress: &progress, ..job.clone() };
        drafts.push(format.draft(&pattern.filled(stop.step, stop.suffix()), &still)?.0);
    }
    Ok((drafts, reel.notes))
}
