//! Changes to a dungeon, and the history that takes them back.

use super::Axis;
use crate::dungeon::{Dungeon, Pos, Size};

#[derive(Clone)]
pub enum Change {
    Set(Pos, i32),
    Insert(Axis, usize, Vec<i32>),
    Remove(Axis, usize),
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
    pub fn source_of(&self, pos: Pos) -> Option<Pos> {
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
