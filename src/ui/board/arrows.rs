//! The arrows between the table's cells. Together they form the tree of best routes.

use ratatui::style::{Color, Style};

use super::walled::Walled;
use crate::dungeon::{Move, Pos};
use crate::scene::Mark;
use crate::text::Ink;
use crate::ui::painter::{Painter, rect, sides};
use crate::ui::pixels::PixelRect;

/// The kinds of line between two cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Join {
    /// The way that a finished cell takes.
    Arrow,
    /// An arrow on a trail, or to the neighbour that has just won.
    Lit,
    /// A line to the neighbour that has just lost. It has no head.
    Refused,
}

pub fn arrowhead(way: Move) -> char {
    if way == Move::Down { '▼' } else { '►' }
}

/// Draws the arrows between the table's cells, which show the way that each cell takes.
pub fn draw(painter: &mut Painter, walled: &Walled) {
    for (pos, _) in walled.view.cells() {
        for way in Move::BOTH {
            let Some((join, colour)) = join(walled, pos, way) else { continue };
            let Some(wall) = walled.wall(pos, way) else { continue };
            let is_large = walled.view.inset > 0 && (join == Join::Lit || walled.view.is_projected);
            match join {
                Join::Arrow | Join::Lit if is_large => triangle(painter, way, wall, colour),
                _ if walled.view.reading_through(pos, way) == Some(Mark::Winner) => {
                    bridge(painter, way, wall)
                }
                _ => line(painter, way, wall, join, painter.theme.page().fg(colour)),
            }
        }
    }
}

/// The line that goes `way` from the cell at `pos`, if there is one, and its colour.
fn join(walled: &Walled, pos: Pos, way: Move) -> Option<(Join, Color)> {
    let view = walled.view;
    let palette = walled.palette;
    let has_arrow = view.has_arrow(pos, way);
    match (view.reading_through(pos, way), view.trail_going(pos, way)) {
        (Some(Mark::Loser), _) if !has_arrow => Some((Join::Refused, palette.loser.line)),
        (Some(mark), _) => Some((Join::Lit, palette.line_of(mark.ink()))),
        (None, Some(ink)) => Some((Join::Lit, palette.line_of(ink))),
        (None, None) => has_arrow.then_some((Join::Arrow, palette.arrow)),
    }
}

/// Joins the cell at hand to the winner, where there is no room for a large arrow.
pub fn bridge(painter: &mut Painter, way: Move, wall: PixelRect) {
    let span = if way == Move::Down { wall.narrowed(way, 3) } else { wall };
    let tip = span.middle_row();
    let style = painter.theme.style(Ink::Winner);
    let [x, mut y, width, _] = sides(tip);
    if let Some(fill) = style.bg.filter(|_| way == Move::Down) {
        painter.fill(span, fill);
        y = (span.bottom() - 1) / 2;
    }
    painter.write(x, y, &format!("{:^width$}", arrowhead(way)), style);
}

/// Draws `join` across `wall` in line-drawing characters.
fn line(painter: &mut Painter, way: Move, wall: PixelRect, join: Join, style: Style) {
    let shaft = match (way, join) {
        (Move::Down, Join::Arrow) => '│',
        (Move::Down, Join::Lit) => '┃',
        (Move::Down, Join::Refused) => '┆',
        (Move::Right, Join::Arrow) => '─',
        (Move::Right, Join::Lit) => '━',
        (Move::Right, Join::Refused) => '╌',
    };
    let track = match way {
        Move::Down => rect(wall.x + wall.width / 2, wall.y / 2, 1, wall.height / 2),
        Move::Right => wall.middle_row(),
    };
    for place in track.positions() {
        painter.glyph(place.x.into(), place.y.into(), shaft, style);
    }
    let [x, y, width, height] = sides(track);
    let tip = if join == Join::Refused { '×' } else { arrowhead(way) };
    painter.glyph(x + width - 1, y + height - 1, tip, style);
}

/// Draws an arrowhead in pixels, from one side of `wall` nearly to the other.
fn triangle(painter: &mut Painter, way: Move, wall: PixelRect, colour: Color) {
    let depth = wall.breadth(way.other()) - 1;
    let base = 2 * depth - wall.breadth(way) % 2;
    for step in 0..depth {
        let slice = match way {
            Move::Down => PixelRect { y: wall.y + step, height: 1, ..wall },
            Move::Right => PixelRect { x: wall.x + step, width: 1, ..wall },
        };
        painter.fill(slice.narrowed(way, base - 2 * step), colour);
    }
}
