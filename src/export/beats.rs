//! A lesson as a clicker goes through it: each page's question, its answer, and its steps.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::job::ExportJob;
use super::reel::Reel;
use crate::app::{Action, App, Event, OpenPage, StepDirection};
use crate::lesson::Lesson;

/// Opens the page with this index, and shows `take` the app at each beat of it, with how long the
/// beat stays up when playing. Each of the `screenfuls` of its text is a beat. Returns the notes.
pub fn of_page(
    job: &ExportJob,
    lesson: &Arc<Lesson>,
    index: usize,
    screenfuls: impl Fn(&App) -> usize,
    mut take: impl FnMut(&mut App, Option<Duration>) -> Result<()>,
) -> Result<Vec<String>> {
    let mut read_text = |app: &mut App, stay| loop {
        let count = screenfuls(app);
        app.note_screenfuls(count);
        for screenful in 0..count.max(1) {
            if screenful > 0 {
                go_on(app);
            }
            app.session.player.motion = None;
            take(app, stay)?;
        }
        if !app.page().is_some_and(OpenPage::has_closed_details) {
            return anyhow::Ok(());
        }
        go_on(app);
    };
    let mut app = job.app.watching();
    app.begin_lesson(lesson.clone(), None, Some(index));
    app.settle();
    if app.page().is_some_and(OpenPage::is_asking) {
        read_text(&mut app, None)?;
        go_on(&mut app);
    }

    let step = app.session.player.step();
    let last = lesson.pages[index].setup.last;
    let mut reel = Reel::new(&mut app, step..=last.step.max(step), job.max_frames);
    let now = app.session.player.place(app.session.settings.split);
    reel.places.retain(|place| (now..=last).contains(place));
    let mut stays = reel.pace(&app.session.player).into_iter();
    read_text(&mut app, stays.next())?;
    for &place in reel.places.iter().skip(1) {
        app.session.return_to(place);
        take(&mut app, stays.next())?;
    }
    Ok(reel.notes.iter().map(|note| format!("Page {}: {note}", index + 1)).collect())
}

fn go_on(app: &mut App) {
    app.update(Event::Pointer(Action::Page(StepDirection::Forward)));
}
