//! Where a cell's number stands, as text or in large numerals, and where the figure beside it.

use ratatui::style::Style;

use super::view::BoardView;
use crate::scene::BoardKind;
use crate::ui::art::Figure;
use crate::ui::lettering::Scale;
use crate::ui::painter::{Painter, sides};
use crate::ui::pixels::PixelRect;
use crate::ui::theme::Theme;

/// Numerals fill a cell of fewer pixels than this from its top to its bottom.
pub const LOW_CELL: usize = 8;

/// The height that numerals may take in a cell this many pixels high: all of a low cell, and three
/// quarters of a taller one.
pub fn numeral_room(height: usize, theme: &Theme) -> usize {
    if theme.is_ascii || height < LOW_CELL { height } else { height * 3 / 4 }
}

/// The chess pieces and the number as one text of at most `width` columns, with a space between
/// them if there is room. The number is never cut.
pub fn label(pieces: &str, number: &str, width: usize) -> String {
    let spare = width.saturating_sub(number.chars().count());
    let space = if !pieces.is_empty() && spare > pieces.chars().count() + 1 { " " } else { "" };
    pieces.chars().take(spare).chain(space.chars()).chain(number.chars()).collect()
}

/// The layout is the same for every cell of a board, so that their figures and numbers line up.
#[derive(Clone, Copy)]
pub struct CellLayout {
    /// The width and height of the space for a figure.
    figure: Option<(usize, usize)>,
    /// The empty columns before the figure.
    margin: usize,
    /// The size of the numerals, or `None` where numbers are text.
    scale: Option<Scale>,
    is_ascii: bool,
}

impl CellLayout {
    /// Works out where the figure and the number stand in this board's cells, and how large.
    pub fn of(view: &BoardView, theme: &Theme) -> Self {
        let BoardView { board, detail, .. } = view;
        let cell = view.inside(view.first_cell);
        let has_figures = detail.has_figures() && board.kind == BoardKind::Dungeon;
        let knight = Figure::Knight.sprite(cell.height).filter(|_| has_figures);
        let figure = knight.map(|sprite| (sprite.width(), sprite.height()));
        let figure_width = figure.map_or(0, |(width, _)| width + 1);
        let room_for_number = cell.width.saturating_sub(figure_width + 2);
        let largest_within = |width: usize| {
            Scale::within(numeral_room(cell.height, theme), theme.is_ascii)
                .find(|scale| scale.width_of_number(board.width) <= width)
        };
        // Numerals have a free column on each side, or else on one side if that is all that fits.
        let scale = match detail.has_numerals_on(board) {
            true => largest_within(room_for_number).or_else(|| largest_within(room_for_number + 1)),
            false => None,
        };
        let number_width = scale.map_or(board.width, |scale| scale.width_of_number(board.width));
        // A third of the spare columns go before the figure, and the rest round the number.
        let margin = 1 + room_for_number.saturating_sub(number_width) / 3;
        Self { figure, margin, scale, is_ascii: theme.is_ascii }
    }

    /// Where a figure stands in `cell`, if figures do.
    pub fn figure_place(self, cell: PixelRect) -> Option<PixelRect> {
        let (width, height) = self.figure?;
        Some(PixelRect { x: cell.x + self.margin, ..cell.centred(width, height) })
    }

    /// The part of `cell` that the figure leaves for the number.
    pub fn number_place(self, cell: PixelRect) -> PixelRect {
        let x = self.figure_place(cell).map_or(cell.x, PixelRect::right);
        PixelRect { x, width: cell.right() - x, ..cell }
    }

    /// The rectangle to colour behind `number` and its chess `pieces`, when they are written in the
    /// middle of `place`. It has a margin.
    pub fn backdrop(self, place: PixelRect, pieces: &str, number: &str) -> PixelRect {
        if let Some((scale, width)) = self.numerals(place, number) {
            return place.centred(width, scale.height()).grown(1);
        }
        let width = (label(pieces, number, place.width).chars().count() + 2).min(place.width);
        PixelRect::from(place.middle_row()).centred(width, 2)
    }

    /// The scale and the width of `number` in large numerals, shrunk if need be to fit `place`.
    /// `None` if it must be written as text.
    fn numerals(self, place: PixelRect, number: &str) -> Option<(Scale, usize)> {
        let usual = self.scale?;
        let smaller = Scale::within(usual.height() - 1, self.is_ascii);
        for scale in [usual].into_iter().chain(smaller) {
            let width = scale.width_of(number)?;
            if width < place.width {
                return Some((scale, width));
            }
        }
        None
    }

    /// Writes `number` in large numerals in the middle of `place`. Returns false, and writes
    /// nothing, if this board has no numerals or they do not fit.
    pub fn write_numerals(
        self,
        painter: &mut Painter,
        place: PixelRect,
        number: &str,
        style: Style,
    ) -> bool {
        let Some((scale, _)) = self.numerals(place, number) else { return false };
        scale.write_centred(painter, place, number, style);
        true
    }

    /// Writes `number` in the middle of `place`, in large numerals or else as text.
    pub fn write(self, painter: &mut Painter, place: PixelRect, number: &str, style: Style) {
        self.write_beside(painter, place, ("", style), number, style);
    }

    /// Like [`Self::write`], and with the chess `pieces` beside the number, in a style of their
    /// own.
    pub fn write_beside(
        self,
        painter: &mut Painter,
        place: PixelRect,
        (pieces, piece_style): (&str, Style),
        number: &str,
        style: Style,
    ) {
        if self.write_numerals(painter, place, number, style) {
            return painter.write(place.x, place.y / 2, pieces, piece_style);
        }
        let label = label(pieces, number, place.width);
        let [x, y, width, _] = sides(place.middle_row());
        let start = x + width.saturating_sub(label.chars().count()).div_ceil(2);
        for (offset, glyph) in label.chars().enumerate() {
            let style = if pieces.contains(glyph) { piece_style } else { style };
            painter.glyph(start + offset, y, glyph, style);
        }
    }
}
