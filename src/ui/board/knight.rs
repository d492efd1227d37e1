//! The knight on a walled board: at the gate, in a room, or on his way into one.

use super::motion::eased;
use super::walled::WalledBoard;
use crate::dungeon::Pos;
use crate::scene::{Content, Motion};
use crate::text::Ink;
use crate::ui::art::Figure;
use crate::ui::painter::{Painter, sides};
use crate::ui::pixels::PixelRect;

/// Whether the knight is drawn inside the room at `pos`: not walking into it, nor waiting outside
/// the dungeon.
pub fn stands_in(walled: &WalledBoard, pos: Pos) -> bool {
    walled.view.board.knight == Some(pos)
        && walking_place(walled).is_none()
        && waiting_place(walled).is_none()
}

/// Whether the knight has yet to set out, and the first room has a demon or potion to show in his
/// place.
pub fn is_waiting(walled: &WalledBoard) -> bool {
    let view = walled.view;
    let is_empty = view.cell(Pos::START).content == Content::Room(0);
    view.board.knight == Some(Pos::START) && view.health.is_none() && !is_empty
}

/// Where the waiting knight's picture stands, left of the first room, if there is space.
fn waiting_place(walled: &WalledBoard) -> Option<PixelRect> {
    let place = walled.layout.figure_place(walled.pixels(Pos::START)?)?;
    let x = usize::from(walled.view.outline.x).checked_sub(place.width)?;
    (is_waiting(walled) && x >= walled.view.pane.x.into()).then_some(PixelRect { x, ..place })
}

/// Where the knight is while he walks: a room-sized rectangle, on its way from his last room.
fn walking_place(walled: &WalledBoard) -> Option<PixelRect> {
    let (Motion::Walk { from }, progress) = walled.view.motion? else { return None };
    let start = walled.pixels(from)?;
    let goal = walled.pixels(walled.view.board.knight?)?;
    Some(start.towards(goal, eased(progress)))
}

/// Draws the knight's picture: waiting outside the dungeon, walking, or in his room, where he is a
/// skull if he has died.
pub fn draw(painter: &mut Painter, walled: &WalledBoard) {
    let Some(room) = walled.view.board.knight.and_then(|pos| walled.pixels(pos)) else { return };
    let walk = walking_place(walled);
    let is_dead = walled.view.health.is_some_and(|health| health.now < 1);
    let figure = if is_dead && walk.is_none() { Figure::Skull } else { Figure::Knight };
    let place = match is_waiting(walled) {
        true => waiting_place(walled),
        false => walled.layout.figure_place(walk.unwrap_or(room)),
    };
    if let Some((place, sprite)) = place.zip(figure.sprite(room.height)) {
        sprite.draw(painter, walled.palette, place);
    } else if let Some(space) = walk {
        let [x, y, ..] = sides(space.middle_row());
        painter.glyph(x + 1, y, '♞', painter.theme.style(Ink::Current));
    }
}
