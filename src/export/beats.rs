//! A lesson as a clicker goes through it: each page's question, its answer, and its steps.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::reel::{Reel, Stop};
use super::{ExportJob, Notes};
use crate::app::{Action, App, Event, OpenPage, StepDirection};
use crate::lesson::Lesson;
use crate::scene::Part;
use crate::view::Place;

/// A lesson, and the name of its file unless it is the built-in one.
pub struct Lecture {
    pub lesson: Arc<Lesson>,
    pub file: Option<String>,
}

/// Opens the page with this index, and shows `take` the app at each beat of it, with how long the
/// beat stays up when playing. `take` says how many screenfuls the page's text came to.
pub fn of_page(
    job: &ExportJob,
    lecture: &Lecture,
    index: usize,
    mut take: impl FnMut(&mut App, Option<Duration>) -> Result<usize>,
) -> Result<Notes> {
    let (pages, mut app) = (&lecture.lesson.pages, job.app.watching());
    let mut take = |app: &mut App, stay| {
        (job.progress)(index, pages.len())?;
        app.session.player.motion = None;
        take(app, stay)
    };
    app.begin_lesson(lecture.lesson.clone(), None, Some(index));
    app.settle();
    if app.page().is_some_and(OpenPage::is_asking) {
        read_text(&mut app, |app| take(app, None))?;
        go_on(&mut app);
    }

    let (player, last) = (&app.session.player, pages[index].setup.last);
    let now = Stop { step: player.step(), part: player.part(app.session.settings.split) };
    let mut reel = Reel::over(&app, now.step..=last.step.max(now.step), job.most_frames);
    reel.stops.retain(|&stop| (place(now)..=last).contains(&place(stop)));
    let mut stays = reel.pace(player).into_iter();
    let first_stay = stays.next();
    read_text(&mut app, |app| take(app, first_stay))?;
    for stop in reel.stops.iter().skip(1) {
        stop.show(&mut app);
        take(&mut app, stays.next())?;
    }
    Ok(reel.notes.iter().map(|note| format!("Page {}: {note}", index + 1)).collect())
}

fn go_on(app: &mut App) {
    app.update(Event::Pointer(Action::Page(StepDirection::Forward)));
}

fn place(stop: Stop) -> Place {
    Place { step: stop.step, part: stop.part.unwrap_or(Part::Clamp) }
}

fn read_text(app: &mut App, mut take: impl FnMut(&mut App) -> Result<usize>) -> Result<()> {
    let screenfuls = take(app)?;
    app.note_screenfuls(screenfuls);
    for _ in 1..screenfuls {
        go_on(app);
        take(app)?;
    }
    Ok(())
}
