//! How each [`Ink`] looks.
//!
//! Colours are indexed, since some terminals garble RGB. Opposites are orange and blue, which
//! red-green colour blindness keeps apart, and a sign or a bracket always says the same thing.

use ratatui::style::{Color, Style};

use crate::app::ThemeName;
use crate::text::Ink;

#[derive(Clone, Copy)]
pub struct Theme(Option<&'static Palette>);

struct Palette {
    /// Text and background, or the terminal's own.
    page: Option<(u8, u8)>,
    muted: u8,
    key: u8,
    demon: u8,
    potion: u8,
    /// Behind black text: current, winner, loser, path, rival, critical and changed.
    chips: [u8; 7],
}

const CHIPS: [u8; 7] = [220, 117, 250, 183, 180, 209, 223];
const AUTO: Palette =
    Palette { page: None, muted: 244, key: 98, demon: 166, potion: 32, chips: CHIPS };
const DARK: Palette =
    Palette { page: Some((253, 234)), muted: 245, key: 141, demon: 209, potion: 81, chips: CHIPS };
const LIGHT: Palette =
    Palette { page: Some((234, 231)), muted: 242, key: 55, demon: 130, potion: 25, chips: CHIPS };
const HIGH_CONTRAST: Palette = Palette {
    page: Some((231, 16)),
    muted: 252,
    key: 226,
    demon: 214,
    potion: 87,
    chips: [226, 51, 252, 219, 215, 208, 231],
};

const BLACK: Color = Color::Indexed(16);

impl Theme {
    pub fn named(name: ThemeName) -> Self {
        Self(match name {
            ThemeName::Auto => Some(&AUTO),
            ThemeName::Dark => Some(&DARK),
            ThemeName::Light => Some(&LIGHT),
            ThemeName::HighContrast => Some(&HIGH_CONTRAST),
            ThemeName::Mono => None,
        })
    }

    pub fn has_colour(self) -> bool {
        self.0.is_some()
    }

    pub fn page(self) -> Style {
        let colours = self.0.and_then(|palette| palette.page);
        colours.map_or(Style::reset(), |(text, back)| {
            Style::reset().fg(Color::Indexed(text)).bg(Color::Indexed(back))
        })
    }

    pub fn style(self, ink: Ink) -> Style {
        let Some(palette) = self.0 else { return colourless(ink) };
        let text = |colour| Style::new().fg(Color::Indexed(colour));
        let chip = |index: usize| Style::new().fg(BLACK).bg(Color::Indexed(palette.chips[index]));
        match ink {
            Ink::Plain => Style::new(),
            Ink::Strong => Style::new().bold(),
            Ink::Emphasis => Style::new().italic(),
            Ink::Code | Ink::Keyword | Ink::Literal | Ink::Function => text(palette.key),
            Ink::Muted => text(palette.muted),
            Ink::Key => text(palette.key).bold(),
            Ink::Demon => text(palette.demon),
            Ink::Potion => text(palette.potion),
            Ink::Good => text(palette.potion).bold(),
            Ink::Bad => text(palette.demon).bold(),
            Ink::Current => chip(0).bold(),
            Ink::Winner => chip(1),
            Ink::Loser => chip(2),
            Ink::Path => chip(3),
            Ink::Rival => chip(4),
            Ink::Critical => chip(5).bold(),
            Ink::Changed => chip(6),
        }
    }
}

fn colourless(ink: Ink) -> Style {
    match ink {
        Ink::Plain | Ink::Muted | Ink::Demon | Ink::Potion | Ink::Loser => Style::new(),
        Ink::Strong | Ink::Key | Ink::Good | Ink::Bad | Ink::Winner | Ink::Changed => {
            Style::new().bold()
        }
        Ink::Emphasis => Style::new().italic(),
        Ink::Code | Ink::Keyword | Ink::Literal | Ink::Function => Style::new(),
        Ink::Path | Ink::Rival => Style::new().reversed(),
        Ink::Current | Ink::Critical => Style::new().reversed().bold(),
    }
}

/// The heat maps run from dark to bright, and are the same in every theme that has colour.
pub const DEMON_HEAT: &[u8] = &[235, 236, 52, 88, 130, 166];
pub const POTION_HEAT: &[u8] = &[235, 23, 24, 31, 38, 45];
pub const NUMBER_HEAT: &[u8] = &[17, 18, 19, 55, 91, 126, 162, 167, 173, 179];
/// Brighter than any heat.
pub const TRAIL_HEAT: u8 = 231;
