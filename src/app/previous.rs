//! The dungeons left behind, for `b` to go back to.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Session;
use crate::dungeon::Size;
use crate::origin::{Loaded, Origin};
use crate::solution::Solved;

/// 1 GiB, at 12 bytes for a room and its cell.
const MAX_KEPT_ROOMS: usize = (1 << 30) / 12;

#[derive(Clone)]
pub struct EarlierDungeon {
    origin: Origin,
    size: Size,
    /// `None` if the origin can make the dungeon again.
    solved: Option<Arc<Solved>>,
}

impl EarlierDungeon {
    /// What it takes to open the dungeon of `session` again. An example or a random dungeon is
    /// remade from its origin, and any other is kept whole.
    fn of(session: &Session) -> Self {
        let (origin, solved) = match session.origin {
            Origin::Example(_) | Origin::Random(_) => (session.origin.clone(), None),
            // Once edited, it is no longer what its origin holds.
            _ if session.history.is_unsaved() => (Origin::Typed, Some(session.solved.clone())),
            _ => (session.origin.clone(), Some(session.solved.clone())),
        };
        Self { origin, size: session.solved.size(), solved }
    }

    /// Roughly how many rooms must be made or solved to go back to this dungeon, as a measure of
    /// that job's effort.
    pub fn rooms(&self) -> usize {
        match self.origin {
            // It is remade from the recipe, whatever size discarded edits had given it.
            Origin::Random(recipe) => recipe.rooms_to_roll(),
            _ => self.size.rooms(),
        }
    }

    /// The dungeon ready to open again: the kept copy, or else one remade from its origin.
    pub fn loaded(self) -> Result<Loaded, String> {
        match self.solved {
            Some(solved) => Ok(Loaded::new(solved.dungeon.clone(), self.origin)),
            None => self.origin.remade().ok_or("That dungeon cannot be made again.".into()),
        }
    }

    fn rooms_in_memory(&self) -> usize {
        if self.solved.is_some() { self.size.rooms() } else { 0 }
    }
}

/// Oldest first.
#[derive(Default)]
pub struct PreviousDungeons(VecDeque<EarlierDungeon>);

impl PreviousDungeons {
    pub fn latest(&self) -> Option<&EarlierDungeon> {
        self.0.back()
    }

    pub fn forget_latest(&mut self) {
        self.0.pop_back();
    }

    /// Adds the dungeon of `left`. Gives a note for each dungeon that had to be forgotten to make
    /// room.
    pub fn remember(&mut self, left: &Session) -> Vec<String> {
        self.remember_within(MAX_KEPT_ROOMS, EarlierDungeon::of(left))
    }

    /// Adds `left`, and forgets the oldest dungeons that are kept whole until at most `max_rooms`
    /// are in memory. Gives a note for each one forgotten.
    fn remember_within(&mut self, max_rooms: usize, left: EarlierDungeon) -> Vec<String> {
        self.0.push_back(left);
        let mut notes = Vec::new();
        while self.0.iter().map(EarlierDungeon::rooms_in_memory).sum::<usize>() > max_rooms {
            let oldest = self.0.iter().position(|earlier| earlier.solved.is_some());
            let Some(oldest) = oldest else { break };
            let Some(EarlierDungeon { origin, size, .. }) = self.0.remove(oldest) else { break };
            let name = origin.name();
            notes.push(format!("to save memory, the earlier {size} dungeon ({name}) is forgotten"));
        }
        notes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::tests::{app_on, example};
    use crate::dungeon::Dungeon;

    #[test]
    fn only_a_dungeon_that_takes_memory_is_forgotten_and_never_in_silence() {
        let typed =
            |cols| EarlierDungeon::of(&app_on(Dungeon::filled(Size::new(2, cols), 0)).session);
        let mut previous = PreviousDungeons::default();
        for left in [EarlierDungeon::of(&example("classic").session), typed(3), typed(2)] {
            assert!(previous.remember_within(10, left).is_empty());
        }
        let notes = previous.remember_within(10, typed(1));
        assert_eq!(notes, ["to save memory, the earlier 2×3 dungeon (typed) is forgotten"]);
        assert_eq!(previous.0.iter().map(EarlierDungeon::rooms).collect::<Vec<_>>(), [9, 4, 2]);
    }
}
