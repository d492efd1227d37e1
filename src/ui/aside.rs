//! What is read beside the boards or under them: code, the chart of his health, or a list.

use ratatui::layout::Constraint::{Length, Max};
use ratatui::layout::Rect;

use super::code::CodePane;
use super::painter::{Painter, WIDEST_TEXT, indented};
use super::theme::Theme;
use super::{chart, panel};
use crate::app::{App, FramedScene, Panel};
use crate::scene::Scene;

const CHART_WIDTH: u16 = 66;
const CHART_ROWS: u16 = 8;
/// Narrower code would be mostly broken lines.
const LEAST_WIDTH: u16 = 56;
/// The least width of the sentences or the boards, where an aside stands beside them.
const LEAST_COLUMN: u16 = 38;

/// Where the aside stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AsidePosition {
    /// Under the narration, which is under the boards.
    Under,
    BesideNarration,
    BesideBoards,
    BesideBoth,
}

pub enum Aside<'a> {
    Nothing,
    List(&'a Panel),
    OwnCode(CodePane<'a>),
    /// While the knight walks, the chart has the listing's pane.
    Listing(CodePane<'a>, &'a Scene<'a>),
    Chart(&'a Scene<'a>),
}

impl<'a> Aside<'a> {
    /// Chooses what to show with the boards at this step: a list, code, the chart, or nothing.
    pub fn new(app: &App, framed: &'a FramedScene<'a>) -> Self {
        let settings = app.session.settings;
        let scene = &framed.scene;
        let code = framed.code.as_ref().filter(|_| !settings.overview);
        match (&framed.list, code.map(|code| CodePane::new(code, Theme::of(settings)))) {
            (Some(list), _) => Self::List(list),
            (_, Some(code)) if scene.own_code.is_some() => Self::OwnCode(code),
            _ if settings.present => Self::Nothing,
            (_, Some(code)) => Self::Listing(code, scene),
            _ if scene.chart.is_some() && app.page().is_none() => Self::Chart(scene),
            _ => Self::Nothing,
        }
    }

    /// Each place where the aside can stand on a body of this width, with its own width there.
    pub fn places(&self, body_width: u16, least_narration_width: u16) -> Vec<(AsidePosition, u16)> {
        let best = match self {
            Self::Nothing => return vec![(AsidePosition::Under, 0)],
            Self::List(list) => {
                let widths = panel::list_widths(list);
                let mut places = self.places_beside_boards(body_width, &widths);
                let briefest = widths[widths.len() - 1];
                places.push((AsidePosition::Under, body_width.min(briefest)));
                return places;
            }
            Self::OwnCode(code) | Self::Listing(code, _) => code.best_width(),
            Self::Chart(_) => CHART_WIDTH,
        };
        let least = best.min(LEAST_WIDTH);
        let mut places = Vec::new();
        let beside_narration = best.min(body_width.saturating_sub(least_narration_width));
        if beside_narration >= least {
            places.push((AsidePosition::BesideNarration, beside_narration));
        }
        places.push((AsidePosition::Under, best.min(body_width)));
        let beside_narrowest_boards = body_width.saturating_sub(LEAST_COLUMN).clamp(least, best);
        let mut widths = vec![best, beside_narrowest_boards, least];
        widths.dedup();
        places.extend(self.places_beside_boards(body_width, &widths));
        places
    }

    /// The places at the right of the boards, for each of `widths` that leaves them enough columns.
    fn places_beside_boards(&self, body_width: u16, widths: &[u16]) -> Vec<(AsidePosition, u16)> {
        // Our own listing matters less than the boards, so it may not squeeze them.
        let least_boards = if matches!(self, Self::Listing(..)) { LEAST_COLUMN } else { 1 };
        let mut places = Vec::new();
        for &width in widths {
            if width + least_boards <= body_width {
                places.push((AsidePosition::BesideBoards, width));
            }
            if width + LEAST_COLUMN <= body_width {
                places.push((AsidePosition::BesideBoth, width));
            }
        }
        places
    }

    /// The rows that would show all of it.
    pub fn rows(&self, width: u16) -> u16 {
        match self {
            Self::Nothing => 0,
            Self::List(list) => panel::list_rows(list, width),
            Self::OwnCode(code) | Self::Listing(code, _) => code.rows(width),
            Self::Chart(_) => CHART_ROWS,
        }
    }

    /// The rows that would show any one loop of a listing whole.
    pub fn loop_rows(&self, width: u16) -> u16 {
        match self {
            Self::Listing(code, _) => code.loop_rows(width),
            _ => 0,
        }
    }

    /// Draws the aside in the middle of `area`: `width` wide, or as wide as a column of text if
    /// that is more and `area` allows.
    pub fn draw(&self, painter: &mut Painter, area: Rect, width: u16) {
        let column = area.centered_horizontally(Length(width.max(WIDEST_TEXT)));
        match self {
            Self::List(list) => panel::draw_list(painter, column, list),
            Self::Listing(_, scene) | Self::Chart(scene) if scene.chart.is_some() => {
                let area = indented(column).centered_vertically(Max(CHART_ROWS + 1));
                let route_len = scene.size.route_len();
                if let Some(health) = &scene.chart {
                    chart::draw(painter, area, health, route_len);
                }
            }
            Self::OwnCode(code) | Self::Listing(code, _) => {
                painter.drawn.scrolled = code.lines_in_view(column).start;
                painter.render(code, column);
            }
            Self::Nothing | Self::Chart(_) => {}
        }
    }
}
