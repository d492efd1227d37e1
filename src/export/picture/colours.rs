//! Colours as numbers, where there is no terminal to supply a palette and defaults.

use std::fmt::{self, Display};

use ratatui::style::{Color, Modifier, Style};

use crate::app::Background;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// This colour under `opacity` 255ths of `over`.
    pub fn under(self, over: Self, opacity: u8) -> Self {
        let cover = u32::from(opacity);
        let bare = u32::from(u8::MAX - opacity);
        Self(std::array::from_fn(|channel| {
            let sum = u32::from(self.0[channel]) * bare + u32::from(over.0[channel]) * cover;
            ((sum + 127) / 255) as u8
        }))
    }

    pub fn squared_distance(self, other: Self) -> u64 {
        self.0.into_iter().zip(other.0).map(|(a, b)| u64::from(a.abs_diff(b)).pow(2)).sum()
    }
}

impl Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// The colours of the text and of the background in `style`.
pub fn of(style: Style, background: Background) -> (Rgb, Rgb) {
    let (usual_text, usual_back) = match background {
        Background::Dark => (Rgb([0xe4, 0xe4, 0xea]), Rgb([0x14, 0x14, 0x1c])),
        Background::Light => (Rgb([0x1c, 0x1c, 0x24]), Rgb([0xff, 0xff, 0xff])),
    };
    let text = style.fg.and_then(exact).unwrap_or(usual_text);
    let back = style.bg.and_then(exact).unwrap_or(usual_back);
    if style.add_modifier.contains(Modifier::REVERSED) { (back, text) } else { (text, back) }
}

/// The red, green and blue of `colour`. The first 16 have none, as terminals redefine them, and no
/// theme uses those. The rest of the 256 are a 6×6×6 cube, and then 24 greys.
fn exact(colour: Color) -> Option<Rgb> {
    const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    Some(Rgb(match colour {
        Color::Rgb(red, green, blue) => [red, green, blue],
        Color::Indexed(index @ 16..232) => {
            [36, 6, 1].map(|place| CUBE_LEVELS[usize::from((index - 16) / place % 6)])
        }
        Color::Indexed(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        _ => return None,
    }))
}
