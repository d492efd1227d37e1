//! The figures in the rooms, drawn as text in `assets/art/`.

use std::collections::HashMap;
use std::sync::LazyLock;

use ratatui::style::Color;

use super::painter::Painter;
use super::palette::{Palette, colour};
use super::pixels::PixelRect;
use crate::app::Background;

/// Rows of letters, each of which names a colour.
type Rows = Vec<&'static str>;

/// One figure's drawings, from the smallest up.
type Sizes = LazyLock<Vec<Rows>>;

static KNIGHT: Sizes = Sizes::new(|| drawings(include_str!("../../assets/art/knight.txt")));
static PRINCESS: Sizes = Sizes::new(|| drawings(include_str!("../../assets/art/princess.txt")));
static SKULL: Sizes = Sizes::new(|| drawings(include_str!("../../assets/art/skull.txt")));
static DEMON: Sizes = Sizes::new(|| drawings(include_str!("../../assets/art/demon.txt")));
static POTION: Sizes = Sizes::new(|| drawings(include_str!("../../assets/art/potion.txt")));
static COLOURS: LazyLock<HashMap<char, [(u32, u8); 2]>> = LazyLock::new(|| {
    include_str!("../../assets/art/colours.txt").lines().filter_map(parse_colour).collect()
});

/// The drawings in a file of art, where empty lines stand between them.
pub fn drawings(text: &'static str) -> Vec<Rows> {
    let lines: Vec<_> = text.lines().collect();
    lines.split(|line| line.is_empty()).filter(|rows| !rows.is_empty()).map(<[_]>::to_vec).collect()
}

/// Reads a line of `colours.txt`: a letter, and its RGB and its index on dark and then on light.
fn parse_colour(line: &str) -> Option<(char, [(u32, u8); 2])> {
    let words: Vec<_> = line.split_whitespace().collect();
    let [letter, dark_rgb, dark_index, light_rgb, light_index, ..] = words[..] else { return None };
    let pair = |rgb, index: &str| Some((u32::from_str_radix(rgb, 16).ok()?, index.parse().ok()?));
    Some((letter.parse().ok()?, [pair(dark_rgb, dark_index)?, pair(light_rgb, light_index)?]))
}

/// The colour that `letter` stands for in a figure's drawing. `None` leaves the pixel unpainted.
fn colour_of(letter: char, palette: &Palette) -> Option<Color> {
    let &[on_dark, on_light] = COLOURS.get(&letter)?;
    let (rgb, index) = if palette.background == Background::Dark { on_dark } else { on_light };
    Some(colour(palette.depth, rgb, index))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Figure {
    Knight,
    /// The knight, once he has fallen.
    Skull,
    Princess,
    /// With its share, from 0 to 1, of the strongest in the dungeon.
    Demon(f64),
    Potion(f64),
}

/// A drawing, at a whole number of pixels for each letter.
#[derive(Clone, Copy)]
pub struct Sprite {
    rows: &'static [&'static str],
    zoom: usize,
}

impl Figure {
    /// The figure as it stands in a room `height` pixels high, if that is high enough.
    pub fn sprite(self, height: usize) -> Option<Sprite> {
        let tallest = KNIGHT.last()?.len();
        // A room several times as high as the largest drawing has that drawing enlarged.
        let zoom = (height / (tallest + 1)).max(1);
        let (sizes, smaller_by) = match self {
            Self::Knight => (&KNIGHT, 0),
            Self::Skull => (&SKULL, 0),
            Self::Princess => (&PRINCESS, 0),
            Self::Demon(share) => (&DEMON, sizes_below_the_largest(share)),
            Self::Potion(share) => (&POTION, sizes_below_the_largest(share)),
        };
        let largest = sizes.iter().rposition(|rows| rows.len() * zoom <= height)?;
        Some(Sprite { rows: &sizes[largest.saturating_sub(smaller_by)], zoom })
    }
}

/// How many sizes smaller a demon or potion is drawn, given its `share` of the strongest one's
/// value, from 0 to 1.
fn sizes_below_the_largest(share: f64) -> usize {
    match share {
        ..=0.3 => 2,
        ..=0.65 => 1,
        _ => 0,
    }
}

impl Sprite {
    pub fn width(self) -> usize {
        self.rows.iter().map(|row| row.len()).max().unwrap_or(0) * self.zoom
    }

    pub fn height(self) -> usize {
        self.rows.len() * self.zoom
    }

    /// Draws the sprite standing in the middle of the floor of `place`.
    pub fn draw(self, painter: &mut Painter, palette: &Palette, place: PixelRect) {
        let left = place.x + place.width.saturating_sub(self.width()) / 2;
        let top = place.bottom().saturating_sub(self.height());
        let zoom = self.zoom;
        for (down, row) in self.rows.iter().enumerate() {
            for (across, letter) in row.chars().enumerate() {
                if let Some(colour) = colour_of(letter, palette) {
                    let (x, y) = (left + across * zoom, top + down * zoom);
                    painter.fill(PixelRect { x, y, width: zoom, height: zoom }, colour);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::ColourDepth;

    #[test]
    fn every_drawing_is_a_rectangle_of_known_colours_and_larger_than_the_last() {
        let palette = Palette::dark(ColourDepth::Indexed);
        for sizes in [&KNIGHT, &SKULL, &PRINCESS, &DEMON, &POTION] {
            assert!(sizes.is_sorted_by(|lower, higher| lower.len() < higher.len()));
            for rows in sizes.iter() {
                assert!(rows.iter().all(|row| row.len() == rows[0].len()), "{rows:?}");
                let is_known = |letter| letter == '.' || colour_of(letter, &palette).is_some();
                assert!(rows.concat().chars().all(is_known), "{rows:?}");
            }
        }
    }

    #[test]
    fn a_stronger_figure_is_larger_and_none_outgrows_the_knight() {
        for (height, figure) in
            (6..40).flat_map(|it| [Figure::Demon, Figure::Potion].map(|f| (it, f)))
        {
            let sprites = [0.1, 0.5, 1.0].map(|share| figure(share).sprite(height).unwrap());
            let knight = Figure::Knight.sprite(height).unwrap();
            assert!(sprites.is_sorted_by(|weaker, stronger| weaker.height() < stronger.height()));
            assert!(sprites[2].width() <= knight.width() && sprites[2].height() <= knight.height());
        }
    }
}
