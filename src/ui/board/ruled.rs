//! Cells between ruled lines, with brackets for marks: the look that needs no colour and no half
//! blocks.

use ratatui::layout::{Position, Rect};

use super::arrows;
use super::cell_layout::{self, CellLayout};
use super::view::{BoardView, ink_of};
use crate::dungeon::{Move, Pos};
use crate::scene::Mark;
use crate::text::Ink;
use crate::ui::painter::{Painter, rect, sides};

/// Draws the board as a grid of ruled lines, which needs no colours and no half blocks.
pub fn draw(painter: &mut Painter, view: &BoardView) {
    rules(painter, view);
    for (area, index) in view.indices() {
        painter.line(area, &Ink::Muted.of(index));
    }
    let layout = CellLayout::of(view, &painter.theme);
    for (pos, area) in view.cells() {
        cell(painter, view, layout, pos, area);
        Move::BOTH.into_iter().for_each(|way| door(painter, view, pos, area, way));
    }
}

/// Draws the grid of lines round the cells.
fn rules(painter: &mut Painter, view: &BoardView) {
    const JOINTS: [[char; 3]; 3] = [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']];
    let [left, top, cell_width, cell_height] = sides(view.first_cell);
    let size = view.window.size;
    let across = cell_width + 1;
    let down = cell_height + 1;
    let (width, height) = (across * size.cols + 1, down * size.rows + 1);
    // Whether a line is the first, an inner one or the last, as an index into `JOINTS`.
    let place = |at: usize, length: usize| match at {
        0 => 0,
        _ if at + 1 < length => 1,
        _ => 2,
    };
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let glyph = match (x % across, y % down) {
            (0, 0) => JOINTS[place(y, height)][place(x, width)],
            (0, _) => '│',
            (_, 0) => '─',
            _ => continue,
        };
        painter.glyph(left - 1 + x, top - 1 + y, glyph, painter.theme.faint());
    }
}

/// Draws the inside of the cell at `pos`: its highlight, number, chess pieces and brackets.
fn cell(painter: &mut Painter, view: &BoardView, layout: CellLayout, pos: Pos, area: Rect) {
    let cell = view.cell(pos);
    let highlight = view.highlight(pos);
    let ink = highlight.unwrap_or(ink_of(cell.content));
    let (open, close) = view.brackets(pos);
    let number = cell.content.to_string();
    let pieces = view.pieces(pos);
    let [x, y, width, height] = sides(area);
    light_up(painter, area, highlight.unwrap_or(Ink::Plain));

    let mut style = painter.theme.style(ink);
    if let Some(palette) = painter.theme.palette.filter(|_| highlight.is_some()) {
        style = style.fg(palette.colour_on_fill(ink_of(cell.content)));
    }
    if layout.write_numerals(painter, area.into(), &number, style) {
        painter.write(x, y, &pieces, style);
        painter.glyph(x, y + height - 1, open, style);
        painter.glyph(x + width - 1, y + height - 1, close, style);
    } else {
        let label = cell_layout::label(&pieces, &number, width.saturating_sub(2));
        let label = format!("{open}{label}{close}");
        let indent = width.saturating_sub(label.chars().count()).div_ceil(2);
        painter.write(x + indent, y + height / 2, &label, style);
    }
}

/// Fills `area` with `ink`. Without colours the optimal path is solid, so any other route is
/// hatched.
fn light_up(painter: &mut Painter, area: Rect, ink: Ink) {
    painter.clear(area);
    if ink == Ink::Rival && painter.theme.palette.is_none() {
        for Position { x, y } in area.positions() {
            painter.glyph(x.into(), y.into(), '▒', painter.theme.page());
        }
    } else {
        painter.restyle(area, ink);
    }
}

/// Draws what crosses the grid line that lies `way` from `pos`: a trail's colour, so that the trail
/// reads as one corridor, and the cell's arrow.
fn door(painter: &mut Painter, view: &BoardView, pos: Pos, area: Rect, way: Move) {
    let [x, y, width, height] = sides(area);
    let (rule, middle) = match way {
        Move::Down => (rect(x, y + height, width, 1), (x + width / 2, y + height)),
        Move::Right => (rect(x + width, y, 1, height), (x + width, y + height / 2)),
    };
    let trail = view.trail_going(pos, way);
    let winner_or_loser = view.winner_or_loser_across(pos, way);
    if let Some(ink) = trail.or(winner_or_loser.map(Mark::ink)) {
        light_up(painter, rule, ink);
    }
    if view.has_arrow(pos, way) || winner_or_loser == Some(Mark::Winner) {
        painter.glyph(middle.0, middle.1, arrows::arrowhead(way), painter.theme.style(Ink::Strong));
        if trail.is_none() && winner_or_loser.is_none() {
            painter.restyle(rect(middle.0, middle.1, 1, 1), Ink::Muted);
        }
    }
}
