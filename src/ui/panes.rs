//! Shares the stage between the boards and what goes under them.
//!
//! The boards come first: the band under them shrinks, and then the code goes, before a cell is
//! cropped. The band's height does not depend on the step, so the boards keep their place.

use ratatui::layout::Rect;

use super::board::{Detail, Richness};
use super::painter::{rect, sides};

/// The rows that each part would like. Zero leaves it out.
#[derive(Clone, Copy, Default)]
pub struct Wishes {
    pub narration: usize,
    pub lesson: usize,
    /// The code, or the chart that takes its place.
    pub figure: usize,
}

#[derive(Default)]
pub struct Panes {
    pub boards: Rect,
    pub narration: Rect,
    pub lesson: Rect,
    pub figure: Rect,
}

/// A formula, two sentences, and a line of memory or advice.
const USUAL_NARRATION: usize = 4;
const LEAST_FIGURE: usize = 3;
const TALLEST_FIGURE: usize = 14;
const LEAST_BOARDS: usize = 5;
/// The usual formula and sentences then need no wrapping.
const LEAST_WORDS: usize = 64;
/// From this width, the words and the figure stand side by side.
const WIDE: u16 = 140;

impl Panes {
    /// The width of the narration and the lesson.
    pub fn width_of_words(area: Rect, has_figure: bool) -> usize {
        let width = usize::from(area.width);
        if has_figure && area.width >= WIDE { (width * 9 / 20).max(LEAST_WORDS) } else { width }
    }

    /// Stands the figure beside narration that is this wide, in the rows that the two had.
    pub fn put_figure_beside(&mut self, words: u16) {
        let band = self.narration.union(self.figure);
        self.narration.width = words;
        self.figure = Rect { x: band.x + words, width: band.width - words, ..band };
    }

    /// Gives the narration the rows of a figure that has only its least.
    pub fn drop_sliver(&mut self) {
        if (1..=LEAST_FIGURE).contains(&self.figure.height.into())
            && self.figure.x == self.narration.x
        {
            self.narration.y += 1;
            self.figure = Rect::ZERO;
        }
    }

    /// `richness_in` says how the boards would look in an area.
    pub fn new(area: Rect, wishes: Wishes, richness_in: impl Fn(Rect) -> Option<Richness>) -> Self {
        let band = Band::new(area, wishes);
        let above = |rows: usize| Rect { height: area.height - rows as u16, ..area };
        let rows = band.rows(|rows| richness_in(above(rows)));
        band.divide(above(rows), rows)
    }
}

/// All that goes under the boards.
struct Band {
    wishes: Wishes,
    /// The rows that are kept for the narration, which may be more than it has now.
    narration: usize,
    words_width: usize,
    /// Whether the figure stands beside the words, and not under them.
    is_wide: bool,
    stage_height: usize,
}

impl Band {
    fn new(area: Rect, wishes: Wishes) -> Self {
        let narration = match wishes {
            Wishes { lesson: 0, .. } => wishes.narration.max(USUAL_NARRATION),
            Wishes { narration: 0, .. } => 0,
            _ => wishes.narration.max(USUAL_NARRATION - 1),
        };
        let words_width = Panes::width_of_words(area, wishes.figure > 0);
        let is_wide = words_width < area.width.into();
        Self { wishes, narration, words_width, is_wide, stage_height: area.height.into() }
    }

    fn words(&self) -> usize {
        self.narration + self.wishes.lesson
    }

    /// Narration that is longer than usual takes its rows from the figure first.
    fn rows_with(&self, figure: usize) -> usize {
        let usual_words = self.narration.min(USUAL_NARRATION) + self.wishes.lesson;
        let rows = if self.is_wide { figure } else { usual_words + figure };
        rows.max(self.words()).min(self.stage_height.saturating_sub(LEAST_BOARDS))
    }

    /// As many as it can have at no cost to the boards.
    fn rows(&self, richness_over: impl Fn(usize) -> Option<Richness>) -> usize {
        let words_alone = self.rows_with(0);
        let least = self.rows_with(self.wishes.figure.min(LEAST_FIGURE));
        let with_air = self.rows_with(self.wishes.figure.clamp(1, TALLEST_FIGURE) + 1);
        let is_whole = |rows| richness_over(rows).is_some_and(|it| it.detail > Detail::Cropped);
        if is_whole(least) {
            let most = with_air.min(self.stage_height / 2);
            let best = richness_over(least);
            (least..=most).rfind(|&rows| richness_over(rows) == best).unwrap_or(least)
        } else if is_whole(words_alone) {
            words_alone
        } else {
            with_air.min(self.stage_height / 3).max(least)
        }
    }

    fn divide(&self, boards: Rect, rows: usize) -> Panes {
        let ([x, _, width, _], top) = (sides(boards), usize::from(boards.bottom()));
        let lesson = self.wishes.lesson.min(rows);
        let narration = self.narration.min(rows - lesson);
        let (air, figure) = if self.is_wide {
            let over_figure = usize::from(rows > LEAST_FIGURE + USUAL_NARRATION);
            let figure = rect(
                x + self.words_width,
                top + over_figure,
                width - self.words_width,
                rows - over_figure,
            );
            (rows.saturating_sub(self.words().max(USUAL_NARRATION + 2)).div_ceil(3), figure)
        } else {
            let air = usize::from(rows > self.words() + self.wishes.figure.min(LEAST_FIGURE + 2));
            let above = air + narration + lesson;
            (air, rect(x, top + above, width, rows - above))
        };
        // Where there is no air, a line that the narration does not need parts it from the boards.
        let spare = usize::from(air == 0 && self.wishes.narration < narration);
        Panes {
            boards,
            narration: rect(x, top + air + spare, self.words_width, narration - spare),
            lesson: rect(x, top + air + narration, self.words_width, lesson),
            figure: if figure.height >= 2 { figure } else { Rect::ZERO },
        }
    }
}
