//! The things to do with a dungeon, by name.

use crate::named::{EnumMessage, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum ModeName {
    #[default]
    #[strum(message = "Step through the approach")]
    Watch,
    #[strum(message = "Look into any cell")]
    Inspect,
    #[strum(message = "Change the rooms")]
    Edit,
    #[strum(message = "Predict each cell")]
    Quiz,
    #[strum(message = "Steer the knight")]
    Play,
    #[strum(message = "List every approach's answer and cost")]
    Compare,
    #[strum(message = "Show every optimal path")]
    Paths,
    #[strum(message = "Lay each flawed route over the optimal one")]
    Flaws,
    /// It deals its own dungeons, so it is a command and not a value of `--mode`.
    Practice,
}

impl VariantArray for ModeName {
    const VARIANTS: &[Self] = &[
        Self::Watch,
        Self::Inspect,
        Self::Edit,
        Self::Quiz,
        Self::Play,
        Self::Compare,
        Self::Paths,
        Self::Flaws,
    ];
}
