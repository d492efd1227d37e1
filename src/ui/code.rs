//! The listing, scrolled to the current lines.

use ratatui::layout::Rect;

use super::painter::{Painter, row};
use crate::scene::Code;
use crate::text::{Ink, phrase};

pub fn draw(painter: &mut Painter, area: Rect, code: &Code) {
    let inner = painter.panel(area, &code.title, "", Ink::Muted);
    let lines: Vec<_> =
        code.lines.iter().map(|line| (line.text.to_string(), line.is_current)).collect();
    let height = usize::from(inner.height);
    let first = lines.iter().position(|line| line.1).unwrap_or(0);
    let marked = lines.iter().rposition(|line| line.1).unwrap_or(0) - first + 1;
    let top = first
        .saturating_sub(height.saturating_sub(marked).div_ceil(2))
        .min(lines.len().saturating_sub(height));
    let shown = &lines[top..lines.len().min(top + height)];

    // Indentation that all the lines in view share is given up before the end of a line is.
    let longest = shown.iter().map(|line| line.0.len()).max().unwrap_or(0);
    let shared =
        shown.iter().map(|line| line.0.len() - line.0.trim_start().len()).min().unwrap_or(0);
    let outdent = (longest + 2).saturating_sub(inner.width.into()).min(shared);
    for (index, (code, is_current)) in shown.iter().enumerate() {
        let line = match is_current {
            true => phrase![Ink::Key.of("> "), Ink::Strong.of(&code[outdent..])],
            false => phrase!["  ", Ink::Muted.of(&code[outdent..])],
        };
        painter.line(row(inner, index), &line);
    }
}
