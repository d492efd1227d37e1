//! One way to divide the body: what each pane gets, beside what it would like.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect, Size};

use crate::ui::aside::AsidePosition;
use crate::ui::boards::Fit;
use crate::ui::narration::NarrationRows;

/// The body, divided between a lesson's page and all the rest. Outside a lesson the page is empty.
#[derive(Clone, Copy)]
pub struct PageSplit {
    pub page: Rect,
    pub rest: Rect,
    /// The rows that would show the whole page at this width.
    pub page_rows: u16,
}

impl PageSplit {
    /// The same split, cut down to a body with fewer rows.
    pub fn within(self, area: Rect) -> Self {
        Self { page: self.page.intersection(area), rest: self.rest.intersection(area), ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub split: PageSplit,
    pub boards: Size,
    /// How the boards look in their pane.
    pub fit: Fit,
    pub narration: Size,
    pub narration_rows: NarrationRows,
    /// Where the aside stands.
    pub place: AsidePosition,
    /// Its height is 0 if the aside is left out.
    pub aside: Size,
    /// The rows that would show the whole aside.
    pub aside_rows: u16,
    /// The rows that would show the longest loop of a listing.
    pub loop_rows: u16,
    /// Whether a row is left over between the boards and the words.
    pub has_empty_row: bool,
}

pub struct Areas {
    pub boards: Rect,
    pub narration: Rect,
    pub aside: Rect,
}

impl Plan {
    /// Turns the plan's sizes into places on screen for the boards, the narration and the aside.
    pub fn areas(&self) -> Areas {
        let rest = self.split.rest;
        let boards_rows = self.fit.rows.min(self.boards.height);
        let narration_rows = self.narration.height;
        let with_aside_at_right = |area: Rect| -> [Rect; 2] {
            area.layout(&Layout::horizontal([Fill(1), Length(self.aside.width)]))
        };
        match self.place {
            AsidePosition::Under => {
                let [boards, narration, aside] =
                    stacked(rest, [boards_rows, narration_rows, self.aside.height]);
                Areas { boards, narration, aside }
            }
            AsidePosition::BesideNarration => {
                let [boards, band] = stacked(rest, [boards_rows, narration_rows]);
                let [narration, aside] = with_aside_at_right(band);
                Areas { boards, narration, aside }
            }
            AsidePosition::BesideBoards => {
                let upper_rows = boards_rows.max(self.aside_rows).min(self.boards.height);
                let [upper, narration] = stacked(rest, [upper_rows, narration_rows]);
                let [boards, aside] = with_aside_at_right(upper);
                Areas { boards, narration, aside }
            }
            AsidePosition::BesideBoth => {
                let [left, aside] = with_aside_at_right(rest);
                let [boards, narration] = stacked(left, [boards_rows, narration_rows]);
                Areas { boards, narration, aside }
            }
        }
    }
}

/// Panes of these heights in the middle of `area`, a row apart if there are rows to spare.
fn stacked<const N: usize>(area: Rect, heights: [u16; N]) -> [Rect; N] {
    let with_gaps = heights.iter().sum::<u16>() + N as u16 - 1;
    let spacing: u16 = if with_gaps <= area.height { 1 } else { 0 };
    area.layout(&Layout::vertical(heights).flex(Flex::Center).spacing(spacing))
}
