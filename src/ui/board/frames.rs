//! The frames that mark cells. Each mark has a shape of its own, and not only a colour.

use super::cell_layout::LOW_CELL;
use super::walled::WalledBoard;
use crate::scene::Mark;
use crate::ui::painter::Painter;
use crate::ui::pixels::PixelRect;

/// The marked cells in view, in the order to draw them. Frames share their walls, so the loser
/// comes first, under the others, and the cell at hand last.
fn marked(walled: &WalledBoard) -> Vec<(PixelRect, Mark)> {
    let board = walled.view.board;
    let mut marked = Vec::new();
    for &(pos, mark) in &board.marks {
        let is_topmost = board.mark_at(pos) == Some(mark);
        if is_topmost && let Some(cell) = walled.pixels(pos) {
            marked.push((cell, mark));
        }
    }
    marked.sort_by_key(|&(_, mark)| (mark == Mark::Current, mark != Mark::Loser));
    marked
}

/// Colours the walls round each room that is marked or on a trail. A trail over another is in
/// dashes, so that both show.
pub fn draw_on_dungeon(painter: &mut Painter, walled: &WalledBoard) {
    for (index, trail) in walled.view.board.trails.iter().enumerate() {
        let rooms = walled.view.cells().filter(|&(pos, _)| trail.contains(pos));
        for room in rooms.filter_map(|(pos, _)| walled.pixels(pos)) {
            let frame = if index == 0 { Painter::frame } else { Painter::dashed_frame };
            frame(painter, room.grown(1), walled.palette.colour_on_page(trail.ink));
        }
    }
    for (room, mark) in marked(walled) {
        draw_pixel_frame(painter, walled, room, mark);
    }
}

/// Draws a frame of pixels round `cell` in the colour of `mark`, dashed for the loser.
fn draw_pixel_frame(painter: &mut Painter, walled: &WalledBoard, cell: PixelRect, mark: Mark) {
    let frame = if mark == Mark::Loser { Painter::dashed_frame } else { Painter::frame };
    frame(painter, cell.grown(1), walled.palette.colour_on_page(mark.ink()));
}

/// Draws the table's frames: a heavy line for the winner, and a dashed one for the loser. The cell
/// at hand is filled, and needs none.
pub fn draw_on_table(painter: &mut Painter, walled: &WalledBoard) {
    // Thin lines are lost on a projector, so cells with room for it get frames of pixels.
    let has_thick_frames = walled.view.is_projected && walled.view.inset > 0;
    for (cell, mark) in marked(walled) {
        // Numerals reach the edges of a low cell, so its fill is widened to keep them readable.
        if mark == Mark::Current
            && walled.view.detail.has_numerals_on(walled.view.board)
            && cell.height < LOW_CELL
        {
            painter.frame(cell.grown(1), walled.palette.current.fill);
        }
        if has_thick_frames && mark != Mark::Current {
            draw_pixel_frame(painter, walled, cell, mark);
            continue;
        }
        let [top_left, top_right, bottom_left, bottom_right, across, down] = match mark {
            Mark::Winner => ['┏', '┓', '┗', '┛', '━', '┃'],
            Mark::Loser => ['╭', '╮', '╰', '╯', '╌', '┆'],
            Mark::Candidate => ['╭', '╮', '╰', '╯', '─', '│'],
            Mark::Mistake | Mark::Lowest | Mark::Fatal => ['╔', '╗', '╚', '╝', '═', '║'],
            Mark::Current => continue,
        };
        let style = painter.theme.stroke(mark.ink());
        let left = cell.x - 1;
        let [top, bottom] = [cell.y / 2 - 1, cell.bottom() / 2];
        let line = across.to_string().repeat(cell.width);
        painter.write(left, top, &format!("{top_left}{line}{top_right}"), style);
        painter.write(left, bottom, &format!("{bottom_left}{line}{bottom_right}"), style);
        for y in top + 1..bottom {
            painter.glyph(left, y, down, style);
            painter.glyph(cell.right(), y, down, style);
        }
    }
}
