//! A slide for each beat of a lesson.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::deck::{Deck, Slide};
use super::gallery::{Drawing, Frame, legible_size};
use super::prose::Prose;
use super::styles::Styles;
use super::{hands_on, words};
use crate::app::{App, Body, OpenPage};
use crate::export::beats;
use crate::export::job::ExportJob;
use crate::export::markup::escaped;
use crate::lesson::{Lesson, Page};

/// A slide that waits for the frame which all its page's drawings share.
struct Beat {
    drawing: Option<Drawing>,
    /// HTML for under the boards, or in their place.
    caption: String,
    prose: Prose,
    step: String,
    stay: Option<Duration>,
}

pub fn add(deck: &mut Deck, job: &ExportJob, lesson: &Arc<Lesson>) -> Result<Vec<String>> {
    deck.title = lesson.title.clone();
    let mut notes = Vec::new();
    for (index, page) in lesson.pages.iter().enumerate() {
        job.monitor.report(index, lesson.pages.len())?;
        let mut beats = Vec::new();
        if let Some(stand_in) = hands_on::stand_in(page)?.map(Arc::new) {
            for index in 0..stand_in.pages.len() {
                add_beats(&mut beats, deck, job, &stand_in, index)?;
            }
        } else {
            notes.extend(add_beats(&mut beats, deck, job, lesson, index)?);
        }

        if let Some(part) = &page.part {
            deck.contents += &format!("<li><b>{}</b></li>\n", escaped(part));
        }
        let frame = Frame::around(beats.iter().filter_map(|beat| beat.drawing.as_ref()));
        let number = index + 1;
        let id = format!("page-{number}");
        let place = format!("{} · page {number}/{}", lesson.part_of(index), lesson.pages.len());
        deck.list(&id, &format!("{number}. {}", page.title));
        for (beat, count) in beats.iter().zip(1..) {
            let separator = if beat.step.is_empty() { "" } else { " · " };
            deck.slides.push(Slide {
                id: if count == 1 { id.clone() } else { format!("{id}-{count}") },
                heading: page.title.clone(),
                aside: format!("{}{separator}{place}", beat.step),
                stay: beat.stay,
                body: body(beat, &frame),
            });
        }
    }
    Ok(notes)
}

/// Those of the page with this index. Returns the notes.
fn add_beats(
    beats: &mut Vec<Beat>,
    deck: &mut Deck,
    job: &ExportJob,
    lesson: &Arc<Lesson>,
    index: usize,
) -> Result<Vec<String>> {
    let page = &lesson.pages[index];
    let mut size = None;
    let one_screenful = |_: &App| 1;
    beats::of_page(job, lesson, index, one_screenful, |app, stay| {
        job.monitor.check()?;
        let size = *size.get_or_insert_with(|| legible_size(app, job.size));
        let has_boards = matches!(app.view(), Body::Stage(_));
        let drawing = has_boards.then(|| deck.gallery.draw(app, size, &mut deck.styles));
        let (caption, step) = caption(app, page, &mut deck.styles);
        let language = app.session.settings.language;
        let mut prose = match (&page.question, app.page().is_some_and(OpenPage::is_asking)) {
            (Some(question), false) => Prose::answering(question, language, &mut deck.styles),
            _ => Prose::opening(page, language, &mut deck.styles),
        };
        if page.needs_app() {
            let aside = "In the app this page is hands-on. Here, try it on paper.";
            prose.aside(&aside.into(), &mut deck.styles);
        }
        beats.push(Beat { drawing, caption, prose, step, stay });
        Ok(())
    })
}

/// What stands with the boards, and the step's heading.
fn caption(app: &App, page: &Page, styles: &mut Styles) -> (String, String) {
    match app.view() {
        // What these say is which key to press.
        Body::Stage(_) if page.needs_app() => Default::default(),
        Body::Stage(stage) => {
            (words::of_stage(&stage, app.session.settings, styles), words::heading(&stage))
        }
        Body::Panel(panel) => (words::of_panel(&panel, styles), String::new()),
        Body::Page => Default::default(),
    }
}

fn body(beat: &Beat, frame: &Frame) -> String {
    let boards = beat.drawing.as_ref().map(|drawing| frame.show(drawing)).unwrap_or_default();
    let has_figure = !(boards.is_empty() && beat.caption.is_empty());
    let figure = match has_figure {
        true => format!("<figure>{boards}{}</figure>\n", beat.caption),
        false => String::new(),
    };
    format!(r#"<div class="spread">{figure}{}</div>"#, beat.prose.column(has_figure))
}
