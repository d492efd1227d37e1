//! Where a board's cells are, and what they have room for.

use ratatui::layout::Rect;

use crate::app::Window;
use crate::dungeon::Pos;
use crate::scene::BoardKind;
use crate::ui::painter::{rect, sides};
use crate::ui::pixels::Patch;

/// What a cell has room for, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// A line for each row, and only some of the cells.
    Cropped,
    /// A line for each row.
    Compact,
    /// One line, with walls between the cells.
    Slim,
    /// The same, with half a line of floor above and below it, or a longer arrow.
    Low,
    Tile,
    /// A figure beside the number.
    Picture,
    /// Large numerals.
    Numerals,
    /// A figure beside large numerals.
    Poster,
}

impl Detail {
    pub fn has_walls(self) -> bool {
        self >= Self::Slim
    }

    pub fn has_figures(self) -> bool {
        matches!(self, Self::Picture | Self::Poster)
    }

    pub fn has_numerals(self) -> bool {
        self >= Self::Numerals
    }
}

/// Where one board's cells are.
#[derive(Clone, Copy)]
pub struct BoardPlan {
    pub kind: BoardKind,
    pub detail: Detail,
    pub window: Window,
    /// All that the board has, for its title.
    pub pane: Rect,
    /// The cells with their walls, and the row and column numbers.
    pub outline: Rect,
    /// The first cell in view.
    pub first: Rect,
    /// The columns and the rows between two cells.
    pub gap: (usize, usize),
    /// The rows, and the columns on each side, that a cell gives up to its arrows.
    pub inset: usize,
}

impl BoardPlan {
    pub fn cell(&self, pos: Pos) -> Option<Rect> {
        let Window { first, size } = self.window;
        let offset = Pos::new(pos.row.checked_sub(first.row)?, pos.col.checked_sub(first.col)?);
        let [x, y, width, height] = sides(self.first);
        let (across, down) = (width + self.gap.0, height + self.gap.1);
        let area = rect(x + offset.col * across, y + offset.row * down, width, height);
        size.contains(offset).then_some(area)
    }

    /// The pixels that `cell` keeps for itself.
    pub fn inside(&self, cell: Rect) -> Patch {
        let Patch { x, y, width, height } = cell.into();
        let inset = self.inset;
        match (self.detail, self.kind) {
            // The number stands on the second of the two rows.
            (Detail::Low, BoardKind::Dungeon) => Patch { x, y: y + 1, width, height },
            (Detail::Low, BoardKind::Table) => Patch { x, y: y + 2, width, height: 2 },
            _ => Patch { x: x + inset, y, width: width - 2 * inset, height: height - 2 * inset },
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = (Pos, Rect)> {
        let Window { first, size } = self.window;
        let all = size.positions().map(move |at| Pos::new(first.row + at.row, first.col + at.col));
        all.filter_map(|pos| Some((pos, self.cell(pos)?)))
    }
}
