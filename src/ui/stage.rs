//! The boards with all that goes under them, in the usual view and on the projector.

use ratatui::layout::{Margin, Rect};

use super::canvas::{Canvas, rect, row, sides, width, wrap};
use super::geometry::{Geometry, HEADINGS};
use super::layout::{Layout, Wishes};
use super::{Audience, board, chart, code, overview};
use crate::app::{Action, App, ModeName, Page, Stage};
use crate::approach::{Scene, legend};
use crate::text::{Ink, Text, text};

/// A panel's borders and the space inside them.
const SIDES: usize = 4;

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App, stage: &Stage, audience: Audience) {
    let scene = &stage.scene;
    let is_overview = app.session.settings.overview;
    let listing = stage.listing.filter(|_| !is_overview);
    let (left, right) = Layout::columns(area, listing.is_some() || app.page.is_some());
    let mut lines = narration(stage, audience, left - SIDES);
    lines.extend(wrap(&scene.memory, left - SIDES).into_iter().filter(|line| !line.is_empty()));
    let code = stage.listing.map(|listing| listing.source.lines().count());
    let wishes = Wishes {
        narration: lines.len(),
        code: code.filter(|_| !is_overview),
        lesson: app.page.as_ref().map(|page| wrap(&page.text, right - SIDES).len()),
        chart: scene.chart.is_some() && !is_overview,
        boards: HEADINGS + 1 + scene.size.rows * if scene.size.rows <= 4 { 4 } else { 2 },
    };
    let layout = Layout::new(area, wishes);

    // The overview outlines what the numbers would show, and they have less room than it has.
    let numbers = Layout::new(area, Wishes { code, chart: scene.chart.is_some(), ..wishes }).boards;
    boards(canvas, layout.boards, numbers, app, scene, audience);
    let cost =
        scene.cost.filter(|cost| cost.work > 0).map(|cost| cost.to_string()).unwrap_or_default();
    let inner = canvas.panel(layout.narration, &stage.heading, &cost, Ink::Muted);
    canvas.lines(inner, &lines);
    match (&app.page, listing) {
        (Some(page), _) => lesson(canvas, layout.reading, page),
        (None, Some(listing)) => code::draw(canvas, layout.reading, listing, scene.code),
        (None, None) => {}
    }
    match &scene.chart {
        _ if layout.chart.height < 3 => {}
        Some(chart) => chart::draw(canvas, layout.chart, chart, scene.size.route_len()),
        None => {
            let inner = canvas.panel(layout.chart, "Marks", "", Ink::Muted);
            canvas.lines(
                inner,
                &legend().map(|(mark, meaning)| text![mark, " ", Ink::Muted.of(meaning)]),
            );
        }
    }
}

/// Only the boards, the formula and the sentences.
pub fn present(canvas: &mut Canvas, area: Rect, app: &App, stage: &Stage, audience: Audience) {
    const USUAL_LINES: usize = 4;
    let [x, y, width, height] = sides(area);
    let lines = narration(
        stage,
        if app.mode() == ModeName::Watch { Audience::Export } else { audience },
        width - 2,
    );
    let page = app
        .page
        .as_ref()
        .map_or(0, |page| wrap(&page.text, width - SIDES).len() + 2)
        .min(height / 3);
    let words = (lines.len().max(USUAL_LINES) + usize::from(height > 22)).min(height / 2);
    let top = height - page - words;
    let area = rect(x, y, width, top);
    boards(canvas, area, area, app, &stage.scene, audience);
    let words = rect(x, y + top, width, words).inner(Margin::new(1, 0));
    for (index, line) in lines.iter().enumerate() {
        canvas.centred(row(words, index + usize::from(lines.len() < words.height.into())), line);
    }
    if let Some(open) = &app.page {
        lesson(canvas, rect(x, y + height - page, width, page), open);
    }
}

pub fn lesson(canvas: &mut Canvas, area: Rect, page: &Page) {
    let place = format!("lesson {}/{}", page.index + 1, Page::count());
    let inner = canvas.panel(area, page.title, &place, Ink::Key);
    canvas.lines(inner, &wrap(&page.text, inner.width.into()));
}

fn strong(text: &Text) -> Text {
    Text(
        text.0
            .iter()
            .map(|(ink, piece)| {
                (if *ink == Ink::Plain { Ink::Strong } else { *ink }, piece.clone())
            })
            .collect(),
    )
}

fn narration(stage: &Stage, audience: Audience, limit: usize) -> Vec<Text> {
    let formula = strong(&stage.scene.formula);
    let advice = Some(&stage.advice).filter(|_| audience == Audience::User);
    let paragraphs = [&formula].into_iter().chain(&stage.scene.sentences).chain(advice);
    paragraphs.filter(|text| !text.is_empty()).flat_map(|text| wrap(text, limit)).collect()
}

fn boards(
    canvas: &mut Canvas,
    area: Rect,
    numbers: Rect,
    app: &App,
    scene: &Scene,
    audience: Audience,
) {
    let (session, geometry) = (&app.session, Geometry::fit(numbers, scene, &app.session));
    let window = geometry.as_ref().map(|geometry| geometry.window);
    canvas.drawn.window = window;
    let [x, y, whole, height] = sides(area);
    for (side, board) in scene.boards.iter().enumerate() {
        let mut title = strong(&board.title);
        match &geometry {
            _ if session.settings.overview => {
                let pane = rect(x + side * (whole / 2), y, whole / 2, height);
                overview::draw(canvas, pane, scene, board, &title, window, session.settings.ascii);
            }
            Some(geometry) => {
                let key = session.key(Action::Overview, ModeName::Watch);
                let offer = text![Ink::Muted.of(" · part; "), key, Ink::Muted.of(" shows all")];
                let has_room = width(&title) + width(&offer) < geometry.panes[0].width.into();
                if side == 0
                    && geometry.window.size != scene.size
                    && audience == Audience::User
                    && has_room
                {
                    title.push(offer);
                }
                board::draw(canvas, geometry, side, board, &title, scene.size);
            }
            None => canvas.centred(
                row(area, height / 2),
                &Ink::Muted.of("Widen the window to see the numbers."),
            ),
        }
    }
}
