//! Shares the stage between a lesson's page, the boards, the narration and the aside.
//!
//! There is one rule. A screen lists its needs in order of importance, and of all the ways to divide
//! the stage, it gets the one that best meets the first need, then the second, and so on.

use std::cmp::Reverse;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect, Size};

use super::aside::{Aside, Place};
use super::board::Detail;
use super::boards::{Boards, Fit};
use super::narration::{Narration, Rows};
use super::page;
use super::painter::Painter;
use crate::app::{App, Stage};

/// Fewer rows of code or chart would say nothing. Before any has run, it takes twice as many.
const LEAST_ASIDE: u16 = 3;
/// From this width, a page may stand beside the rest.
const TWO_COLUMNS: u16 = 96;

/// One way to divide the stage.
#[derive(Clone, Copy)]
struct Plan {
    page: Rect,
    /// For all but the page.
    rest: Rect,
    page_rows: u16,
    boards: Size,
    fit: Fit,
    narration: Size,
    narration_rows: Rows,
    place: Place,
    aside: Size,
    aside_rows: u16,
    has_air: bool,
}

impl Plan {
    /// How well it meets each need, the most important first. More is better.
    fn rank(&self, panes: &Panes, usual: Option<&Self>) -> Vec<u32> {
        let Rows { text, large } = self.narration_rows;
        let narration = share(self.narration.height, text);
        let large_formula = u32::from(self.narration.height >= text + large);
        let projected_formula = large_formula * u32::from(panes.app.session.settings.present);
        let page = share(self.page.height, self.page_rows);
        let aside = share(self.aside.height, self.aside_rows);
        let fewest_broken_lines = u32::from(u16::MAX - self.aside_rows);
        let whole = |share| u32::from(share == WHOLE);
        let some_rooms = (self.fit.rooms.rows.min(3) * self.fit.rooms.cols.min(3)) as u32;
        let cells_up_to = |detail| self.fit.detail.min(detail) as u32;
        let all_rooms = cells_up_to(Detail::Compact);
        let stillness = usual
            .filter(|usual| usual.place == self.place && usual.aside.width == self.aside.width)
            .map_or(0, |usual| u16::MAX - usual.boards.height.abs_diff(self.boards.height));
        let stage = self.page.area() + self.rest.area();
        let half_for_pictures = match self.fit.is_complete {
            true => WHOLE,
            false => share(2 * Rect::from(self.boards).area(), stage),
        };

        let first = [narration, some_rooms, whole(page)];
        let then: &[u32] = match panes.is_aside_first() {
            true => &[
                aside,
                all_rooms,
                page,
                stillness.into(),
                self.aside.width.into(),
                half_for_pictures,
                cells_up_to(Detail::Slim),
                projected_formula,
            ],
            false => &[
                all_rooms,
                page,
                projected_formula,
                stillness.into(),
                half_for_pictures,
                (aside > 0).into(),
                cells_up_to(Detail::Slim),
                whole(aside) * fewest_broken_lines,
                cells_up_to(Detail::Picture),
                aside,
            ],
        };
        [&first, then, &[self.fit.detail as u32, large_formula, self.has_air.into()]].concat()
    }

    /// The boards', the narration's and the aside's. Rows that nothing needs go above and below.
    fn areas(&self) -> [Rect; 3] {
        let Self { rest: area, boards, narration, aside, .. } = *self;
        let down = |area: Rect, rows: [u16; 3]| {
            let has_gaps = rows.iter().sum::<u16>() + 2 <= area.height;
            area.layout(&Layout::vertical(rows).flex(Flex::Center).spacing(u16::from(has_gaps)))
        };
        let across = |area: Rect| area.layout(&Layout::horizontal([Fill(1), Length(aside.width)]));
        let above = self.fit.rows.min(boards.height);
        match self.place {
            Place::Under => down(area, [above, narration.height, aside.height]),
            Place::BesideNarration => {
                let [boards, band, _] = down(area, [above, narration.height, 0]);
                let [narration, aside] = across(band);
                [boards, narration, aside]
            }
            Place::BesideBoards => {
                let above = above.max(self.aside_rows).min(boards.height);
                let [band, narration, _] = down(area, [above, narration.height, 0]);
                let [boards, aside] = across(band);
                [boards, narration, aside]
            }
            Place::BesideBoth => {
                let [left, aside] = across(area);
                let [boards, narration, _] = down(left, [above, narration.height, 0]);
                [boards, narration, aside]
            }
        }
    }
}

const WHOLE: u32 = 1000;

fn share<T: Into<u32>>(given: T, wanted: T) -> u32 {
    let wanted = wanted.into();
    (WHOLE * wanted.min(given.into())).checked_div(wanted).unwrap_or(WHOLE)
}

/// All that a stage has to show.
pub struct Panes<'a> {
    app: &'a App,
    boards: Boards<'a>,
    narration: Narration<'a>,
    aside: Aside<'a>,
}

impl<'a> Panes<'a> {
    pub fn new(app: &'a App, stage: &'a Stage<'a>, is_live: bool) -> Self {
        let boards = Boards::new(&app.session, &stage.scene, !stage.hides_table);
        let narration = Narration::new(app, stage, is_live);
        Self { app, boards, narration, aside: Aside::new(app, stage) }
    }

    /// The stage is first divided for a usual step, with the rows that are `lent` to a notice, and
    /// then again for this one, so that little moves between steps.
    pub fn draw(&self, painter: &mut Painter, area: Rect, lent: u16) -> Option<()> {
        let whole = Rect { height: area.height + lent, ..area };
        let plans = self.halves(whole).into_iter().flat_map(|it| self.plans(it, true));
        let usual = plans.min_by_key(|plan| Reverse(plan.rank(self, None)))?;
        let plans =
            self.plans([usual.page, usual.rest].map(|it| it.intersection(area)), false).into_iter();
        let plan = plans.min_by_key(|plan| Reverse(plan.rank(self, Some(&usual))))?;

        let [boards, narration, aside] = plan.areas();
        page::draw(painter, plan.page, self.app);
        self.boards.draw(painter, boards);
        self.narration.draw(painter, narration);
        if plan.aside.height > 0 {
            self.aside.draw(painter, aside, plan.aside.width);
        }
        Some(())
    }

    /// Whether the aside is what is read, and the boards only go with it.
    fn is_aside_first(&self) -> bool {
        match self.aside {
            Aside::List(_) | Aside::OwnCode(_) => true,
            // Such a page has chosen what shows, and has kept the code.
            Aside::Listing(..) => self.app.page().is_some_and(|page| {
                page.content().question.is_some() || !page.content().setup.hidden.is_empty()
            }),
            Aside::Chart(_) | Aside::Nothing => false,
        }
    }

    /// The page stands above the rest, with air, or whole, or in half the rows. Or it is at the left.
    fn halves(&self, area: Rect) -> Vec<[Rect; 2]> {
        let above = |rows| area.layout(&Layout::vertical([Length(rows), Fill(1)]));
        let rows = page::rows(self.app, area.width).min(area.height);
        if rows == 0 {
            return vec![above(0)];
        }
        let mut halves =
            vec![above(area.height.min(rows.saturating_add(page::AIR + 1))), above(rows)];
        if rows > area.height / 2 {
            halves.push(above(area.height / 2));
        }
        if area.width >= TWO_COLUMNS {
            halves.push(area.layout(&Layout::horizontal([Fill(1), Fill(1)])));
        }
        halves
    }

    /// For each place of the aside, each height of the band under the boards.
    fn plans(&self, [page, rest]: [Rect; 2], is_usual: bool) -> Vec<Plan> {
        let Size { width, height } = rest.as_size();
        let page_rows = page::rows(self.app, page.width);
        let is_opening = !is_usual && self.narration.is_opening();
        let least_aside = if is_opening { 2 * LEAST_ASIDE } else { LEAST_ASIDE };
        let mut plans = Vec::new();
        for (place, aside_width) in self.aside.places(width, self.narration.least_width()) {
            let (boards_width, narration_width) = match place {
                Place::Under => (width, width),
                Place::BesideNarration => (width, width - aside_width),
                Place::BesideBoards => (width - aside_width, width),
                Place::BesideBoth => (width - aside_width, width - aside_width),
            };
            let usual = self.narration.usual_rows(narration_width);
            let narration_rows =
                if is_usual { usual } else { self.narration.rows(narration_width) };
            let aside_rows = self.aside.rows(aside_width);
            let words = narration_rows.text.max(usual.text) + usual.large;
            let full = match place {
                Place::Under => words.saturating_add(aside_rows),
                Place::BesideNarration => words.max(aside_rows),
                Place::BesideBoards | Place::BesideBoth => words,
            };
            for band in narration_rows.text.min(height)..=full.saturating_add(1).min(height) {
                let aside_height = match place {
                    Place::Under => band.saturating_sub(narration_rows.text).min(aside_rows),
                    Place::BesideNarration => band,
                    Place::BesideBoards => height - band,
                    Place::BesideBoth => height,
                };
                let is_sliver = aside_height < least_aside.min(aside_rows);
                let aside = Size::new(aside_width, if is_sliver { 0 } else { aside_height });
                let under = if place == Place::Under { aside.height } else { 0 };
                let boards = Size::new(boards_width, height - band);
                plans.push(Plan {
                    page,
                    rest,
                    page_rows,
                    boards,
                    fit: self.boards.fit(boards),
                    narration: Size::new(narration_width, band - under),
                    narration_rows,
                    place,
                    aside,
                    aside_rows,
                    has_air: band > full,
                });
            }
        }
        plans
    }
}
