//! How the app looks. Each setting is both a key and a command-line option.

use crate::approach::Language;
use crate::text::name_of;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum ThemeName {
    /// Suits any background
    #[default]
    Auto,
    Dark,
    Light,
    HighContrast,
    /// No colour at all; the default under NO_COLOR
    #[value(aliases = ["colourless", "colorless", "none"])]
    Mono,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub theme: ThemeName,
    pub language: Language,
    pub ascii: bool,
    pub present: bool,
    pub split: bool,
    pub overview: bool,
    pub no_code: bool,
}

impl Settings {
    /// The options that differ from the defaults.
    pub fn arguments(self) -> Vec<String> {
        let mut arguments = Vec::new();
        if self.theme != ThemeName::default() {
            arguments.extend(["--theme".into(), name_of(self.theme)]);
        }
        if self.language != Language::default() {
            arguments.extend(["--language".into(), name_of(self.language)]);
        }
        let switches = [
            (self.ascii, "--ascii"),
            (self.present, "--present"),
            (self.split, "--split"),
            (self.overview, "--overview"),
            (self.no_code, "--no-code"),
        ];
        arguments
            .extend(switches.into_iter().filter(|switch| switch.0).map(|switch| switch.1.into()));
        arguments
    }
}
