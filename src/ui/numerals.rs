//! Numerals of three by five pixels, for the back row. A character cell is two pixels high.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::painter::{Painter, sides};

const GLYPHS: &str = "0123456789-+/?×x~";
const PIXELS: [&str; 5] = [
    "### ##. ### ### #.# ### ### ### ### ### .. ... ..# ### ... #.# ...",
    "#.# .#. ..# ..# #.# #.. #.. ..# #.# #.# .. .#. ..# ..# #.# #.# ...",
    "#.# .#. ### ### ### ### ### ..# ### ### ## ### .#. .## .#. .#. ##.",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# .. .#. #.. ... #.# #.# .##",
    "### ### ### ### ..# ### ### ..# ### ### .. ... #.. .#. ... #.# ...",
];

/// The size of a pixel, in columns and in half rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Scale {
    wide: usize,
    high: usize,
}

impl Scale {
    /// The scales that fit in `rows`, largest first. ASCII has no half blocks.
    pub fn within(rows: usize, ascii: bool) -> impl Iterator<Item = Self> {
        let heights =
            (1..=rows * 2 / PIXELS.len()).rev().filter(move |high| !ascii || high % 2 == 0);
        let narrowest = move |high: usize| if ascii { high / 2 } else { high - high / 3 };
        heights.flat_map(move |high| {
            (narrowest(high)..=high + high / 2).rev().map(move |wide| Self { wide, high })
        })
    }

    pub fn rows(self) -> usize {
        (PIXELS.len() * self.high).div_ceil(2)
    }

    pub fn width_of(self, characters: usize) -> usize {
        (4 * characters - 1) * self.wide
    }

    /// Centres `number` in the top rows of `area`, and says whether it has the glyphs for it.
    pub fn draw(self, painter: &mut Painter, area: Rect, number: &str, style: Style) -> bool {
        let glyph = |line: &'static str, c| {
            line.split(' ').nth(GLYPHS.chars().position(|glyph| glyph == c)?)
        };
        let lines = PIXELS.map(|line| {
            Some(number.chars().map(|c| glyph(line, c)).collect::<Option<Vec<_>>>()?.join("."))
        });
        let Some(columns) = lines[0].as_ref().map(|line| line.len() * self.wide) else {
            return false;
        };
        // An odd number of half rows leaves its spare half at the top, clear of the rule.
        let spare = PIXELS.len() * self.high % 2;
        let is_set = |x: usize, half: usize| {
            let line =
                half.checked_sub(spare).and_then(|half| lines.get(half / self.high)?.as_ref());
            line.is_some_and(|line| line.as_bytes()[x / self.wide] == b'#')
        };
        let [left, top, width, _] = sides(area);
        for (x, y) in (0..columns).flat_map(|x| (0..self.rows()).map(move |y| (x, y))) {
            let block = [' ', '▀', '▄', '█']
                [usize::from(is_set(x, 2 * y)) + 2 * usize::from(is_set(x, 2 * y + 1))];
            painter.glyph(left + width.saturating_sub(columns) / 2 + x, top + y, block, style);
        }
        true
    }
}
