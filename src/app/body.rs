//! What a mode or a dialog wants on screen, with no word on layout.

use crate::approach::table;
use crate::scene::{Code, Scene};
use crate::solution::Solved;
use crate::text::Phrase;

pub enum Body<'a> {
    Scene(Box<FramedScene<'a>>),
    Panel(Panel),
    /// The open page of a lesson is only text.
    Page,
}

/// The two boards, and what is said about them.
pub struct FramedScene<'a> {
    /// Such as `Step 6/14`, `inner rooms` and `clamp`.
    pub heading: String,
    pub phase: Option<&'a str>,
    pub part: Option<&'a str>,
    /// Whether the steps' bar stands beside the heading.
    pub has_timeline: bool,
    /// Things to choose from, beside the boards.
    pub list: Option<Panel>,
    pub scene: Scene<'a>,
    pub code: Option<Code>,
    /// Only the dungeon is drawn, without the board beside it.
    pub hides_table: bool,
    /// A sentence on which key to press. An export leaves it out.
    pub advice: Phrase,
}

impl<'a> FramedScene<'a> {
    pub fn new(heading: impl Into<String>, scene: Scene<'a>) -> Self {
        Self {
            heading: heading.into(),
            phase: None,
            part: None,
            has_timeline: false,
            list: None,
            scene,
            code: None,
            hides_table: false,
            advice: Phrase::default(),
        }
    }

    /// The heading, the phase and the part, the most important first.
    pub fn heading_parts(&self) -> Vec<&str> {
        [self.heading.as_str()].into_iter().chain(self.phase).chain(self.part).collect()
    }

    pub fn whole_heading(&self) -> String {
        self.heading_parts().join(" · ")
    }

    /// The same scene, with `advice` as its sentence on which key to press.
    pub fn advising(self, advice: impl Into<Phrase>) -> Self {
        Self { advice: advice.into(), ..self }
    }
}

impl<'a> From<FramedScene<'a>> for Body<'a> {
    fn from(framed: FramedScene<'a>) -> Self {
        Self::Scene(Box::new(framed))
    }
}

/// What a form would make, to be drawn beside it.
pub enum Preview<'a> {
    Dungeon(Box<Scene<'a>>),
    /// There is no dungeon to draw, and the form says why.
    Nothing,
}

impl<'a> Preview<'a> {
    /// The preview of a dungeon beside a dialog, or an empty one if there is no dungeon to show.
    pub fn of(solved: Option<&'a Solved>) -> Self {
        let Some(solved) = solved else { return Self::Nothing };
        let empty_table = table::board(solved, 0);
        let mut scene = solved.scene(empty_table);
        scene.dungeon.title = "Preview".into();
        Self::Dungeon(Box::new(scene))
    }
}

/// A table with paragraphs above and below it, any of which may be missing.
#[derive(Clone, Default)]
pub struct Panel {
    pub title: String,
    pub above: Vec<Phrase>,
    pub header: Vec<Phrase>,
    pub rows: Vec<Vec<Phrase>>,
    /// The same table in fewer letters, and then fewer still, for where it would not fit.
    pub briefer: Vec<PanelTable>,
    /// Rows under headings, in place of the table.
    pub sections: Vec<PanelSection>,
    /// A row of the table, or of all the sections in order.
    pub selected: Option<usize>,
    pub below: Vec<Phrase>,
    /// The lines scrolled past, when they do not all fit and no row is selected.
    pub scroll: usize,
    /// Whether the panel's box stays as it is while its rows come and go.
    pub keeps_its_size: bool,
}

#[derive(Clone)]
pub struct PanelTable {
    pub header: Vec<Phrase>,
    pub rows: Vec<Vec<Phrase>>,
}

#[derive(Clone)]
pub struct PanelSection {
    pub title: String,
    pub rows: Vec<Vec<Phrase>>,
}

impl Panel {
    pub fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }
}
