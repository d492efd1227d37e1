//! What an export is asked to show, and what it has to say afterwards.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use super::picture::Picture;
use crate::app::App;
use crate::lesson::Lesson;
use crate::origin::Loaded;
use crate::system::monitor::Monitor;
use crate::system::saving::listed;
use crate::ui::{self, Audience};

pub const DEFAULT_FRAMES: usize = 200;

#[derive(Clone)]
pub struct ExportJob<'a> {
    pub app: &'a App,
    pub size: Size,
    /// The whole screen, or the boards alone.
    pub audience: Audience,
    /// How much larger than usual a PNG is.
    pub scale: f64,
    /// The steps to show, in a format that has several. The range may reach past the last one.
    pub steps: RangeInclusive<usize>,
    /// A timeline with more steps than this is sampled.
    pub max_frames: usize,
    /// A lesson to show in place of the app's steps, as a page or as numbered slides.
    pub lesson: Option<&'a Arc<Lesson>>,
    /// A worksheet's exercises after the app's own dungeon.
    pub more_exercises: &'a [Loaded],
    /// Whether a printed key has the steps. One in Markdown always has.
    pub is_worked: bool,
    pub monitor: &'a Monitor,
}

impl<'a> ExportJob<'a> {
    pub fn new(app: &'a App, size: Size, monitor: &'a Monitor) -> Self {
        Self {
            app,
            size,
            audience: Audience::Export,
            scale: 1.0,
            steps: 0..=usize::MAX,
            max_frames: DEFAULT_FRAMES,
            lesson: None,
            more_exercises: &[],
            is_worked: false,
            monitor,
        }
    }

    /// Draws `app` at the job's size.
    pub(super) fn screen_of(&self, app: &App) -> Buffer {
        let mut buffer = Buffer::empty(self.size.into());
        ui::draw(app, &mut buffer, self.audience);
        buffer
    }

    /// The screen of the job's own app, as colours and glyphs.
    pub(super) fn picture(&self) -> Picture {
        Picture::of(&self.screen_of(self.app), self.app.session.settings.background)
    }
}

/// What the user should know of an export, such as what it had to leave out.
#[derive(Default)]
pub struct Notes {
    pub sentences: Vec<String>,
    /// The characters that the font lacks, gathered from all the pictures to be told once.
    pub missing_glyphs: BTreeSet<char>,
}

impl Notes {
    /// All the notes in words, with one more for any characters that the font lacks.
    pub fn into_sentences(mut self) -> Vec<String> {
        const MAX_LISTED: usize = 12;
        let named = |&glyph: &char| format!("{glyph} (U+{:04X})", u32::from(glyph));
        let glyphs: Vec<_> = self.missing_glyphs.iter().map(named).collect();
        self.sentences.extend(listed(&glyphs, MAX_LISTED).map(|glyphs| {
            format!("The built-in font lacks {glyphs}. A .svg or .html uses the viewer's fonts.")
        }));
        self.sentences
    }
}

impl From<Vec<String>> for Notes {
    fn from(sentences: Vec<String>) -> Self {
        Self { sentences, ..Self::default() }
    }
}
