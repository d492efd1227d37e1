//! How large the cells are, and which of them are in view. Both boards show the same cells.

use std::ops::RangeInclusive;

use ratatui::layout::{self, Rect};

use super::cell_layout;
use super::detail::Detail;
use super::view::BoardView;
use crate::app::{Session, Window};
use crate::dungeon::{Pos, Size};
use crate::scene::{Board, BoardKind, Chart, Scene};
use crate::text::width_of;
use crate::ui::art::Figure;
use crate::ui::lettering::Scale;
use crate::ui::painter::{rect, sides};
use crate::ui::theme::Theme;

/// The rows of the title and the column numbers.
pub const HEADINGS: usize = 2;
/// For each this many rows of its height, a table's cell gives up one row to larger arrows.
const ROWS_PER_INSET: usize = 6;
/// Taller cells would only be emptier.
const TALLEST: usize = 16;
/// A table's cells are at least square, until they are this many columns wide.
const WIDEST_SQUARE: usize = 18;
/// The boards stay this near each other, and the columns that are left over go to the sides.
const WIDEST_SPACE: usize = 10;

/// What decides how the boards are laid out, apart from the space.
pub struct Fitting<'a> {
    pub session: &'a Session,
    pub scene: &'a Scene<'a>,
    /// The dungeon, and the table if it is shown.
    pub boards: Vec<&'a Board<'a>>,
    /// The last board's cells: the dungeon's size, with any border.
    size_with_border: Size,
    theme: Theme,
}

/// What the cells of both boards have in common.
#[derive(Clone, Copy)]
pub struct Cells {
    pub detail: Detail,
    pub height: usize,
    /// The columns between two cells.
    gap: usize,
    /// The rooms in view.
    pub rooms: Window,
}

impl<'a> Fitting<'a> {
    pub fn new(session: &'a Session, scene: &'a Scene<'a>, shows_table: bool) -> Self {
        let boards =
            if shows_table { vec![&scene.dungeon, &scene.table] } else { vec![&scene.dungeon] };
        let size_with_border =
            if shows_table { scene.table.border.around(scene.size) } else { scene.size };
        Self { session, scene, boards, size_with_border, theme: Theme::of(session.settings) }
    }

    /// The most detailed form of cell in which the boards fit `pane`, and the rooms that are then
    /// in view. `None` if not one room fits.
    pub fn cells(&self, pane: layout::Size) -> Option<Cells> {
        let rows = usize::from(pane.height).checked_sub(HEADINGS)?;
        let mut choices =
            self.uncropped_choices(rows).into_iter().chain(self.cropped(pane.width, rows));
        choices.find(|&cells| self.cell_widths(pane.width, cells).is_some())
    }

    /// Each form and height of cell that would show every row of the boards in this many `rows`,
    /// the most detailed first. Whether it is narrow enough is not checked.
    fn uncropped_choices(&self, rows: usize) -> Vec<Cells> {
        // Each cell has a row of wall under it.
        let tallest = (rows / self.size_with_border.rows).saturating_sub(1);
        let has_pictures = self.theme.for_pictures().is_some();
        let tight_gap = 1;
        let usual_gap = if has_pictures { 2 } else { tight_gap };
        let rooms = Window { first: Pos::START, size: self.scene.size };
        let mut choices = Vec::new();
        let mut offer = |detail, heights: RangeInclusive<usize>, gap| {
            for height in heights.rev().filter(|&height| height <= tallest) {
                choices.push(Cells { detail, height, gap, rooms });
            }
        };
        if has_pictures {
            offer(Detail::Poster, 4..=TALLEST, usual_gap);
        }
        if self.session.settings.present {
            // The rows of the smallest numerals.
            let lowest = if self.theme.is_ascii { 5 } else { 3 };
            for detail in [Detail::Numerals, Detail::RoomNumerals] {
                offer(detail, lowest..=TALLEST, usual_gap);
                offer(detail, lowest..=TALLEST, tight_gap);
            }
        }
        // Text has a middle line to stand on only where the height is odd.
        if has_pictures {
            offer(Detail::Picture, 5..=5, usual_gap);
            offer(Detail::Picture, 3..=3, usual_gap);
            offer(Detail::Tile, 3..=3, usual_gap);
            offer(Detail::Low, 2..=2, usual_gap);
        } else {
            offer(Detail::Tile, 5..=5, usual_gap);
            offer(Detail::Tile, 3..=3, usual_gap);
        }
        offer(Detail::Slim, 1..=1, usual_gap);
        offer(Detail::Slim, 1..=1, tight_gap);
        if self.size_with_border.rows <= rows {
            choices.push(Cells { detail: Detail::Compact, height: 1, gap: tight_gap, rooms });
        }
        choices
    }

    /// Compact cells for as many rooms as fit, round the step's own or where the user has scrolled.
    fn cropped(&self, width: u16, rows: usize) -> Option<Cells> {
        let Scene { size, focus, .. } = *self.scene;
        let (detail, height, gap) = (Detail::Cropped, 1, 1);
        // A column of rooms takes a cell and a gap on each board.
        let mut column_width = 0;
        for board in &self.boards {
            let (least, _) = self.least_and_best_width(board, detail, height);
            column_width += least + gap;
        }
        let cols = self.width_for_cells(width)? / column_width;
        let border = self.size_with_border.rows - size.rows;
        let shown = Size::new(
            size.rows.min(rows.saturating_sub(border)),
            size.cols.min(cols.saturating_sub(border)),
        );
        if shown.rooms() == 0 {
            return None;
        }
        let following_focus =
            Pos::new(first_shown(focus.row, shown.rows), first_shown(focus.col, shown.cols));
        let possible_firsts = Size::new(size.rows - shown.rows + 1, size.cols - shown.cols + 1);
        let first = possible_firsts.nearest(self.session.scroll.unwrap_or(following_focus));
        let rooms = Window { first, size: shown };
        Some(Cells { detail, height, gap, rooms })
    }

    /// The least width of a cell of `board` that is `height` rows high, and the width at which it
    /// looks best.
    fn least_and_best_width(&self, board: &Board, detail: Detail, height: usize) -> (usize, usize) {
        let is_dungeon = board.kind == BoardKind::Dungeon;
        let brackets = if self.theme.for_pictures().is_some() { 0 } else { 2 };
        // One column more is for a chess piece, or for an arrow.
        let text = board.width + brackets + 1;
        let [least_number, best_number] = match self.numeral_scales(board, detail, height) {
            Some(scales) => scales.map(|scale| scale.width_of_number(board.width)),
            None => [board.width + brackets; 2],
        };
        let figure =
            Figure::Knight.sprite(2 * height).filter(|_| is_dungeon && detail.has_figures());
        let figure = figure.map_or(0, |sprite| sprite.width() + 1);
        // Numerals that nearly fill their cell are better than none, but brackets need both margins.
        let may_be_tight = detail.has_numerals() && !detail.has_figures() && brackets == 0;
        let least_margins = if may_be_tight { 1 } else { 2 };
        let arrows = 2 * (height / ROWS_PER_INSET);
        // A character is about twice as high as it is wide.
        let square = (2 * height).min(WIDEST_SQUARE);
        let well_shaped = 3 * height;
        // The small numbers below are free columns round what the cell holds.
        let (least, best) = match detail {
            Detail::Cropped | Detail::Compact => (text, text + 1),
            Detail::Slim | Detail::Low => (text, text + 3),
            Detail::Tile => (text + 1, (text + 3).max(well_shaped)),
            _ if is_dungeon => {
                (figure + least_number + least_margins, (figure + best_number + 4).max(well_shaped))
            }
            Detail::RoomNumerals => (text + arrows, (text + arrows + 3).max(well_shaped)),
            _ => (
                (least_number + least_margins + arrows).max(square),
                (best_number + 6).max(well_shaped),
            ),
        };
        let column_number = width_of(board.border.around(self.scene.size).cols as i64 - 1);
        (least.max(column_number), best.max(column_number))
    }

    /// The smallest size of large numerals that will do in a cell `height` rows high, and the best
    /// size. `None` if the board's numbers are text.
    fn numeral_scales(&self, board: &Board, detail: Detail, height: usize) -> Option<[Scale; 2]> {
        if !detail.has_numerals_on(board) {
            return None;
        }
        let scales = || {
            Scale::within(cell_layout::numeral_room(2 * height, &self.theme), self.theme.is_ascii)
        };
        let largest = scales().next()?;
        let smallest = scales().last()?;
        let doubled = scales().find(|scale| scale.height() <= 2 * smallest.height())?;
        let is_projected = self.session.settings.present;
        if is_projected && detail == Detail::Poster {
            // A poster's figure may not squeeze the numerals below what the back row can read.
            Some([doubled, largest])
        } else if !is_projected && board.kind == BoardKind::Dungeon {
            Some([smallest, smallest])
        } else {
            Some([smallest, largest])
        }
    }

    /// The width of the row numbers, with a space before them and a wall after.
    fn gutter(&self) -> usize {
        width_of(self.size_with_border.rows as i64 - 1) + 2
    }

    /// The cells of `board` for the `rooms` in view, with its border where they reach it.
    fn cells_in_view(&self, board: &Board, rooms: Window) -> Window {
        let border = board.border;
        let span = |first: usize, shown: usize, all: usize| {
            let start = if first == 0 { 0 } else { first + border.before };
            let beyond = if first + shown == all { border.after } else { 0 };
            start..first + border.before + shown + beyond
        };
        let rows = span(rooms.first.row, rooms.size.rows, self.scene.size.rows);
        let cols = span(rooms.first.col, rooms.size.cols, self.scene.size.cols);
        Window { first: Pos::new(rows.start, cols.start), size: Size::new(rows.len(), cols.len()) }
    }

    /// The columns of a pane this wide that are left for cells, beside the row numbers.
    fn width_for_cells(&self, width: u16) -> Option<usize> {
        usize::from(width).checked_sub(self.boards.len() * (self.gutter() + 1))
    }

    /// The width of each board's cells in a pane this wide, or `None` if the least does not fit.
    /// Each board gets the same share of the further columns that would make it look best.
    fn cell_widths(&self, pane_width: u16, cells: Cells) -> Option<Vec<usize>> {
        let mut boards = Vec::new();
        let mut needed = 0;
        let mut wanted = 0;
        for board in &self.boards {
            let (least, best) = self.least_and_best_width(board, cells.detail, cells.height);
            let cols = self.cells_in_view(board, cells.rooms).size.cols;
            needed += (least + cells.gap) * cols;
            wanted += (best - least) * cols;
            boards.push((least, best, cols));
        }
        let mut spare = self.width_for_cells(pane_width)?.checked_sub(needed)?;
        let mut cell_widths = Vec::new();
        for (least, best, cols) in boards {
            let granted = (best - least) * spare.min(wanted) / wanted.max(1);
            cell_widths.push(least + granted);
            spare -= granted * cols;
            wanted -= (best - least) * cols;
        }
        Some(cell_widths)
    }

    /// Each board in its place, side by side in the middle of `area`. `None` if not one room fits.
    pub fn views(&self, area: Rect) -> Option<Vec<BoardView<'a>>> {
        let Session { player, settings, .. } = self.session;
        let progress = player.motion.filter(|_| !settings.no_motion);
        let cells = self.cells(area.as_size())?;
        let cell_widths = self.cell_widths(area.width, cells)?;
        let windows: Vec<_> =
            self.boards.iter().map(|it| self.cells_in_view(it, cells.rooms)).collect();
        let column_gap = cells.gap;
        let row_gap = usize::from(cells.detail.has_walls());
        let width_of_board = |index: usize| {
            self.gutter() + (cell_widths[index] + column_gap) * windows[index].size.cols
        };
        let height_of_rows = |rows: usize| (cells.height + row_gap) * rows;

        let [x, y, width, height] = sides(area);
        let spare_rows = height - HEADINGS - height_of_rows(windows.last()?.size.rows);
        let highest_top = y + 1 + spare_rows / 2;
        let spare_columns = width - (0..windows.len()).map(width_of_board).sum::<usize>();
        let space = (spare_columns / windows.len()).min(WIDEST_SPACE);
        let mut left = x + (spare_columns - space * windows.len()) / 2;
        let mut views = Vec::new();
        for (index, board) in self.boards.iter().enumerate() {
            let has_arrows = board.kind == BoardKind::Table && self.theme.for_pictures().is_some();
            // A room and its cell stand level, even where the table has a border above it.
            let border_rows = match cells.rooms.first.row {
                0 => self.boards.last()?.border.before - board.border.before,
                _ => 0,
            };
            let top = highest_top + height_of_rows(border_rows);
            let start = left + space.div_ceil(2);
            let wide = width_of_board(index);
            let tall = 1 + height_of_rows(windows[index].size.rows);
            let pane_start = if index == 0 { x } else { left };
            let pane_end = if index + 1 == windows.len() { x + width } else { left + wide + space };
            // The chart is of the knight on the first board.
            let chart = self.scene.chart.as_ref().filter(|_| index == 0);
            views.push(BoardView {
                board,
                size: self.scene.size,
                detail: cells.detail,
                window: windows[index],
                pane: rect(pane_start, top - 1, pane_end - pane_start, tall + 1),
                outline: rect(start, top, wide, tall),
                first_cell: rect(start + self.gutter(), top + 1, cell_widths[index], cells.height),
                column_gap,
                row_gap,
                inset: if has_arrows { cells.height / ROWS_PER_INSET } else { 0 },
                health: board.health.or(chart.map(Chart::health)),
                motion: board.motion.zip(progress),
                is_projected: settings.present,
            });
            left += wide + space;
        }
        Some(views)
    }
}

/// The first of the `shown` rows or columns, such that `focus` is near their middle. The view moves
/// in strides of a third, which is easier to follow than a view that shifts at every step.
fn first_shown(focus: usize, shown: usize) -> usize {
    let stride = (shown / 3).max(1);
    (focus - focus % stride).saturating_sub(shown.saturating_sub(stride) / 2)
}
