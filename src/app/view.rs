//! What a mode or a dialog wants on screen, with no word on layout.

use crate::approach::{Listing, Scene};
use crate::text::Text;

pub enum View<'a> {
    Stage(Box<Stage<'a>>),
    Sheet(Sheet),
}

/// The two boards, and what is said about them.
pub struct Stage<'a> {
    pub heading: String,
    pub scene: Scene<'a>,
    pub listing: Option<&'static Listing>,
    /// Names keys, so an export leaves it out.
    pub advice: Text,
}

impl<'a> Stage<'a> {
    pub fn new(heading: impl Into<String>, scene: Scene<'a>) -> Self {
        Self { heading: heading.into(), scene, listing: None, advice: Text::default() }
    }

    pub fn advising(self, advice: impl Into<Text>) -> Self {
        Self { advice: advice.into(), ..self }
    }
}

impl<'a> From<Stage<'a>> for View<'a> {
    fn from(stage: Stage<'a>) -> Self {
        Self::Stage(Box::new(stage))
    }
}

/// A table with paragraphs above and below it, any of which may be missing.
#[derive(Clone, Default)]
pub struct Sheet {
    pub title: String,
    pub above: Vec<Text>,
    pub header: Vec<Text>,
    pub rows: Vec<Vec<Text>>,
    pub selected: Option<usize>,
    pub below: Vec<Text>,
    /// The lines scrolled past, when they do not all fit and no row is selected.
    pub scroll: usize,
}

impl Sheet {
    pub fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }
}
