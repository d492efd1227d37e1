//! What a cell has room for.

use crate::scene::{Board, BoardKind};

/// Numerals for anything longer would be wider than any cell.
const MAX_CHARACTERS_IN_NUMERALS: usize = 4;

/// The forms of a cell, from the plainest to the richest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// A line for each row, and only some of the cells.
    Cropped,
    /// A line for each row.
    Compact,
    /// One line, with gaps between the cells.
    Slim,
    /// Two lines. The dungeon has stone walls, and the table longer arrows.
    Low,
    /// Three lines or more, with the number in the middle.
    Tile,
    /// A figure beside the number.
    Picture,
    /// Large numerals in the dungeon, where the table beside it is too narrow for them.
    RoomNumerals,
    /// Large numerals on both boards.
    Numerals,
    /// A figure beside large numerals.
    Poster,
}

impl Detail {
    /// Whether there is a row between the cells, for a wall, a frame or an arrow.
    pub fn has_walls(self) -> bool {
        self >= Self::Slim
    }

    /// Whether rooms have pictures of the knight, the princess, demons and potions.
    pub fn has_figures(self) -> bool {
        matches!(self, Self::Picture | Self::Poster)
    }

    /// Whether the dungeon, at least, has large numerals.
    pub fn has_numerals(self) -> bool {
        self >= Self::RoomNumerals
    }

    /// Whether `board`'s numbers are drawn as large numerals at this detail, and not as text.
    pub fn has_numerals_on(self, board: &Board) -> bool {
        let least = match board.kind {
            BoardKind::Dungeon => Self::RoomNumerals,
            BoardKind::Table => Self::Numerals,
        };
        self >= least && board.width <= MAX_CHARACTERS_IN_NUMERALS
    }
}
