//! One HTML file that steps in any browser.
//!
//! Every slide is in the file, whole: the boards as the screen draws them, and the words as text.
//! The script only chooses which slide shows, so the page also reads and prints without it.

mod crop;
mod deck;
mod gallery;
mod lesson;
mod prose;
mod run;
mod styles;
mod words;

use std::io::Write;

use anyhow::Result;

use super::job::{ExportJob, Notes};
use deck::Deck;

/// Writes the job's lesson, or else its run, as one HTML file of slides.
pub fn write(job: &ExportJob, out: &mut dyn Write) -> Result<Notes> {
    let mut deck = Deck::default();
    let notes = match job.lesson {
        Some(lesson) => lesson::add(&mut deck, job, lesson)?,
        None => run::add(&mut deck, job)?,
    };
    deck.write(job.app.session.settings, out)?;
    Ok(notes.into())
}
