//! The knight's health after each room, and what one point less would do to him.

use ratatui::layout::Rect;

use super::painter::{Painter, rect, sides};
use crate::scene::Chart;
use crate::text::{Ink, phrase, width_of};

pub fn draw(painter: &mut Painter, area: Rect, chart: &Chart, route_len: usize) {
    let health: Vec<i64> =
        [chart.start].into_iter().chain(chart.route.health(chart.start)).collect();
    let highest = health.iter().copied().fold(1, i64::max);
    let critical = chart.critical.map(|pos| pos.depth() + 1);
    let gutter = "from ".len() + width_of(chart.start) + 1;
    let room = usize::from(area.width).saturating_sub(4 + gutter);
    let widest = health.iter().map(|&number| width_of(number)).fold(1, usize::max);
    let slot = (room / (route_len + 1)).min(widest.max(6) + 2);
    let has_numbers = slot > widest;

    let aside = if has_numbers {
        String::new()
    } else {
        format!("starts at {}, peaks at {highest}", chart.start)
    };
    let inner = painter.panel(area, "Health, room by room", &aside, Ink::Muted);
    let [x, y, width, height] = sides(inner);
    let bars = |painter: &mut Painter, x, wide, rows: usize, value: i64, ink| {
        let eighths = (value.max(0) as f64 / highest as f64 * (8 * rows) as f64).ceil() as usize;
        for (x, level) in
            (x..x + wide).flat_map(|x| (0..eighths.div_ceil(8)).map(move |level| (x, level)))
        {
            let glyph = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][(eighths - 8 * level).min(8) - 1];
            painter.glyph(x, y + rows - 1 - level, glyph, painter.theme.style(ink));
        }
    };
    let ink_at = |index| if Some(index) == critical { Ink::Demon } else { Ink::Potion };

    if !has_numbers {
        // A column that stands for several rooms shows the lowest, since that is what can kill.
        let (slots, rows) = (route_len + 1, height.saturating_sub(1));
        for column in 0..width {
            let first = column * slots / width;
            let span = first..((column + 1) * slots / width).max(first + 1);
            if let Some(index) =
                span.filter(|&index| index <= chart.entered).min_by_key(|&index| health[index])
            {
                bars(painter, x + column, 1, rows, health[index], ink_at(index));
            }
        }
        if let Some(index) = critical {
            let (at, note) = (
                index * width / slots,
                format!("down to 1: from {} he falls here", chart.start - 1),
            );
            if 2 * at < width {
                painter.line(
                    rect(x + at, y + rows, width - at, 1),
                    &phrase![Ink::Critical.of("!"), " ", note],
                );
            } else {
                painter.right_aligned(
                    rect(x, y + rows, at + 1, 1),
                    &phrase![note, " ", Ink::Critical.of("!")],
                );
            }
        }
        return;
    }

    let has_rooms = height > 4 && slot > chart.route.end().to_string().len();
    let rows = height.saturating_sub(2 + usize::from(has_rooms));
    let line = |line: usize, x: usize, width: usize| {
        rect(x, y + rows + line, width, 1).intersection(inner)
    };
    painter.line(line(0, x, gutter), &Ink::Muted.of(format!("from {}", chart.start)));
    for (index, &value) in health.iter().enumerate().take(chart.entered + 1) {
        let (left, wide) = (x + gutter + index * slot, slot - 1);
        bars(painter, left, wide, rows, value, ink_at(index));
        let ink = if Some(index) == critical || value < 1 { Ink::Critical } else { Ink::Strong };
        painter.centred(line(0, left, wide), &ink.of(value));
        if critical.is_some_and(|critical| index <= critical) {
            painter.centred(
                line(1, left, wide),
                &if value > 1 { Ink::Muted } else { Ink::Bad }.of(value - 1),
            );
        }
        if has_rooms {
            let name = index
                .checked_sub(1)
                .map_or("start".into(), |room| chart.route.rooms()[room].to_string());
            painter.centred(
                line(if critical.is_some() { 2 } else { 1 }, left, wide),
                &Ink::Muted.of(name),
            );
        }
    }
    if let Some(critical) = critical {
        painter.line(line(1, x, gutter), &Ink::Muted.of(format!("from {}", chart.start - 1)));
        let after = line(1, x + gutter + (critical + 1) * slot, width);
        painter.line(
            after,
            &Ink::Bad.of(["he falls", "dead", ""]
                .iter()
                .find(|word| word.len() <= after.width.into())
                .unwrap_or(&"")),
        );
    }
}
