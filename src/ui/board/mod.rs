//! One board: its title, its row and column numbers, and its cells in whichever detail fits.

mod arrows;
mod cell_layout;
mod compact;
mod contents;
mod detail;
mod doors;
mod fitting;
mod frames;
mod heading;
mod knight;
mod motion;
mod ruled;
mod view;
mod walled;

use super::painter::{Painter, rect, sides};
use super::palette::Palette;
use crate::app::Action;
use crate::scene::BoardKind;
use crate::text::Phrase;
use cell_layout::CellLayout;
pub use detail::Detail;
pub use fitting::{Fitting, HEADINGS};
pub use heading::title;
pub use view::{BoardView, strength};
use walled::WalledBoard;

/// Draws the board, with `note` after its title.
pub fn draw(painter: &mut Painter, view: &BoardView, note: &Phrase) {
    for (pos, area) in view.cells() {
        let [x, y, width, height] = sides(area);
        if let Some(room) = view.board.border.room_of(pos, view.size) {
            let zone = rect(x, y, width + view.column_gap, height + view.row_gap);
            painter.on_click(zone, Action::Point(room));
        }
    }
    if view.detail.has_numerals_on(view.board) {
        painter.drawn.boards_in_large_numerals += 1;
    }
    match painter.theme.for_pictures() {
        _ if !view.detail.has_walls() => compact::draw(painter, view),
        Some(palette) => draw_walled(painter, &palette, view),
        None => ruled::draw(painter, view),
    }
    heading::draw(painter, view, note);
}

/// Draws a board that has colours and walls, in layers from the back to the front.
fn draw_walled(painter: &mut Painter, palette: &Palette, view: &BoardView) {
    let walled = WalledBoard { view, palette, layout: CellLayout::of(view, &painter.theme) };
    walled.draw_stone_walls(painter);
    for (pos, _) in view.cells() {
        walled.draw_floor(painter, pos);
    }
    match view.board.kind {
        BoardKind::Dungeon => {
            frames::draw_on_dungeon(painter, &walled);
            doors::draw(painter, &walled);
        }
        BoardKind::Table => {
            frames::draw_on_table(painter, &walled);
            arrows::draw(painter, &walled);
        }
    }
    walled.draw_indices(painter);
    for (pos, _) in view.cells() {
        contents::draw(painter, &walled, pos);
    }
    motion::draw_travelling_number(painter, &walled);
    knight::draw(painter, &walled);
}
