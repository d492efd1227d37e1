//! A still picture for each step of a run, or for each slide of a lesson.

use anyhow::Result;
use ratatui::buffer::Buffer;

use super::job::ExportJob;
use super::lesson_slides;
use super::shown_steps::{ShownSteps, part_letter};
use crate::app::{App, Body};
use crate::ui::{self, Audience};

/// Gives `take` the app for each picture, with the number and any letter that name it.
/// Returns the notes.
pub fn for_each_picture(
    job: &ExportJob,
    mut take: impl FnMut(&App, usize, &str) -> Result<()>,
) -> Result<Vec<String>> {
    let Some(lesson) = job.lesson else {
        let mut app = job.app.steps_only_copy();
        let shown = ShownSteps::new(&mut app, job.steps.clone(), job.max_frames);
        for place in shown.places {
            app.session.return_to(place);
            take(&app, place.step, part_letter(&app))?;
        }
        return Ok(shown.notes);
    };
    let screenfuls =
        |app: &App| ui::draw(app, &mut Buffer::empty(job.size.into()), job.audience).screenfuls;
    let mut notes = Vec::new();
    let mut number = 0;
    for index in 0..lesson.pages.len() {
        notes.extend(lesson_slides::for_each_slide(
            job,
            lesson,
            index,
            &screenfuls,
            &mut |app, _| {
                if job.audience == Audience::Boards && !matches!(app.view(), Body::Scene(_)) {
                    return Ok(());
                }
                number += 1;
                take(app, number, "")
            },
        )?);
    }
    Ok(notes)
}
