//! What a cell has room for.

/// From the least to the most.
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
