//! How the app looks. Each setting is both a key and a command-line option.

use crate::named::{EnumMessage, IntoStaticStr, VariantArray};
use crate::scene::Language;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum ThemeName {
    #[default]
    #[strum(message = "Light or dark, as the terminal is")]
    Auto,
    Dark,
    Light,
    HighContrast,
    #[strum(
        to_string = "mono",
        serialize = "colourless",
        serialize = "colorless",
        serialize = "none"
    )]
    #[strum(message = "No colour at all; the default under NO_COLOR")]
    Mono,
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
