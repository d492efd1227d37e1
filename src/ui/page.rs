//! The open page of a lesson. Text that does not fit is shown a screenful at a time.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::page_text::{PageLine, PageText};
use super::painter::{Painter, row, rows_of, text_column, text_width};
use crate::app::{Action, App, OpenPage, StepDirection};
use crate::lesson::Block;
use crate::text::{Ink, Phrase, phrase, width, wrap};

/// The empty rows that a page takes where there is room: one above its title, and one under it.
pub const TITLE_PADDING: u16 = 2;
/// No screen has more rows than this.
const TALLEST_SCREEN: usize = 200;
/// How far past the screenful on show the app sets a page's text.
const ROWS_AHEAD: usize = 5 * TALLEST_SCREEN;

/// The rows that the page would like in a pane this wide. They are the same whatever is answered or
/// opened, so that the boards hold still.
pub fn rows(app: &App, pane_width: u16) -> u16 {
    let Some(page) = app.page() else { return 0 };
    let content = page.content();
    let details_before_answer = content.details_count(false);
    let details_after_answer = content.details_count(true);
    let text = PageText {
        page,
        language: app.session.settings.language,
        limit: text_width(pane_width),
        is_live: false,
        open_details_count: details_before_answer.max(details_after_answer),
        rows_wanted: TALLEST_SCREEN,
    };
    let longer = rows_of(&text.before_answer()).max(rows_of(&text.after_answer()));
    longer.saturating_add(rows_of(&title(page, text.limit)))
}

/// Draws the open lesson page, if any: its title, and the screenful that the reader has come to.
pub fn draw(painter: &mut Painter, area: Rect, app: &App) {
    let Some(page) = app.page() else { return };
    let limit = text_width(area.width);
    let wanted_rows = rows(app, area.width);
    if page.content().is_title_page()
        && wanted_rows.saturating_add(2 * TITLE_PADDING) <= area.height
    {
        return draw_title_page(painter, text_column(area), page);
    }
    let mut title = title(page, limit);
    // Only the title's first line stays in place, so that a long one cannot crowd out the text.
    let mut lines: Vec<PageLine> = title.drain(1..).map(|line| (line, None)).collect();
    let padding = area.height.saturating_sub(wanted_rows).min(TITLE_PADDING);
    let (over_title, under_title) = (padding / 2, padding.min(1));
    let rows = [Length(over_title), Length(1 + under_title), Fill(1)];
    let [_, top, below] = text_column(area).layout(&Layout::vertical(rows));
    painter.lines(top, &title);

    // An export counts the screenfuls once, so it sets all the text. The app counts them in every
    // frame, so it sets only some way ahead, unless it must find the `<details>` opened last.
    let sets_all = !painter.is_live || page.open_details_count() > 0;
    let rows_read = page.screenful().saturating_mul(below.height.into());
    let text = PageText {
        page,
        language: app.session.settings.language,
        limit,
        is_live: painter.is_live,
        open_details_count: page.open_details_count(),
        rows_wanted: if sets_all { usize::MAX } else { rows_read.saturating_add(ROWS_AHEAD) },
    };
    let own_lines = text.lines();
    let first_line = line_opened_last(text, &own_lines).map_or(0, |line| lines.len() + line);
    lines.extend(own_lines);
    draw_screenful(painter, below, &lines, first_line, page.screenful());
}

/// The index among `lines` of the `<details>` that was opened last, so that the screenful can start
/// there. It is the first line that differs with one fewer open.
fn line_opened_last(text: PageText, lines: &[PageLine]) -> Option<usize> {
    let before =
        PageText { open_details_count: text.open_details_count.checked_sub(1)?, ..text }.lines();
    lines.iter().zip(before).position(|(now, before)| now.0 != before.0)
}

/// Draws the screenful of `lines` with the index `screenful`. Screenful 0 starts at `first_line`.
fn draw_screenful(
    painter: &mut Painter,
    area: Rect,
    lines: &[PageLine],
    first_line: usize,
    screenful: usize,
) {
    // Empty lines at the end, which are kept for a reply, do not make another screenful.
    let end = lines.iter().rposition(|line| !line.0.is_empty()).map_or(0, |last| last + 1);
    let rows = usize::from(area.height);
    // The last screenful is a full one, so that a question is seen whole.
    let last_start = end.saturating_sub(rows);
    // The others give a row to saying that there is more.
    let stride = rows.saturating_sub(1).max(1);
    painter.drawn.screenfuls = last_start.saturating_sub(first_line).div_ceil(stride) + 1;
    let start = screenful.saturating_mul(stride).saturating_add(first_line).min(last_start);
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
    let rule = match room.saturating_sub(width(&lines[0])) {
        0 => String::new(),
        spare => format!(" {}", "─".repeat(spare - 1)),
    };
    lines[0].push(Ink::Muted.of(rule + &place));
    lines
}

#[cfg(test)]
mod tests;
