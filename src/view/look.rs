//! The options that ask for [`Settings`]. What is not given stays as it is.

use super::{Settings, ThemeName, one_of};
use crate::scene::Language;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::Args)]
#[command(next_help_heading = "Look")]
pub struct Look {
    /// The colours [default: auto]
    #[arg(long, value_parser = one_of::<ThemeName>())]
    pub theme: Option<ThemeName>,
    /// Write nothing but ASCII
    #[arg(long, num_args = 0, default_missing_value = "true")]
    pub ascii: Option<bool>,
    /// Only the grids, the formula and the sentence, in large numerals
    #[arg(long, num_args = 0, default_missing_value = "true")]
    pub present: Option<bool>,
    /// Take each cell in three parts: compare, subtract, clamp
    #[arg(long, num_args = 0, default_missing_value = "true")]
    pub split: Option<bool>,
    /// Heat maps of the whole dungeon, in place of numbers
    #[arg(long, num_args = 0, default_missing_value = "true")]
    pub overview: Option<bool>,
    /// The language of the code pane [default: python]
    #[arg(long, value_parser = one_of::<Language>())]
    pub language: Option<Language>,
    /// Hide the code pane
    #[arg(long, num_args = 0, default_missing_value = "true")]
    pub no_code: Option<bool>,
    /// Draw only resting frames
    #[arg(long, num_args = 0, default_missing_value = "true")]
    pub no_motion: Option<bool>,
}

impl Look {
    /// Whatever in `settings` differs from the defaults.
    pub fn of(settings: Settings) -> Self {
        Self {
            theme: unless_default(settings.theme),
            language: unless_default(settings.language),
            ascii: unless_default(settings.ascii),
            present: unless_default(settings.present),
            split: unless_default(settings.split),
            overview: unless_default(settings.overview),
            no_code: unless_default(settings.no_code),
            no_motion: unless_default(settings.no_motion),
        }
    }

    /// The values in `settings` that this would override.
    pub fn beneath(self, settings: Settings) -> Self {
        Self {
            theme: self.theme.and(Some(settings.theme)),
            language: self.language.and(Some(settings.language)),
            ascii: self.ascii.and(Some(settings.ascii)),
            present: self.present.and(Some(settings.present)),
            split: self.split.and(Some(settings.split)),
            overview: self.overview.and(Some(settings.overview)),
            no_code: self.no_code.and(Some(settings.no_code)),
            no_motion: self.no_motion.and(Some(settings.no_motion)),
        }
    }

    pub fn over(self, base: Settings) -> Settings {
        Settings {
            theme: self.theme.unwrap_or(base.theme),
            language: self.language.unwrap_or(base.language),
            ascii: self.ascii.unwrap_or(base.ascii),
            present: self.present.unwrap_or(base.present),
            split: self.split.unwrap_or(base.split),
            overview: self.overview.unwrap_or(base.overview),
            no_code: self.no_code.unwrap_or(base.no_code),
            no_motion: self.no_motion.unwrap_or(base.no_motion),
            ..base
        }
    }
}

pub fn unless_default<T: Default + PartialEq>(value: T) -> Option<T> {
    (value != T::default()).then_some(value)
}
