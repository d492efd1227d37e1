//! Draws an [`App`] into a buffer, for the terminal and for every export alike. It changes nothing.

mod art;
pub mod ascii;
mod bars;
mod board;
mod boards;
mod call_tree;
mod chart;
mod code;
mod lettering;
mod narration;
mod overview;
mod page;
mod painter;
mod palette;
mod panel;
mod panes;
mod pixels;
mod preview;
mod projector;
mod prose;
mod stage;
#[cfg(test)]
pub mod tests;
mod theme;
mod timeline;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};

use crate::app::{Action, App, Body, ModeName, Panel, Stage, StepDirection};
use crate::text::{Ink, phrase};
use boards::Boards;
pub use narration::scratch_line;
pub use painter::Drawn;
use painter::{Painter, rect, row, sides, wrap};
pub use theme::Theme;

/// Columns and rows. Below this, a hint takes the place of the screen.
pub const SMALLEST: (u16, u16) = (40, 14);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    User,
    /// Nobody can press a key in a slide, so nothing names one.
    Export,
    /// Only the boards, with margins, for a slide that has words of its own.
    Boards,
}

pub fn draw(app: &App, buffer: &mut Buffer, audience: Audience) -> Drawn {
    let mut painter =
        Painter::new(buffer, Theme::of(app.session.settings), audience == Audience::User);
    let area = painter.area();
    if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
        let hint = format!(
            "Too small. Enlarge the window to at least {}×{}, or press q to quit.",
            SMALLEST.0, SMALLEST.1
        );
        painter.lines(area, &wrap(&hint.into(), area.width.into()));
    } else if !app.is_blanked {
        screen(&mut painter, app, audience);
    }
    let drawn = painter.drawn;
    if app.session.settings.ascii {
        ascii::convert(buffer);
    }
    drawn
}

fn screen(painter: &mut Painter, app: &App, audience: Audience) {
    let (area, is_live) = (painter.area(), painter.is_live);
    let [x, y, width, height] = sides(area);
    let (above_footer, footer) = (rect(x, y, width, height - 1), row(area, height - 1));
    let dialog = app.dialog().filter(|_| is_live);
    let mut footer_keys = None;
    if is_live {
        painter.blank(footer, painter.theme.surface());
    }

    match app.view() {
        Body::Stage(stage) if audience == Audience::Boards => {
            let boards = Boards::new(app, &stage, painter.theme, audience);
            boards.draw(painter, area.inner(Margin::new(1, 1)));
        }
        Body::Stage(stage) if app.session.settings.present => {
            projector::draw(painter, above_footer, app, &stage, audience);
            if dialog.is_none() && app.page().is_none() && app.mode() == ModeName::Watch {
                let flaw = if app.session.approach.flaw.is_some() { "Flawed · " } else { "" };
                let place = phrase![Ink::Bad.of(flaw), Ink::Muted.of(stage.whole_heading())];
                painter.right_aligned(indented(footer), &place);
                footer_keys = Some(
                    &[Action::Step(StepDirection::Forward), Action::Present, Action::Help][..],
                );
            }
        }
        view => {
            painter.blank(row(area, 0), painter.theme.surface());
            bars::header(painter, indented(row(area, 0)), app, is_live);
            let body = rect(x, y + 1, width, height - 1 - usize::from(is_live));
            match view {
                Body::Stage(stage) => stage_and_timeline(painter, body, app, &stage, audience),
                Body::Page(open) => page::draw(painter, body, open),
                Body::Panel(panel) => panel_and_lesson(painter, body, app, &panel),
            }
        }
    }
    if !is_live {
        return;
    }
    if let Some(panel) = dialog {
        painter.forget_clicks();
        match app.preview() {
            Some(beside) => preview::draw(painter, above_footer, panel, &beside),
            None => panel::draw(painter, above_footer, &panel, Ink::Key),
        }
    }
    if let Some(notice) = &app.notice {
        // The line with the step stays in sight.
        let kept = u16::from(!app.session.settings.present);
        let place = Rect { height: above_footer.height - kept, ..above_footer };
        // So does the text of a page.
        bars::notice(painter, place, notice, app.page().is_some());
    }
    bars::footer(painter, indented(footer), app, footer_keys);
}

fn indented(line: Rect) -> Rect {
    line.inner(Margin::new(1, 0))
}

/// A stage with no heading has no timeline either, since its phases could give an idea away.
fn stage_and_timeline(
    painter: &mut Painter,
    area: Rect,
    app: &App,
    stage: &Stage,
    audience: Audience,
) {
    if stage.heading.is_empty() {
        return stage::draw(painter, area, app, stage, audience);
    }
    let above = Rect { height: area.height - 1, ..area };
    let line = indented(row(area, above.height.into()));
    stage::draw(painter, above, app, stage, audience);
    match stage.has_timeline {
        true => timeline::draw(painter, line, stage, &app.session.player),
        false => timeline::heading_alone(painter, line, &stage.whole_heading()),
    }
}

fn panel_and_lesson(painter: &mut Painter, area: Rect, app: &App, panel: &Panel) {
    let [x, y, width, height] = sides(area);
    let lesson = app.page().map_or(0, |page| page::height(page, width)).min(height / 2);
    panel::draw(painter, rect(x, y, width, height - lesson), panel, Ink::Muted);
    if let Some(page) = app.page() {
        page::draw(painter, rect(x, y + height - lesson, width, lesson), page);
    }
}
