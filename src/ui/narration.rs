//! The words under the boards: the formula, the sentences, and a line that pictures the memory.

use ratatui::layout::Constraint::Max;
use ratatui::layout::{Flex, Layout, Rect};

use super::large_formula;
use super::painter::{Painter, WIDEST_TEXT, indented, rows_of, text_column, text_width, wrap};
use super::prose::inked;
use crate::app::{App, ModeName, Stage};
use crate::lesson::Hidden;
use crate::scene::{Array, Interval, Scene, Scratch};
use crate::text::{Ink, Phrase, phrase, width_of};

/// The letters of a usual sentence.
const SENTENCE: u16 = 76;
/// Of the large formula, and of one in letters twice the size.
const LARGE_ROWS: u16 = 4;
const HUGE_ROWS: u16 = 7;
/// On a projector this wide, letters of twice the size have room for a whole formula.
const HUGE_FROM: u16 = 150;

/// No screen shows more, and sums of rows cannot overflow.
const MAX_ROWS: u16 = 1000;

/// The rows that the narration would like.
#[derive(Clone, Copy)]
pub struct Rows {
    pub text: u16,
    /// For the formula in large letters.
    pub large: u16,
}

pub struct Narration<'a> {
    scene: &'a Scene<'a>,
    /// The sentence that names keys.
    advice: Option<&'a Phrase>,
    /// What a lesson's page keeps to itself at every step.
    hidden: &'a [Hidden],
    is_projected: bool,
    /// Code is worth more than a large formula, which then asks for no rows.
    has_code: bool,
    usual_sentences: u16,
}

impl<'a> Narration<'a> {
    pub fn new(app: &'a App, stage: &'a Stage<'a>, is_live: bool) -> Self {
        let is_projected = app.session.settings.present;
        let is_advised = is_live && !(is_projected && app.mode() == ModeName::Watch);
        Self {
            scene: &stage.scene,
            advice: is_advised.then_some(&stage.advice),
            hidden: app.page().map_or(&[], |page| &page.content().setup.hidden),
            is_projected,
            has_code: stage.code.is_some(),
            usual_sentences: if is_projected || app.page().is_some() { 2 } else { 3 },
        }
    }

    pub fn is_opening(&self) -> bool {
        self.scene.formula.is_empty() && self.scene.chart.is_none() && self.scene.own_code.is_none()
    }

    /// The same at every step.
    pub fn usual_rows(&self, whole: u16) -> Rows {
        let shows = |part| u16::from(!self.hidden.contains(&part));
        let sentences = shows(Hidden::Narration) * self.usual_sentences;
        let wrapped = (sentences * SENTENCE).div_ceil(text_width(whole) as u16);
        let large = match self.is_projected {
            true if whole >= HUGE_FROM => HUGE_ROWS,
            false if self.has_code => 0,
            _ => LARGE_ROWS,
        };
        Rows {
            text: shows(Hidden::Formula) + wrapped.max(sentences),
            large: shows(Hidden::Formula) * large,
        }
    }

    pub fn rows(&self, whole: u16) -> Rows {
        let formula = self.formula(whole);
        let large = if formula.is_empty() { 0 } else { self.usual_rows(whole).large };
        Rows { text: rows_of(&[formula, self.sentences(whole)].concat()).min(MAX_ROWS), large }
    }

    /// The least width at which no formula of this dungeon is broken.
    pub fn least_width(&self) -> u16 {
        const WITHOUT_NUMBERS: &str = "dp[][] = max(1, min(down , right ) - ()) = ";
        let Scene { size, dungeon, table, .. } = self.scene;
        let indices = width_of(size.rows as i64 - 1) + width_of(size.cols as i64 - 1);
        (WITHOUT_NUMBERS.len() + indices + 3 * table.width.max(2) + dungeon.width.max(3)) as u16
    }

    /// It may take the margins too. If it is still too long, it breaks first at a wide space.
    fn formula(&self, whole: u16) -> Vec<Phrase> {
        let formula = inked(&self.scene.formula, Ink::Strong);
        let limit = whole.min(WIDEST_TEXT).into();
        let letters: Vec<_> = formula.letters().collect();
        match letters.windows(2).position(|pair| pair.iter().all(|letter| letter.1 == ' ')) {
            Some(at) if letters.len() > limit => {
                let halves = [&letters[..at], &letters[at + 2..]];
                wrap_all(&halves.map(|half| half.iter().copied().collect()), limit)
            }
            _ => wrap_all([&formula], limit),
        }
    }

    fn sentences(&self, whole: u16) -> Vec<Phrase> {
        let memory = scratch_line(self.scene, text_width(whole));
        wrap_all(self.scene.sentences.iter().chain([&memory]).chain(self.advice), text_width(whole))
    }

    /// The formula stands on a band, and again above that in large letters if rows are left over.
    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let formula = self.formula(area.width);
        let Rows { text, large } = self.rows(area.width);
        let large = [large.max(LARGE_ROWS) + 1, large.max(LARGE_ROWS), LARGE_ROWS]
            .into_iter()
            .find(|rows| !formula.is_empty() && text + rows <= area.height)
            .unwrap_or(0);
        let text = text.max(self.usual_rows(area.width).text).min(area.height - large);
        let rows = [large, rows_of(&formula), text.saturating_sub(rows_of(&formula))];
        let [above, band, below] = area.layout(&Layout::vertical(rows).flex(Flex::Center));

        large_formula::draw(painter, indented(above), self.scene);
        let band = band.centered_horizontally(Max(WIDEST_TEXT));
        painter.blank(band, painter.theme.raised());
        painter.centred_lines(band, &formula);
        match self.is_projected {
            true => painter.centred_lines(text_column(below), &self.sentences(area.width)),
            false => painter.lines(text_column(below), &self.sentences(area.width)),
        }
    }
}

fn wrap_all<'a>(paragraphs: impl IntoIterator<Item = &'a Phrase>, limit: usize) -> Vec<Phrase> {
    let said = paragraphs.into_iter().filter(|text| !text.is_empty());
    said.flat_map(|text| wrap(text, limit)).collect()
}

/// The memory in at most `limit` columns. A call tree has a pane of its own instead.
pub fn scratch_line(scene: &Scene, limit: usize) -> Phrase {
    match &scene.scratch {
        Some(Scratch::Array(array)) => array_line(array, limit),
        Some(Scratch::Interval(interval)) => interval_line(*interval, limit),
        Some(Scratch::Calls(_)) | None => Phrase::default(),
    }
}

/// As many items round the one at hand as fit.
fn array_line(array: &Array, limit: usize) -> Phrase {
    const FRAME: &str = "row = [... ...]";
    let item = |index| (array.item)(index).map_or("inf".into(), |need| need.to_string());
    let was = array.overwritten.map(|old| format!("  was {old}")).unwrap_or_default();
    let width_of = |first: usize, count: usize| -> usize {
        (first..first + count).map(|index| item(index).len() + ", ".len()).sum()
    };
    let first_of = |count: usize| array.at.saturating_sub(count / 2).min(array.len - count);
    let fits = |&count: &usize| FRAME.len() + was.len() + width_of(first_of(count), count) <= limit;
    let count = (1..=array.len).take_while(fits).last().unwrap_or(1);
    let first = first_of(count);

    let mut line = phrase![if first > 0 { "row = [... " } else { "row = [" }];
    for index in first..first + count {
        let ink = if index == array.at && array.is_marked { Ink::Current } else { Ink::Plain };
        line.push(phrase![if index == first { "" } else { ", " }, ink.of(item(index))]);
    }
    phrase![line, if first + count < array.len { " ...]" } else { "]" }, Ink::Muted.of(was)]
}

/// The interval, drawn to scale inside the first one.
fn interval_line(Interval { low, high, ceiling }: Interval, limit: usize) -> Phrase {
    let width = (limit as i64 / 2).clamp(1, 40);
    let from = (low - 1) * width / ceiling;
    let to = (high * width - 1) / ceiling + 1;
    let outside = |width: i64| Ink::Muted.of("·".repeat(width as usize));
    let inside = Ink::Key.of("━".repeat((to - from) as usize));
    phrase![outside(from), inside, outside(width - to), format!("  low {low}, high {high}")]
}
