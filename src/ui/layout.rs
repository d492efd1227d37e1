//! Where each panel goes. The boards keep their place from step to step wherever there is room.

use ratatui::layout::Rect;

use super::painter::{rect, sides};

/// What the panels under the boards would like.
#[derive(Clone, Copy, Default)]
pub struct Wishes {
    /// Lines of narration, once wrapped.
    pub narration: usize,
    /// Lines of code.
    pub code: Option<usize>,
    /// Lines of the lesson, which take the code's place.
    pub lesson: Option<usize>,
    pub chart: bool,
    /// The height at which the boards stop growing in any way that helps.
    pub boards: usize,
}

#[derive(Default)]
pub struct Layout {
    pub boards: Rect,
    pub narration: Rect,
    /// The code, or the lesson.
    pub reading: Rect,
    /// The chart, or in a wide layout the legend until there is a chart.
    pub chart: Rect,
}

const BORDERS: usize = 2;
const PANEL: usize = 4 + BORDERS;
const LEAST_BOARDS: usize = 5;
const USUAL_BOARDS: usize = 9;

impl Layout {
    /// The widths of the narration and of the reading pane, which are side by side if they differ
    /// from the whole.
    pub fn columns(area: Rect, has_reading: bool) -> (usize, usize) {
        let [_, _, width, height] = sides(area);
        if has_reading && width >= 150 && height >= 26 {
            (width / 2, width - width / 2)
        } else {
            (width, width)
        }
    }

    pub fn new(area: Rect, wishes: Wishes) -> Self {
        let [x, y, width, height] = sides(area);
        let reading = wishes.lesson.or(wishes.code).map(|lines| lines + BORDERS);
        let narration =
            PANEL.max(wishes.narration + BORDERS).min(height.saturating_sub(LEAST_BOARDS));
        let (left, right) = Self::columns(area, reading.is_some());
        if left < width {
            let narration = narration.max(PANEL + 1);
            let band = reading
                .unwrap_or(0)
                .min(height.saturating_sub(wishes.boards))
                .clamp(14, 18)
                .max(narration);
            let top = y + height - band;
            return Self {
                boards: rect(x, y, width, height - band),
                narration: rect(x, top, left, narration),
                chart: rect(x, top + narration, left, band - narration),
                reading: rect(x + left, top, right, band),
            };
        }
        let spare = |boards: usize| height.saturating_sub(narration + boards);
        let lower = match (wishes.lesson, reading) {
            (Some(lines), _) => PANEL.max(lines + BORDERS).min(spare(LEAST_BOARDS)),
            (None, None) if !wishes.chart => 0,
            (None, wish) => {
                let usual = (2 * PANEL).saturating_sub(narration).min(spare(USUAL_BOARDS));
                let lower = wish.unwrap_or(PANEL + 3).min(spare(wishes.boards)).max(usual);
                if lower > BORDERS { lower } else { 0 }
            }
        };
        let boards = height - narration - lower;
        let pane = rect(x, y + boards + narration, width, lower);
        let is_chart = wishes.chart && wishes.lesson.is_none();
        let (chart, reading) = if is_chart { (pane, Rect::ZERO) } else { (Rect::ZERO, pane) };
        Self {
            boards: rect(x, y, width, boards),
            narration: rect(x, y + boards, width, narration),
            reading,
            chart,
        }
    }
}
