//! Making an edit: at once where few cells change, and as a task where many do.

use std::convert::Infallible;
use std::sync::Arc;

use super::edits::Change;
use super::{App, Session};
use crate::approach::{Declined, TABLE, table};
use crate::dungeon::{Dungeon, Pos};
use crate::solution::{Solved, Stretch};
use crate::system::monitor::Monitor;

/// Rippling through this many cells takes well under a frame.
const MAX_CELLS_AT_ONCE: usize = 100_000;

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
pub struct Spread {
    pub change: Change,
    pub answer_before: i64,
    pub cells_changed: usize,
    /// From the first row: a column, and whether each cell from there on changed.
    rows: Arc<[(usize, Vec<bool>)]>,
}

impl Spread {
    fn new(change: Change, answer_before: i64, rows: Vec<(usize, Vec<bool>)>) -> Self {
        let cells = rows.iter().flat_map(|(_, cells)| cells);
        let cells_changed = cells.filter(|&&has_changed| has_changed).count();
        Self { change, answer_before, cells_changed, rows: rows.into() }
    }

    pub fn reached(&self, Pos { row, col }: Pos) -> bool {
        self.rows.get(row).is_some_and(|(first_col, cells)| {
            col.checked_sub(*first_col).and_then(|index| cells.get(index)) == Some(&true)
        })
    }
}

impl App {
    pub(super) fn revise(&mut self, revision: Revision) {
        if self.session.is_quick(&revision) {
            let revised = self.session.revise(revision);
            return self.hear_of(revised);
        }
        let effort = super::intents::effort_of_solving(self.session.solved.size().rooms());
        let revise =
            |session: &mut Session, _: &Monitor| Ok::<_, Infallible>(session.revise(revision));
        self.rework("Solving", effort, revise, |app, Ok(revised)| app.hear_of(revised));
    }

    fn hear_of(&mut self, (spread, declined): (Option<Spread>, Option<Declined>)) {
        self.mode.revised(spread, &mut self.session);
        if let Some(declined) = declined {
            self.show_notice(declined.why);
        }
    }
}

impl Session {
    /// Whether the table can be mended in place, with no copy and within a frame.
    fn is_quick(&self, revision: &Revision) -> bool {
        let changes = match revision {
            Revision::Make(change) => [Some(change), None],
            Revision::Amend(change) => [self.history.next_undo(), change.as_ref()],
            Revision::Undo => [self.history.next_undo(), None],
            Revision::Redo => [self.history.next_redo(), None],
        };
        let stays_small = |change: &Change| {
            let Change::Set(pos, value) = *change else { return false };
            let mut cells = 0;
            self.solved.ripple(pos, value).all(|stretch| {
                cells += stretch.needs.len();
                cells <= MAX_CELLS_AT_ONCE
            })
        };
        // Its holders are the session and the player's timeline, unless a task is reading it.
        let is_ours_alone = Arc::strong_count(&self.solved) <= 2;
        self.approach == &TABLE && is_ours_alone && changes.into_iter().flatten().all(stays_small)
    }

    /// Leaves the player at its step. If the approach declines the new dungeon, the table
    /// takes over.
    fn revise(&mut self, revision: Revision) -> (Option<Spread>, Option<Declined>) {
        let place = self.place();
        // While a timeline shares the table, changing it would mean copying it.
        let stand_in = Arc::new(Solved::new(Dungeon::new(1, vec![0])));
        self.player.switch_to(table::timeline(stand_in));

        if matches!(revision, Revision::Amend(_))
            && let Some(back) = self.history.retract()
        {
            self.apply(back);
        }
        let change = match revision {
            Revision::Make(change) | Revision::Amend(Some(change)) => {
                self.history.record(&change, &self.solved.dungeon);
                Some(change)
            }
            Revision::Amend(None) => None,
            Revision::Undo => self.history.undo(&self.solved.dungeon),
            Revision::Redo => self.history.redo(&self.solved.dungeon),
        };
        let spread = change.map(|change| self.apply(change));

        self.player.switch_to(table::timeline(self.solved.clone()));
        let (approach, scroll) = (std::mem::replace(&mut self.approach, &TABLE), self.scroll);
        let declined = self.choose(approach).err();
        self.scroll = scroll;
        self.return_to(place);
        (spread, declined)
    }

    fn apply(&mut self, change: Change) -> Spread {
        let answer_before = self.solved.answer();
        let rows = match change {
            Change::Set(pos, value) => self.set_room(pos, value),
            _ => self.resize(&change),
        };
        Spread::new(change, answer_before, rows)
    }

    fn set_room(&mut self, pos: Pos, value: i32) -> Vec<(usize, Vec<bool>)> {
        let ripple: Vec<_> = self.solved.ripple(pos, value).collect();
        let mut rows = vec![(0, Vec::new()); pos.row + 1];
        for Stretch { row, cols, needs } in &ripple {
            let differs = |(col, &need)| self.solved.table[Pos::new(*row, col)] != need;
            rows[*row] = (cols.start, cols.clone().zip(needs).map(differs).collect());
        }
        Arc::make_mut(&mut self.solved).set_room(pos, value, &ripple);
        rows
    }

    /// Every cell moves, and moving one costs as much as working it out again.
    fn resize(&mut self, change: &Change) -> Vec<(usize, Vec<bool>)> {
        let new = Arc::new(Solved::new(change.applied_to(&self.solved.dungeon)));
        let old = std::mem::replace(&mut self.solved, Arc::clone(&new));
        let differs =
            |pos| change.source_of(pos).is_none_or(|source| old.table[source] != new.table[pos]);
        let cells_of = |row| (0..new.size().cols).map(|col| differs(Pos::new(row, col))).collect();
        (0..new.size().rows).map(|row| (0, cells_of(row))).collect()
    }
}
