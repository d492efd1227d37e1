//! From a job to its files. None takes its place until all are written, and found harmless.

use std::path::{Path, PathBuf};

use anyhow::Result;
use ratatui::layout::Size;

use super::format::{Format, Medium, Writer};
use super::job::{ExportJob, Notes};
use super::pattern::Pattern;
use super::series;
use crate::app::App;
use crate::system::files::{Draft, shown};
use crate::system::monitor::Monitor;
use crate::system::saving::{Written, what_would_change};

/// Exports what the app shows, at the size of its screen.
pub fn export_view(
    app: &App,
    path: &Path,
    inputs: &[PathBuf],
    may_replace: bool,
    monitor: &Monitor,
) -> Result<Written<Vec<String>>> {
    let size = Size::new(app.session.screen.columns, app.session.screen.lines);
    let job = ExportJob::new(app, size, monitor);
    let (drafts, notes) = drafts(path, Format::of(path, false)?, &job)?;
    if let Some(change) = what_would_change(&drafts, inputs)?.filter(|_| !may_replace) {
        return Ok(Written::Held(change));
    }
    monitor.commit()?;
    drafts.into_iter().try_for_each(Draft::keep)?;
    Ok(Written::Done(notes))
}

/// The file with any key that goes with it, or one for each step if the name has a place for the
/// number. With them come the notes for the user.
pub fn drafts(path: &Path, format: &Format, job: &ExportJob) -> Result<(Vec<Draft>, Vec<String>)> {
    let mut drafts = Vec::new();
    let mut notes = Notes::default();
    let mut draft = |path: &Path, write: Writer, job: &ExportJob| {
        drafts.push(Draft::write(path, |out| {
            let more = write(job, out)?;
            notes.sentences.extend(more.sentences);
            notes.missing_glyphs.extend(more.missing_glyphs);
            Ok(())
        })?);
        anyhow::Ok(())
    };
    match Pattern::in_name(path).filter(|_| format.medium == Medium::Still) {
        Some(pattern) => {
            // The first name depends on the last number.
            let mut last = 0;
            let said = series::each(job, |_, number, _| {
                last = number;
                Ok(job.monitor.report(0, last)?)
            })?;
            series::each(job, |app, number, letter| {
                job.monitor.report(number, last)?;
                let path = pattern.reaching(last).filled(number, letter);
                draft(&path, format.write, &ExportJob { app, ..job.clone() })
            })?;
            notes.sentences.extend(said);
            notes.sentences.extend(pattern.note_of_leftovers(&drafts));
        }
        None => {
            draft(path, format.write, job)?;
            if let Some(write_key) = format.write_key {
                let key = key_path(path);
                draft(&key, write_key, job)?;
                notes.sentences.push(format!("The answer key is in {}.", shown(&key)));
            }
        }
    }
    job.monitor.check()?;
    Ok((drafts, notes.into_sentences()))
}

/// `hw-key.html` for `hw.html`.
fn key_path(sheets: &Path) -> PathBuf {
    let mut name = sheets.file_stem().unwrap_or_default().to_owned();
    name.push("-key.");
    name.push(sheets.extension().unwrap_or_default());
    sheets.with_file_name(name)
}
