//! A screen as colours and glyphs, ready to become pixels or SVG.

pub mod colours;
mod font;
pub mod raster;
mod shapes;
#[cfg(test)]
mod tests;
pub mod vector;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Modifier;
use unicode_width::UnicodeWidthStr;

use crate::app::Background;
pub use colours::Rgb;

/// A character's cell, in the pixels of a GIF and the units of an SVG.
pub const CELL: Size = Size::new(10, 20);

/// The cells of a screen. `C` is a colour, or a pair of them for a light and a dark background.
pub struct Picture<C = Rgb> {
    pub area: Rect,
    spots: Vec<Spot<C>>,
}

/// What one cell shows: two squares of colour, and perhaps a glyph over them.
#[derive(Clone, Debug, PartialEq)]
pub struct Spot<C = Rgb> {
    pub halves: [C; 2],
    pub glyph: Option<Glyph<C>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Glyph<C = Rgb> {
    pub symbol: String,
    pub colour: C,
    /// Bold, italic, underlined or struck through.
    pub modifier: Modifier,
}

impl<C> Glyph<C> {
    /// The symbol without any accents that combine with it.
    fn character(&self) -> char {
        self.symbol.chars().next().unwrap_or(' ')
    }

    /// Whether it takes a font to draw it.
    fn is_lettering(&self) -> bool {
        shapes::of(self.character(), CELL).is_none()
    }

    /// The geometry that draws it, with any underline: all that does not come from a font.
    fn pieces(&self, cell: Size) -> Vec<shapes::Piece> {
        let mut pieces = shapes::of(self.character(), cell).unwrap_or_default();
        const UNDERLINE_TWENTIETHS_DOWN: u16 = 19;
        const STRIKE_TWENTIETHS_DOWN: u16 = 12;
        if self.modifier.contains(Modifier::UNDERLINED) {
            pieces.push(shapes::rule(cell, UNDERLINE_TWENTIETHS_DOWN));
        }
        if self.modifier.contains(Modifier::CROSSED_OUT) {
            pieces.push(shapes::rule(cell, STRIKE_TWENTIETHS_DOWN));
        }
        pieces
    }
}

impl Spot {
    /// A terminal's `cell` as the colours of its upper and lower halves. A block or a shade is only
    /// those colours, and any other symbol is a glyph over them.
    fn of(cell: &Cell, background: Background) -> Self {
        let (text, back) = colours::of(cell.style(), background);
        let plain = |halves| Self { halves, glyph: None };
        let modifier = cell.modifier - Modifier::REVERSED;
        match cell.symbol() {
            " " => plain([back, back]),
            "▀" => plain([text, back]),
            "▄" => plain([back, text]),
            "█" => plain([text, text]),
            "░" => plain([back.under(text, 64); 2]),
            "▒" => plain([back.under(text, 128); 2]),
            "▓" => plain([back.under(text, 192); 2]),
            symbol => Self {
                halves: [back, back],
                glyph: Some(Glyph { symbol: symbol.into(), colour: text, modifier }),
            },
        }
    }
}

impl Picture {
    pub fn of(buffer: &Buffer, background: Background) -> Self {
        let mut spots: Vec<_> =
            buffer.content.iter().map(|cell| Spot::of(cell, background)).collect();
        // The cell that a wide character spills into is left with no style of its own.
        for index in 1..spots.len() {
            let before = &spots[index - 1];
            if before.glyph.as_ref().is_some_and(|glyph| glyph.symbol.width() > 1) {
                spots[index].halves = before.halves;
            }
        }
        Self { area: buffer.area, spots }
    }

    /// The colour of the empty page, which the bottom right corner always has.
    pub fn ground(&self) -> Rgb {
        self.spots[self.spots.len() - 1].halves[1]
    }
}

impl Picture<[Rgb; 2]> {
    /// Two drawings of one screen as one picture, in which every colour is a pair. The web page
    /// shows one of each pair on a dark background, and the other on a light one.
    pub fn paired(first: Picture, second: Picture) -> Self {
        let pair = |(first, second): (Spot, Spot)| Spot {
            halves: [0, 1].map(|half| [first.halves[half], second.halves[half]]),
            glyph: first.glyph.map(|Glyph { symbol, colour, modifier }| {
                let other = second.glyph.map_or(second.halves[0], |glyph| glyph.colour);
                Glyph { symbol, colour: [colour, other], modifier }
            }),
        };
        Self {
            area: first.area,
            spots: first.spots.into_iter().zip(second.spots).map(pair).collect(),
        }
    }
}

impl<C> std::ops::Index<Position> for Picture<C> {
    type Output = Spot<C>;

    fn index(&self, at: Position) -> &Spot<C> {
        &self.spots[usize::from(at.y) * usize::from(self.area.width) + usize::from(at.x)]
    }
}

/// A rectangle of cells as one of pixels, or of an SVG's units, at [`CELL`] to a cell.
pub fn in_pixels(Rect { x, y, width, height }: Rect) -> Rect {
    Rect::new(x * CELL.width, y * CELL.height, width * CELL.width, height * CELL.height)
}

/// The smallest rectangle that holds all of `cells`.
pub fn bounds(cells: impl IntoIterator<Item = Position>) -> Option<Rect> {
    cells.into_iter().map(|at| Rect::new(at.x, at.y, 1, 1)).reduce(Rect::union)
}
