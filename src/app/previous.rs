//! The dungeons left behind, for `b` to go back to.

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock};

use super::Session;
use crate::dungeon::{Dungeon, MAX_SIDE, Size};
use crate::origin::{Loaded, Origin};

/// Eight of the largest dungeons, which is 512 MiB.
const MAX_KEPT_ROOMS: usize = 8 * MAX_SIDE * MAX_SIDE;

/// A large dungeon takes longer than a frame to copy, so this holds its whole table until a task does.
type LateCopy = LazyLock<Dungeon, Box<dyn FnOnce() -> Dungeon + Send>>;

#[derive(Clone)]
pub struct Earlier {
    origin: Origin,
    size: Size,
    /// Not kept if the origin can make it again.
    dungeon: Option<Arc<LateCopy>>,
}

impl Earlier {
    pub fn of(session: &Session) -> Self {
        let solved = session.solved.clone();
        let copy = || Some(Arc::new(LateCopy::new(Box::new(move || solved.dungeon.clone()))));
        let (origin, dungeon) = match session.origin {
            Origin::Example(_) | Origin::Random(_) => (session.origin.clone(), None),
            _ if session.history.is_unsaved() => (Origin::Typed, copy()),
            _ => (session.origin.clone(), copy()),
        };
        Self { origin, size: session.solved.size(), dungeon }
    }

    /// Makes the copy, and so lets the table go.
    pub fn slim_down(&self) {
        if let Some(dungeon) = &self.dungeon {
            LateCopy::force(dungeon);
        }
    }

    pub fn rooms(&self) -> usize {
        match self.origin {
            // Edits that were discarded may have changed the size.
            Origin::Random(recipe) => recipe.most_rooms(),
            _ => self.size.rooms(),
        }
    }

    pub fn loaded(self) -> Result<Loaded, String> {
        match self.dungeon {
            Some(dungeon) => Ok(Loaded::new(Dungeon::clone(&dungeon), self.origin)),
            None => self.origin.remade().ok_or("That dungeon cannot be made again.".into()),
        }
    }

    fn rooms_kept(&self) -> usize {
        if self.dungeon.is_some() { self.size.rooms() } else { 0 }
    }
}

/// Oldest first.
#[derive(Default)]
pub struct Previous(VecDeque<Earlier>);

impl Previous {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn latest(&self) -> Option<&Earlier> {
        self.0.back()
    }

    pub fn forget_latest(&mut self) {
        self.0.pop_back();
    }

    /// Gives a note for each dungeon that had to be forgotten to make room.
    pub fn remember(&mut self, left: Earlier) -> Vec<String> {
        self.remember_within(MAX_KEPT_ROOMS, left)
    }

    fn remember_within(&mut self, most_rooms: usize, left: Earlier) -> Vec<String> {
        self.0.push_back(left);
        let mut notes = Vec::new();
        while self.0.iter().map(Earlier::rooms_kept).sum::<usize>() > most_rooms
            && let Some(oldest) = self.0.iter().position(|earlier| earlier.dungeon.is_some())
            && let Some(Earlier { origin, size, .. }) = self.0.remove(oldest)
        {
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

    #[test]
    fn only_a_dungeon_that_takes_memory_is_forgotten_and_never_in_silence() {
        let typed = |cols| Earlier::of(&app_on(Dungeon::filled(Size::new(2, cols), 0)).session);
        let mut previous = Previous::default();
        for left in [Earlier::of(&example("classic").session), typed(3), typed(2)] {
            assert!(previous.remember_within(10, left).is_empty());
        }
        let notes = previous.remember_within(10, typed(1));
        assert_eq!(notes, ["to save memory, the earlier 2×3 dungeon (typed) is forgotten"]);
        assert_eq!(previous.0.iter().map(Earlier::rooms).collect::<Vec<_>>(), [9, 4, 2]);
    }
}
