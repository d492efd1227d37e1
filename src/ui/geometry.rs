//! How large the cells are, and which of them are in view. Both boards show the same cells.

use ratatui::layout::Rect;

use super::numerals::Scale;
use super::painter::{rect, sides};
use crate::app::{Session, Window};
use crate::dungeon::{Pos, Size};
use crate::scene::Scene;
use crate::text::width_of;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    /// Ruled, with numerals drawn from blocks.
    Large(Scale),
    Ruled,
    /// A line for each row, scrolling if need be.
    Compact,
}

pub struct Geometry {
    pub look: Look,
    pub window: Window,
    /// The width of the row numbers, and the space after them.
    pub gutter: usize,
    pub cell_height: usize,
    pub cell_widths: [usize; 2],
    pub panes: [Rect; 2],
}

/// The title and the column numbers.
pub const HEADINGS: usize = 2;

impl Look {
    /// The thickness of the lines between cells.
    pub fn rule(self) -> usize {
        usize::from(self != Self::Compact)
    }
}

impl Geometry {
    /// The roomiest look that fits, or `None` if not even one column of numbers does.
    pub fn fit(area: Rect, scene: &Scene, session: &Session) -> Option<Self> {
        let (size, settings) = (scene.size, session.settings);
        let [_, _, width, height] = sides(area);
        let height = height.checked_sub(HEADINGS).filter(|&height| height > 0)?;
        let contents = scene.boards.each_ref().map(|board| board.width);
        let ruled_height = ((height - 1) / size.rows).saturating_sub(1);
        let whole = Window { first: Pos::START, size };

        let scales = Scale::within(ruled_height.saturating_sub(1), settings.ascii)
            .filter(|_| settings.present);
        let mut large = scales.filter_map(|scale| {
            // Without a column to spare on each side, neighbours read as one number.
            let needs = contents.map(|characters| (scale.width_of(characters) + 2).max(7));
            Self::new(
                area,
                size,
                Look::Large(scale),
                whole,
                ruled_height.min(scale.rows() + 4),
                needs,
            )
        });
        // An odd height has a middle line for the number. A cell also holds two marks and a piece.
        let odd_height = ruled_height.min(5).checked_sub(1).map(|less| less / 2 * 2 + 1);
        let ruled = || {
            Self::new(
                area,
                size,
                Look::Ruled,
                whole,
                odd_height?,
                contents.map(|content| content + 3),
            )
        };
        large.next().or_else(ruled).or_else(|| {
            let needs = contents.map(|content| (content + 3).max(width_of(size.cols as i64) + 2));
            let cols = width.saturating_sub(2 * gutter(size) + MARGINS) / (needs[0] + needs[1]);
            let shown = Size::new(size.rows.min(height), size.cols.min(cols));
            let Pos { row, col } = scene.focus;
            let following = Pos::new(first_shown(row, shown.rows), first_shown(col, shown.cols));
            let starts = Size::new(size.rows - shown.rows + 1, size.cols - shown.cols + 1);
            let first = starts.nearest(session.scroll.unwrap_or(following));
            Self::new(area, size, Look::Compact, Window { first, size: shown }, 1, needs)
        })
    }

    fn new(
        area: Rect,
        size: Size,
        look: Look,
        window: Window,
        cell_height: usize,
        needs: [usize; 2],
    ) -> Option<Self> {
        let ([x, y, width, height], rule, gutter) = (sides(area), look.rule(), gutter(size));
        let per_column =
            width.checked_sub(2 * (gutter + rule) + MARGINS)?.checked_div(window.size.cols)?;
        let spare = per_column.checked_sub(2 * rule + needs[0] + needs[1])?;
        let widest = needs[0].max(needs[1]);
        let comfortable = match look {
            Look::Large(scale) => widest + 2 * scale.rows(),
            Look::Ruled => (widest + 1).max(6 + 3 * cell_height),
            Look::Compact => widest + 2,
        };
        let cell_widths = match per_column / 2 - rule {
            even if even >= widest => [even.min(comfortable); 2],
            _ => {
                let share = (spare * needs[0]).div_ceil(needs[0] + needs[1]);
                [needs[0] + share, needs[1] + spare - share]
            }
        };
        let [left, right] = cell_widths.map(|cell| (cell + rule) * window.size.cols);
        let split = (width + left - right) / 2;
        let panes = [rect(x, y, split, height), rect(x + split, y, width - split, height)];
        Some(Self { look, window, gutter, cell_height, cell_widths, panes })
    }
}

const MARGINS: usize = 2;

fn gutter(size: Size) -> usize {
    width_of(size.rows as i64 - 1) + 1
}

/// Keeps `focus` near the middle. The view moves in strides, which is easier to follow than a
/// view that shifts at every step.
fn first_shown(focus: usize, shown: usize) -> usize {
    let stride = (shown / 3).max(1);
    (focus - focus % stride).saturating_sub(shown.saturating_sub(stride) / 2)
}
