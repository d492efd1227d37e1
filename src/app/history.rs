//! Changes to a dungeon, and the history that takes them back.

use std::cmp::Ordering;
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

/// What the editor asks for: a new change, or a step through the history.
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
    /// Records which cells of the table `change` altered, for the editor to mark and count.
    pub fn of(change: Change, old: &Solved, new: &Solved) -> Self {
        let differs =
            |pos| change.source_of(pos).is_none_or(|source| old.table[source] != new.table[pos]);
        let has_changed = Arc::new(Grid::from_fn(new.size(), differs));
        let cells_changed = has_changed.cells().iter().filter(|&&changed| changed).count();
        Self { change, answer_before: old.answer(), cells_changed, has_changed }
    }
}

impl Axis {
    /// A line is a row or a column. Gives the number of the line that a room is in, and how far
    /// along the line it is.
    pub fn split(self, Pos { row, col }: Pos) -> (usize, usize) {
        if self == Self::Row { (row, col) } else { (col, row) }
    }

    /// The room that is `along` rooms into line number `line`. The reverse of [`Self::split`].
    pub fn join(self, line: usize, along: usize) -> Pos {
        if self == Self::Row { Pos::new(line, along) } else { Pos::new(along, line) }
    }

    /// How many rows or columns `size` has, and how long each is: `(2, 3)` for the rows of 2×3.
    pub fn measure(self, size: Size) -> (usize, usize) {
        self.split(Pos::new(size.rows, size.cols))
    }

    /// The size of a dungeon that has so many `lines` of this kind, each of this `length`.
    fn size_of(self, lines: usize, length: usize) -> Size {
        if self == Self::Row { Size::new(lines, length) } else { Size::new(length, lines) }
    }
}

impl Change {
    /// Where the room that is at `pos` after this change was before it. A new room was nowhere.
    fn source_of(&self, pos: Pos) -> Option<Pos> {
        match *self {
            Self::Set(..) => Some(pos),
            Self::Insert(axis, index, _) => {
                let (line, along) = axis.split(pos);
                match line.cmp(&index) {
                    Ordering::Less => Some(pos),
                    Ordering::Equal => None,
                    Ordering::Greater => Some(axis.join(line - 1, along)),
                }
            }
            Self::Remove(axis, index) => {
                let (line, along) = axis.split(pos);
                Some(if line < index { pos } else { axis.join(line + 1, along) })
            }
        }
    }

    pub fn applied_to(&self, old: &Dungeon) -> Dungeon {
        match *self {
            Self::Set(pos, value) => {
                let mut new = old.clone();
                new[pos] = value;
                new
            }
            Self::Insert(axis, _, ref new_rooms) => {
                let (lines, length) = axis.measure(old.size());
                Dungeon::from_fn(axis.size_of(lines + 1, length), |pos| match self.source_of(pos) {
                    Some(source) => old[source],
                    None => {
                        let (_, along) = axis.split(pos);
                        new_rooms[along]
                    }
                })
            }
            Self::Remove(axis, _) => {
                let (lines, length) = axis.measure(old.size());
                let room = |pos| old[self.source_of(pos).unwrap_or(pos)];
                Dungeon::from_fn(axis.size_of(lines - 1, length), room)
            }
        }
    }

    /// The change that takes this one back, once it has been applied to `old`.
    fn inverse(&self, old: &Dungeon) -> Self {
        match *self {
            Self::Set(pos, _) => Self::Set(pos, old[pos]),
            Self::Insert(axis, index, _) => Self::Remove(axis, index),
            Self::Remove(axis, index) => {
                let (_, length) = axis.measure(old.size());
                let rooms = (0..length).map(|along| old[axis.join(index, along)]);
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
    /// The numbers of three versions: the one on screen, the last to be made, and the saved one.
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

    /// Makes `change`, about to be applied to `old`, the next to undo, and forgets any redo.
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

    /// Forgets the last change, and gives the change that takes it back. It cannot be redone.
    /// It is for a number that is being typed, so that the whole number is one step to undo.
    pub fn retract(&mut self) -> Option<Change> {
        let (change, version) = self.undo.pop()?;
        self.version = version;
        Some(change)
    }

    /// Goes back one version, and gives the change that leads there from the dungeon as it is `now`.
    pub fn undo(&mut self, now: &Dungeon) -> Option<Change> {
        let (change, version) = self.undo.pop()?;
        self.redo.push((change.inverse(now), self.version));
        self.version = version;
        Some(change)
    }

    /// Goes forward one version, and gives the change that leads there.
    pub fn redo(&mut self, now: &Dungeon) -> Option<Change> {
        let (change, version) = self.redo.pop()?;
        self.undo.push((change.inverse(now), self.version));
        self.version = version;
        Some(change)
    }
}
