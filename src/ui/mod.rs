//! Draws the app into a buffer, for the terminal and for every export alike. It changes nothing.

mod art;
pub mod ascii;
mod aside;
mod bars;
mod board;
mod boards;
mod call_tree;
mod chart;
mod code;
mod columns;
mod dialog;
mod large_formula;
mod lettering;
mod narration;
mod overview;
mod page;
mod page_text;
mod painter;
mod palette;
mod panel;
mod panes;
mod pixels;
mod prose;
mod screen;
#[cfg(test)]
pub mod tests;
mod theme;
mod timeline;

pub use narration::scratch_line;
pub use painter::Drawn;
pub use screen::{Audience, SMALLEST, draw};
pub use theme::Theme;
