//! The doors between rooms. Those on a trail stand open, so that its rooms join into one corridor.

use super::arrows;
use super::detail::Detail;
use super::walled::WalledBoard;
use crate::dungeon::{Move, Pos};
use crate::scene::Mark;
use crate::ui::painter::Painter;
use crate::ui::pixels::PixelRect;

/// Opens the dungeon's walls along each trail, and towards the neighbour that has won.
pub fn draw(painter: &mut Painter, walled: &WalledBoard) {
    for (pos, _) in walled.view.cells() {
        Move::BOTH.into_iter().for_each(|way| door(painter, walled, pos, way));
    }
}

/// Draws an arrow in the wall that lies `way` from `pos` if the winner is behind it, or else a
/// doorway if a trail goes through it.
fn door(painter: &mut Painter, walled: &WalledBoard, pos: Pos, way: Move) {
    let Some(wall) = walled.wall(pos, way) else { return };
    if walled.view.winner_or_loser_across(pos, way) == Some(Mark::Winner) {
        return arrows::draw_winner_arrow(painter, way, wall);
    }
    if walled.view.trail_going(pos, way).is_none() {
        return;
    }
    let wall_each_side = if walled.view.detail == Detail::Slim { 0 } else { wall.breadth(way) / 4 };
    let doorway = wall.narrowed(way, wall.breadth(way) - 2 * wall_each_side);
    // Each room's floor runs to the middle of the wall.
    let PixelRect { x, y, width, height } = doorway;
    let far_half = match way {
        Move::Down => PixelRect { y: y + height / 2, height: height.div_ceil(2), ..doorway },
        Move::Right => PixelRect { x: x + width / 2, width: width.div_ceil(2), ..doorway },
    };
    painter.fill(doorway, walled.floor_colour(pos));
    painter.fill(far_half, walled.floor_colour(pos.after(way)));
}
