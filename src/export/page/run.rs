//! A slide for each step of a run.

use anyhow::Result;

use super::gallery::Frame;
use super::{Deck, Slide, words};
use crate::app::Body;
use crate::export::reel::Reel;
use crate::export::{Job, Notes};

pub fn add(deck: &mut Deck, job: &Job) -> Result<Notes> {
    let (mut app, mut reel) = (job.stand_in(), Reel::of(job));
    let stays = reel.pace(&app.session.player);
    let about =
        format!("{} · {} · {}", app.subject(), app.session.name(), app.session.solved.size());
    deck.title = format!("Dungeon Game · {about}");

    let mut drawings = Vec::new();
    for (index, stop) in reel.stops.iter().enumerate() {
        (job.progress)(index, 2 * reel.stops.len())?;
        stop.show(&mut app);
        drawings.push(deck.gallery.draw(&mut app, job.size, &mut deck.styles));
    }
    let frame = Frame::around(&drawings);

    let mut phase_before = None;
    for (index, (stop, drawing)) in reel.stops.iter().zip(&drawings).enumerate() {
        (job.progress)(reel.stops.len() + index, 2 * reel.stops.len())?;
        stop.show(&mut app);
        let Body::Stage(stage) = app.view() else { continue };
        let phase = app.session.player.phases.at(stop.step);
        let phase = phase.map_or("the problem", |phase| &phase.name).to_owned();
        let is_new_phase = phase_before.replace(phase.clone()).as_ref() != Some(&phase);

        let narration = words::narration(&stage.scene, &mut deck.styles);
        let code = stage.code.as_ref().filter(|_| !app.session.settings.present);
        let code = code.map(|code| words::code(code, &mut deck.styles)).unwrap_or_default();
        deck.slides.push(Slide {
            id: format!("step-{}{}", stop.step, stop.suffix()),
            heading: stage.heading.clone(),
            aside: about.clone(),
            entry: is_new_phase.then(|| format!("Step {}: {phase}", stop.step)),
            stay: stays.get(index).copied(),
            body: format!("{}\n<div class=\"band\">{narration}{code}</div>", frame.show(drawing)),
        });
    }
    Ok(reel.notes)
}
