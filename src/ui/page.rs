//! The open page of a lesson.

use ratatui::layout::Rect;

use super::painter::{Painter, wrap};
use crate::app::Page;
use crate::text::Ink;

/// The rows that `page` would like, in an area this wide.
pub fn height(page: &Page, width: usize) -> usize {
    wrap(&page.text, width.saturating_sub(4)).len() + 2
}

pub fn draw(painter: &mut Painter, area: Rect, page: &Page) {
    let place = format!("lesson {}/{}", page.index + 1, Page::count());
    let inner = painter.panel(area, page.title, &place, Ink::Key);
    painter.lines(inner, &wrap(&page.text, inner.width.into()));
}
