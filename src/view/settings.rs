//! How the app looks. Each setting is both a key and a command-line option.

use crate::named::Named;
use crate::scene::Language;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ThemeName {
    #[default]
    Auto,
    Dark,
    Light,
    HighContrast,
    Mono,
}

impl Named for ThemeName {
    const ALL: &[Self] = &[Self::Auto, Self::Dark, Self::Light, Self::HighContrast, Self::Mono];

    fn described(self) -> (&'static str, &'static str) {
        match self {
            Self::Auto => ("auto", "Light or dark, as the terminal is"),
            Self::Dark => ("dark", ""),
            Self::Light => ("light", ""),
            Self::HighContrast => ("high-contrast", ""),
            Self::Mono => ("mono", "No colour at all; the default under NO_COLOR"),
        }
    }

    fn aliases(self) -> &'static [&'static str] {
        if self == Self::Mono { &["colourless", "colorless", "none"] } else { &[] }
    }
}

/// What the terminal says of its own background, which the `auto` theme follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Background {
    #[default]
    Dark,
    Light,
}

/// The colours that can be shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColourDepth {
    #[default]
    TrueColour,
    Indexed,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub background: Background,
    pub depth: ColourDepth,
    pub theme: ThemeName,
    pub language: Language,
    pub ascii: bool,
    pub present: bool,
    pub split: bool,
    pub overview: bool,
    pub no_code: bool,
    pub no_motion: bool,
}
