//! A board in its place, and what every way of drawing it asks about a cell.

use ratatui::layout::Rect;
use ratatui::style::Color;

use super::detail::Detail;
use crate::app::Window;
use crate::dungeon::{Move, Pos, Size};
use crate::scene::{Board, BoardCell, BoardKind, Content, Health, Mark, Motion};
use crate::text::Ink;
use crate::ui::painter::{rect, sides};
use crate::ui::palette::{Palette, along};
use crate::ui::pixels::PixelRect;

/// A board, with all that decides how it is drawn in this frame.
pub struct BoardView<'a> {
    pub board: &'a Board<'a>,
    /// The size of the dungeon, without any border.
    pub size: Size,
    pub detail: Detail,
    /// The cells in view.
    pub window: Window,
    /// The board's part of the body, which its title may fill.
    pub pane: Rect,
    /// The cells with their walls, and the row and column numbers.
    pub outline: Rect,
    /// The first cell in view.
    pub first_cell: Rect,
    /// The columns, and the rows, between two cells.
    pub column_gap: usize,
    pub row_gap: usize,
    /// The rows, and the columns on each side, that a cell gives up to its arrows.
    pub inset: usize,
    pub health: Option<Health>,
    /// The motion that is under way, and how far it has got.
    pub motion: Option<(Motion, f64)>,
    pub is_projected: bool,
}

impl BoardView<'_> {
    /// Where the cell is, if it is in view.
    pub fn area_of(&self, pos: Pos) -> Option<Rect> {
        let Window { first, size } = self.window;
        let offset = Pos::new(pos.row.checked_sub(first.row)?, pos.col.checked_sub(first.col)?);
        let [x, y, width, height] = sides(self.first_cell);
        let across = width + self.column_gap;
        let down = height + self.row_gap;
        let area = rect(x + offset.col * across, y + offset.row * down, width, height);
        size.contains(offset).then_some(area)
    }

    /// The pixels of `cell` that are not given up to its frame and its arrows.
    pub fn inside(&self, cell: Rect) -> PixelRect {
        let PixelRect { x, y, width, height } = cell.into();
        let inset = self.inset;
        match (self.detail, self.board.kind) {
            // A `Low` cell is two rows high, and its number stands on the second.
            (Detail::Low, BoardKind::Dungeon) => PixelRect { x, y: y + 1, width, height },
            (Detail::Low, BoardKind::Table) => PixelRect { x, y: y + 2, width, height: 2 },
            _ => {
                PixelRect { x: x + inset, y, width: width - 2 * inset, height: height - 2 * inset }
            }
        }
    }

    /// Each cell in view, with its place on screen.
    pub fn cells(&self) -> impl Iterator<Item = (Pos, Rect)> {
        let Window { first, size } = self.window;
        let all = size.positions().map(move |at| Pos::new(first.row + at.row, first.col + at.col));
        all.filter_map(|pos| Some((pos, self.area_of(pos)?)))
    }

    pub fn cell(&self, pos: Pos) -> BoardCell {
        (self.board.cell)(pos)
    }

    /// The ink of the topmost trail (a route drawn on the board) through `pos`.
    pub fn trail_at(&self, pos: Pos) -> Option<Ink> {
        self.board.trails.iter().rfind(|trail| trail.contains(pos)).map(|trail| trail.ink)
    }

    /// The ink of the topmost trail that goes `way` from `pos`.
    pub fn trail_going(&self, pos: Pos, way: Move) -> Option<Ink> {
        let mut trails = self.board.trails.iter();
        trails.rfind(|it| it.contains(pos) && it.contains(pos.after(way))).map(|trail| trail.ink)
    }

    /// `Winner` or `Loser`, if the wall that lies `way` from `pos` parts the cell at hand from a
    /// neighbour with that mark. The cell at hand may be on either side.
    pub fn winner_or_loser_across(&self, pos: Pos, way: Move) -> Option<Mark> {
        match [pos, pos.after(way)].map(|end| self.board.mark_at(end)) {
            [Some(Mark::Current), Some(read @ (Mark::Winner | Mark::Loser))]
            | [Some(read @ (Mark::Winner | Mark::Loser)), Some(Mark::Current)] => Some(read),
            _ => None,
        }
    }

    /// Whether the cell at `pos` has an arrow that points `way`. A tie points both ways.
    pub fn has_arrow(&self, pos: Pos, way: Move) -> bool {
        let cell = self.cell(pos);
        cell.arrow.is_some_and(|arrow| arrow == way || cell.is_tied)
    }

    /// The ink that points out the cell at `pos`, if any: its mark's, else its trail's, else that
    /// of a change. A cell too small for a frame is filled with it.
    pub fn highlight(&self, pos: Pos) -> Option<Ink> {
        let changed = self.cell(pos).changed.then_some(Ink::Changed);
        self.board.mark_at(pos).map(Mark::ink).or(self.trail_at(pos)).or(changed)
    }

    pub fn has_princess(&self, pos: Pos) -> bool {
        self.board.kind == BoardKind::Dungeon && pos == self.size.princess()
    }

    /// The chess pieces for the knight and the princess, of those who are in `pos`.
    pub fn pieces(&self, pos: Pos) -> String {
        let knight = (self.board.knight == Some(pos)).then_some('♞');
        knight.into_iter().chain(self.has_princess(pos).then_some('♛')).collect()
    }

    /// The characters round a cell's number that show its mark where there are no frames.
    pub fn brackets(&self, pos: Pos) -> (char, char) {
        let is_rival_over_another =
            self.board.trails.len() > 1 && self.trail_at(pos) == Some(Ink::Rival);
        match self.board.mark_at(pos) {
            Some(Mark::Current) => ('[', ']'),
            Some(Mark::Winner) => ('{', '}'),
            Some(Mark::Candidate | Mark::Loser) => ('(', ')'),
            Some(Mark::Mistake | Mark::Lowest | Mark::Fatal) => ('<', '>'),
            None if is_rival_over_another => ('!', '!'),
            None if self.cell(pos).changed => ('*', ' '),
            None if self.cell(pos).is_shaded => ('░', '░'),
            None => (' ', ' '),
        }
    }

    /// The background colour of a cell that nothing points at, stronger for a larger number.
    pub fn tint(&self, palette: &Palette, pos: Pos) -> Color {
        let content = self.cell(pos).content;
        let share = strength(content, self.board.range);
        match content {
            _ if self.board.border.room_of(pos, self.size).is_none() => palette.raised,
            Content::Room(..0) => along(palette.demon_rooms, share),
            Content::Room(1..) => along(palette.potion_rooms, share),
            Content::Room(0) => palette.raised,
            Content::Dead => palette.demon_rooms[0],
            Content::Blank | Content::Unknown | Content::Forgotten => palette.surface,
            Content::Number(_)
            | Content::Infinite { .. }
            | Content::Times(_)
            | Content::Pair(..) => along(palette.cells, share),
        }
    }

    /// Each row and column number, with the place where it stands.
    pub fn indices(&self) -> Vec<(Rect, usize)> {
        let mut indices = Vec::new();
        for (pos, area) in self.cells() {
            let [x, y, width, height] = sides(area);
            if pos.row == self.window.first.row {
                let digits = pos.col.to_string().len();
                let indent = match self.detail.has_walls() {
                    true => (width - digits).div_ceil(2),
                    // The last column is for an arrow.
                    false => width.saturating_sub(digits + 1),
                };
                indices.push((rect(x + indent, y - 1, digits, 1), pos.col));
            }
            if pos.col == self.window.first.col {
                let digits = pos.row.to_string().len();
                indices.push((rect(x - 1 - digits, y + height / 2, digits, 1), pos.row));
            }
        }
        indices
    }
}

/// How large `content` is within its board's range, from 0 to 1, which decides its tint and the
/// size of its figure. The worst demon and the best potion are both 1.
pub fn strength(content: Content, (low, high): (i64, i64)) -> f64 {
    match content {
        Content::Room(value @ ..0) => value as f64 / low.min(-1) as f64,
        Content::Room(value) => value as f64 / high.max(1) as f64,
        Content::Number(number) | Content::Times(number) | Content::Pair(number, _) => {
            (number as f64 - low as f64).max(0.0) / (high as f64 - low as f64).max(1.0)
        }
        Content::Infinite { is_negative } => f64::from(!is_negative),
        Content::Blank | Content::Unknown | Content::Forgotten | Content::Dead => 0.0,
    }
}

/// The ink of a cell's number when nothing points at it.
pub fn ink_of(content: Content) -> Ink {
    match content {
        Content::Room(value) => Ink::for_room(value),
        Content::Blank | Content::Forgotten => Ink::Muted,
        Content::Dead => Ink::Demon,
        _ => Ink::Plain,
    }
}
