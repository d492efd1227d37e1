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
/// From this width, the words and the figure stand side by side.
const WIDE: u16 = 140;

impl Panes {
    /// The width of the narration and the lesson.
    pub fn width_of_words(area: Rect, has_figure: bool) -> usize {
        let width = usize::from(area.width);
        if has_figure && area.width >= WIDE { width * 9 / 20 } else { width }
    }

    /// `richness_in` says how the boards would look in an area.
    pub fn new(area: Rect, wishes: Wishes, richness_in: impl Fn(Rect) -> Option<Richness>) -> Self {
        let [x, y, width, height] = sides(area);
        let words_width = Self::width_of_words(area, wishes.figure > 0);
        let is_beside = words_width < width;
        let narration = match wishes {
            Wishes { lesson: 0, .. } => wishes.narration.max(USUAL_NARRATION),
            Wishes { narration: 0, .. } => 0,
            _ => wishes.narration.max(USUAL_NARRATION - 1),
        };
        let words = narration + wishes.lesson;
        let usual_words = words.min(USUAL_NARRATION + wishes.lesson);
        let band_with = |figure: usize| {
            let band = if is_beside { figure } else { usual_words + figure };
            band.max(words).min(height.saturating_sub(LEAST_BOARDS))
        };
        let richness_over = |band: usize| richness_in(rect(x, y, width, height - band));

        let least = band_with(wishes.figure.min(LEAST_FIGURE));
        // One more than the figure wants leaves a line of air above it.
        let most = band_with(wishes.figure.min(TALLEST_FIGURE) + 1);
        let is_cropped = |band| richness_over(band).is_none_or(|it| it.detail == Detail::Cropped);
        let band = if is_cropped(least) && !is_cropped(band_with(0)) {
            band_with(0)
        } else if is_cropped(least) {
            most.min(height / 3).max(least)
        } else {
            let loses_nothing = |&band: &usize| richness_over(band) == richness_over(least);
            (least..=most)
                .rev()
                .filter(|&band| band <= height * 2 / 5)
                .find(loses_nothing)
                .unwrap_or(least)
        };

        let top = y + height - band;
        let lesson = wishes.lesson.min(band);
        let air = match is_beside {
            true => band.saturating_sub(words.max(USUAL_NARRATION + 2)).div_ceil(3),
            false => usize::from(band > words + wishes.figure.min(LEAST_FIGURE + 2)),
        };
        let narration = narration.min(band - lesson);
        // A line that the narration does not need parts it from the boards.
        let spare = usize::from(air == 0 && wishes.narration < narration);
        let figure = match is_beside {
            true => {
                let air = usize::from(band > LEAST_FIGURE + USUAL_NARRATION);
                rect(x + words_width, top + air, width - words_width, band - air)
            }
            false => {
                let above = air + narration + lesson;
                rect(x, top + above, width, band - above)
            }
        };
        Self {
            boards: rect(x, y, width, height - band),
            narration: rect(x, top + air + spare, words_width, narration - spare),
            lesson: rect(x, top + air + narration, words_width, lesson),
            figure: if figure.height >= 2 { figure } else { Rect::ZERO },
        }
    }
}
