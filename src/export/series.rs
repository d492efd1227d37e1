//! A still picture for each step of a run, or for each beat of a lesson.

use std::path::Path;

use anyhow::{Result, ensure};
use ratatui::buffer::Buffer;

use super::reel::Reel;
use super::{ExportJob, Format, Lecture, Notes, Pattern, beats};
use crate::app::Body;
use crate::system::files::{Draft, shown};
use crate::ui::{self, Audience};

pub fn write(pattern: &Pattern, format: &Format, job: &ExportJob) -> Result<(Vec<Draft>, Notes)> {
    match job.lecture {
        Some(lecture) => of_lesson(pattern, format, job, lecture),
        None => of_run(pattern, format, job),
    }
}

fn draft(format: &Format, path: &Path, job: &ExportJob) -> Result<Draft> {
    let is_free = job.may_replace_series || !path.exists();
    ensure!(is_free, "{} exists already; choose another name", shown(path));
    Ok(format.draft(path, job)?.0)
}

fn of_run(pattern: &Pattern, format: &Format, job: &ExportJob) -> Result<(Vec<Draft>, Notes)> {
    let (mut app, reel) = (job.app.watching(), Reel::of(job));
    let mut drafts = Vec::new();
    for (index, stop) in reel.stops.iter().enumerate() {
        let progress = |_, _| (job.progress)(index, reel.stops.len());
        progress(0, 1)?;
        stop.show(&mut app);
        let still = ExportJob { app: &app, progress: &progress, ..job.clone() };
        drafts.push(draft(format, &pattern.filled(stop.step, stop.suffix()), &still)?);
    }
    Ok((drafts, reel.notes))
}

fn of_lesson(
    pattern: &Pattern,
    format: &Format,
    job: &ExportJob,
    lecture: &Lecture,
) -> Result<(Vec<Draft>, Notes)> {
    let (mut drafts, mut notes) = (Vec::new(), Notes::new());
    let pages = lecture.lesson.pages.len();
    for index in 0..pages {
        let progress = |_, _| (job.progress)(index, pages);
        notes.extend(beats::of_page(job, lecture, index, |app, _| {
            let has_boards = matches!(app.view(), Body::Stage(_));
            if job.audience == Audience::Boards && !has_boards {
                return Ok(1);
            }
            let still = ExportJob { app, progress: &progress, ..job.clone() };
            drafts.push(draft(format, &pattern.filled(drafts.len() + 1, ""), &still)?);
            Ok(ui::draw(app, &mut Buffer::empty(job.size.into()), job.audience).screenfuls)
        })?);
    }
    Ok((drafts, notes))
}
