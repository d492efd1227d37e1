//! The slides of a lesson, as a clicker goes through them: a page's question, its answer, its
//! steps.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::job::ExportJob;
use super::shown_steps::ShownSteps;
use crate::app::{Action, App, Event, OpenPage, StepDirection};
use crate::lesson::Lesson;

/// Opens the page with this index, and gives `take` the app at each of its slides, with how long
/// the slide stays up when playing. The page's text takes as many slides as `screenfuls` says.
/// Returns the notes.
pub fn for_each_slide(
    job: &ExportJob,
    lesson: &Arc<Lesson>,
    index: usize,
    screenfuls: &dyn Fn(&App) -> usize,
    take: &mut dyn FnMut(&mut App, Option<Duration>) -> Result<()>,
) -> Result<Vec<String>> {
    // Takes a slide for each screenful of the text, and again after each click that opens a
    // `<details>`.
    let mut take_text = |app: &mut App, stay| loop {
        let count = screenfuls(app);
        app.note_screenfuls(count);
        for screenful in 0..count.max(1) {
            if screenful > 0 {
                click_forward(app);
            }
            app.session.player.motion = None;
            take(app, stay)?;
        }
        if !app.page().is_some_and(OpenPage::has_closed_details) {
            return anyhow::Ok(());
        }
        click_forward(app);
    };
    let mut app = job.app.steps_only_copy();
    let file_to_watch = None;
    app.begin_lesson(lesson.clone(), file_to_watch, Some(index));
    app.settle();
    if app.page().is_some_and(OpenPage::is_asking) {
        let until_clicked = None;
        take_text(&mut app, until_clicked)?;
        click_forward(&mut app);
    }

    let step = app.session.player.step();
    let last = lesson.pages[index].setup.last;
    let mut shown = ShownSteps::new(&mut app, step..=last.step.max(step), job.max_frames);
    let now = app.session.player.place(app.session.settings.split);
    shown.places.retain(|place| (now..=last).contains(place));
    let mut stays = shown.pace(&app.session.player).into_iter();
    take_text(&mut app, stays.next())?;
    for &place in shown.places.iter().skip(1) {
        app.session.return_to(place);
        take(&mut app, stays.next())?;
    }
    Ok(shown.notes.iter().map(|note| format!("Page {}: {note}", index + 1)).collect())
}

fn click_forward(app: &mut App) {
    app.update(Event::Pointer(Action::Page(StepDirection::Forward)));
}
