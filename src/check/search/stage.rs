//! Sorts dungeons into stages. Each needs one more idea than those before it, so the first stage
//! that a solution fails tells which idea it lacks, in any language and with no look at its code.

use serde_json::Value;

use crate::dungeon::Dungeon;
use crate::named::{EnumMessage, IntoStaticStr, Named, VariantArray};
use crate::solution::least_health;

/// Even trying every order of moves is quick up to here.
pub const MAX_SMALL_ROOMS: usize = 25;
/// Up to here no route of a small dungeon comes near 999, which people use for infinity.
pub const MAX_SMALL_VALUE: i32 = 30;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Stage {
    #[strum(message = "a single room")]
    OneRoom,
    #[strum(message = "a corridor (one row or column) of demons")]
    Demons,
    #[strum(message = "a corridor where a potion pays for a later demon")]
    EarlyPotion,
    #[strum(message = "a corridor with a potion after the lowest point")]
    LatePotion,
    #[strum(message = "a grid of demons")]
    Fork,
    #[strum(message = "a grid of demons and potions")]
    TradeOff,
    #[strum(message = "rooms up to ±1000")]
    BigValues,
    #[strum(message = "grids up to 200×200")]
    BigGrid,
}

impl Stage {
    /// The stage that `dungeon` tests, by its size, its shape and its values.
    /// An empty room counts as a potion of 0, so that the stages of demons hold nothing else.
    pub fn of(dungeon: &Dungeon) -> Self {
        let size = dungeon.size();
        let rooms = dungeon.cells();
        let width = size.rows.min(size.cols);
        let has_big_values = rooms.iter().any(|room| room.abs() > MAX_SMALL_VALUE);
        let has_only_demons = rooms.iter().all(|&room| room < 0);
        // A long, thin dungeon makes large sums out of few routes.
        if has_big_values && (is_small(dungeon) || width <= 2) {
            Self::BigValues
        } else if !is_small(dungeon) {
            Self::BigGrid
        } else if size.rooms() == 1 {
            Self::OneRoom
        } else if width > 1 {
            if has_only_demons { Self::Fork } else { Self::TradeOff }
        } else if has_only_demons {
            Self::Demons
        } else if ends_at_its_lowest(dungeon) {
            Self::EarlyPotion
        } else {
            Self::LatePotion
        }
    }

    /// The stages whose dungeons are small in both size and values, in order.
    pub fn all_small() -> Vec<Self> {
        Self::ALL.iter().copied().filter(|stage| !stage.is_big()).collect()
    }

    /// Whether it is one of the last two stages, of big values and of big grids.
    pub fn is_big(self) -> bool {
        self >= Self::BigValues
    }
}

/// Whether `dungeon` has so few rooms that no method is slow on it. Its values may be big.
pub fn is_small(dungeon: &Dungeon) -> bool {
    dungeon.size().rooms() <= MAX_SMALL_ROOMS
}

pub fn has_potion(dungeon: &Dungeon) -> bool {
    dungeon.cells().iter().any(|&room| room > 0)
}

/// Whether the knight is at his weakest in the corridor's last room, and weaker than he set out.
/// Its total then gives the answer, as in `[3, -5]` but not in `[-5, 3]`.
fn ends_at_its_lowest(corridor: &Dungeon) -> bool {
    let total: i64 = corridor.cells().iter().map(|&room| i64::from(room)).sum();
    total < 0 && least_health(corridor) == 1 - total
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StageResult {
    #[default]
    Passed,
    Failed,
    /// It had failed another stage already, and this one took too long to wait for.
    Unfinished,
}

/// How a solution did in each stage. A stage has passed until it is known not to have.
#[derive(Clone, Default)]
pub struct Stages([StageResult; Stage::ALL.len()]);

impl Stages {
    pub fn fail(&mut self, stage: Stage) {
        self.0[stage as usize] = StageResult::Failed;
    }

    /// Marks a stage as unfinished, unless it has failed already.
    pub fn give_up(&mut self, stage: Stage) {
        if self.has_passed(stage) {
            self.0[stage as usize] = StageResult::Unfinished;
        }
    }

    pub fn result(&self, stage: Stage) -> StageResult {
        self.0[stage as usize]
    }

    pub fn has_passed(&self, stage: Stage) -> bool {
        self.result(stage) == StageResult::Passed
    }

    pub fn passed(&self) -> Vec<Stage> {
        Stage::ALL.iter().copied().filter(|&stage| self.has_passed(stage)).collect()
    }

    pub fn first_failed(&self) -> Option<Stage> {
        Stage::ALL.iter().copied().find(|&stage| self.result(stage) == StageResult::Failed)
    }

    pub fn json(&self) -> Value {
        let value = |stage| match self.result(stage) {
            StageResult::Passed => Value::Bool(true),
            StageResult::Failed => Value::Bool(false),
            StageResult::Unfinished => Value::Null,
        };
        Stage::ALL.iter().map(|&stage| (stage.name(), value(stage))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dungeon::Size;

    #[test]
    fn a_dungeon_is_in_the_first_stage_whose_ideas_solve_it() {
        let rows_of = |cols, rooms: &[i32]| Stage::of(&Dungeon::new(cols, rooms.into()));
        assert_eq!(rows_of(1, &[5]), Stage::OneRoom);
        assert_eq!(rows_of(1, &[-5, -2]), Stage::Demons);
        assert_eq!(rows_of(2, &[3, -5]), Stage::EarlyPotion);
        assert_eq!(rows_of(2, &[-5, 3]), Stage::LatePotion);
        assert_eq!(rows_of(2, &[5, -3]), Stage::LatePotion);
        assert_eq!(rows_of(2, &[-1, -2, -3, -4]), Stage::Fork);
        assert_eq!(rows_of(2, &[-1, 0, -3, -4]), Stage::TradeOff);
        assert_eq!(rows_of(1, &[-1000]), Stage::BigValues);
        assert_eq!(Stage::of(&Dungeon::filled(Size::new(200, 2), -1000)), Stage::BigValues);
        assert_eq!(Stage::of(&Dungeon::filled(Size::new(6, 6), -1000)), Stage::BigGrid);
    }
}
