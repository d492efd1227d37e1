//! The knight on a walled board: at the gate, in a room, or on his way into one.

use super::motion::eased;
use super::walled::Walled;
use crate::dungeon::Pos;
use crate::scene::Motion;
use crate::text::Ink;
use crate::ui::art::Figure;
use crate::ui::painter::{Painter, sides};
use crate::ui::pixels::Patch;

enum Whereabouts {
    /// He has not set out, so he leaves the first room to whoever lives there.
    AtTheGate(Patch),
    /// The room, or as much space between two.
    Within(Patch),
    Walking(Patch),
    /// At a gate with no space before it, where his chess piece has to do.
    Cramped,
}

fn whereabouts(walled: &Walled) -> Option<Whereabouts> {
    let placed = walled.placed;
    let pos = placed.board.knight?;
    let room = walled.patch(pos)?;
    if let Some((Motion::Walk { from }, progress)) = placed.motion() {
        return Some(Whereabouts::Walking(walled.patch(from)?.towards(room, eased(progress))));
    }
    let place = walled.face.figure_place(room);
    let Some(place) = place.filter(|_| pos == Pos::START && placed.health().is_none()) else {
        return Some(Whereabouts::Within(room));
    };
    let [wall, pane] = [placed.plan.outline.x, placed.plan.pane.x].map(usize::from);
    let x = wall.checked_sub(place.width).filter(|&x| x >= pane);
    Some(x.map_or(Whereabouts::Cramped, |x| Whereabouts::AtTheGate(Patch { x, ..place })))
}

/// Whether his picture takes the place of the figure in `pos`.
pub fn stands_in(walled: &Walled, pos: Pos) -> bool {
    walled.placed.board.knight == Some(pos)
        && matches!(whereabouts(walled), Some(Whereabouts::Within(_)))
}

/// Whether a chess piece in `pos` stands for him.
pub fn is_piece_in(walled: &Walled, pos: Pos) -> bool {
    walled.placed.board.knight == Some(pos)
        && match whereabouts(walled) {
            Some(Whereabouts::Within(room)) => walled.face.figure_place(room).is_none(),
            other => matches!(other, Some(Whereabouts::Cramped)),
        }
}

pub fn draw(painter: &mut Painter, walled: &Walled) {
    let has_fallen = walled.placed.health().is_some_and(|health| health.now < 1);
    let (figure, place) = match whereabouts(walled) {
        Some(Whereabouts::AtTheGate(place)) => (Figure::Knight, Some(place)),
        Some(Whereabouts::Within(room)) => (
            if has_fallen { Figure::Skull } else { Figure::Knight },
            walled.face.figure_place(room),
        ),
        Some(Whereabouts::Walking(space)) => {
            let place = walled.face.figure_place(space);
            if place.is_none() {
                let [x, y, ..] = sides(space.middle_row());
                painter.glyph(x + 1, y, '♞', painter.theme.style(Ink::Current));
            }
            (Figure::Knight, place)
        }
        Some(Whereabouts::Cramped) | None => return,
    };
    let height = walled.placed.plan.inside(walled.placed.plan.first).height;
    if let Some((place, sprite)) = place.zip(figure.sprite(height)) {
        sprite.draw(painter, walled.palette, place);
    }
}
