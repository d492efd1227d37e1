//! How large the cells are, and which of them are in view. Both boards show the same cells.

use ratatui::layout::Rect;

use super::face;
use super::plan::{BoardPlan, Detail};
use crate::app::Window;
use crate::dungeon::{Pos, Size};
use crate::scene::{Board, BoardKind};
use crate::text::width_of;
use crate::ui::art::Figure;
use crate::ui::lettering::Scale;
use crate::ui::painter::{rect, sides};
use crate::ui::theme::Theme;

/// The title, and the column numbers.
const HEADINGS: usize = 2;
/// For each time this height in rows, a table's cells give up a row to larger arrows.
const ROOMY: usize = 6;
/// Taller cells would only be emptier.
const TALLEST: usize = 16;

/// What decides how the boards are laid out, apart from the space.
#[derive(Clone, Copy)]
pub struct Fitting<'a> {
    pub boards: &'a [&'a Board<'a>],
    pub size: Size,
    /// The cell to keep in view.
    pub focus: Pos,
    /// The first cell in view, if the user has chosen it.
    pub scroll: Option<Pos>,
    pub theme: &'a Theme,
    pub is_projected: bool,
}

/// The cells of both boards have this in common.
#[derive(Clone, Copy)]
struct CellShape {
    detail: Detail,
    height: usize,
    /// The columns between two cells.
    gap: usize,
}

impl Fitting<'_> {
    /// A plan for each board in the richest detail that fits, or `None` if not one column does.
    pub fn plans(&self, area: Rect) -> Option<Vec<BoardPlan>> {
        let rows = usize::from(area.height).checked_sub(HEADINGS).filter(|&rows| rows > 0)?;
        let whole = Window { first: Pos::START, size: self.size };
        let mut shapes = self.whole_shapes(rows).into_iter();
        shapes
            .find_map(|shape| self.arrange(area, shape, whole))
            .or_else(|| self.cropped(area, rows))
    }

    /// The shapes in which every row fits, the best first.
    fn whole_shapes(&self, rows: usize) -> Vec<CellShape> {
        let tallest =
            (rows / self.last().border.around(self.size).rows).saturating_sub(1).min(TALLEST);
        let has_pictures = self.theme.for_pictures().is_some();
        let gap = if has_pictures { 2 } else { 1 };
        let lowest_numerals = if self.theme.is_ascii { 5 } else { 3 };
        // Text has a middle line to stand on only where the height is odd.
        let choices = [
            (Detail::Poster, has_pictures, (4..=TALLEST).rev().collect(), gap),
            (Detail::Numerals, self.is_projected, (lowest_numerals..=TALLEST).rev().collect(), gap),
            (Detail::Numerals, self.is_projected, (lowest_numerals..=TALLEST).rev().collect(), 1),
            (Detail::Picture, has_pictures, vec![5, 3], gap),
            (Detail::Tile, !has_pictures, vec![5], gap),
            (Detail::Tile, true, vec![3], gap),
            (Detail::Low, has_pictures, vec![2], gap),
            (Detail::Slim, true, vec![1], gap),
            (Detail::Slim, true, vec![1], 1),
        ];
        let mut shapes = Vec::new();
        for (detail, _, heights, gap) in choices.into_iter().filter(|choice| choice.1) {
            let fitting = heights.into_iter().filter(|&height| height <= tallest);
            shapes.extend(fitting.map(|height| CellShape { detail, height, gap }));
        }
        if self.last().border.around(self.size).rows <= rows {
            shapes.push(CellShape { detail: Detail::Compact, height: 1, gap: 1 });
        }
        shapes
    }

    fn cropped(&self, area: Rect, rows: usize) -> Option<Vec<BoardPlan>> {
        let shape = CellShape { detail: Detail::Cropped, height: 1, gap: 1 };
        let per_column: usize =
            self.boards.iter().map(|board| self.widths(board, shape).0 + shape.gap).sum();
        let cols = self.width_for_cells(area)? / per_column;
        let extra = self.last().border.before + self.last().border.after;
        let shown = Size::new(
            self.size.rows.min(rows.saturating_sub(extra)),
            self.size.cols.min(cols.saturating_sub(extra)),
        );
        if shown.rooms() == 0 {
            return None;
        }
        let following = Pos::new(
            first_shown(self.focus.row, shown.rows),
            first_shown(self.focus.col, shown.cols),
        );
        let starts = Size::new(self.size.rows - shown.rows + 1, self.size.cols - shown.cols + 1);
        let first = starts.nearest(self.scroll.unwrap_or(following));
        self.arrange(area, shape, Window { first, size: shown })
    }

    /// The least width of a cell, and the width at which it looks best.
    fn widths(&self, board: &Board, CellShape { detail, height, .. }: CellShape) -> (usize, usize) {
        let is_dungeon = board.kind == BoardKind::Dungeon;
        let brackets = if self.theme.for_pictures().is_some() { 0 } else { 2 };
        // One more for a chess piece, or for the arrow down.
        let text = board.width + brackets + 1;
        let (least_number, best_number) = match self.numeral_scales(board, detail, height) {
            Some(scales) => scales.map(|scale| scale.width_of_number(board.width)).into(),
            None => (board.width + brackets, board.width + brackets),
        };
        let figure =
            Figure::Knight.sprite(2 * height).filter(|_| is_dungeon && detail.has_figures());
        let figure = figure.map_or(0, |sprite| sprite.width() + 1);
        let (least, best) = match detail {
            Detail::Cropped | Detail::Compact => (text, text + 1),
            Detail::Slim | Detail::Low => (text, text + 3),
            Detail::Tile => (text + 1, (text + 3).max(3 * height)),
            _ if is_dungeon => {
                (figure + least_number + 2, (figure + best_number + 4).max(3 * height))
            }
            _ => (
                (least_number + 2 + 2 * (height / ROOMY)).max(2 * height.min(9)),
                (best_number + 6).max(3 * height),
            ),
        };
        let column_number = width_of(board.border.around(self.size).cols as i64 - 1);
        (least.max(column_number), best.max(column_number))
    }

    /// The least scale that will do for a board's numerals, and the best.
    fn numeral_scales(&self, board: &Board, detail: Detail, height: usize) -> Option<[Scale; 2]> {
        if !detail.has_numerals() || !face::has_numerals(board) {
            return None;
        }
        let scales =
            || Scale::within(face::numeral_room(2 * height, self.theme), self.theme.is_ascii);
        let largest = scales().next()?;
        let smallest = scales().last()?;
        // From the back row, a figure is not worth numerals of half the size.
        let doubled = scales().find(|scale| scale.height() <= 2 * smallest.height())?;
        Some(match (self.is_projected, board.kind) {
            (true, _) if detail == Detail::Poster => [doubled, largest],
            (false, BoardKind::Dungeon) => [smallest, smallest],
            _ => [smallest, largest],
        })
    }

    /// The row numbers, a space before them and a wall after.
    fn gutter(&self) -> usize {
        width_of(self.last().border.around(self.size).rows as i64 - 1) + 2
    }

    /// Only this one can have a border.
    fn last(&self) -> &Board<'_> {
        self.boards[self.boards.len() - 1]
    }

    /// The cells of `board` for the `rooms` in view, with its border where they reach it.
    fn cells_in_view(&self, board: &Board, rooms: Window) -> Window {
        let border = board.border;
        let span = |first: usize, shown: usize, all: usize| {
            let start = if first == 0 { 0 } else { first + border.before };
            let beyond = if first + shown == all { border.after } else { 0 };
            start..first + border.before + shown + beyond
        };
        let rows = span(rooms.first.row, rooms.size.rows, self.size.rows);
        let cols = span(rooms.first.col, rooms.size.cols, self.size.cols);
        Window { first: Pos::new(rows.start, cols.start), size: Size::new(rows.len(), cols.len()) }
    }

    fn width_for_cells(&self, area: Rect) -> Option<usize> {
        usize::from(area.width).checked_sub(self.boards.len() * (self.gutter() + 1))
    }

    /// The width of each board's cells, if the least fits. They share what is spare by their wants.
    fn cell_widths(&self, area: Rect, shape: CellShape, views: &[Window]) -> Option<Vec<usize>> {
        let widths: Vec<_> = self.boards.iter().map(|board| self.widths(board, shape)).collect();
        let boards = || widths.iter().zip(views.iter().map(|view| view.size.cols));
        let needed: usize = boards().map(|((least, _), cols)| (least + shape.gap) * cols).sum();
        let mut wanted: usize = boards().map(|((least, best), cols)| (best - least) * cols).sum();
        let mut spare = self.width_for_cells(area)?.checked_sub(needed)?;
        let mut cell_widths = Vec::new();
        for ((least, best), cols) in boards() {
            let granted = (best - least) * spare.min(wanted) / wanted.max(1);
            cell_widths.push(least + granted);
            spare -= granted * cols;
            wanted -= (best - least) * cols;
        }
        Some(cell_widths)
    }

    fn arrange(&self, area: Rect, shape: CellShape, rooms: Window) -> Option<Vec<BoardPlan>> {
        let views: Vec<_> = self.boards.iter().map(|it| self.cells_in_view(it, rooms)).collect();
        let cell_widths = self.cell_widths(area, shape, &views)?;
        let gap = (shape.gap, usize::from(shape.detail.has_walls()));
        let width_of_board =
            |side: usize| self.gutter() + (cell_widths[side] + gap.0) * views[side].size.cols;
        let height_of_rows = |rows: usize| (shape.height + gap.1) * rows;

        let [x, y, width, height] = sides(area);
        let tallest = height_of_rows(views.last()?.size.rows);
        let highest = y + 1 + (height - HEADINGS - tallest) / 2;
        let taken: usize = (0..views.len()).map(width_of_board).sum();
        // The boards stay near each other, and what is left over goes to the sides.
        let space = ((width - taken) / views.len()).min(10);
        let mut left = x + (width - taken - space * views.len()) / 2;
        let mut plans = Vec::new();
        for (side, board) in self.boards.iter().enumerate() {
            let has_arrows = board.kind == BoardKind::Table && self.theme.for_pictures().is_some();
            // A room and its cell stand level, even under a border.
            let lacking = self.last().border.before - board.border.before;
            let top = highest + if rooms.first.row == 0 { height_of_rows(lacking) } else { 0 };
            let start = left + space.div_ceil(2);
            let wide = width_of_board(side);
            let tall = 1 + height_of_rows(views[side].size.rows);
            let pane_start = if side == 0 { x } else { left };
            let pane_end = if side + 1 == views.len() { x + width } else { left + wide + space };
            plans.push(BoardPlan {
                kind: board.kind,
                detail: shape.detail,
                window: views[side],
                pane: rect(pane_start, top - 1, pane_end - pane_start, tall + 1),
                outline: rect(start, top, wide, tall),
                first: rect(start + self.gutter(), top + 1, cell_widths[side], shape.height),
                gap,
                inset: if has_arrows { shape.height / ROOMY } else { 0 },
            });
            left += wide + space;
        }
        Some(plans)
    }
}

/// Keeps `focus` near the middle. The view moves in strides, which is easier to follow than a
/// view that shifts at every step.
fn first_shown(focus: usize, shown: usize) -> usize {
    let stride = (shown / 3).max(1);
    (focus - focus % stride).saturating_sub(shown.saturating_sub(stride) / 2)
}
