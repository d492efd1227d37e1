//! From a job to its files. None takes its place until all are written, and the user has agreed
//! to what they replace.

use std::path::{Path, PathBuf};

use anyhow::Result;
use ratatui::layout::Size;

use super::format::{Format, Medium, Writer};
use super::job::{ExportJob, Notes};
use super::pattern::Pattern;
use super::series;
use super::worksheet::OldSet;
use crate::app::App;
use crate::system::files::{PendingFile, shown};
use crate::system::monitor::Monitor;
use crate::system::saving::{self, Written};

/// Exports what the app shows, at the size of its screen. The result has the notes for the user.
pub fn export_view(
    app: &App,
    path: &Path,
    inputs: &[PathBuf],
    may_replace: bool,
    monitor: &Monitor,
) -> Result<Written<Vec<String>>> {
    let size = Size::new(app.session.screen.columns, app.session.screen.lines);
    let job = ExportJob::new(app, size, monitor);
    let is_worksheet = false;
    let export = PendingExport::write(path, Format::of(path, is_worksheet)?, &job)?;
    if let Some(change) = export.what_would_change(inputs)?
        && !may_replace
    {
        return Ok(Written::NeedsConsent(change));
    }
    monitor.commit()?;
    Ok(Written::Done(export.put_in_place()?))
}

/// The finished files of an export, which have not taken their places yet.
#[derive(Default)]
pub struct PendingExport {
    files: Vec<PendingFile>,
    notes: Notes,
    /// The other homework that is in those places now.
    old_set: Option<OldSet>,
}

impl PendingExport {
    /// Writes the file with any key that goes with it, or a picture for each step if the name has
    /// a place for the number.
    pub fn write(path: &Path, format: &Format, job: &ExportJob) -> Result<Self> {
        let mut export = Self::default();
        match Pattern::in_name(path) {
            Some(pattern) if format.medium == Medium::Still => {
                export.add_series(pattern, format.write, job)?;
            }
            _ => export.add(path, format.write, job)?,
        }
        if let Some(write_key) = format.write_key {
            let key = key_path(path);
            export.add(&key, write_key, job)?;
            export.notes.sentences.push(format!("The answer key is in {}.", shown(&key)));
            export.old_set = OldSet::replaced_by(job, path, &key);
        }
        job.monitor.check()?;
        Ok(export)
    }

    /// Which files would change, in words for a question. It is an error if one is among `inputs`.
    pub fn what_would_change(&self, inputs: &[PathBuf]) -> Result<Option<String>> {
        let change = saving::what_would_change(&self.files, inputs)?;
        Ok(match (change, &self.old_set) {
            (Some(change), Some(old_set)) => Some(format!("{change} {}", old_set.warning())),
            (change, _) => change,
        })
    }

    /// Puts every file in its place, and returns the notes for the user.
    pub fn put_in_place(self) -> Result<Vec<String>> {
        self.files.into_iter().try_for_each(PendingFile::put_in_place)?;
        let mut notes = self.notes.into_sentences();
        notes.extend(self.old_set.map(|old_set| old_set.note()));
        Ok(notes)
    }

    fn add(&mut self, path: &Path, write: Writer, job: &ExportJob) -> Result<()> {
        let file = PendingFile::write(path, |out| {
            let notes = write(job, out)?;
            self.notes.sentences.extend(notes.sentences);
            self.notes.missing_glyphs.extend(notes.missing_glyphs);
            Ok(())
        })?;
        self.files.push(file);
        Ok(())
    }

    /// Adds a picture for each step or slide of the job, in files that `pattern` numbers.
    fn add_series(&mut self, pattern: Pattern, write: Writer, job: &ExportJob) -> Result<()> {
        // The last number decides how the names are padded, so a first pass only finds that.
        let mut last = 0;
        let sentences = series::for_each_picture(job, |_, number, _| {
            last = number;
            Ok(job.monitor.report(0, last)?)
        })?;
        let padded = pattern.padded_for(last);
        series::for_each_picture(job, |app, number, letter| {
            job.monitor.report(number, last)?;
            self.add(&padded.path_for(number, letter), write, &ExportJob { app, ..job.clone() })
        })?;
        self.notes.sentences.extend(sentences);
        self.notes.sentences.extend(pattern.note_of_leftovers(&self.files));
        Ok(())
    }
}

/// `hw-key.html` for `hw.html`.
fn key_path(sheets: &Path) -> PathBuf {
    let mut name = sheets.file_stem().unwrap_or_default().to_owned();
    name.push("-key.");
    name.push(sheets.extension().unwrap_or_default());
    sheets.with_file_name(name)
}
