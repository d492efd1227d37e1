//! The knight's health after each room, and what one point less would do to him.

use ratatui::layout::Rect;

use super::painter::{Painter, first_that_fits, rect, sides};
use crate::scene::Chart;
use crate::text::{Ink, grouped, phrase, width_of};

const EIGHTHS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

struct BarChart<'a> {
    chart: &'a Chart<'a>,
    area: Rect,
    /// The number of bars: one for the start, and one for each room.
    count: usize,
    peak: i64,
    /// The bar of the room that explains the answer.
    critical: Option<usize>,
}

/// The fewest rows at which the line of health with one point less, and then the rooms' names, fit.
const ROWS_WITH_ONE_LESS: usize = 4;
const ROWS_WITH_NAMES: usize = 6;
/// A bar need be no wider than a name such as `(9,10)`.
const NAME_WIDTH: usize = 6;
/// The columns that the labels at the left take beyond their text.
const LABEL_GAP: usize = 2;

/// Draws the knight's health along his route: a numbered bar for each room if they fit side by
/// side, and otherwise a profile with no numbers.
pub fn draw(painter: &mut Painter, area: Rect, chart: &Chart, route_len: usize) {
    let critical = chart.critical.map(|pos| pos.depth() + 1);
    let bars = BarChart { chart, area, count: route_len + 1, peak: chart.peak(), critical };
    let widest_number = width_of(bars.peak).max(width_of(chart.health_after(chart.entered))).max(2);
    let widest_slot = widest_number.max(NAME_WIDTH) + 2;
    for label in ["with 1 less", "1 less"] {
        // A slot is the columns of one bar and the gap after it.
        let slot = usize::from(area.width).saturating_sub(label.len() + LABEL_GAP) / bars.count;
        if slot > widest_number {
            return bars.draw_numbered(painter, label, slot.min(widest_slot));
        }
    }
    bars.draw_profile(painter)
}

impl BarChart<'_> {
    /// The ink of a bar that stands out: the knight is dead there, or at his lowest.
    fn highlight(&self, index: usize) -> Option<Ink> {
        if self.chart.health_after(index) < 1 {
            Some(Ink::Fatal)
        } else if Some(index) == self.critical {
            Some(Ink::Lowest)
        } else {
            None
        }
    }

    /// The index of the bar where the knight is down to 1, and would die had he started with 1
    /// less. `None` if there is none, or he dies there as it is.
    fn bar_down_to_one(&self) -> Option<usize> {
        self.critical.filter(|&index| self.chart.health_after(index) > 0)
    }

    /// Draws one column of the bar with this index, in a chart that is `rows` high.
    fn draw_column(&self, painter: &mut Painter, x: usize, rows: usize, index: usize) {
        let share = self.chart.health_after(index).max(0) as f64 / self.peak as f64;
        let eighths = (share * (8 * rows) as f64).ceil() as usize;
        let style = match self.highlight(index) {
            Some(ink) => painter.theme.stroke(ink),
            None => painter.theme.health(),
        };
        for level in 0..eighths.div_ceil(8) {
            let glyph = EIGHTHS[(eighths - 8 * level).min(8) - 1];
            let y = usize::from(self.area.y) + rows - 1 - level;
            painter.glyph(x, y, glyph, style);
        }
    }

    /// Draws a bar for each room, `slot` columns apart. Under it stand his health, the room's name,
    /// and the health that he would have from one point less.
    fn draw_numbered(&self, painter: &mut Painter, one_less_label: &str, slot: usize) {
        let gutter = one_less_label.len() + LABEL_GAP;
        let chart = self.chart;
        let [x, y, _, height] = sides(self.area);
        let has_names = height >= ROWS_WITH_NAMES && slot > chart.route.end().to_string().len();
        let has_one_less = height >= ROWS_WITH_ONE_LESS;
        let rows = height - 1 - usize::from(has_one_less) - usize::from(has_names);
        let under_bars = |line: usize, x: usize, width: usize| {
            rect(x, y + rows + line, width, 1).intersection(self.area)
        };
        let one_less_line = 1 + usize::from(has_names);
        let bar_width = slot - 1;

        painter.right_aligned(under_bars(0, x, gutter - 1), &Ink::Muted.of("health"));
        for index in 0..=chart.entered {
            let left = x + gutter + index * slot;
            let health = chart.health_after(index);
            (left..left + bar_width).for_each(|x| self.draw_column(painter, x, rows, index));
            let ink = self.highlight(index).unwrap_or(Ink::Strong);
            painter.centred(under_bars(0, left, bar_width), &ink.of(health));
            if has_names {
                let room = index.checked_sub(1).map(|room| chart.route.rooms()[room]);
                let name = room.map_or("start".into(), |room| room.to_string());
                painter.centred(under_bars(1, left, bar_width), &Ink::Muted.of(name));
            }
            if self.bar_down_to_one().is_some_and(|critical| index <= critical) {
                let ink = if health > 1 { Ink::Muted } else { Ink::Bad };
                painter.centred(under_bars(one_less_line, left, bar_width), &ink.of(health - 1));
            }
        }
        if let Some(critical) = self.bar_down_to_one() {
            let label = Ink::Muted.of(one_less_label);
            painter.right_aligned(under_bars(one_less_line, x, gutter - 1), &label);
            let past_critical = x + gutter + (critical + 1) * slot;
            let after = under_bars(one_less_line, past_critical, self.area.width.into());
            let words = ["he falls", "dead"].map(|word| Ink::Bad.of(word));
            painter.line(after, &first_that_fits(words, after.width.into()));
        }
    }

    /// Draws the whole route across the area, with no numbers.
    /// A column that stands for several rooms shows the lowest, since that is what can kill.
    fn draw_profile(&self, painter: &mut Painter) {
        let chart = self.chart;
        let [x, y, width, height] = sides(self.area);
        let rows = height - 1;
        for column in 0..width {
            let first = column * self.count / width;
            let span = first..((column + 1) * self.count / width).max(first + 1);
            let entered = span.filter(|&index| index <= chart.entered);
            if let Some(lowest) = entered.min_by_key(|&index| chart.health_after(index)) {
                self.draw_column(painter, x + column, rows, lowest);
            }
        }
        self.draw_caption(painter, rect(x, y + rows, width, 1));
    }

    /// Draws the line under the profile: an arrow at the room where he is down to 1 or dies, with a
    /// note on the side that has more space. With no such room, it gives his first and his greatest
    /// health.
    fn draw_caption(&self, painter: &mut Painter, area: Rect) {
        let [x, y, whole, _] = sides(area);
        let Some(at) = self.critical.map(|index| index * whole / self.count) else {
            let [start, peak] = [self.chart.start, self.peak].map(grouped);
            let scale = format!("health: starts at {start}, peaks at {peak}");
            return painter.centred(area, &first_that_fits([&scale, "health"], whole));
        };
        let (ink, notes) = match self.bar_down_to_one() {
            Some(_) => (Ink::Lowest, ["down to 1: with 1 less he falls", "down to 1"]),
            None => (Ink::Fatal, ["his health runs out here", "he falls"]),
        };
        let note = first_that_fits(notes, at.max(whole - at - 1).saturating_sub(1));
        let pointer = ink.of('↑');
        if 2 * at < whole {
            painter.line(rect(x + at, y, whole - at, 1), &phrase![pointer, " ", note]);
        } else {
            painter.right_aligned(rect(x, y, at + 1, 1), &phrase![note, " ", pointer]);
        }
    }
}
