//! One board: its title, its row and column numbers, and its cells in whichever detail fits.

mod arrows;
mod compact;
mod contents;
mod doors;
mod face;
mod fitting;
mod frames;
mod heading;
mod knight;
mod motion;
mod placed;
mod plan;
mod ruled;
mod walled;

use super::painter::{Painter, rect, sides};
use super::palette::Palette;
use crate::app::Action;
use crate::scene::BoardKind;
use crate::text::Phrase;
use face::Face;
pub use fitting::Fitting;
pub use heading::title;
pub use placed::{Placed, share};
pub use plan::Detail;
use walled::Walled;

pub fn draw(painter: &mut Painter, placed: Placed, aside: &Phrase) {
    let plan = placed.plan;
    for (pos, area) in plan.cells() {
        let [x, y, width, height] = sides(area);
        if let Some(room) = placed.board.border.room_of(pos, placed.size) {
            let zone = rect(x, y, width + plan.gap.0, height + plan.gap.1);
            painter.on_click(zone, Action::Point(room));
        }
    }
    match painter.theme.for_pictures() {
        _ if !plan.detail.has_walls() => compact::draw(painter, placed),
        Some(palette) => draw_walled(painter, &palette, placed),
        None => ruled::draw(painter, placed),
    }
    heading::draw(painter, placed, aside);
}

/// From the back to the front.
fn draw_walled(painter: &mut Painter, palette: &Palette, placed: Placed) {
    let walled = Walled { placed, palette, face: Face::of(placed, &painter.theme) };
    walled.masonry(painter);
    for (pos, _) in placed.plan.cells() {
        walled.floor(painter, pos);
    }
    match placed.board.kind {
        BoardKind::Dungeon => {
            frames::in_walls(painter, &walled);
            doors::draw(painter, &walled);
        }
        BoardKind::Table => {
            frames::in_lines(painter, &walled);
            arrows::draw(painter, &walled);
        }
    }
    walled.indices(painter);
    for (pos, _) in placed.plan.cells() {
        contents::draw(painter, &walled, pos);
    }
    motion::travelling_number(painter, &walled);
    knight::draw(painter, &walled);
}
