//! The open page of a lesson. Text that does not fit is shown a screenful at a time.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::page_text::{self, Line};
use super::painter::{Painter, row, rows_of, text_column, text_width, width, wrap};
use crate::app::{Action, App, OpenPage, StepDirection};
use crate::text::{Ink, Phrase, phrase};

/// The empty rows that a page is glad of: one under its title, and one above.
pub const AIR: u16 = 2;

/// The rows that the page would like in a pane this wide. They are the same whatever is answered, so
/// that the boards hold still.
pub fn rows(app: &App, whole: u16) -> u16 {
    let Some(page) = app.page() else { return 0 };
    let text = page_text::set(page, app.session.settings.language, text_width(whole), false);
    let longer = rows_of(&text.opening).max(rows_of(&text.conclusion));
    longer.saturating_add(rows_of(&title(page, text_width(whole))))
}

pub fn draw(painter: &mut Painter, area: Rect, app: &App) {
    let Some(page) = app.page() else { return };
    let limit = text_width(area.width);
    let text = page_text::set(page, app.session.settings.language, limit, painter.is_live);
    let lines = if page.is_revealed() { &text.conclusion } else { &text.opening };
    // The room kept for a reply is not worth a screenful.
    let end = lines.iter().rposition(|line| !line.0.is_empty()).map_or(0, |last| last + 1);
    // A title of many lines turns with the screenfuls, so that it cannot crowd out the text.
    let mut title = title(page, limit);
    let more_title: Vec<Line> = title.drain(1..).map(|line| (line, None)).collect();
    let air = area.height.saturating_sub(rows(app, area.width)).min(AIR);
    let rows = [Length(air / 2), Length(1 + air.min(1)), Fill(1)];
    let [_, top, below] = text_column(area).layout(&Layout::vertical(rows));
    painter.lines(top, &title);

    // The last screenful is a full one, so that a question is seen whole.
    let rows = usize::from(below.height);
    let last_start = (more_title.len() + end).saturating_sub(rows);
    // The others give a row to saying that there is more.
    let stride = rows.saturating_sub(1).max(1);
    painter.drawn.screenfuls = last_start.div_ceil(stride) + 1;
    let start = page.screenful().saturating_mul(stride).min(last_start);
    let shown = if start < last_start { stride } else { rows };
    let in_view = more_title.iter().chain(&lines[..end]).skip(start).take(shown);
    for (row, (text, action)) in below.rows().zip(in_view) {
        painter.line(row, text);
        action.inspect(|&action| painter.on_click(row, action));
    }
    if shown < rows {
        let how = if painter.is_live { phrase![Ink::Key.of("PgDn"), " for "] } else { phrase![] };
        painter.right_aligned(row(below, shown), &phrase![how, Ink::Muted.of("more ↓")]);
        painter.on_click(row(below, shown), Action::Page(StepDirection::Forward));
    }
}

/// The title, with a rule that runs on to the page's number.
fn title(page: &OpenPage, limit: usize) -> Vec<Phrase> {
    let earlier = match page.was_right.filter(|_| page.content().question.is_some()) {
        Some(true) => " right last time,",
        Some(false) => " missed last time,",
        None => "",
    };
    let place = format!("{earlier} page {}/{}", page.index() + 1, page.lesson().pages.len());
    let room = limit.saturating_sub(place.len()).max(1);
    let mut lines = wrap(&Ink::Key.of(&page.content().title), room);
    let rule =
        " ".chars().chain(std::iter::repeat('─')).take(room.saturating_sub(width(&lines[0])));
    lines[0].push(Ink::Muted.of(rule.collect::<String>() + &place));
    lines
}

#[cfg(test)]
mod tests;
