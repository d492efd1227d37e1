//! A still picture for each step of a run, or for each beat of a lesson.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use ratatui::buffer::Buffer;

use super::beats;
use super::job::ExportJob;
use super::pattern::Pattern;
use super::reel::Reel;
use crate::app::{App, Body};
use crate::lesson::Lesson;
use crate::ui::{self, Audience};

/// Gives `take` each picture's name and its job, and returns the notes.
pub fn each(
    pattern: Pattern,
    job: &ExportJob,
    mut take: impl FnMut(&Path, &ExportJob) -> Result<()>,
) -> Result<Vec<String>> {
    let Some(lesson) = job.lesson else {
        let mut app = job.app.watching();
        let reel = Reel::of(job);
        let pattern = pattern.reaching(reel.stops.last().map_or(0, |stop| stop.step));
        for (index, stop) in reel.stops.iter().enumerate() {
            job.monitor.report(index, reel.stops.len())?;
            stop.show(&mut app);
            let path = pattern.filled(stop.step, stop.suffix());
            take(&path, &ExportJob { app: &app, ..job.clone() })?;
        }
        return Ok(reel.notes);
    };
    // The first name depends on how many there will be.
    let mut total = 0;
    each_slide(job, lesson, |_| {
        total += 1;
        Ok(job.monitor.report(0, total)?)
    })?;
    let mut done = 0;
    each_slide(job, lesson, |app| {
        job.monitor.report(done, total)?;
        done += 1;
        take(&pattern.reaching(total).filled(done, ""), &ExportJob { app, ..job.clone() })
    })
}

fn each_slide(
    job: &ExportJob,
    lesson: &Arc<Lesson>,
    mut take: impl FnMut(&App) -> Result<()>,
) -> Result<Vec<String>> {
    let screenfuls =
        |app: &App| ui::draw(app, &mut Buffer::empty(job.size.into()), job.audience).screenfuls;
    let mut notes = Vec::new();
    for index in 0..lesson.pages.len() {
        notes.extend(beats::of_page(job, lesson, index, screenfuls, |app, _| {
            let is_empty =
                job.audience == Audience::Boards && !matches!(app.view(), Body::Stage(_));
            if is_empty { Ok(()) } else { take(app) }
        })?);
    }
    Ok(notes)
}
