//! What a mode or a dialog wants on screen, with no word on layout.

use super::OpenPage;
use crate::scene::{Code, Scene};
use crate::text::Phrase;

pub enum Body<'a> {
    Stage(Box<Stage<'a>>),
    Sheet(Sheet),
    /// A page of a lesson that is only text.
    Page(&'a OpenPage),
}

/// The two boards, and what is said about them.
pub struct Stage<'a> {
    pub heading: String,
    pub scene: Scene<'a>,
    pub code: Option<Code>,
    /// Only the dungeon is drawn, without the board beside it.
    pub hides_table: bool,
    /// Names keys, so an export leaves it out.
    pub advice: Phrase,
}

impl<'a> Stage<'a> {
    pub fn new(heading: impl Into<String>, scene: Scene<'a>) -> Self {
        Self {
            heading: heading.into(),
            scene,
            code: None,
            hides_table: false,
            advice: Phrase::default(),
        }
    }

    pub fn advising(self, advice: impl Into<Phrase>) -> Self {
        Self { advice: advice.into(), ..self }
    }
}

impl<'a> From<Stage<'a>> for Body<'a> {
    fn from(stage: Stage<'a>) -> Self {
        Self::Stage(Box::new(stage))
    }
}

/// What a form would make, to be drawn beside it.
pub enum Preview<'a> {
    Dungeon(Box<Scene<'a>>),
    /// The form says why there is none.
    Nothing,
}

/// A table with paragraphs above and below it, any of which may be missing.
#[derive(Clone, Default)]
pub struct Sheet {
    pub title: String,
    pub above: Vec<Phrase>,
    pub header: Vec<Phrase>,
    pub rows: Vec<Vec<Phrase>>,
    /// The same table in fewer letters, and then fewer still, for where it would not fit.
    pub briefer: Vec<SheetTable>,
    /// Rows under headings, in place of the table.
    pub sections: Vec<SheetSection>,
    /// A row of the table, or of all the sections in order.
    pub selected: Option<usize>,
    pub below: Vec<Phrase>,
    /// The lines scrolled past, when they do not all fit and no row is selected.
    pub scroll: usize,
    /// Its box stays as it is while its rows come and go.
    pub keeps_its_size: bool,
}

#[derive(Clone)]
pub struct SheetTable {
    pub header: Vec<Phrase>,
    pub rows: Vec<Vec<Phrase>>,
}

#[derive(Clone)]
pub struct SheetSection {
    pub title: String,
    pub rows: Vec<Vec<Phrase>>,
}

impl Sheet {
    pub fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }
}
