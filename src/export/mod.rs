//! Files for slides and handouts. Each format is a file with a `write`, listed in [`FORMATS`].

mod cast;
mod colours;
mod film;
mod gif;
mod markdown;
mod svg;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use crate::app::App;
use crate::files::{self, shown};
use crate::generate::Recipe;
use crate::ui::{self, Audience};

pub struct Format {
    pub extension: &'static str,
    /// Gives a note for the user if it had to leave something out.
    write: fn(&Job, &mut dyn Write) -> Result<Option<String>>,
}

const FORMATS: &[Format] = &[
    Format { extension: "gif", write: gif::write },
    Format { extension: "svg", write: svg::write },
    Format { extension: "cast", write: cast::write },
    Format { extension: "md", write: markdown::write },
];

pub const DEFAULT_FRAMES: usize = 200;

pub struct Job<'a> {
    pub app: &'a App,
    pub size: Size,
    /// Where an animation starts.
    pub first_step: usize,
    /// A longer timeline is sampled.
    pub most_frames: usize,
    /// A worksheet's exercises after the app's own dungeon.
    pub more: Vec<Recipe>,
    /// Hears how much is done of how much, and can call the job off.
    pub progress: &'a dyn Fn(usize, usize) -> Result<()>,
}

impl<'a> Job<'a> {
    pub fn new(app: &'a App, size: Size) -> Self {
        Self {
            app,
            size,
            first_step: 0,
            most_frames: DEFAULT_FRAMES,
            more: Vec::new(),
            progress: &|_, _| Ok(()),
        }
    }
}

pub fn format_of(path: &Path) -> Result<&'static Format> {
    let extension = path.extension().unwrap_or_default();
    FORMATS.iter().find(|format| extension.eq_ignore_ascii_case(format.extension)).with_context(
        || {
            let known: Vec<_> =
                FORMATS.iter().map(|format| format!(".{}", format.extension)).collect();
            format!(
                "cannot export to {}: the name must end in one of {}",
                shown(path),
                known.join(", ")
            )
        },
    )
}

pub fn to_file(path: &Path, job: &Job) -> Result<Option<String>> {
    let (format, mut note) = (format_of(path)?, None);
    files::write_whole(path, |out| (format.write)(job, out).map(|written| note = written))?;
    Ok(note)
}

fn picture(app: &App, size: Size) -> Buffer {
    let mut buffer = Buffer::empty(size.into());
    ui::draw(app, &mut buffer, Audience::Export);
    buffer
}
