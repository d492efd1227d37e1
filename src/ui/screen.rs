//! The whole screen: the bars, what stands between them, and a dialog in front.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use super::boards::Boards;
use super::painter::{Drawn, Painter, indented, rows_of};
use super::panes::Panes;
use super::theme::Theme;
use super::{ascii, bars, dialog, page, panel, timeline};
use crate::app::{App, Body};
use crate::text::{Ink, wrap};

/// The fewest columns and rows of a window. Below them, a hint takes the place of the screen.
pub const SMALLEST: (u16, u16) = (40, 14);

/// Who a frame is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    User,
    /// Nobody can press a key in a slide, so nothing names one.
    Export,
    /// Only the boards, with margins, for a slide that has words of its own.
    Boards,
}

pub fn is_too_small(area: Rect) -> bool {
    let (columns, rows) = SMALLEST;
    area.width < columns || area.height < rows
}

/// Draws one frame of `app`, and tells what it put where.
pub fn draw(app: &App, buffer: &mut Buffer, audience: Audience) -> Drawn {
    let area = buffer.area;
    let mut painter =
        Painter::new(buffer, Theme::of(app.session.settings), audience == Audience::User);
    let (columns, rows) = SMALLEST;
    match app.view() {
        _ if is_too_small(area) => {
            let hint = format!(
                "Too small. Enlarge the window to at least {columns}×{rows}, or press q to quit."
            );
            painter.lines(area, &wrap(&hint.into(), area.width.into()));
        }
        _ if app.is_blanked => {}
        Body::Scene(framed) if audience == Audience::Boards => {
            let boards = Boards::new(&app.session, &framed.scene, !framed.hides_table);
            boards.draw(&mut painter, area.inner(Margin::new(1, 1)));
        }
        body => screen(&mut painter, area, app, &body),
    }
    let drawn = painter.drawn;
    if app.session.settings.ascii {
        ascii::convert(buffer);
    }
    drawn
}

/// Draws `body` between the header and the footer, and then any dialog and notice over it.
fn screen(painter: &mut Painter, area: Rect, app: &App, body: &Body) {
    let is_live = painter.is_live;
    let is_projected = app.session.settings.present;
    // On a projector, a page's title is all the heading that there is.
    let has_heading = matches!(body, Body::Scene(framed) if !framed.heading.is_empty())
        && !(is_projected && app.page().is_some());
    let notice = app.notice.as_deref().filter(|_| is_live);
    let notice = notice.map_or(Vec::new(), |text| wrap(&text.into(), indented(area).width.into()));
    let [header, middle, heading, notice_area, footer] = area.layout(&Layout::vertical([
        Length((!is_projected).into()),
        Fill(1),
        Length(has_heading.into()),
        Length(rows_of(&notice).min(area.height / 2)),
        Length(is_live.into()),
    ]));

    if !is_projected {
        painter.blank(header, painter.theme.surface());
        bars::header(painter, indented(header), app);
    }
    match body {
        Body::Scene(framed) => {
            Panes::new(app, framed, is_live).draw(painter, middle, notice_area.height);
            if has_heading {
                timeline::draw(painter, indented(heading), app, framed);
            }
        }
        Body::Page => page::draw(painter, middle, app),
        Body::Panel(panel) => panel::draw(painter, middle, panel, Ink::Muted),
    }
    if !is_live {
        return;
    }
    if let Some(panel) = app.dialog() {
        painter.forget_clicks();
        dialog::draw(painter, header.union(heading), app, panel);
    }
    painter.restyle(notice_area, Ink::Current);
    painter.lines(indented(notice_area), &notice);
    painter.blank(footer, painter.theme.surface());
    bars::footer(painter, indented(footer), app);
}
