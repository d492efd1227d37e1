//! The bar that the knight carries, so that his health is never taken for a room's number.

use ratatui::layout::Rect;

use super::Placed;
use crate::scene::{Chart, Motion};
use crate::text::{Ink, width_of};
use crate::ui::painter::{Painter, rect, row, sides};
use crate::ui::pixels::Patch;

const LONGEST: usize = 18;
const SHORTEST_TRACK: usize = 5;

/// Draws it over the head of a knight who is in `room`.
pub fn carry(painter: &mut Painter, placed: Placed, room: Patch) {
    let Some(chart) = placed.health else { return };
    let length = room.width.min(LONGEST).max(shortest(chart));
    let last_start = usize::from(placed.plan.pane.right()).saturating_sub(length);
    let area = rect(room.x.min(last_start), (room.y / 2).saturating_sub(1), length, 1);
    bar(painter, placed, chart, area);
}

/// Without walls there is no room over his head, so it stands in the title. Gives the rest of that.
pub fn place_in_title(painter: &mut Painter, placed: Placed) -> Option<Rect> {
    let chart = placed.health.filter(|_| !placed.plan.detail.has_walls())?;
    let [x, y, width, _] = sides(row(placed.plan.outline, 0));
    let length = (width / 2).min(LONGEST).max(shortest(chart));
    let rest = width.checked_sub(length)?;
    bar(painter, placed, chart, rect(x + rest, y - 1, length, 1));
    Some(rect(x, y - 1, rest, 1))
}

fn label_width(chart: &Chart) -> usize {
    " ♥ ".chars().count() + width_of(chart.peak()) + 1
}

fn shortest(chart: &Chart) -> usize {
    label_width(chart) + SHORTEST_TRACK
}

fn bar(painter: &mut Painter, placed: Placed, chart: &Chart, area: Rect) {
    let [before, after] = [chart.entered.saturating_sub(1), chart.entered]
        .map(|rooms| chart.health_after(rooms).max(0));
    // The room acts on him once he is through its door.
    let done = match placed.motion() {
        Some((Motion::Walk { .. }, progress)) => (2.0 * progress - 1.0).max(0.0),
        _ => 1.0,
    };
    let health = after - ((after - before) as f64 * (1.0 - done)).round() as i64;
    let ([x, y, width, _], label, theme) = (sides(area), label_width(chart), painter.theme);
    painter.clear(area);
    match theme.is_ascii {
        true => painter.write(x, y, "HP", theme.style(Ink::Strong)),
        false => painter.glyph(x + 1, y, '♥', theme.stroke(Ink::Critical)),
    }
    painter.write(x + 3, y, &health.to_string(), theme.style(Ink::Strong));
    let track = width - label - 1;
    let filled = (health as f64 / chart.peak() as f64 * track as f64).ceil() as usize;
    let full = if health <= 1 { theme.stroke(Ink::Critical) } else { theme.health() };
    for at in 0..track {
        let (glyph, style) = if at < filled { ('■', full) } else { ('·', theme.faint()) };
        painter.glyph(x + label + at, y, glyph, style);
    }
}
