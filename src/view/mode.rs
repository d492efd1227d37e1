//! The things to do with a dungeon, by name.

use crate::named::{EnumMessage, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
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
    #[strum(message = "List every approach's answer and work")]
    Compare,
    #[strum(message = "The same, opened on a flawed approach")]
    Flaws,
    #[strum(message = "Show every optimal path")]
    Paths,
}
