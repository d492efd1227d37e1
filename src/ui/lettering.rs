//! Numerals and letters five pixels high, for large rooms and for the back row.

use std::sync::LazyLock;

use ratatui::style::Style;

use super::art::drawings;
use super::painter::Painter;
use super::pixels::PixelRect;

/// The dots in a letter's height.
pub const HEIGHT: usize = 5;
const DIGIT_WIDTH: usize = 3;
/// The empty dots between two letters.
const LETTER_GAP: usize = 1;
const SPACE: [&str; HEIGHT] = ["."; HEIGHT];

/// Each letter is a line that names the character, and then its rows.
static LETTERS: LazyLock<Vec<Vec<&str>>> =
    LazyLock::new(|| drawings(include_str!("../../assets/art/letters.txt")));

/// The drawing of `letter`, in which `#` is a dot.
fn dots_of(letter: char) -> Option<&'static [&'static str]> {
    let listed = LETTERS.iter().find(|lines| lines[0].starts_with(letter.to_ascii_lowercase()));
    match listed {
        // The first line only names the letter.
        Some(lines) => Some(&lines[1..]),
        None if letter == ' ' => Some(&SPACE),
        None => None,
    }
}

/// The pixels that each dot of a letter takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    wide: usize,
    high: usize,
}

impl Scale {
    /// The sizes of large letters that are at most `height` pixels high, largest first. Letters may
    /// be condensed by up to a third. ASCII has no half blocks, so there a dot is a whole number of
    /// rows.
    pub fn within(height: usize, is_ascii: bool) -> impl Iterator<Item = Self> {
        let highs = (1..=height / HEIGHT).rev().filter(move |high| !is_ascii || high % 2 == 0);
        highs.flat_map(move |high| {
            let narrowest = if is_ascii { high / 2 } else { high - high / 3 };
            (narrowest..=high).rev().map(move |wide| Self { wide, high })
        })
    }

    pub fn height(self) -> usize {
        HEIGHT * self.high
    }

    /// The most pixels of width that a number of this many characters takes.
    pub fn width_of_number(self, characters: usize) -> usize {
        (characters * (DIGIT_WIDTH + LETTER_GAP)).saturating_sub(LETTER_GAP) * self.wide
    }

    /// The width of `text` in pixels, or `None` if one of the letters has no drawing.
    pub fn width_of(self, text: &str) -> Option<usize> {
        let mut dots: usize = 0;
        for letter in text.chars() {
            dots += dots_of(letter)?[0].len() + LETTER_GAP;
        }
        Some(dots.saturating_sub(LETTER_GAP) * self.wide)
    }

    pub fn write_centred(self, painter: &mut Painter, place: PixelRect, text: &str, style: Style) {
        let width = self.width_of(text).unwrap_or_default();
        self.write(painter, place.centred(width, self.height()), text, style);
    }

    /// Writes `text` in the colour of `style` from the corner of `place`, and returns the part of
    /// `place` that follows the text.
    pub fn write(
        self,
        painter: &mut Painter,
        mut place: PixelRect,
        text: &str,
        style: Style,
    ) -> PixelRect {
        if painter.theme.is_ascii {
            place.y -= place.y % 2;
        }
        for rows in text.chars().filter_map(dots_of) {
            let width = rows[0].len() * self.wide;
            let pixels = (0..self.height()).flat_map(|y| (0..width).map(move |x| (x, y)));
            let is_dot =
                |&(x, y): &(usize, usize)| rows[y / self.high].as_bytes()[x / self.wide] == b'#';
            for (x, y) in pixels.filter(is_dot) {
                match style.fg {
                    Some(colour) => painter.pixel(place.x + x, place.y + y, colour),
                    None => painter.dot(place.x + x, place.y + y, style),
                }
            }
            place.x += width + LETTER_GAP * self.wide;
        }
        place
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_letter_is_a_rectangle_and_no_two_look_alike() {
        for (index, lines) in LETTERS.iter().enumerate() {
            let rows = &lines[1..];
            assert!(rows.len() == HEIGHT && rows.iter().all(|row| row.len() == rows[0].len()));
            assert!(LETTERS[..index].iter().all(|other| other[1..] != *rows), "{}", lines[0]);
        }
    }
}
