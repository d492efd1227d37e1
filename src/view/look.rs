//! The options that ask for [`Settings`]. What is not given stays as it is.

use clap::ArgAction::SetTrue;
use clap::builder::{BoolValueParser, TypedValueParser};

use super::{Settings, ThemeName, one_of};
use crate::scene::Language;

/// On, off, or left as it is.
type Switch = Option<bool>;

/// Parses a flag such as `--ascii` as `Some(true)` if it is given, and otherwise as `None`, which
/// leaves the setting as it is.
fn on_if_named() -> impl TypedValueParser<Value = Switch> {
    BoolValueParser::new().map(|is_named| is_named.then_some(true))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::Args)]
#[command(next_help_heading = "Look")]
pub struct Look {
    /// The colours [default: auto]
    #[arg(long, value_parser = one_of::<ThemeName>())]
    pub theme: Option<ThemeName>,
    /// Write nothing but ASCII
    #[arg(long, action = SetTrue, value_parser = on_if_named())]
    pub ascii: Switch,
    /// Only the grids, the formula and the sentence, in large numerals
    #[arg(long, action = SetTrue, value_parser = on_if_named())]
    pub present: Switch,
    /// Take each cell in three parts: compare, subtract, clamp
    #[arg(long, action = SetTrue, value_parser = on_if_named())]
    pub split: Switch,
    /// Heat maps of the whole dungeon, in place of numbers
    #[arg(long, action = SetTrue, value_parser = on_if_named())]
    pub overview: Switch,
    /// The language of the code pane [default: python]
    #[arg(long, value_parser = one_of::<Language>())]
    pub language: Option<Language>,
    /// Hide the code pane
    #[arg(long, action = SetTrue, value_parser = on_if_named())]
    pub no_code: Switch,
    /// Draw only resting frames
    #[arg(long, action = SetTrue, value_parser = on_if_named())]
    pub no_motion: Switch,
}

impl Look {
    /// The options that would reproduce `settings`: only those that differ from the defaults are
    /// set.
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

    /// These options, less any that `other` sets, so that a user's choice outlasts a lesson page's.
    pub fn without(self, other: Self) -> Self {
        Self {
            theme: self.theme.filter(|_| other.theme.is_none()),
            language: self.language.filter(|_| other.language.is_none()),
            ascii: self.ascii.filter(|_| other.ascii.is_none()),
            present: self.present.filter(|_| other.present.is_none()),
            split: self.split.filter(|_| other.split.is_none()),
            overview: self.overview.filter(|_| other.overview.is_none()),
            no_code: self.no_code.filter(|_| other.no_code.is_none()),
            no_motion: self.no_motion.filter(|_| other.no_motion.is_none()),
        }
    }

    /// `base`, with each setting that these options give changed to match.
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

/// `value`, or `None` if it is the default, so that a command line need not mention it.
pub fn unless_default<T: Default + PartialEq>(value: T) -> Option<T> {
    (value != T::default()).then_some(value)
}
