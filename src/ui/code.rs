//! The listing with its line numbers and values, scrolled to the current lines.

use std::ops::Range;

use ratatui::layout::Rect;

use super::painter::{Painter, rect, row, sides, width};
use crate::scene::{Code, CodeLine};
use crate::text::{Ink, Phrase, phrase, width_of};

/// Between a line and its value.
const GAP: usize = 2;

pub fn draw(painter: &mut Painter, area: Rect, code: &Code) {
    let [x, y, whole, height] = sides(area);
    let range = lines_in_view(code, height);
    let (shown, area) = (&code.lines[range.clone()], rect(x, y, whole, range.len()));
    let digits = width_of(code.lines.len() as i64);
    let room = whole.saturating_sub(digits + 5);
    let outdent = outdent(shown, room);
    let end_of = |line: &CodeLine| width(&line.text).saturating_sub(outdent);
    let valued = || shown.iter().filter(|line| !line.values.is_empty());
    let value_column = valued().map(end_of).max().unwrap_or(0) + 2 * GAP;

    painter.blank(area, painter.theme.surface());
    let title = Ink::Muted.of(format!("{} ", code.title));
    if shown
        .first()
        .is_some_and(|first| first.values.is_empty() && end_of(first) + width(&title) < room)
    {
        painter.right_aligned(row(area, 0), &title);
    }
    for (index, line) in shown.iter().enumerate() {
        let place = row(area, index);
        if line.is_current {
            painter.blank(place, painter.theme.raised());
            let pointer = if painter.theme.for_pictures().is_some() { '█' } else { '>' };
            painter.glyph(x, y + index, pointer, painter.theme.stroke(Ink::Current));
        }
        let ink = if line.is_current { Ink::Strong } else { Ink::Muted };
        let number = ink.of(format!(" {:>digits$}  ", range.start + index + 1));
        let rest = painter.line(rect(x + 1, y + index, whole - 1, 1), &number);
        let mut text: Phrase = line.text.letters().skip(outdent).collect();
        if width(&text) > room {
            text = text.letters().take(room.saturating_sub(1)).chain([(Ink::Muted, '…')]).collect();
        }
        let value_start = value_column.min(room.saturating_sub(width(&line.values)));
        if let Some(padding) = value_start.checked_sub(width(&text)).filter(|&it| it > 0) {
            text.push(phrase![" ".repeat(padding), line.values.clone()]);
        }
        painter.line(rest, &text);
    }
}

/// The current lines, in the middle of as many others as fit.
fn lines_in_view(code: &Code, height: usize) -> Range<usize> {
    let first = code.lines.iter().position(|line| line.is_current).unwrap_or(0);
    let last = code.lines.iter().rposition(|line| line.is_current).unwrap_or(0);
    let above = height.saturating_sub(last - first + 1).div_ceil(2);
    let top = first.saturating_sub(above).min(code.lines.len().saturating_sub(height));
    top..code.lines.len().min(top + height)
}

/// Indentation that all the lines in view share is given up before the end of a line is.
fn outdent(lines: &[CodeLine], room: usize) -> usize {
    let needed = |line: &CodeLine| match width(&line.values) {
        0 => width(&line.text),
        values => width(&line.text) + GAP + values,
    };
    let indent = |line: &CodeLine| line.text.letters().position(|(_, letter)| letter != ' ');
    let longest = lines.iter().map(needed).max().unwrap_or(0);
    longest.saturating_sub(room).min(lines.iter().filter_map(indent).min().unwrap_or(0))
}
