//! The formats, and which of them a file's name asks for.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use ratatui::layout::Size;

use super::job::{ExportJob, Notes};
use super::worksheet::{html, markdown};
use super::{cast, gif, page, png, svg};
use crate::system::files::shown;

pub type Writer = fn(&ExportJob, &mut dyn Write) -> Result<Notes>;

pub struct Format {
    pub extension: &'static str,
    pub medium: Medium,
    /// The screen that it draws, unless it is given another.
    pub size: Size,
    pub(super) write: Writer,
    /// A worksheet's answers go to a file of their own, so that the questions can be handed out.
    pub(super) write_key: Option<Writer>,
}

/// The kind of thing that a format holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// One picture.
    Still,
    Animation,
    /// A web page that steps.
    Page,
    Worksheet,
}

const TERMINAL: Size = Size::new(80, 24);
/// 16:9, since a cell is twice as high as it is wide.
pub(super) const SLIDE: Size = Size::new(128, 36);
/// A page draws only the boards, and sets the words under them itself.
const BOARDS: Size = Size::new(128, 26);

const FORMATS: &[Format] = &[
    Format::new("gif", Medium::Animation, TERMINAL, gif::write),
    Format::new("svg", Medium::Still, TERMINAL, svg::write),
    Format::new("cast", Medium::Animation, TERMINAL, cast::write),
    Format::worksheet("md", markdown::sheets, markdown::key),
    Format::new("png", Medium::Still, SLIDE, png::write),
    Format::new("html", Medium::Page, BOARDS, page::write),
    Format::worksheet("html", html::sheets, html::key),
];

impl Format {
    const fn new(extension: &'static str, medium: Medium, size: Size, write: Writer) -> Self {
        Self { extension, medium, size, write, write_key: None }
    }

    const fn worksheet(extension: &'static str, sheets: Writer, key: Writer) -> Self {
        Self { write_key: Some(key), ..Self::new(extension, Medium::Worksheet, TERMINAL, sheets) }
    }

    /// The format that the extension of `path` asks for. `.html` has two, which `is_worksheet`
    /// tells apart.
    pub fn of(path: &Path, is_worksheet: bool) -> Result<&'static Self> {
        let extension = path.extension().unwrap_or_default();
        let fitting =
            || FORMATS.iter().filter(|format| !is_worksheet || format.medium == Medium::Worksheet);
        let found = fitting().find(|format| extension.eq_ignore_ascii_case(format.extension));
        found.with_context(|| {
            let mut known: Vec<_> =
                fitting().map(|format| format!(".{}", format.extension)).collect();
            known.dedup();
            let what = if is_worksheet { "a worksheet " } else { "" };
            let known = known.join(", ");
            format!("cannot export {what}to {}: the name must end in one of {known}", shown(path))
        })
    }
}
