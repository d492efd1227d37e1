//! The colours of a cell where there is no terminal to supply the defaults.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

const TEXT: u8 = 253;
const BACKGROUND: u8 = 234;

/// Text and background, as indexes of the 256-colour palette.
pub fn of(cell: &Cell) -> (u8, u8) {
    let index = |colour, default| if let Color::Indexed(index) = colour { index } else { default };
    let (text, background) = (index(cell.fg, TEXT), index(cell.bg, BACKGROUND));
    if cell.modifier.contains(Modifier::REVERSED) { (background, text) } else { (text, background) }
}

/// The standard colour cube and greys. No theme uses the first 16, which terminals redefine.
pub fn rgb(index: u8) -> [u8; 3] {
    match index {
        0..16 => [0; 3],
        16..232 => [36, 6, 1]
            .map(|place| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / place % 6)]),
        232.. => [8 + 10 * (index - 232); 3],
    }
}
