//! A slide for each click through a lesson.

use std::sync::Arc;

use anyhow::Result;

use super::deck::{Deck, Slide};
use super::gallery::legible_size;
use super::prose::Prose;
use super::words;
use crate::app::{App, OpenPage};
use crate::export::job::ExportJob;
use crate::export::lesson_slides;
use crate::export::markup::escaped;
use crate::lesson::{Lesson, hands_on};
use crate::named::Named;
use crate::scene::Language;

/// Adds the slides of `lesson` to `deck`, and returns the notes.
pub fn add(deck: &mut Deck, job: &ExportJob, lesson: &Arc<Lesson>) -> Result<Vec<String>> {
    deck.title = lesson.title.clone();
    let mut notes = Vec::new();
    for (index, page) in lesson.pages.iter().enumerate() {
        job.monitor.report(index, lesson.pages.len())?;
        let mut slides = Vec::new();
        if let Some(stand_in) = hands_on::stand_in(page).map(Arc::new) {
            for index in 0..stand_in.pages.len() {
                add_slides(&mut slides, deck, job, &stand_in, index)?;
            }
        } else {
            notes.extend(add_slides(&mut slides, deck, job, lesson, index)?);
        }

        let number = index + 1;
        let id = format!("page-{number}");
        let place = format!("{} · page {number}/{}", lesson.part_of(index), lesson.pages.len());
        for (slide, count) in slides.iter_mut().zip(1..) {
            slide.id = if count == 1 { id.clone() } else { format!("{id}-{count}") };
            slide.heading = page.title.clone();
            slide.is_title = page.is_title_page();
            if !slide.aside.is_empty() {
                slide.aside += " · ";
            }
            slide.aside += &place;
        }
        if let Some(part) = &page.part {
            deck.contents += &format!("<li><b>{}</b></li>\n", escaped(part));
            slides[0].part = Some(part.clone());
        }
        deck.add_to_contents(&id, &format!("{number}. {}", page.title));
        deck.add(&slides);
    }
    Ok(notes)
}

/// Adds the slides of the page with this index, as yet with no id or heading. Returns the notes.
fn add_slides(
    slides: &mut Vec<Slide>,
    deck: &mut Deck,
    job: &ExportJob,
    lesson: &Arc<Lesson>,
    index: usize,
) -> Result<Vec<String>> {
    let page = &lesson.pages[index];
    let mut size = None;
    let one_screenful = |_: &App| 1;
    lesson_slides::for_each_slide(job, lesson, index, &one_screenful, &mut |app, stay| {
        job.monitor.check()?;
        let size = *size.get_or_insert_with(|| legible_size(app, job.size));
        let mut slide = Slide { stay, drawing: deck.gallery.draw(app, size), ..Slide::default() };
        let open_details_count = app.page().map_or(0, OpenPage::open_details_count);
        let mut prose = Prose::new(app.session.settings.language, open_details_count);
        let is_asking = app.page().is_some_and(OpenPage::is_asking);
        match &page.question {
            Some(question) if !is_asking => prose.add_answered_question(question),
            _ => prose.add_unanswered_page(page),
        }
        if page.setup.takes_typing() {
            // Its caption would only say which key to press.
            prose.aside("In the app this page is hands-on. Here, try it on paper.");
        } else {
            slide.aside = words::heading(app);
            // A page that names a language keeps it, whichever the reader chooses.
            let is_fixed = page.setup.view.look.language.is_some();
            slide.caption = words::caption(app, if is_fixed { &[] } else { Language::ALL });
        }
        deck.count_bytes(prose.bytes() + page.title.len() + lesson.part_of(index).len())?;
        slides.push(Slide { prose: Some(prose), ..slide });
        Ok(())
    })
}
