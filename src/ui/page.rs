//! The open page of a lesson. Text that does not fit is shown a screenful at a time.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::page_text::{PageLine, PageText};
use super::painter::{Painter, row, rows_of, text_column, text_width};
use crate::app::{Action, App, OpenPage, StepDirection};
use crate::lesson::Block;
use crate::text::{Ink, Phrase, phrase, width, wrap};

/// The empty rows that a page takes where there is room: one above its title, and one under it.
pub const AIR: u16 = 2;
/// No screen has more rows than this.
const TALLEST_SCREEN: usize = 200;

/// The rows that the page would like in a pane this wide. They are the same whatever is answered or
/// opened, so that the boards hold still.
pub fn rows(app: &App, pane_width: u16) -> u16 {
    let Some(page) = app.page() else { return 0 };
    let content = page.content();
    let text = PageText {
        page,
        language: app.session.settings.language,
        limit: text_width(pane_width),
        is_live: false,
        open_details: content.details_count(false).max(content.details_count(true)),
        rows_wanted: TALLEST_SCREEN,
    };
    let longer = rows_of(&text.opening()).max(rows_of(&text.conclusion()));
    longer.saturating_add(rows_of(&title(page, text.limit)))
}

/// Draws the open lesson page, if any: its title, and the screenful that the reader has come to.
pub fn draw(painter: &mut Painter, area: Rect, app: &App) {
    let Some(page) = app.page() else { return };
    let limit = text_width(area.width);
    let wanted_rows = rows(app, area.width);
    if page.content().is_title_page() && wanted_rows.saturating_add(2 * AIR) <= area.height {
        return draw_title_page(painter, text_column(area), page);
    }
    let mut title = title(page, limit);
    // A title of many lines turns with the screenfuls, so that it cannot crowd out the text.
    let mut lines: Vec<PageLine> = title.drain(1..).map(|line| (line, None)).collect();
    let air = area.height.saturating_sub(wanted_rows).min(AIR);
    let rows = [Length(air / 2), Length(1 + air.min(1)), Fill(1)];
    let [_, top, below] = text_column(area).layout(&Layout::vertical(rows));
    painter.lines(top, &title);

    // An export counts the screenfuls once. The app counts them in every frame, so there it is
    // enough to see some way ahead.
    let sees_all = !painter.is_live || page.open_details() > 0;
    let rows_read = page.screenful().saturating_mul(below.height.into());
    let text = PageText {
        page,
        language: app.session.settings.language,
        limit,
        is_live: painter.is_live,
        open_details: page.open_details(),
        rows_wanted: if sees_all {
            usize::MAX
        } else {
            rows_read.saturating_add(5 * TALLEST_SCREEN)
        },
    };
    let own_lines = text.lines();
    let first_line = line_opened_last(text, &own_lines).map_or(0, |line| lines.len() + line);
    lines.extend(own_lines);
    draw_screenful(painter, below, &lines, first_line, page.screenful());
}

/// The index among `lines` of the summary that the last click opened.
fn line_opened_last(text: PageText, lines: &[PageLine]) -> Option<usize> {
    let before = PageText { open_details: text.open_details.checked_sub(1)?, ..text }.lines();
    lines.iter().zip(before).position(|(now, before)| now.0 != before.0)
}

/// Draws one screenful of `lines`. The screenfuls are counted from the line with the index `first`.
fn draw_screenful(
    painter: &mut Painter,
    area: Rect,
    lines: &[PageLine],
    first: usize,
    number: usize,
) {
    // The room kept for a reply is not worth a screenful.
    let end = lines.iter().rposition(|line| !line.0.is_empty()).map_or(0, |last| last + 1);
    let rows = usize::from(area.height);
    // The last screenful is a full one, so that a question is seen whole.
    let last_start = end.saturating_sub(rows);
    // The others give a row to saying that there is more.
    let stride = rows.saturating_sub(1).max(1);
    painter.drawn.screenfuls = last_start.saturating_sub(first).div_ceil(stride) + 1;
    let start = number.saturating_mul(stride).saturating_add(first).min(last_start);
    let shown = if start < last_start { stride } else { rows };
    for (row, (text, action)) in area.rows().zip(lines[start..end].iter().take(shown)) {
        painter.line(row, text);
        if let Some(action) = action {
            painter.on_click(row, *action);
        }
    }
    if shown < rows {
        let how = if painter.is_live { phrase![Ink::Key.of("PgDn"), " for "] } else { phrase![] };
        painter.right_aligned(row(area, shown), &phrase![how, Ink::Muted.of("more ↓")]);
        painter.on_click(row(area, shown), Action::Page(StepDirection::Forward));
    }
}

/// The title between two rules in the middle of `area`, with the byline under it.
fn draw_title_page(painter: &mut Painter, area: Rect, page: &OpenPage) {
    const RULE_OVERHANG: usize = 8;
    let limit = usize::from(area.width);
    let title = wrap(&Ink::Key.of(&page.content().title), limit);
    let widest = title.iter().map(width).max().unwrap_or(0);
    let rule = Ink::Muted.of("─".repeat(limit.min(widest + RULE_OVERHANG)));
    let mut lines = [vec![rule.clone()], title, vec![rule]].concat();
    for byline in page.content().prose.iter().flat_map(Block::phrases) {
        lines.extend(wrap(&byline, limit));
    }
    painter.right_aligned(row(area, 0), &Ink::Muted.of(page_number(page)));
    let below = Rect { y: area.y + 1, height: area.height - 1, ..area };
    painter.centred_lines(below.centered_vertically(Length(rows_of(&lines))), &lines);
    painter.drawn.screenfuls = 1;
}

fn page_number(page: &OpenPage) -> String {
    format!("page {}/{}", page.index() + 1, page.lesson().pages.len())
}

/// The title, with a rule that runs on to the page's number.
fn title(page: &OpenPage, limit: usize) -> Vec<Phrase> {
    let earlier = match page.was_right.filter(|_| page.content().question.is_some()) {
        Some(true) => " right last time,",
        Some(false) => " missed last time,",
        None => "",
    };
    let place = format!("{earlier} {}", page_number(page));
    let room = limit.saturating_sub(place.len()).max(1);
    let mut lines = wrap(&Ink::Key.of(&page.content().title), room);
    let rule =
        " ".chars().chain(std::iter::repeat('─')).take(room.saturating_sub(width(&lines[0])));
    lines[0].push(Ink::Muted.of(rule.collect::<String>() + &place));
    lines
}

#[cfg(test)]
mod tests;
