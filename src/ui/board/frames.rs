//! The frames that mark cells. Each mark has a shape of its own, and not only a colour.

use super::cell_layout::LOW_CELL;
use super::walled::Walled;
use crate::scene::Mark;
use crate::ui::painter::Painter;
use crate::ui::pixels::PixelRect;

/// The marked cells in view, in the order to draw them. Frames share their walls, so the loser
/// comes first, under the others, and the cell at hand last.
fn marked(walled: &Walled) -> Vec<(PixelRect, Mark)> {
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

/// Draws the dungeon's frames, which light its walls. A trail over another is in dashes, so that
/// both show.
pub fn in_walls(painter: &mut Painter, walled: &Walled) {
    for (index, trail) in walled.view.board.trails.iter().enumerate() {
        let rooms = walled.view.cells().filter(|&(pos, _)| trail.contains(pos));
        for room in rooms.filter_map(|(pos, _)| walled.pixels(pos)) {
            let frame = if index == 0 { Painter::frame } else { Painter::dashed_frame };
            frame(painter, room.grown(1), walled.palette.line_of(trail.ink));
        }
    }
    for (room, mark) in marked(walled) {
        in_pixels(painter, walled, room, mark);
    }
}

/// Draws a frame of pixels round `cell` in the colour of `mark`, dashed for the loser.
fn in_pixels(painter: &mut Painter, walled: &Walled, cell: PixelRect, mark: Mark) {
    let frame = if mark == Mark::Loser { Painter::dashed_frame } else { Painter::frame };
    frame(painter, cell.grown(1), walled.palette.line_of(mark.ink()));
}

/// Draws the table's frames: a heavy line for the winner, and a dashed one for the loser. The cell
/// at hand is filled, and needs none.
pub fn in_lines(painter: &mut Painter, walled: &Walled) {
    let is_for_the_back_row = walled.view.is_projected && walled.view.inset > 0;
    for (cell, mark) in marked(walled) {
        // Numerals reach the edges of a low cell, and would run into the dark around it.
        if mark == Mark::Current
            && walled.view.detail.has_numerals_on(walled.view.board)
            && cell.height < LOW_CELL
        {
            painter.frame(cell.grown(1), walled.palette.current.fill);
        }
        if is_for_the_back_row && mark != Mark::Current {
            in_pixels(painter, walled, cell, mark);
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
