//! What is read beside the boards or under them: code, the chart of his health, or a list.

use ratatui::layout::Constraint::{Length, Max};
use ratatui::layout::Rect;

use super::code::CodePane;
use super::painter::{Painter, WIDEST_TEXT, indented};
use super::theme::Theme;
use super::{chart, panel};
use crate::app::{App, Panel, Stage};
use crate::scene::Scene;

const CHART_WIDTH: u16 = 66;
const CHART_ROWS: u16 = 8;
/// Narrower code would be mostly broken lines.
const LEAST_WIDTH: u16 = 56;
/// Of what stands beside it: sentences, or boards that matter more than it does.
const LEAST_COLUMN: u16 = 38;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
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
    pub fn new(app: &App, stage: &'a Stage<'a>) -> Self {
        let settings = app.session.settings;
        let scene = &stage.scene;
        let code = stage.code.as_ref().filter(|_| !settings.overview);
        match (&stage.list, code.map(|code| CodePane::new(code, Theme::of(settings)))) {
            (Some(list), _) => Self::List(list),
            (_, Some(code)) if scene.own_code.is_some() => Self::OwnCode(code),
            _ if settings.present => Self::Nothing,
            (_, Some(code)) => Self::Listing(code, scene),
            _ if scene.chart.is_some() && app.page().is_none() => Self::Chart(scene),
            _ => Self::Nothing,
        }
    }

    /// Where it can stand in a stage that is `whole` wide, and how wide it is there.
    pub fn places(&self, whole: u16, least_narration: u16) -> Vec<(Place, u16)> {
        let beside = |widths: Vec<u16>| {
            let least_boards = if matches!(self, Self::Listing(..)) { LEAST_COLUMN } else { 1 };
            let places = [(Place::BesideBoards, least_boards), (Place::BesideBoth, LEAST_COLUMN)];
            widths.into_iter().flat_map(move |width| {
                let roomy = places.into_iter().filter(move |(_, least)| width + least <= whole);
                roomy.map(move |(place, _)| (place, width))
            })
        };
        let best = match self {
            Self::Nothing => return vec![(Place::Under, 0)],
            Self::List(list) => {
                let widths = panel::widths(list);
                let least = whole.min(widths[widths.len() - 1]);
                return beside(widths).chain([(Place::Under, least)]).collect();
            }
            Self::OwnCode(code) | Self::Listing(code, _) => code.best_width(),
            Self::Chart(_) => CHART_WIDTH,
        };
        let least = best.min(LEAST_WIDTH);
        let narrow = best.min(whole.saturating_sub(least_narration));
        let mut places =
            Vec::from_iter((narrow >= least).then_some((Place::BesideNarration, narrow)));
        places.push((Place::Under, best.min(whole)));
        let mut widths = vec![best, whole.saturating_sub(LEAST_COLUMN).clamp(least, best), least];
        widths.dedup();
        places.extend(beside(widths));
        places
    }

    /// The rows that would show all of it.
    pub fn rows(&self, width: u16) -> u16 {
        match self {
            Self::Nothing => 0,
            Self::List(list) => panel::rows(list, width),
            Self::OwnCode(code) | Self::Listing(code, _) => code.rows(width),
            Self::Chart(_) => CHART_ROWS,
        }
    }

    /// `area` is wider than `width` where it has the stage's whole width.
    pub fn draw(&self, painter: &mut Painter, area: Rect, width: u16) {
        let column = area.centered_horizontally(Length(width.max(WIDEST_TEXT)));
        match self {
            Self::List(list) => panel::draw_list(painter, column, list),
            Self::Listing(_, scene) | Self::Chart(scene) if scene.chart.is_some() => {
                let area = indented(column).centered_vertically(Max(CHART_ROWS + 1));
                let route_len = scene.size.route_len();
                scene.chart.iter().for_each(|it| chart::draw(painter, area, it, route_len));
            }
            Self::OwnCode(code) | Self::Listing(code, _) => {
                painter.drawn.scrolled = code.lines_in_view(column).start;
                painter.render(code, column);
            }
            Self::Nothing | Self::Chart(_) => {}
        }
    }
}
