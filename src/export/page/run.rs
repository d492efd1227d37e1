//! A slide for each step of a run.

use anyhow::{Result, bail};

use super::deck::{Deck, Slide};
use super::gallery::{Frame, legible_size};
use super::words;
use crate::app::Body;
use crate::export::job::ExportJob;
use crate::export::reel::Reel;

pub fn add(deck: &mut Deck, job: &ExportJob) -> Result<Vec<String>> {
    let mut app = job.app.watching();
    let mut reel = Reel::of(job);
    let stays = reel.pace(&app.session.player);
    let about =
        format!("{} · {} · {}", app.subject(), app.session.name(), app.session.solved.size());
    deck.title = format!("Dungeon Game · {about}");

    let size = legible_size(&app, job.size);
    let mut drawings = Vec::new();
    let mut phase_before = String::new();
    for (index, stop) in reel.stops.iter().enumerate() {
        job.monitor.report(index, reel.stops.len())?;
        stop.show(&mut app);
        drawings.push(deck.gallery.draw(&mut app, size, &mut deck.styles));
        let Body::Stage(stage) = app.view() else { bail!("there are no boards to show") };
        let id = format!("step-{}{}", stop.step, stop.suffix());
        let phase = app.session.player.phases.at(stop.step);
        let phase = phase.map_or("the problem", |phase| &phase.name).to_owned();
        if phase != phase_before {
            deck.list(&id, &format!("Step {}: {phase}", stop.step));
            phase_before = phase;
        }
        let words = words::of_stage(&stage, app.session.settings, &mut deck.styles);
        deck.slides.push(Slide {
            id,
            heading: words::heading(&stage),
            aside: about.clone(),
            stay: stays.get(index).copied(),
            body: format!(r#"<div class="band">{words}</div>"#),
        });
    }
    let frame = Frame::around(drawings.iter());
    for (slide, drawing) in deck.slides.iter_mut().zip(&drawings) {
        slide.body.insert_str(0, &frame.show(drawing));
    }
    Ok(reel.notes)
}
