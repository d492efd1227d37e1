//! The knight on a walled board: at the gate, in a room, or on his way into one.

use super::motion::eased;
use super::walled::Walled;
use crate::dungeon::Pos;
use crate::scene::{Content, Motion};
use crate::text::Ink;
use crate::ui::art::Figure;
use crate::ui::painter::{Painter, sides};
use crate::ui::pixels::Patch;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    /// He is not in the room, or not yet.
    Absent,
    /// His picture takes the place of whoever lives there.
    Picture,
    /// For want of space for that.
    ChessPiece,
}

pub fn presence(walled: &Walled, pos: Pos) -> Presence {
    if walled.placed.board.knight != Some(pos) || walk(walled).is_some() || gate(walled).is_some() {
        Presence::Absent
    } else if walled.placed.plan.detail.has_figures() && !is_waiting(walled) {
        Presence::Picture
    } else {
        Presence::ChessPiece
    }
}

/// Until he sets out, he leaves the first room to whoever lives there.
fn is_waiting(walled: &Walled) -> bool {
    let placed = walled.placed;
    let is_empty = placed.cell(Pos::START).content == Content::Room(0);
    placed.board.knight == Some(Pos::START) && placed.health().is_none() && !is_empty
}

/// Where his picture waits before the wall, if there is space.
fn gate(walled: &Walled) -> Option<Patch> {
    let plan = walled.placed.plan;
    let place = walled.face.figure_place(walled.patch(Pos::START)?)?;
    let x = usize::from(plan.outline.x).checked_sub(place.width)?;
    (is_waiting(walled) && x >= plan.pane.x.into()).then_some(Patch { x, ..place })
}

/// A room's worth of space, part of the way from his last room to this one.
fn walk(walled: &Walled) -> Option<Patch> {
    let (Motion::Walk { from }, progress) = walled.placed.motion()? else { return None };
    Some(walled.patch(from)?.towards(walled.patch(walled.placed.board.knight?)?, eased(progress)))
}

pub fn draw(painter: &mut Painter, walled: &Walled) {
    let Some(room) = walled.placed.board.knight.and_then(|pos| walled.patch(pos)) else { return };
    let walk = walk(walled);
    let is_dead = walled.placed.health().is_some_and(|health| health.now < 1);
    let figure = if is_dead && walk.is_none() { Figure::Skull } else { Figure::Knight };
    let place = match is_waiting(walled) {
        true => gate(walled),
        false => walled.face.figure_place(walk.unwrap_or(room)),
    };
    if let Some((place, sprite)) = place.zip(figure.sprite(room.height)) {
        sprite.draw(painter, walled.palette, place);
    } else if let Some(space) = walk {
        let [x, y, ..] = sides(space.middle_row());
        painter.glyph(x + 1, y, '♞', painter.theme.style(Ink::Current));
    }
}
