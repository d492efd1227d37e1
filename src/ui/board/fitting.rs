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
    whole: Size,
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
        let whole = if shows_table { scene.table.border.around(scene.size) } else { scene.size };
        Self { session, scene, boards, whole, theme: Theme::of(session.settings) }
    }

    /// The richest cells that fit, or `None` if not one room does.
    pub fn cells(&self, pane: layout::Size) -> Option<Cells> {
        let rows = usize::from(pane.height).checked_sub(HEADINGS)?;
        let mut choices =
            self.with_every_row(rows).into_iter().chain(self.cropped(pane.width, rows));
        choices.find(|&cells| self.cell_widths(pane.width, cells).is_some())
    }

    /// The cells that would show every row of the boards in this many `rows`, the richest first.
    fn with_every_row(&self, rows: usize) -> Vec<Cells> {
        let tallest = (rows / self.whole.rows).saturating_sub(1);
        let has_pictures = self.theme.for_pictures().is_some();
        let usual_gap = if has_pictures { 2 } else { 1 };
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
            let lowest = if self.theme.is_ascii { 5 } else { 3 };
            for detail in [Detail::Numerals, Detail::RoomNumerals] {
                offer(detail, lowest..=TALLEST, usual_gap);
                offer(detail, lowest..=TALLEST, 1);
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
        offer(Detail::Slim, 1..=1, 1);
        if self.whole.rows <= rows {
            choices.push(Cells { detail: Detail::Compact, height: 1, gap: 1, rooms });
        }
        choices
    }

    /// Compact cells for as many rooms as fit, round the step's own or where the user has scrolled.
    fn cropped(&self, width: u16, rows: usize) -> Option<Cells> {
        let Scene { size, focus, .. } = *self.scene;
        let cell_and_gap = |board: &&Board| self.widths(board, Detail::Cropped, 1).0 + 1;
        let on_all_boards: usize = self.boards.iter().map(cell_and_gap).sum();
        let cols = self.width_for_cells(width)? / on_all_boards;
        let border = self.whole.rows - size.rows;
        let shown = Size::new(
            size.rows.min(rows.saturating_sub(border)),
            size.cols.min(cols.saturating_sub(border)),
        );
        if shown.rooms() == 0 {
            return None;
        }
        let following =
            Pos::new(first_shown(focus.row, shown.rows), first_shown(focus.col, shown.cols));
        let starts = Size::new(size.rows - shown.rows + 1, size.cols - shown.cols + 1);
        let rooms =
            Window { first: starts.nearest(self.session.scroll.unwrap_or(following)), size: shown };
        Some(Cells { detail: Detail::Cropped, height: 1, gap: 1, rooms })
    }

    /// The least width of a cell, and the width at which it looks best.
    fn widths(&self, board: &Board, detail: Detail, height: usize) -> (usize, usize) {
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

    /// The least scale that will do for a board's numerals, and the best. `None` if it has none.
    fn numeral_scales(&self, board: &Board, detail: Detail, height: usize) -> Option<[Scale; 2]> {
        if !detail.has_numerals_on(board) {
            return None;
        }
        let scales = || {
            Scale::within(cell_layout::numeral_room(2 * height, &self.theme), self.theme.is_ascii)
        };
        let largest = scales().next()?;
        let smallest = scales().last()?;
        // From the back row, a figure is not worth numerals of half the size.
        let doubled = scales().find(|scale| scale.height() <= 2 * smallest.height())?;
        Some(match (self.session.settings.present, board.kind) {
            (true, _) if detail == Detail::Poster => [doubled, largest],
            (false, BoardKind::Dungeon) => [smallest, smallest],
            _ => [smallest, largest],
        })
    }

    /// The width of the row numbers, with a space before them and a wall after.
    fn gutter(&self) -> usize {
        width_of(self.whole.rows as i64 - 1) + 2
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
            let (least, best) = self.widths(board, cells.detail, cells.height);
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
        let gap = (cells.gap, usize::from(cells.detail.has_walls()));
        let width_of_board =
            |side: usize| self.gutter() + (cell_widths[side] + gap.0) * windows[side].size.cols;
        let height_of_rows = |rows: usize| (cells.height + gap.1) * rows;

        let [x, y, width, height] = sides(area);
        let spare_rows = height - HEADINGS - height_of_rows(windows.last()?.size.rows);
        let highest_top = y + 1 + spare_rows / 2;
        let spare_columns = width - (0..windows.len()).map(width_of_board).sum::<usize>();
        let space = (spare_columns / windows.len()).min(WIDEST_SPACE);
        let mut left = x + (spare_columns - space * windows.len()) / 2;
        let mut views = Vec::new();
        for (side, board) in self.boards.iter().enumerate() {
            let has_arrows = board.kind == BoardKind::Table && self.theme.for_pictures().is_some();
            // A room and its cell stand level, even where the table has a border above it.
            let border_rows = match cells.rooms.first.row {
                0 => self.boards.last()?.border.before - board.border.before,
                _ => 0,
            };
            let top = highest_top + height_of_rows(border_rows);
            let start = left + space.div_ceil(2);
            let wide = width_of_board(side);
            let tall = 1 + height_of_rows(windows[side].size.rows);
            let pane_start = if side == 0 { x } else { left };
            let pane_end = if side + 1 == windows.len() { x + width } else { left + wide + space };
            // The chart is of the knight on the first board.
            let chart = self.scene.chart.as_ref().filter(|_| side == 0);
            views.push(BoardView {
                board,
                size: self.scene.size,
                detail: cells.detail,
                window: windows[side],
                pane: rect(pane_start, top - 1, pane_end - pane_start, tall + 1),
                outline: rect(start, top, wide, tall),
                first: rect(start + self.gutter(), top + 1, cell_widths[side], cells.height),
                gap,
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
