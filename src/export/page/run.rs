//! A slide for each step of a run.

use anyhow::Result;

use super::deck::{Deck, Slide};
use super::gallery::legible_size;
use super::words;
use crate::export::job::ExportJob;
use crate::export::shown_steps::{ShownSteps, part_letter};

/// Adds the slides of the app's run to `deck`, and returns the notes.
pub fn add(deck: &mut Deck, job: &ExportJob) -> Result<Vec<String>> {
    let mut app = job.app.steps_only_copy();
    let mut steps = ShownSteps::new(&mut app, job.steps.clone(), job.max_frames);
    let mut stays = steps.pace(&app.session.player).into_iter();
    let about =
        format!("{} · {} · {}", app.header_title(), app.session.name(), app.session.solved.size());
    deck.title = format!("Dungeon Game · {about}");

    let size = legible_size(&app, job.size);
    let mut slides = Vec::new();
    let mut phase_before = String::new();
    for &place in &steps.places {
        job.monitor.report(slides.len(), steps.places.len())?;
        app.session.return_to(place);
        let id = format!("step-{}{}", place.step, part_letter(&app));
        let phase = app.session.player.phases.at(place.step);
        let phase = phase.map_or("the problem", |phase| &phase.name).to_owned();
        if phase != phase_before {
            deck.add_to_contents(&id, &format!("Step {}: {phase}", place.step));
            phase_before = phase;
        }
        slides.push(Slide {
            id,
            heading: words::heading(&app),
            aside: about.clone(),
            stay: stays.next(),
            drawing: deck.gallery.draw(&mut app, size),
            caption: words::caption(&mut app, &[]),
            ..Slide::default()
        });
    }
    deck.add(&slides);
    Ok(steps.notes)
}
