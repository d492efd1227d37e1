//! A slide for each beat of a lesson.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use super::deck::{Deck, Slide};
use super::gallery::{Drawing, Still};
use super::prose::Prose;
use super::styles::Styles;
use super::words;
use crate::app::{App, Body, OpenPage};
use crate::export::beats;
use crate::export::job::ExportJob;
use crate::export::markup::escaped;
use crate::lesson::{Lesson, Page};
use crate::ui::{self, Audience};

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
    let language = job.app.session.settings.language;
    deck.title = lesson.title.clone();
    deck.preface = Prose::of(&lesson.intro, language, &mut deck.styles).html;
    let mut notes = Vec::new();
    for (index, page) in lesson.pages.iter().enumerate() {
        let (mut beats, mut size) = (Vec::new(), None);
        notes.extend(beats::of_page(
            job,
            lesson,
            index,
            |_| 1,
            |app, stay| {
                job.monitor.report(index, lesson.pages.len())?;
                let size = *size.get_or_insert_with(|| most_legible(app, job.size));
                let has_boards = matches!(app.view(), Body::Stage(_));
                let drawing = has_boards.then(|| deck.gallery.draw(app, size, &mut deck.styles));
                let (caption, step) = caption(app, page, &mut deck.styles);
                let mut prose = match (&page.question, app.page().is_some_and(OpenPage::is_asking))
                {
                    (Some(question), false) => {
                        Prose::answering(question, app.session.settings.language, &mut deck.styles)
                    }
                    _ => Prose::opening(page, app.session.settings.language, &mut deck.styles),
                };
                if page.needs_app() {
                    prose.aside(&"This page needs the app.".into(), &mut deck.styles);
                }
                beats.push(Beat { drawing, caption, prose, step, stay });
                Ok(())
            },
        )?);

        if let Some(part) = &page.part {
            deck.contents += &format!("<li><b>{}</b></li>\n", escaped(part));
        }
        let frame = Still::around(beats.iter().filter_map(|beat| beat.drawing.as_ref()));
        let number = index + 1;
        deck.list(&format!("page-{number}"), &format!("{number}. {}", page.title));
        for (beat, count) in beats.iter().zip(1..) {
            let place = format!("{} · page {number}/{}", lesson.part_of(index), lesson.pages.len());
            deck.slides.push(Slide {
                id: if count == 1 {
                    format!("page-{number}")
                } else {
                    format!("page-{number}-{count}")
                },
                heading: page.title.clone(),
                aside: if beat.step.is_empty() {
                    place
                } else {
                    format!("{} · {place}", beat.step)
                },
                stay: beat.stay,
                body: body(beat, &frame),
            });
        }
    }
    Ok(notes)
}

/// Beside the text the boards are shown small, and fewer columns make their letters larger. The
/// full width is kept where it is what turns their numbers into large numerals.
fn most_legible(app: &App, full: Size) -> Size {
    let narrow = Size::new((full.width * 3 / 4).max(ui::SMALLEST.0), full.height);
    let small_digits = |size: Size| {
        let mut buffer = Buffer::empty(size.into());
        ui::draw(app, &mut buffer, Audience::Boards);
        buffer.content.iter().filter(|cell| cell.symbol().parse::<u8>().is_ok()).count()
    };
    if small_digits(full) < small_digits(narrow) { full } else { narrow }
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
        Body::Page(_) => Default::default(),
    }
}

fn body(beat: &Beat, frame: &Still) -> String {
    let boards = beat.drawing.as_ref().map(|drawing| frame.show(drawing)).unwrap_or_default();
    let has_figure = !(boards.is_empty() && beat.caption.is_empty());
    let figure = match has_figure {
        true => format!("<figure>{boards}{}</figure>\n", beat.caption),
        false => String::new(),
    };
    format!(r#"<div class="spread">{figure}{}</div>"#, beat.prose.column(has_figure))
}
