//! The things to do with a dungeon, by name.

use crate::named::Named;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ModeName {
    #[default]
    Watch,
    Inspect,
    Edit,
    Quiz,
    Play,
    Compare,
    Paths,
    Flaws,
    /// It deals its own dungeons, so it is a command and not a value of `--mode`.
    Practice,
}

impl Named for ModeName {
    const ALL: &[Self] = &[
        Self::Watch,
        Self::Inspect,
        Self::Edit,
        Self::Quiz,
        Self::Play,
        Self::Compare,
        Self::Paths,
        Self::Flaws,
    ];

    fn described(self) -> (&'static str, &'static str) {
        match self {
            Self::Watch => ("watch", "Step through the approach"),
            Self::Inspect => ("inspect", "Look into any cell"),
            Self::Edit => ("edit", "Change the rooms"),
            Self::Quiz => ("quiz", "Predict each cell"),
            Self::Play => ("play", "Steer the knight"),
            Self::Compare => ("compare", "List every approach's answer and cost"),
            Self::Paths => ("paths", "Show every optimal path"),
            Self::Flaws => ("flaws", "Lay each flawed route over the optimal one"),
            Self::Practice => ("practice", ""),
        }
    }
}
