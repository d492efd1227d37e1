//! A [`Sheet`] in a box: the help, the pickers and forms, the comparison.

use ratatui::layout::Rect;

use super::painter::{Painter, rect, row, sides, width, wrap};
use crate::app::{Action, Sheet};
use crate::text::{Ink, Phrase, phrase};

/// Each line, with the row of the table that it belongs to.
fn lines(sheet: &Sheet, limit: usize) -> Vec<(Phrase, Option<usize>)> {
    let table = || [&sheet.header].into_iter().chain(&sheet.rows);
    let columns = table().map(Vec::len).max().unwrap_or(0);
    let widths: Vec<_> = (0..columns)
        .map(|col| table().filter_map(|cells| cells.get(col)).map(width).max().unwrap_or(0))
        .collect();
    let pointer = if sheet.selected.is_some() { 2 } else { 0 };
    let gap = (limit.saturating_sub(pointer + widths.iter().sum::<usize>())
        / columns.saturating_sub(1).max(1))
    .clamp(1, 3);
    let aligned = |cells: &[Phrase], is_selected: bool| {
        let mut line = if is_selected { Ink::Key.of("> ") } else { " ".repeat(pointer).into() };
        for (col, cell) in cells.iter().enumerate() {
            let padding = if col + 1 < cells.len() { widths[col] + gap - width(cell) } else { 0 };
            line.push(phrase![cell.clone(), " ".repeat(padding)]);
        }
        wrap(&line, limit)
    };
    let prose = |paragraphs: &[Phrase]| {
        paragraphs
            .iter()
            .flat_map(|text| wrap(text, limit))
            .map(|line| (line, None))
            .collect::<Vec<_>>()
    };

    let mut rows: Vec<_> = aligned(&sheet.header, false)
        .into_iter()
        .filter(|_| !sheet.header.is_empty())
        .map(|line| (line, None))
        .collect();
    for (index, cells) in sheet.rows.iter().enumerate() {
        rows.extend(
            aligned(cells, sheet.selected == Some(index))
                .into_iter()
                .map(|line| (line, Some(index))),
        );
    }
    let blocks: Vec<_> = [prose(&sheet.above), rows, prose(&sheet.below)]
        .into_iter()
        .filter(|block| !block.is_empty())
        .collect();
    blocks.join(&(Phrase::default(), None))
}

/// Takes no more of `area` than it needs, in the middle of it.
pub fn draw(painter: &mut Painter, area: Rect, sheet: &Sheet, border: Ink) {
    const LEAST_WIDTH: usize = 56;
    let [x, y, most_width, most_height] = sides(area);
    let lines = lines(sheet, most_width.saturating_sub(4).min(100));
    let wide =
        (lines.iter().map(|line| width(&line.0)).fold(LEAST_WIDTH, usize::max) + 4).min(most_width);
    let wide = if wide + 8 > most_width { most_width } else { wide };
    let high = (lines.len() + 2).min(most_height);
    let frame = rect(x + (most_width - wide) / 2, y + (most_height - high) / 2, wide, high);

    let shown = high.saturating_sub(2);
    let selected = lines.iter().rposition(|line| line.1.is_some() && line.1 == sheet.selected);
    let top = selected
        .map_or(sheet.scroll, |line| (line + 1).saturating_sub(shown))
        .min(lines.len() - shown.min(lines.len()));
    painter.drawn.scrolled = top;
    painter.clear(frame);
    let inner = painter.panel(
        frame,
        &sheet.title,
        if top + shown < lines.len() { "↓ more" } else { "" },
        border,
    );
    for (index, (line, of_row)) in lines.iter().skip(top).take(shown).enumerate() {
        painter.line(row(inner, index), line);
        if let Some(of_row) = *of_row {
            painter.on_click(row(inner, index), Action::Pick(of_row));
            if sheet.selected == Some(of_row) {
                painter.tint(row(inner, index), Ink::Winner);
            }
        }
    }
}
