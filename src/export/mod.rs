//! Files for slides and handouts. Each format is a file with a `write`, listed in [`FORMATS`].

mod beats;
mod cast;
mod film;
mod gif;
mod markup;
mod page;
mod pattern;
mod picture;
mod png;
mod reel;
mod series;
mod svg;
#[cfg(test)]
mod tests;
pub mod worksheet;

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use crate::app::App;
use crate::system::files::{Draft, shown};
use crate::system::monitor::Monitor;
use crate::system::saving::{Written, what_would_change};
use crate::ui::{self, Audience};
pub use beats::Lecture;
pub use pattern::Pattern;
use picture::Picture;
use worksheet::Worksheet;

/// What the user should know of an export, such as what it had to leave out.
pub type Notes = Vec<String>;

pub struct Format {
    pub extension: &'static str,
    pub kind: Medium,
    /// The screen that it draws, unless it is given another.
    pub size: Size,
    write: fn(&ExportJob, &mut dyn Write) -> Result<Notes>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Still,
    Animation,
    Page,
    Worksheet,
}

const TERMINAL: Size = Size::new(80, 24);
/// 16:9, in cells of exactly 15 by 30 pixels.
const SLIDE: Size = Size::new(128, 36);
/// A page draws only the boards, and sets the words under them itself.
const BOARDS: Size = Size::new(128, 26);

const FORMATS: &[Format] = &[
    Format { extension: "gif", kind: Medium::Animation, size: TERMINAL, write: gif::write },
    Format { extension: "svg", kind: Medium::Still, size: TERMINAL, write: svg::write },
    Format { extension: "cast", kind: Medium::Animation, size: TERMINAL, write: cast::write },
    Format { extension: "md", kind: Medium::Worksheet, size: TERMINAL, write: worksheet::markdown },
    Format { extension: "png", kind: Medium::Still, size: SLIDE, write: png::write },
    Format { extension: "html", kind: Medium::Page, size: BOARDS, write: page::write },
    Format { extension: "html", kind: Medium::Worksheet, size: TERMINAL, write: worksheet::html },
];

pub const DEFAULT_FRAMES: usize = 200;

#[derive(Clone)]
pub struct ExportJob<'a> {
    pub app: &'a App,
    pub size: Size,
    /// The whole screen, or the boards alone.
    pub audience: Audience,
    /// How much larger than usual a PNG is.
    pub scale: f64,
    /// Where several steps are shown, which. It may reach past the last one.
    pub steps: RangeInclusive<usize>,
    /// A longer timeline is sampled.
    pub most_frames: usize,
    /// Takes the run's place, in a page or in a file for each step.
    pub lecture: Option<&'a Lecture>,
    /// Asks for a worksheet even where the extension could mean something else.
    pub worksheet: Option<&'a Worksheet>,
    /// Whether numbered files may take the place of older ones. The app asks about one name only.
    pub may_replace_series: bool,
    /// Hears how much is done of how much, and can call the job off. All is done only once:
    /// at the last moment before a file is replaced.
    pub progress: &'a dyn Fn(usize, usize) -> Result<()>,
}

impl<'a> ExportJob<'a> {
    pub fn new(app: &'a App, size: Size) -> Self {
        Self {
            app,
            size,
            audience: Audience::Export,
            scale: 1.0,
            steps: 0..=usize::MAX,
            most_frames: DEFAULT_FRAMES,
            lecture: None,
            worksheet: None,
            may_replace_series: true,
            progress: &|_, _| Ok(()),
        }
    }

    fn screen(&self) -> Buffer {
        self.screen_of(self.app)
    }

    fn screen_of(&self, app: &App) -> Buffer {
        let mut buffer = Buffer::empty(self.size.into());
        ui::draw(app, &mut buffer, self.audience);
        buffer
    }

    fn picture(&self) -> Picture {
        Picture::of(&self.screen(), self.app.session.settings.background)
    }
}

pub fn format_of(path: &Path, is_worksheet: bool) -> Result<&'static Format> {
    let extension = path.extension().unwrap_or_default();
    let fitting =
        || FORMATS.iter().filter(|format| !is_worksheet || format.kind == Medium::Worksheet);
    fitting().find(|format| extension.eq_ignore_ascii_case(format.extension)).with_context(|| {
        let mut known: Vec<_> = fitting().map(|format| format!(".{}", format.extension)).collect();
        known.dedup();
        let what = if is_worksheet { "a worksheet " } else { "" };
        let (path, known) = (shown(path), known.join(", "));
        format!("cannot export {what}to {path}: the name must end in one of {known}")
    })
}

/// Writes the file, or one for each step if its name has a place for the number. None takes its
/// place until all are written, and the job can be called off up to then.
pub fn to_file(path: &Path, job: &ExportJob) -> Result<Notes> {
    let (drafts, notes) = drafts(path, job)?;
    (job.progress)(1, 1)?;
    drafts.into_iter().try_for_each(Draft::keep)?;
    Ok(notes)
}

fn drafts(path: &Path, job: &ExportJob) -> Result<(Vec<Draft>, Notes)> {
    let format = format_of(path, job.worksheet.is_some())?;
    match Pattern::in_name(path).filter(|_| format.kind == Medium::Still) {
        Some(pattern) => series::write(&pattern, format, job),
        None => format.draft(path, job).map(|(draft, notes)| (vec![draft], notes)),
    }
}

/// Exports what the app shows, at the size of its screen.
pub fn export_view(
    app: &App,
    path: &Path,
    inputs: &[PathBuf],
    may_replace: bool,
    monitor: &Monitor,
) -> Result<Written<Vec<String>>> {
    let progress = |done, total| Ok(monitor.report(done, total)?);
    let size = Size::new(app.session.screen.columns, app.session.screen.lines);
    let job = ExportJob { progress: &progress, ..ExportJob::new(app, size) };
    let (drafts, notes) = drafts(path, &job)?;
    if let Some(change) = what_would_change(&drafts, inputs)?.filter(|_| !may_replace) {
        return Ok(Written::Held(change));
    }
    monitor.commit()?;
    drafts.into_iter().try_for_each(Draft::keep)?;
    Ok(Written::Done(notes))
}

impl Format {
    fn draft(&self, path: &Path, job: &ExportJob) -> Result<(Draft, Notes)> {
        let mut notes = Notes::new();
        let draft = Draft::write(path, |out| (self.write)(job, out).map(|given| notes = given))?;
        Ok((draft, notes))
    }
}
