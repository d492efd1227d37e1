//! The arrows between the table's cells. Together they form the tree of best routes.

use ratatui::style::{Color, Style};

use super::walled::WalledBoard;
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
    ToLoser,
}

pub fn arrowhead(way: Move) -> char {
    if way == Move::Down { '▼' } else { '►' }
}

/// Draws the arrows between the table's cells, which show the way that each cell takes.
pub fn draw(painter: &mut Painter, walled: &WalledBoard) {
    for (pos, _) in walled.view.cells() {
        for way in Move::BOTH {
            let Some((join, colour)) = join(walled, pos, way) else { continue };
            let Some(wall) = walled.wall(pos, way) else { continue };
            let is_large = walled.view.inset > 0 && (join == Join::Lit || walled.view.is_projected);
            match join {
                Join::Arrow | Join::Lit if is_large => draw_triangle(painter, way, wall, colour),
                _ if walled.view.winner_or_loser_across(pos, way) == Some(Mark::Winner) => {
                    draw_winner_arrow(painter, way, wall)
                }
                _ => draw_line(painter, way, wall, join, painter.theme.page().fg(colour)),
            }
        }
    }
}

/// The line that goes `way` from the cell at `pos`, if there is one, and its colour.
fn join(walled: &WalledBoard, pos: Pos, way: Move) -> Option<(Join, Color)> {
    let view = walled.view;
    let palette = walled.palette;
    let has_arrow = view.has_arrow(pos, way);
    match (view.winner_or_loser_across(pos, way), view.trail_going(pos, way)) {
        (Some(Mark::Loser), _) if !has_arrow => Some((Join::ToLoser, palette.loser.line)),
        (Some(mark), _) => Some((Join::Lit, palette.colour_on_page(mark.ink()))),
        (None, Some(ink)) => Some((Join::Lit, palette.colour_on_page(ink))),
        (None, None) => has_arrow.then_some((Join::Arrow, palette.arrow)),
    }
}

/// Draws a small highlighted `▼` or `►` in `wall`, between the cell at hand and the neighbour that
/// won. It is for walls with no room for a large arrow.
pub fn draw_winner_arrow(painter: &mut Painter, way: Move, wall: PixelRect) {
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

/// Draws a thin arrow across `wall` in line-drawing characters. One to the loser ends in `×`.
fn draw_line(painter: &mut Painter, way: Move, wall: PixelRect, join: Join, style: Style) {
    let shaft = match (way, join) {
        (Move::Down, Join::Arrow) => '│',
        (Move::Down, Join::Lit) => '┃',
        (Move::Down, Join::ToLoser) => '┆',
        (Move::Right, Join::Arrow) => '─',
        (Move::Right, Join::Lit) => '━',
        (Move::Right, Join::ToLoser) => '╌',
    };
    let track = match way {
        Move::Down => rect(wall.x + wall.width / 2, wall.y / 2, 1, wall.height / 2),
        Move::Right => wall.middle_row(),
    };
    for place in track.positions() {
        painter.glyph(place.x.into(), place.y.into(), shaft, style);
    }
    let [x, y, width, height] = sides(track);
    let tip = if join == Join::ToLoser { '×' } else { arrowhead(way) };
    painter.glyph(x + width - 1, y + height - 1, tip, style);
}

/// Draws a large arrowhead that points `way`, in pixels, from one side of `wall` nearly to the
/// other.
fn draw_triangle(painter: &mut Painter, way: Move, wall: PixelRect, colour: Color) {
    let thickness = wall.breadth(way.other());
    let depth = thickness - 1;
    // The base is odd or even as the wall is, so that it is centred exactly.
    let base = 2 * depth - wall.breadth(way) % 2;
    for step in 0..depth {
        let slice = match way {
            Move::Down => PixelRect { y: wall.y + step, height: 1, ..wall },
            Move::Right => PixelRect { x: wall.x + step, width: 1, ..wall },
        };
        painter.fill(slice.narrowed(way, base - 2 * step), colour);
    }
}
