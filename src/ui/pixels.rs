//! Painting in half blocks. A pixel is one column wide and half a row high, so it is about square.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::painter::{Painter, rect, sides};
use crate::dungeon::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelRect {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl From<Rect> for PixelRect {
    fn from(area: Rect) -> Self {
        let [x, y, width, height] = sides(area);
        Self { x, y: 2 * y, width, height: 2 * height }
    }
}

impl PixelRect {
    pub fn right(self) -> usize {
        self.x + self.width
    }

    pub fn bottom(self) -> usize {
        self.y + self.height
    }

    /// This rectangle with `by` more pixels on each side, as far as the screen's top and left
    /// allow.
    pub fn grown(self, by: usize) -> Self {
        let (x, y) = (self.x.saturating_sub(by), self.y.saturating_sub(by));
        Self { x, y, width: self.right() + by - x, height: self.bottom() + by - y }
    }

    /// A rectangle of this size with the same middle.
    pub fn centred(self, width: usize, height: usize) -> Self {
        let x = (2 * self.x + self.width + 1).saturating_sub(width) / 2;
        let y = (2 * self.y + self.height + 1).saturating_sub(height) / 2;
        Self { x, y, width, height }
    }

    /// The middle part of this rectangle, `breadth` across, as seen by one who goes `way` through
    /// it.
    pub fn narrowed(self, way: Move, breadth: usize) -> Self {
        match way {
            Move::Down => self.centred(breadth, self.height),
            Move::Right => self.centred(self.width, breadth),
        }
    }

    /// How wide this rectangle is for one who goes `way` through it.
    pub fn breadth(self, way: Move) -> usize {
        if way == Move::Down { self.width } else { self.height }
    }

    /// This rectangle, moved `share` of the way to `goal`.
    pub fn towards(self, goal: Self, share: f64) -> Self {
        let between = |from: usize, to: usize| from as f64 + (to as f64 - from as f64) * share;
        let [x, y] = [between(self.x, goal.x), between(self.y, goal.y)].map(f64::round);
        Self { x: x as usize, y: y as usize, ..self }
    }

    /// The row of text that is nearest its middle.
    pub fn middle_row(self) -> Rect {
        rect(self.x, (self.y + self.height.saturating_sub(1) / 2) / 2, self.width, 1)
    }
}

impl Painter<'_> {
    /// Paints one pixel. Only the lower half block is used: where a font leaves a gap above it,
    /// that gap then has the colour of the upper pixel.
    pub fn pixel(&mut self, x: usize, y: usize, colour: Color) {
        let page = self.theme.page();
        let Some(cell) = self.cell(x, y / 2) else { return };
        let mut halves = [cell.bg, if cell.symbol() == "▄" { cell.fg } else { cell.bg }];
        halves[y % 2] = colour;
        match halves {
            [upper, lower] if upper == lower => cell.set_char(' ').set_style(page.bg(upper)),
            [upper, lower] => cell.set_char('▄').set_style(page.fg(lower).bg(upper)),
        };
    }

    pub fn fill(&mut self, area: PixelRect, colour: Color) {
        let whole_rows = area.y.div_ceil(2)..area.bottom() / 2;
        let cells = rect(area.x, whole_rows.start, area.width, whole_rows.len());
        self.blank(cells, self.theme.page().bg(colour));
        for y in (area.y..area.bottom()).filter(|y| !whole_rows.contains(&(y / 2))) {
            (area.x..area.right()).for_each(|x| self.pixel(x, y, colour));
        }
    }

    /// Paints the outermost pixels of `area`.
    pub fn frame(&mut self, area: PixelRect, colour: Color) {
        for y in [area.y, area.bottom().saturating_sub(1)] {
            self.fill(PixelRect { y, height: 1, ..area }, colour);
        }
        for x in [area.x, area.right().saturating_sub(1)] {
            self.fill(PixelRect { x, width: 1, ..area }, colour);
        }
    }

    /// Paints the outermost pixels of `area` in dashes, two on and two off, from each corner
    /// inwards.
    pub fn dashed_frame(&mut self, area: PixelRect, colour: Color) {
        let is_dash = |at: usize, length: usize| at.min(length - 1 - at) % 4 < 2;
        for across in (0..area.width).filter(|&at| is_dash(at, area.width)) {
            self.pixel(area.x + across, area.y, colour);
            self.pixel(area.x + across, area.bottom() - 1, colour);
        }
        for down in (0..area.height).filter(|&at| is_dash(at, area.height)) {
            self.pixel(area.x, area.y + down, colour);
            self.pixel(area.right() - 1, area.y + down, colour);
        }
    }

    /// Sets one pixel where there are no colours, as a block character in `style`.
    pub fn dot(&mut self, x: usize, y: usize, style: Style) {
        let Some(cell) = self.cell(x, y / 2) else { return };
        let glyph = match (cell.symbol(), y % 2) {
            ("█", _) | ("▀", 1) | ("▄", 0) => '█',
            (_, 0) => '▀',
            _ => '▄',
        };
        cell.set_char(glyph).set_style(style);
    }
}
