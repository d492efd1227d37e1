//! The boards with all that goes under them, in the usual view and on the projector.

use ratatui::layout::{Margin, Rect};

use super::geometry::{Geometry, HEADINGS};
use super::layout::{Layout, Wishes};
use super::painter::{Painter, rect, row, sides, width, wrap};
use super::{Audience, board, chart, code, overview, page};
use crate::app::{Action, App, ModeName, Stage};
use crate::scene::{Scene, legend};
use crate::text::{Ink, Phrase, phrase};

/// A panel's borders and the space inside them.
const SIDES: usize = 4;

pub fn draw(painter: &mut Painter, area: Rect, app: &App, stage: &Stage, audience: Audience) {
    let scene = &stage.scene;
    let is_overview = app.session.settings.overview;
    let listing = stage.code.as_ref().filter(|_| !is_overview);
    let (left, right) = Layout::columns(area, listing.is_some() || app.page.is_some());
    let mut lines = narration(stage, audience, left - SIDES);
    lines.extend(wrap(&scene.memory, left - SIDES).into_iter().filter(|line| !line.is_empty()));
    let code = stage.code.as_ref().map(|code| code.lines.len());
    let wishes = Wishes {
        narration: lines.len(),
        code: code.filter(|_| !is_overview),
        lesson: app.page.as_ref().map(|page| page::height(page, right) - 2),
        chart: scene.chart.is_some() && !is_overview,
        boards: HEADINGS + 1 + scene.size.rows * if scene.size.rows <= 4 { 4 } else { 2 },
    };
    let layout = Layout::new(area, wishes);

    // The overview outlines what the numbers would show, and they have less room than it has.
    let numbers = Layout::new(area, Wishes { code, chart: scene.chart.is_some(), ..wishes }).boards;
    boards(painter, layout.boards, numbers, app, scene, audience);
    let cost =
        scene.cost.filter(|cost| cost.work > 0).map(|cost| cost.to_string()).unwrap_or_default();
    let inner = painter.panel(layout.narration, &stage.heading, &cost, Ink::Muted);
    painter.lines(inner, &lines);
    match (&app.page, listing) {
        (Some(page), _) => page::draw(painter, layout.reading, page),
        (None, Some(listing)) => code::draw(painter, layout.reading, listing),
        (None, None) => {}
    }
    match &scene.chart {
        _ if layout.chart.height < 3 => {}
        Some(chart) => chart::draw(painter, layout.chart, chart, scene.size.route_len()),
        None => {
            let inner = painter.panel(layout.chart, "Marks", "", Ink::Muted);
            painter.lines(
                inner,
                &legend().map(|(mark, meaning)| phrase![mark, " ", Ink::Muted.of(meaning)]),
            );
        }
    }
}

/// Only the boards, the formula and the sentences.
pub fn present(painter: &mut Painter, area: Rect, app: &App, stage: &Stage, audience: Audience) {
    const USUAL_LINES: usize = 4;
    let [x, y, width, height] = sides(area);
    let lines = narration(
        stage,
        if app.mode() == ModeName::Watch { Audience::Export } else { audience },
        width - 2,
    );
    let page = app.page.as_ref().map_or(0, |page| page::height(page, width)).min(height / 3);
    let words = (lines.len().max(USUAL_LINES) + usize::from(height > 22)).min(height / 2);
    let top = height - page - words;
    let area = rect(x, y, width, top);
    boards(painter, area, area, app, &stage.scene, audience);
    let words = rect(x, y + top, width, words).inner(Margin::new(1, 0));
    for (index, line) in lines.iter().enumerate() {
        painter.centred(row(words, index + usize::from(lines.len() < words.height.into())), line);
    }
    if let Some(open) = &app.page {
        page::draw(painter, rect(x, y + height - page, width, page), open);
    }
}

fn strong(text: &Phrase) -> Phrase {
    Phrase(
        text.0
            .iter()
            .map(|(ink, piece)| {
                (if *ink == Ink::Plain { Ink::Strong } else { *ink }, piece.clone())
            })
            .collect(),
    )
}

fn narration(stage: &Stage, audience: Audience, limit: usize) -> Vec<Phrase> {
    let formula = strong(&stage.scene.formula);
    let advice = Some(&stage.advice).filter(|_| audience == Audience::User);
    let paragraphs = [&formula].into_iter().chain(&stage.scene.sentences).chain(advice);
    paragraphs.filter(|text| !text.is_empty()).flat_map(|text| wrap(text, limit)).collect()
}

fn boards(
    painter: &mut Painter,
    area: Rect,
    numbers: Rect,
    app: &App,
    scene: &Scene,
    audience: Audience,
) {
    let (session, geometry) = (&app.session, Geometry::fit(numbers, scene, &app.session));
    let window = geometry.as_ref().map(|geometry| geometry.window);
    painter.drawn.window = window;
    let [x, y, whole, height] = sides(area);
    for (side, board) in scene.boards.iter().enumerate() {
        let mut title = strong(&board.title);
        match &geometry {
            _ if session.settings.overview => {
                let pane = rect(x + side * (whole / 2), y, whole / 2, height);
                overview::draw(painter, pane, scene, board, &title, window, session.settings.ascii);
            }
            Some(geometry) => {
                let key = session.key(Action::Overview, ModeName::Watch);
                let offer = phrase![Ink::Muted.of(" · part; "), key, Ink::Muted.of(" shows all")];
                let has_room = width(&title) + width(&offer) < geometry.panes[0].width.into();
                if side == 0
                    && geometry.window.size != scene.size
                    && audience == Audience::User
                    && has_room
                {
                    title.push(offer);
                }
                board::draw(painter, geometry, side, board, &title, scene.size);
            }
            None => painter.centred(
                row(area, height / 2),
                &Ink::Muted.of("Widen the window to see the numbers."),
            ),
        }
    }
}
