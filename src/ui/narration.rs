//! The words under the boards: the formula, the sentences, and a line that pictures the memory.

use ratatui::layout::Constraint::Max;
use ratatui::layout::{Flex, Layout, Rect};

use super::large_formula;
use super::painter::{Painter, WIDEST_TEXT, indented, rows_of, text_column, text_width};
use super::prose::inked;
use crate::app::{App, FramedScene, ModeName};
use crate::lesson::Hidden;
use crate::scene::{Array, Interval, Scene, Scratch};
use crate::text::{Ink, Phrase, phrase, width_of, wrap};

/// The letters of a usual sentence.
const USUAL_SENTENCE_LETTERS: u16 = 76;
/// The rows of the large formula, and of one in letters twice the size.
const LARGE_ROWS: u16 = 4;
const HUGE_ROWS: u16 = 7;
/// On a projector this wide, letters of twice the size have room for a whole formula.
const LEAST_WIDTH_FOR_HUGE: u16 = 150;

/// No screen shows more rows of words, and with this limit sums of rows cannot overflow.
const MAX_ROWS: u16 = 1000;

/// The rows that the narration would like.
#[derive(Clone, Copy)]
pub struct NarrationRows {
    /// For the formula, and the sentences each on a new line.
    pub text: u16,
    /// For the same text with the sentences run on as one paragraph. Only a projector does that.
    pub as_paragraph: u16,
    /// For the formula again in large letters. Only a projector has that.
    pub large_formula: u16,
}

impl NarrationRows {
    /// The rows that the large formula gets in a pane this high, or 0 if it does not fit.
    pub fn large_formula_in(self, height: u16) -> u16 {
        let wanted = self.large_formula;
        if wanted == 0 {
            0
        } else if self.text + wanted < height {
            // There is a row to spare, which sets it apart from the text.
            wanted + 1
        } else if self.as_paragraph + wanted <= height {
            wanted
        } else if self.as_paragraph + LARGE_ROWS <= height {
            // Huge letters do not fit, but merely large ones do.
            LARGE_ROWS
        } else {
            0
        }
    }
}

pub struct Narration<'a> {
    scene: &'a Scene<'a>,
    /// The sentence that names keys.
    advice: Option<&'a Phrase>,
    /// What a lesson's page keeps to itself at every step.
    hidden: &'a [Hidden],
    is_projected: bool,
    usual_sentences: u16,
}

impl<'a> Narration<'a> {
    pub fn new(app: &'a App, framed: &'a FramedScene<'a>, is_live: bool) -> Self {
        let is_projected = app.session.settings.present;
        // Advice names keys, which neither an export nor a class that only watches can press.
        let shows_advice = is_live && !(is_projected && app.mode() == ModeName::Watch);
        Self {
            scene: &framed.scene,
            advice: shows_advice.then_some(&framed.advice),
            hidden: app.page().map_or(&[], |page| &page.content().setup.hidden),
            is_projected,
            usual_sentences: if is_projected || app.page().is_some() { 2 } else { 3 },
        }
    }

    /// Whether this is the step before any work, which has only sentences.
    pub fn is_opening(&self) -> bool {
        self.scene.formula.is_empty() && self.scene.chart.is_none() && self.scene.own_code.is_none()
    }

    /// The rows for a step with the usual amount of words. They are the same at every step, so a
    /// layout planned for them holds still.
    pub fn usual_rows(&self, pane_width: u16) -> NarrationRows {
        let shows_formula = !self.hidden.contains(&Hidden::Formula);
        let mut text = u16::from(shows_formula);
        if !self.hidden.contains(&Hidden::Narration) {
            let letters = self.usual_sentences * USUAL_SENTENCE_LETTERS;
            text += letters.div_ceil(text_width(pane_width) as u16).max(self.usual_sentences);
        }
        let large_formula = match self.is_projected && shows_formula {
            true if pane_width >= LEAST_WIDTH_FOR_HUGE => HUGE_ROWS,
            true => LARGE_ROWS,
            false => 0,
        };
        NarrationRows { text, as_paragraph: text, large_formula }
    }

    /// The rows that the narration would like at the step at hand, in a pane this wide.
    pub fn rows(&self, pane_width: u16) -> NarrationRows {
        let formula = self.formula(pane_width);
        let with_formula = |lines: Vec<Phrase>| (formula.len() + lines.len()).min(MAX_ROWS.into());
        let text = with_formula(self.sentences(pane_width)) as u16;
        let as_paragraph = match self.is_projected {
            true => text.min(with_formula(self.sentences_as_paragraph(pane_width)) as u16),
            false => text,
        };
        let large_formula =
            if formula.is_empty() { 0 } else { self.usual_rows(pane_width).large_formula };
        NarrationRows { text, as_paragraph, large_formula }
    }

    /// The least width at which no formula of this dungeon is broken.
    pub fn least_width(&self) -> u16 {
        const WITHOUT_NUMBERS: &str = "dp[][] = max(1, min(down , right ) - ()) = ";
        let Scene { size, dungeon, table, .. } = self.scene;
        let indices = width_of(size.rows as i64 - 1) + width_of(size.cols as i64 - 1);
        // A formula holds three needs (down, right and the result), and the room's value.
        let needs = 3 * table.width.max(2);
        let room = dungeon.width.max(3);
        (WITHOUT_NUMBERS.len() + indices + needs + room) as u16
    }

    /// The formula's lines, which may take the margins too. If the formula is still too long, it
    /// breaks first at a double space.
    fn formula(&self, pane_width: u16) -> Vec<Phrase> {
        let formula = inked(&self.scene.formula, Ink::Strong);
        let limit = pane_width.min(WIDEST_TEXT).into();
        let letters: Vec<_> = formula.letters().collect();
        let double_space = letters.windows(2).position(|pair| pair.iter().all(|it| it.1 == ' '));
        match double_space {
            Some(at) if letters.len() > limit => {
                let halves = [&letters[..at], &letters[at + 2..]];
                wrap_all(&halves.map(|half| half.iter().copied().collect()), limit)
            }
            _ => wrap_all([&formula], limit),
        }
    }

    /// The lines under the formula: the sentences, the picture of the memory, and the advice.
    fn sentences(&self, pane_width: u16) -> Vec<Phrase> {
        let limit = text_width(pane_width);
        let memory = scratch_line(self.scene, limit);
        wrap_all(self.scene.sentences.iter().chain([&memory]).chain(self.advice), limit)
    }

    /// The lines under the formula where rows are short: the sentences and the advice as one
    /// paragraph, and then the picture of the memory.
    fn sentences_as_paragraph(&self, pane_width: u16) -> Vec<Phrase> {
        let limit = text_width(pane_width);
        let mut paragraph = Phrase::default();
        for sentence in self.scene.sentences.iter().chain(self.advice) {
            if !paragraph.is_empty() && !sentence.is_empty() {
                paragraph.push(" ");
            }
            paragraph.push(sentence);
        }
        wrap_all([&paragraph, &scratch_line(self.scene, limit)], limit)
    }

    /// Draws, from the top, a projector's large formula, the formula on a band, and the sentences.
    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let wanted = self.rows(area.width);
        let large_rows = wanted.large_formula_in(area.height);
        // A step with few words still takes the usual rows, so that its first line does not move.
        let text_rows =
            wanted.text.max(self.usual_rows(area.width).text).min(area.height - large_rows);
        let formula = self.formula(area.width);
        let needs_paragraph = text_rows < wanted.text && wanted.as_paragraph < wanted.text;
        let sentences = match needs_paragraph {
            true => self.sentences_as_paragraph(area.width),
            false => self.sentences(area.width),
        };
        let rows = [large_rows, rows_of(&formula), text_rows.saturating_sub(rows_of(&formula))];
        let [above, band, below] = area.layout(&Layout::vertical(rows).flex(Flex::Center));

        large_formula::draw(painter, indented(above), self.scene);
        let band = band.centered_horizontally(Max(WIDEST_TEXT));
        painter.blank(band, painter.theme.raised());
        painter.centred_lines(band, &formula);
        match self.is_projected {
            true => painter.centred_lines(text_column(below), &sentences),
            false => painter.lines(text_column(below), &sentences),
        }
    }
}

/// The lines of all the paragraphs. An empty paragraph has none.
fn wrap_all<'a>(paragraphs: impl IntoIterator<Item = &'a Phrase>, limit: usize) -> Vec<Phrase> {
    let said = paragraphs.into_iter().filter(|text| !text.is_empty());
    said.flat_map(|text| wrap(text, limit)).collect()
}

/// A picture of what the approach keeps in memory, in at most `limit` columns. A call tree has a
/// pane of its own instead.
pub fn scratch_line(scene: &Scene, limit: usize) -> Phrase {
    match &scene.scratch {
        Some(Scratch::Array(array)) => array_line(array, limit),
        Some(Scratch::Interval(interval)) => interval_line(*interval, limit),
        Some(Scratch::Calls(_)) | None => Phrase::default(),
    }
}

/// The array as `row = [7, 5, 2]`, with as many items round the one at hand as fit in `limit`.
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

/// The interval that a binary search has left, as a bar inside the interval that it began with.
fn interval_line(Interval { low, high, ceiling }: Interval, limit: usize) -> Phrase {
    const WIDEST_BAR: i64 = 40;
    let width = (limit as i64 / 2).clamp(1, WIDEST_BAR);
    // The bar spans the healths 1 to `ceiling`. Both ends round outwards, so it never vanishes.
    let from = (low - 1) * width / ceiling;
    let to = (high * width - 1) / ceiling + 1;
    let outside = |width: i64| Ink::Muted.of("·".repeat(width as usize));
    let inside = Ink::Key.of("━".repeat((to - from) as usize));
    phrase![outside(from), inside, outside(width - to), format!("  low {low}, high {high}")]
}
