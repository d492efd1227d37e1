//! One plain value for what is on screen. The command line, `y`, lesson pages and exports share it.

mod mode;
mod options;
mod settings;

use crate::approach::Approach;
use crate::dungeon::Pos;
use crate::origin::Origin;
use crate::scene::{Language, Part};
pub use mode::ModeName;
pub use options::{read_speed, read_step};
pub use settings::{Background, ColourDepth, Settings, ThemeName};

/// Steps a second.
pub const SLOWEST: f64 = 0.5;
/// Stands for the last step of any timeline.
pub const LAST_STEP: usize = usize::MAX;

/// A place in a timeline. A step that is not split is at its last part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub step: usize,
    pub part: Part,
}

impl Place {
    pub fn whole(step: usize) -> Self {
        Self { step, part: Part::Clamp }
    }
}

/// What is not given keeps its default, or stays as the user has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    /// Where the dungeon comes from.
    pub origin: Option<Origin>,
    pub approach: Option<&'static Approach>,
    pub step: Option<usize>,
    pub part: Option<Part>,
    pub speed: Option<f64>,
    pub mode: Option<ModeName>,
    pub cell: Option<Pos>,
    pub scroll: Option<Pos>,
    pub look: Look,
}

/// The [`Settings`] that were asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub theme: Option<ThemeName>,
    pub language: Option<Language>,
    pub ascii: Option<bool>,
    pub present: Option<bool>,
    pub split: Option<bool>,
    pub overview: Option<bool>,
    pub no_code: Option<bool>,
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
