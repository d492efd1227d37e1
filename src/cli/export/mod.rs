//! `dungeon export`

mod exercises;
mod options;
mod unused;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::check::with_progress;
use super::output::{ask, note};
use super::view::DefaultStep;
use crate::app::{App, Session};
use crate::dungeon::examples;
use crate::export::{ExportJob, Format, Medium, Pattern, PendingExport};
use crate::lesson::Lesson;
use crate::origin::{Loaded, Origin};
use crate::ui::Audience;
use crate::view::LAST_STEP;
pub use options::Export;

impl Export {
    /// Runs `dungeon export`. The files are written aside first, and put in place only once the
    /// user has agreed to replace any that exist.
    pub fn run(self) -> Result<()> {
        let format = Format::of(&self.output, self.worksheet)?;
        let is_worksheet = format.medium == Medium::Worksheet;
        let is_one_dungeon = self.count.is_none() && self.seeds.is_empty();
        ensure!(is_one_dungeon || is_worksheet, "--count and --seeds are for a --worksheet");
        let lesson = match &self.lesson {
            Some(file) => Some(self.read_lesson(file.as_deref(), format)?),
            None => None,
        };

        let settings = self.view.look.settings();
        let mut last_notes = Vec::new();
        let mut exercises =
            if is_worksheet { exercises::chosen_by(&self, &mut last_notes)? } else { Vec::new() };
        let mut app = match lesson {
            Some(_) => {
                // The lesson's pages bring their own dungeons.
                let entropy = 0;
                App::new(Session::new(Loaded::example(examples::classic()), settings), entropy)
            }
            None if is_worksheet => {
                self.view.app_on(exercises.remove(0), settings, DefaultStep::Last)?
            }
            None => self.view.app(settings, DefaultStep::Last)?,
        };
        app.settle();

        let shows_one_timeline = lesson.is_none() && !is_worksheet;
        let steps = if shows_one_timeline { self.steps(&app)? } else { 0..=LAST_STEP };
        let export = with_progress("Exporting", |monitor| {
            let job = ExportJob {
                audience: if self.boards { Audience::Boards } else { Audience::Export },
                scale: self.scale,
                steps,
                max_frames: self.frames,
                lesson: lesson.as_ref(),
                more_exercises: &exercises,
                is_worked: self.worked,
                ..ExportJob::new(&app, self.size.unwrap_or(format.size), monitor)
            };
            PendingExport::write(&self.output, format, &job)
        })?;

        if let Some(change) = export.what_would_change(&self.inputs(&app))?
            && !self.force
        {
            confirm_replacing(&change)?;
        }
        let notes = export.put_in_place()?;
        unused::notes(&self, format).into_iter().chain(notes).chain(last_notes).for_each(note);
        Ok(())
    }

    /// The lesson in `file`, or else the built-in one. It prints the notes for its author.
    fn read_lesson(&self, file: Option<&Path>, format: &Format) -> Result<Arc<Lesson>> {
        let is_series = format.medium == Medium::Still && Pattern::in_name(&self.output).is_some();
        ensure!(
            format.medium == Medium::Page || is_series,
            "a lesson goes to a .html, or to numbered slides such as slide-%02d.png"
        );
        let Some(file) = file else { return Ok(Lesson::built_in()) };
        let lesson = Lesson::from_file(file)?;
        lesson.warnings.iter().for_each(note);
        for (page, number) in lesson.pages.iter().zip(1..) {
            page.setup.dungeon.notes.iter().for_each(|said| note(format!("page {number}: {said}")));
        }
        Ok(Arc::new(lesson))
    }

    /// The steps from `--step` to `--until`.
    fn steps(&self, app: &App) -> Result<RangeInclusive<usize>> {
        let first = if self.view.step.is_some() { app.session.player.step() } else { 0 };
        let last = app.session.player.last_step();
        let until = self.until.filter(|&until| until != LAST_STEP).unwrap_or(last);
        ensure!(until <= last, "there is no step {until}: the last one is {last}");
        ensure!(first <= until, "--until {until} comes before --step {first}");
        Ok(first..=until)
    }

    /// The files that may have been read, which the export must not overwrite. Standard input is
    /// among them, since a file may have come as `< notes.md`.
    fn inputs(&self, app: &App) -> Vec<PathBuf> {
        let mut inputs = vec![PathBuf::from("/dev/stdin")];
        inputs.extend(self.lesson.clone().flatten());
        if let Origin::File(path, _) = &app.session.origin {
            inputs.push(path.clone());
        }
        inputs
    }
}

/// Asks whether to make the `change` to files that exist. A no, or no terminal to ask on, is an
/// error.
pub fn confirm_replacing(change: &str) -> Result<()> {
    let is_agreed = ask(&format!("{change} Replace?"))?;
    ensure!(is_agreed, "{change} Nothing was written; choose another name, or add --force");
    Ok(())
}
