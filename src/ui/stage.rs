//! The usual view: the boards, with the narration, the lesson and the code or the chart under them.

use ratatui::layout::{Margin, Rect};

use super::boards::Boards;
use super::painter::Painter;
use super::panes::{Panes, Wishes};
use super::{Audience, chart, code, narration, page};
use crate::app::{App, Stage};

/// The rows that the chart would like where there is no code for it to replace.
const CHART: usize = 8;
/// The columns for the words, and the least for a chart beside them.
const WORDS: usize = 76;
const LEAST_CHART: usize = 42;

pub fn draw(painter: &mut Painter, area: Rect, app: &App, stage: &Stage, audience: Audience) {
    let scene = &stage.scene;
    let listing = stage.code.as_ref().filter(|_| !app.session.settings.overview);
    let figure = match (listing, &scene.chart) {
        (Some(listing), _) => listing.lines.len(),
        (None, Some(_)) if app.page().is_none() => CHART,
        _ => 0,
    };
    let mut width = Panes::width_of_words(area, figure > 0);
    // A chart needs height more than width, so it goes beside the words sooner than code does.
    let has_chart_beside = scene.chart.is_some()
        && app.page().is_none()
        && width == usize::from(area.width)
        && width >= WORDS + LEAST_CHART;
    if has_chart_beside {
        width = WORDS;
    }
    // Under a lesson, the narration keeps to the page's column.
    let column =
        if app.page().is_some() { page::text_width(width) } else { width.saturating_sub(2) };
    let lines = narration::lines(stage, audience == Audience::User, column);
    let lesson = app.page().map_or(0, |page| page::height(page, width));
    let boards = Boards::new(app, stage, painter.theme, audience);
    let wishes = Wishes { narration: lines.len(), lesson, figure };
    let mut panes = Panes::new(area, wishes, |area| boards.richness_in(area));
    // Before any code has run, a sliver of it would only crowd the first words.
    let is_opening = scene.formula.is_empty() && scene.chart.is_none() && scene.own_code.is_none();
    if is_opening && app.page().is_none() {
        panes.drop_sliver();
    }

    if has_chart_beside && !panes.figure.is_empty() {
        panes.put_figure_beside(WORDS as u16);
    }

    boards.draw(painter, panes.boards);
    let margin = ((width - column) / 2) as u16;
    painter.lines(panes.narration.inner(Margin::new(margin, 0)), &lines);
    if let Some(page) = app.page() {
        page::draw(painter, panes.lesson, page);
    }
    let figure = panes.figure.inner(Margin::new(1, 0));
    match (&scene.chart, listing) {
        _ if figure.is_empty() => {}
        (Some(chart), _) => chart::draw(painter, figure, chart, scene.size.route_len()),
        (None, Some(listing)) => code::draw(painter, figure, listing),
        (None, None) => {}
    }
}
