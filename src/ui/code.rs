//! The listing, scrolled to the current lines.

use ratatui::layout::Rect;

use super::canvas::{Canvas, row};
use crate::approach::Listing;
use crate::text::{Ink, text};

pub fn draw(canvas: &mut Canvas, area: Rect, listing: &Listing, tags: &[&str]) {
    let inner = canvas.panel(area, listing.language.title(), "", Ink::Muted);
    let (lines, height) = (listing.lines(tags), usize::from(inner.height));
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
    for (index, &(code, is_current)) in shown.iter().enumerate() {
        let line = match is_current {
            true => text![Ink::Key.of("> "), Ink::Strong.of(&code[outdent..])],
            false => text!["  ", Ink::Muted.of(&code[outdent..])],
        };
        canvas.line(row(inner, index), &line);
    }
}
