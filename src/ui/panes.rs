//! Shares the body between a lesson's page, the boards, the narration and the aside.
//!
//! The method is to try every way of dividing the body, of which there are a few hundred, and to
//! draw the best. A way is a [`Plan`]: a place for the page, a place for the aside, and a height
//! for the band of words under the boards. The rules that say which is best are the fields of
//! [`Rank`].
//!
//! This is done twice. The first round plans for a step with the usual amount of words, so its
//! result is the same at every step. The second plans for the step at hand, and prefers what is
//! like the first, so that the boards hold still while the words come and go.

mod plan;
mod rank;

use std::cmp::Reverse;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use super::aside::{Aside, AsidePosition};
use super::boards::Boards;
use super::narration::Narration;
use super::page;
use super::painter::Painter;
use crate::app::{App, FramedScene};
use plan::{PageSplit, Plan};
use rank::{Rank, ScreenKind};

/// Fewer rows of code or chart would say nothing.
const LEAST_ASIDE_ROWS: u16 = 3;
/// Before the first step no line of code has run, so a few lines of it would say nothing either.
const LEAST_ASIDE_ROWS_AT_OPENING: u16 = 6;
/// A body this wide has room for two columns of text.
const TWO_COLUMNS: u16 = 96;

/// The step that a round of planning is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Usual,
    AtHand,
}

/// All that a body has to show.
pub struct Panes<'a> {
    app: &'a App,
    boards: Boards<'a>,
    narration: Narration<'a>,
    aside: Aside<'a>,
}

impl<'a> Panes<'a> {
    pub fn new(app: &'a App, framed: &'a FramedScene<'a>, is_live: bool) -> Self {
        let boards = Boards::new(&app.session, &framed.scene, !framed.hides_table);
        let narration = Narration::new(app, framed, is_live);
        Self { app, boards, narration, aside: Aside::new(app, framed) }
    }

    /// Divides `area` between the lesson page, boards, narration and aside, and draws each.
    /// `notice_rows` are the rows under `area` that a notice has taken from the body for now.
    pub fn draw(&self, painter: &mut Painter, area: Rect, notice_rows: u16) {
        let Some(plan) = self.best_plan(area, notice_rows) else { return };
        let areas = plan.areas();
        page::draw(painter, plan.split.page, self.app);
        self.boards.draw(painter, areas.boards);
        self.narration.draw(painter, areas.narration);
        if plan.aside.height > 0 {
            self.aside.draw(painter, areas.aside, plan.aside.width);
        }
    }

    /// The best division of `area` for this step, kept close to a usual step's so the boards hold
    /// still.
    fn best_plan(&self, area: Rect, notice_rows: u16) -> Option<Plan> {
        let kind = ScreenKind {
            is_projected: self.app.session.settings.present,
            is_aside_read: self.is_aside_read(),
            is_wide: area.width >= TWO_COLUMNS,
        };
        // Of plans that rank alike, the first one wins.
        let best_of = |plans: Vec<Plan>, usual: Option<&Plan>| {
            plans.into_iter().min_by_key(|plan| Reverse(Rank::of(plan, kind, usual)))
        };

        let without_notice = Rect { height: area.height + notice_rows, ..area };
        let mut usual_plans = Vec::new();
        for split in self.page_splits(without_notice) {
            usual_plans.extend(self.plans(split, Step::Usual));
        }
        let usual = best_of(usual_plans, None)?;
        best_of(self.plans(usual.split.within(area), Step::AtHand), Some(&usual))
    }

    /// Whether the aside (the list or code that goes with the boards) is what the user mainly
    /// reads, so that it gets its room before the boards do.
    fn is_aside_read(&self) -> bool {
        match self.aside {
            Aside::List(_) | Aside::OwnCode(_) => true,
            // A page that asks or hides something would have hidden the code if it did not matter.
            Aside::Listing(..) => self.app.page().is_some_and(|page| {
                page.content().question.is_some() || !page.content().setup.hidden.is_empty()
            }),
            Aside::Chart(_) | Aside::Nothing => false,
        }
    }

    /// The places for a lesson's page: above the rest, at a few heights, or else at its left.
    fn page_splits(&self, area: Rect) -> Vec<PageSplit> {
        let page_rows = page::rows(self.app, area.width);
        let above = |rows: u16| {
            let constraints = [Length(rows.min(area.height)), Fill(1)];
            let [page, rest] = area.layout(&Layout::vertical(constraints));
            PageSplit { page, rest, page_rows }
        };
        if page_rows == 0 {
            return vec![above(0)];
        }
        // The tallest place pads the title, and leaves one more empty row under the page.
        let with_empty_rows = page_rows.saturating_add(page::TITLE_PADDING + 1);
        let mut splits = vec![above(with_empty_rows), above(page_rows)];
        if page_rows > area.height / 2 {
            splits.push(above(area.height / 2));
        }
        if area.width >= TWO_COLUMNS {
            let [page, rest] = area.layout(&Layout::horizontal([Fill(1), Fill(1)]));
            splits.push(PageSplit { page, rest, page_rows: page::rows(self.app, page.width) });
        }
        splits
    }

    /// Every plan that leaves the page where `split` has it.
    fn plans(&self, split: PageSplit, step: Step) -> Vec<Plan> {
        let mut plans = Vec::new();
        let places = self.aside.places(split.rest.width, self.narration.least_width());
        for (place, aside_width) in places {
            plans.extend(self.plans_with_aside(split, place, aside_width, step));
        }
        plans
    }

    /// The plans with the aside at `place`. There is one for each height of the band of words under
    /// the boards: from the least that holds the narration, to one row more than its contents need.
    fn plans_with_aside(
        &self,
        split: PageSplit,
        place: AsidePosition,
        aside_width: u16,
        step: Step,
    ) -> Vec<Plan> {
        let Size { width, height } = split.rest.as_size();
        let (boards_width, narration_width) = match place {
            AsidePosition::Under => (width, width),
            AsidePosition::BesideNarration => (width, width - aside_width),
            AsidePosition::BesideBoards => (width - aside_width, width),
            AsidePosition::BesideBoth => (width - aside_width, width - aside_width),
        };
        let usual_rows = self.narration.usual_rows(narration_width);
        let narration_rows = match step {
            Step::Usual => usual_rows,
            Step::AtHand => self.narration.rows(narration_width),
        };
        let aside_rows = self.aside.rows(aside_width);
        let loop_rows = self.aside.loop_rows(aside_width);
        let least_aside_rows = match step == Step::AtHand && self.narration.is_opening() {
            true => LEAST_ASIDE_ROWS_AT_OPENING.min(aside_rows),
            false => LEAST_ASIDE_ROWS.min(aside_rows),
        };
        let all_words = narration_rows.text.max(usual_rows.text) + usual_rows.large_formula;
        let full_band = match place {
            AsidePosition::Under => all_words.saturating_add(aside_rows),
            AsidePosition::BesideNarration => all_words.max(aside_rows),
            AsidePosition::BesideBoards | AsidePosition::BesideBoth => all_words,
        };

        let mut plans = Vec::new();
        let least_band = narration_rows.as_paragraph.min(height);
        let most_band = full_band.saturating_add(1).min(height);
        for band in least_band..=most_band {
            let mut aside_height = match place {
                AsidePosition::Under => band.saturating_sub(narration_rows.text).min(aside_rows),
                AsidePosition::BesideNarration => band,
                AsidePosition::BesideBoards => height - band,
                AsidePosition::BesideBoth => height,
            };
            if aside_height < least_aside_rows {
                aside_height = 0;
            }
            let narration_height =
                if place == AsidePosition::Under { band - aside_height } else { band };
            let boards = Size::new(boards_width, height - band);
            plans.push(Plan {
                split,
                boards,
                fit: self.boards.fit(boards),
                narration: Size::new(narration_width, narration_height),
                narration_rows,
                place,
                aside: Size::new(aside_width, aside_height),
                aside_rows,
                loop_rows,
                has_empty_row: band > full_band,
            });
        }
        plans
    }
}
