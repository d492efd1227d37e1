//! Changes to a dungeon, and the history that takes them back.

use std::sync::Arc;

use super::Axis;
use crate::dungeon::{Dungeon, Grid, Pos, Size};
use crate::solution::Solved;

#[derive(Clone)]
pub enum Change {
    Set(Pos, i32),
    Insert(Axis, usize, Vec<i32>),
    Remove(Axis, usize),
}

/// A move in the history of the dungeon.
#[derive(Clone)]
pub enum Revision {
    Make(Change),
    /// Takes the last change back for good, and makes this one in its place.
    Amend(Option<Change>),
    Undo,
    Redo,
}

/// A change that was made, and how far it spread through the table.
#[derive(Clone)]
pub struct AppliedChange {
    pub change: Change,
    pub answer_before: i64,
    pub cells_changed: usize,
    pub has_changed: Arc<Grid<bool>>,
}

impl AppliedChange {
    pub fn of(change: Change, old: &Solved, new: &Solved) -> Self {
        let differs =
            |pos| change.source_of(pos).is_none_or(|source| old.table[source] != new.table[pos]);
        let has_changed = Arc::new(Grid::from_fn(new.size(), differs));
        let cells_changed = has_changed.cells().iter().filter(|&&changed| changed).count();
        Self { change, answer_before: old.answer(), cells_changed, has_changed }
    }
}

impl Axis {
    /// The coordinate that counts lines of this kind, and the one that runs along them.
    pub fn split(self, Pos { row, col }: Pos) -> (usize, usize) {
        if self == Self::Row { (row, col) } else { (col, row) }
    }

    pub fn join(self, line: usize, along: usize) -> Pos {
        if self == Self::Row { Pos::new(line, along) } else { Pos::new(along, line) }
    }

    /// How many lines of this kind there are, and how long each is.
    pub fn measure(self, size: Size) -> (usize, usize) {
        self.split(Pos::new(size.rows, size.cols))
    }
}

impl Change {
    /// Where the room that is at `pos` after this change was before it.
    fn source_of(&self, pos: Pos) -> Option<Pos> {
        match *self {
            Self::Set(..) => Some(pos),
            Self::Insert(axis, index, _) => {
                let (line, along) = axis.split(pos);
                (line != index).then(|| axis.join(line - usize::from(line > index), along))
            }
            Self::Remove(axis, index) => {
                let (line, along) = axis.split(pos);
                Some(axis.join(line + usize::from(line >= index), along))
            }
        }
    }

    pub fn applied_to(&self, old: &Dungeon) -> Dungeon {
        let (axis, growth, new_rooms): (_, isize, &[i32]) = match *self {
            Self::Set(pos, value) => {
                let mut new = old.clone();
                new[pos] = value;
                return new;
            }
            Self::Insert(axis, _, ref rooms) => (axis, 1, rooms),
            Self::Remove(axis, _) => (axis, -1, &[]),
        };
        let (lines, length) = axis.measure(old.size());
        let far = axis.join(lines.saturating_add_signed(growth), length);
        Dungeon::from_fn(Size::new(far.row, far.col), |pos| {
            self.source_of(pos).map_or_else(|| new_rooms[axis.split(pos).1], |source| old[source])
        })
    }

    fn inverse(&self, old: &Dungeon) -> Self {
        match *self {
            Self::Set(pos, _) => Self::Set(pos, old[pos]),
            Self::Insert(axis, index, _) => Self::Remove(axis, index),
            Self::Remove(axis, index) => {
                let rooms =
                    (0..axis.measure(old.size()).1).map(|along| old[axis.join(index, along)]);
                Self::Insert(axis, index, rooms.collect())
            }
        }
    }
}

/// Keeps changes and not copies, so a long history of a large dungeon stays small.
#[derive(Clone, Default)]
pub struct History {
    /// Each entry has the change that leads to a version, and that version's number.
    undo: Vec<(Change, usize)>,
    redo: Vec<(Change, usize)>,
    version: usize,
    newest: usize,
    saved: usize,
}

impl History {
    pub fn is_unsaved(&self) -> bool {
        self.version != self.saved
    }

    pub fn mark_saved(&mut self) {
        self.saved = self.version;
    }

    pub fn record(&mut self, change: &Change, old: &Dungeon) {
        self.undo.push((change.inverse(old), self.version));
        self.redo.clear();
        self.newest += 1;
        self.version = self.newest;
    }

    pub fn next_undo(&self) -> Option<&Change> {
        self.undo.last().map(|(change, _)| change)
    }

    pub fn next_redo(&self) -> Option<&Change> {
        self.redo.last().map(|(change, _)| change)
    }

    /// An undo that cannot be redone.
    pub fn retract(&mut self) -> Option<Change> {
        let (change, version) = self.undo.pop()?;
        self.version = version;
        Some(change)
    }

    pub fn undo(&mut self, now: &Dungeon) -> Option<Change> {
        Self::travel(&mut self.undo, &mut self.redo, &mut self.version, now)
    }

    pub fn redo(&mut self, now: &Dungeon) -> Option<Change> {
        Self::travel(&mut self.redo, &mut self.undo, &mut self.version, now)
    }

    fn travel(
        from: &mut Vec<(Change, usize)>,
        to: &mut Vec<(Change, usize)>,
        version: &mut usize,
        now: &Dungeon,
    ) -> Option<Change> {
        let (change, target) = from.pop()?;
        to.push((change.inverse(now), std::mem::replace(version, target)));
        Some(change)
    }
}
