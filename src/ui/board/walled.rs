//! Tinted cells with walls between them, where a mark is a frame in the wall.

use ratatui::style::{Color, Style};

use super::cell_layout::CellLayout;
use super::detail::Detail;
use super::view::BoardView;
use crate::dungeon::{Move, Pos};
use crate::scene::{BoardKind, Mark};
use crate::text::Ink;
use crate::ui::painter::{Painter, sides};
use crate::ui::palette::Palette;
use crate::ui::pixels::PixelRect;

/// A board that is drawn in colours, with walls between its cells.
pub struct WalledBoard<'a> {
    pub view: &'a BoardView<'a>,
    pub palette: &'a Palette,
    pub layout: CellLayout,
}

impl WalledBoard<'_> {
    /// The pixels of the cell at `pos`, inside its frame. `None` if it is out of view.
    pub fn pixels(&self, pos: Pos) -> Option<PixelRect> {
        Some(self.view.inside(self.view.area_of(pos)?))
    }

    /// The pixels between the cell at `pos` and its neighbour `way`. `None` if either is out of
    /// view.
    pub fn wall(&self, pos: Pos, way: Move) -> Option<PixelRect> {
        let near = self.pixels(pos)?;
        let far = self.pixels(pos.after(way))?;
        Some(match way {
            Move::Down => PixelRect { y: near.bottom(), height: far.y - near.bottom(), ..near },
            Move::Right => PixelRect { x: near.right(), width: far.x - near.right(), ..near },
        })
    }

    fn has_stone_walls(&self) -> bool {
        self.view.board.kind == BoardKind::Dungeon && self.view.detail > Detail::Slim
    }

    /// Draws the dungeon's stone wall, on which the floors are then laid.
    pub fn draw_stone_walls(&self, painter: &mut Painter) {
        const STONE_WIDTH: usize = 6;
        if !self.has_stone_walls() {
            return;
        }
        let walls = PixelRect::from(self.view.outline);
        painter.fill(walls, self.palette.wall);
        // The joints of each course are shifted against the last. The floors then cover most of
        // them.
        for course in 0..walls.height / 2 {
            for across in (course % 2 * STONE_WIDTH / 2..walls.width).step_by(STONE_WIDTH) {
                let joint =
                    PixelRect { x: walls.x + across, y: walls.y + 2 * course, width: 1, height: 2 };
                painter.fill(joint, self.palette.mortar);
            }
        }
    }

    /// The ink that fills the whole cell at `pos`. `None` if nothing points at the cell, or its
    /// mark is only a frame.
    pub fn fill_ink(&self, pos: Pos) -> Option<Ink> {
        let is_table = self.view.board.kind == BoardKind::Table;
        match self.view.board.mark_at(pos) {
            Some(mark) if is_table && (mark == Mark::Current || mark.explains_result()) => {
                Some(mark.ink())
            }
            Some(mark) if self.view.detail == Detail::Slim && mark.ink() != Ink::Loser => {
                Some(mark.ink())
            }
            None if self.view.cell(pos).changed => Some(Ink::Changed),
            _ => None,
        }
    }

    /// The background colour of the cell at `pos`.
    pub fn floor_colour(&self, pos: Pos) -> Color {
        let cell = self.view.cell(pos);
        let board = self.view.board;
        match self.fill_ink(pos).and_then(|ink| self.palette.highlight_of(ink)) {
            Some(highlight) => highlight.fill,
            None if board.kind == BoardKind::Dungeon => self.view.tint(self.palette, pos),
            None if board.mark_at(pos) == Some(Mark::Winner) => self.palette.winner_shade,
            None if board.mark_at(pos).is_some() => self.palette.surface,
            None if self.view.trail_at(pos) == Some(Ink::Rival) => self.palette.rival_shade,
            None if self.view.trail_at(pos).is_some() => self.palette.path_shade,
            None if cell.is_shaded => self.palette.shade,
            None => self.view.tint(self.palette, pos),
        }
    }

    /// Paints the background of the cell at `pos`, and tints the wall round a shaded room.
    pub fn draw_floor(&self, painter: &mut Painter, pos: Pos) {
        let Some(area) = self.pixels(pos) else { return };
        if self.view.cell(pos).is_shaded && self.view.board.kind == BoardKind::Dungeon {
            painter.frame(area.grown(1), self.palette.shaded_wall);
        }
        painter.fill(area, self.floor_colour(pos));
    }

    /// Writes the row and column numbers. One that a frame runs through takes the frame's colour.
    pub fn draw_indices(&self, painter: &mut Painter) {
        let first = self.view.window.first;
        for (area, index) in self.view.indices() {
            // The dungeon's column numbers stand in its top wall, as the first row's frames do.
            let is_column_number = area.y < self.view.first_cell.y;
            let is_in_top_wall = is_column_number && self.view.board.kind == BoardKind::Dungeon;
            let below = Pos::new(first.row, index);
            let frame = self.view.board.mark_at(below).map(Mark::ink).or(self.view.trail_at(below));
            let highlight =
                frame.filter(|_| is_in_top_wall).and_then(|ink| self.palette.highlight_of(ink));
            let behind = if self.has_stone_walls() { self.palette.wall } else { self.palette.page };
            let style = match highlight {
                Some(highlight) => {
                    Style::new().fg(self.palette.colour_on_fill(Ink::Plain)).bg(highlight.fill)
                }
                None => Style::new().fg(self.palette.muted).bg(behind),
            };
            let [x, y, ..] = sides(area);
            painter.write(x, y, &index.to_string(), style);
        }
    }
}
