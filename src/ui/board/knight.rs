//! The knight on a walled board: at the gate, in a room, or on his way into one.

use super::motion::eased;
use super::walled::Walled;
use crate::dungeon::Pos;
use crate::scene::{Content, Motion};
use crate::text::Ink;
use crate::ui::art::Figure;
use crate::ui::painter::{Painter, sides};
use crate::ui::pixels::PixelRect;

/// Whether the knight is in the room at `pos`, and neither on his way into it nor before the wall.
pub fn stands_in(walled: &Walled, pos: Pos) -> bool {
    walled.view.board.knight == Some(pos) && walk(walled).is_none() && gate(walled).is_none()
}

/// Whether the knight has yet to set out, and so leaves the first room to its demon or potion.
pub fn is_waiting(walled: &Walled) -> bool {
    let view = walled.view;
    let is_empty = view.cell(Pos::START).content == Content::Room(0);
    view.board.knight == Some(Pos::START) && view.health.is_none() && !is_empty
}

/// Where the waiting knight's picture stands, left of the first room, if there is space.
fn gate(walled: &Walled) -> Option<PixelRect> {
    let place = walled.layout.figure_place(walled.pixels(Pos::START)?)?;
    let x = usize::from(walled.view.outline.x).checked_sub(place.width)?;
    (is_waiting(walled) && x >= walled.view.pane.x.into()).then_some(PixelRect { x, ..place })
}

/// Where the knight is while he walks: a room-sized rectangle, on its way from his last room.
fn walk(walled: &Walled) -> Option<PixelRect> {
    let (Motion::Walk { from }, progress) = walled.view.motion? else { return None };
    let start = walled.pixels(from)?;
    let goal = walled.pixels(walled.view.board.knight?)?;
    Some(start.towards(goal, eased(progress)))
}

/// Draws the knight's picture at the gate, in his room or on his way there, or a skull if he fell.
pub fn draw(painter: &mut Painter, walled: &Walled) {
    let Some(room) = walled.view.board.knight.and_then(|pos| walled.pixels(pos)) else { return };
    let walk = walk(walled);
    let is_dead = walled.view.health.is_some_and(|health| health.now < 1);
    let figure = if is_dead && walk.is_none() { Figure::Skull } else { Figure::Knight };
    let place = match is_waiting(walled) {
        true => gate(walled),
        false => walled.layout.figure_place(walk.unwrap_or(room)),
    };
    if let Some((place, sprite)) = place.zip(figure.sprite(room.height)) {
        sprite.draw(painter, walled.palette, place);
    } else if let Some(space) = walk {
        let [x, y, ..] = sides(space.middle_row());
        painter.glyph(x + 1, y, '♞', painter.theme.style(Ink::Current));
    }
}
