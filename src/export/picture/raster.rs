//! A picture as pixels.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Modifier;

use super::font::Fonts;
use super::shapes::{Piece, Point};
use super::{Glyph, Rgb, Spot};

/// Paints cells, and remembers the shape of each glyph that it has drawn.
pub struct Raster {
    fonts: Fonts,
    /// The number of shades at a glyph's edge, from none of its colour to all.
    shades: u16,
    masks: HashMap<(String, Modifier, Size), Mask>,
    /// The characters that it was asked for and the font lacks.
    pub missing_glyphs: BTreeSet<char>,
}

/// How opaque a glyph is in each pixel of its cell.
struct Mask {
    cell: Size,
    opacity: Vec<u8>,
}

impl Raster {
    /// A painter that smooths a glyph's edges with so many `shades`.
    pub fn new(shades: u16) -> Result<Self> {
        Ok(Self {
            fonts: Fonts::load()?,
            shades,
            masks: HashMap::new(),
            missing_glyphs: BTreeSet::new(),
        })
    }

    /// Gives `put` the colour of every pixel in `frame`, which is where the spot's cell lies.
    pub fn paint(&mut self, spot: &Spot, frame: Rect, mut put: impl FnMut(Position, Rgb)) {
        let cell = frame.as_size();
        let overlay = spot.glyph.as_ref().map(|glyph| (glyph.colour, self.mask(glyph, cell)));
        let halfway = frame.y + cell.height.div_ceil(2);
        for (index, at) in frame.positions().enumerate() {
            let back = spot.halves[usize::from(at.y >= halfway)];
            put(at, overlay.map_or(back, |(colour, mask)| back.under(colour, mask.opacity[index])));
        }
    }

    /// The mask of `glyph`, which is drawn only the first time.
    fn mask(&mut self, glyph: &Glyph, cell: Size) -> &Mask {
        self.masks.entry((glyph.symbol.clone(), glyph.modifier, cell)).or_insert_with(|| {
            self.missing_glyphs.extend(letters(glyph).filter(|&letter| self.fonts.lacks(letter)));
            Mask::of(glyph, cell, &self.fonts).rounded_to_shades(self.shades)
        })
    }
}

/// What the font has to draw: a letter and the accents that combine with it.
fn letters(glyph: &Glyph) -> impl Iterator<Item = char> {
    const VARIATION_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];
    glyph.symbol.chars().filter(|it| glyph.is_lettering() && !VARIATION_SELECTORS.contains(it))
}

impl Mask {
    /// How opaque `glyph` is in each pixel of a `cell`, whether a font draws it or geometry does.
    fn of(glyph: &Glyph, cell: Size, fonts: &Fonts) -> Self {
        let pixels = usize::from(cell.width) * usize::from(cell.height);
        let mut mask = Self { cell, opacity: vec![0; pixels] };
        for letter in letters(glyph) {
            fonts.draw(letter, glyph.modifier, cell, |x, y, share| mask.cover(x, y, share));
        }
        for piece in glyph.pieces(cell) {
            match piece {
                Piece::Block(rect) | Piece::Line(rect) => {
                    rect.positions().for_each(|at| mask.cover(at.x.into(), at.y.into(), 1.0))
                }
                Piece::Triangle(corners) => mask.triangle(corners),
            }
        }
        mask
    }

    /// Makes a pixel at least `coverage` opaque, from 0 to 1. One outside the cell is ignored.
    fn cover(&mut self, x: i32, y: i32, coverage: f32) {
        let (width, height) = (i32::from(self.cell.width), i32::from(self.cell.height));
        if (0..width).contains(&x) && (0..height).contains(&y) {
            let pixel = &mut self.opacity[(y * width + x) as usize];
            *pixel = (*pixel).max((coverage * 255.0).round() as u8);
        }
    }

    /// Fills a triangle whose corners go clockwise. For smooth edges, a pixel is the more opaque
    /// the further its centre lies inside the nearest side.
    fn triangle(&mut self, [a, b, c]: [Point; 3]) {
        for at in Rect::from(self.cell).positions() {
            let (x, y) = (f32::from(at.x) + 0.5, f32::from(at.y) + 0.5);
            let distance_inside = |(from, to): (Point, Point)| {
                let (dx, dy) = (to.0 - from.0, to.1 - from.1);
                (dx * (y - from.1) - dy * (x - from.0)) / (dx * dx + dy * dy).sqrt()
            };
            let depth =
                [(a, b), (b, c), (c, a)].map(distance_inside).into_iter().fold(f32::MAX, f32::min);
            self.cover(at.x.into(), at.y.into(), depth.min(0.5) + 0.5);
        }
    }

    /// Rounds each opacity to the nearest of so many `shades`.
    fn rounded_to_shades(mut self, shades: u16) -> Self {
        let steps = u32::from(shades - 1);
        for opacity in &mut self.opacity {
            let step = (u32::from(*opacity) * steps + 127) / 255;
            *opacity = (step * 255 / steps) as u8;
        }
        self
    }
}
