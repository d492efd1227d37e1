//! Changing the dungeon, with the whole table and the path kept up to date.

use std::sync::Arc;

use super::{Mode, ModeName, steer};
use crate::app::edits::Change;
use crate::app::{Action, Axis, Body, Direction, Intent, Sense, Session, Stage, Typed};
use crate::approach::{Solved, table, walk};
use crate::dungeon::{Grid, MAX_SIDE, MAX_VALUE, Pos};
use crate::scene::{BoardCell, Trail};
use crate::text::{Ink, counted, grouped, phrase, signed};

#[derive(Clone)]
pub struct Edit {
    cursor: Pos,
    typed: Typed,
    last: Option<Effect>,
    /// The room's old value, once the number being typed has its place in the history.
    replaced: Option<i32>,
}

/// The last change, and how far it spread.
#[derive(Clone)]
struct Effect {
    change: Change,
    before: Arc<Grid<i64>>,
    cells_changed: usize,
}

impl Effect {
    fn reached(&self, now: &Solved, pos: Pos) -> bool {
        self.change.source_of(pos).is_none_or(|source| self.before[source] != now.table[pos])
    }
}

impl Edit {
    pub fn new(cursor: Option<Pos>) -> Self {
        Self {
            cursor: cursor.unwrap_or_default(),
            typed: Typed::default(),
            last: None,
            replaced: None,
        }
    }

    /// Makes a change that the history already knows of. `before` is what to measure it against.
    fn make(&mut self, change: Change, before: Arc<Grid<i64>>, session: &mut Session) -> Intent {
        self.last = None;
        let scroll = session.scroll;
        let kept_approach = session.apply(&change);
        let solved = &session.solved;
        let target = match change {
            Change::Set(pos, _) => pos,
            Change::Insert(axis, line, _) | Change::Remove(axis, line) => {
                axis.join(line, axis.split(self.cursor).1)
            }
        };
        session.scroll = scroll.filter(|_| target == self.cursor);
        self.cursor = solved.size().nearest(target);
        let effect = Effect { change, before, cells_changed: 0 };
        let cells_changed =
            solved.size().positions().filter(|&pos| effect.reached(solved, pos)).count();
        self.last = Some(Effect { cells_changed, ..effect });
        kept_approach.map_or_else(|declined| Intent::Tell(declined.why), |()| Intent::Nothing)
    }

    fn commit(&mut self, change: Change, session: &mut Session) -> Intent {
        if matches!(change, Change::Set(pos, value) if session.solved.dungeon[pos] == value) {
            return Intent::Nothing;
        }
        session.history.record(&change, &session.solved.dungeon);
        self.make(change, session.solved.table.clone(), session)
    }

    /// Every digit takes effect at once, and the whole number is one step of the history.
    fn type_on(&mut self, typed: Typed, session: &mut Session) -> Intent {
        // A number past the limit leaves the room as it was, and not at some of its digits.
        let value = typed.value().filter(|value| (-MAX_VALUE..=MAX_VALUE).contains(value));
        self.typed = typed;
        if let Some((old, last)) = self.replaced.zip(self.last.as_ref()) {
            return self.make(
                Change::Set(self.cursor, value.unwrap_or(old)),
                last.before.clone(),
                session,
            );
        }
        let old = session.solved.dungeon[self.cursor];
        let value = value.filter(|&value| value != old);
        self.replaced = value.map(|_| old);
        value.map_or(Intent::Nothing, |value| self.commit(Change::Set(self.cursor, value), session))
    }

    fn complaint(&self) -> Option<String> {
        let is_past_limit = self.typed.value::<i128>()?.abs() > MAX_VALUE.into();
        is_past_limit
            .then(|| format!("A room holds at most ±{}, so it is unchanged.", grouped(MAX_VALUE)))
    }

    fn resize(&self, action: Action, axis: Axis, session: &Session) -> Result<Change, String> {
        let ((lines, length), line) =
            (axis.measure(session.solved.size()), axis.split(self.cursor).0);
        let noun = if axis == Axis::Row { "row" } else { "column" };
        match action {
            Action::Add(_) if lines < MAX_SIDE => {
                Ok(Change::Insert(axis, line + 1, vec![0; length]))
            }
            Action::Add(_) => Err(format!("A dungeon has at most {}.", counted(MAX_SIDE, noun))),
            _ if lines > 1 => Ok(Change::Remove(axis, line)),
            _ => Err(format!("A dungeon needs at least one {noun}.")),
        }
    }
}

impl Mode for Edit {
    fn name(&self) -> ModeName {
        ModeName::Edit
    }

    fn view<'a>(&'a self, session: &'a Session) -> Body<'a> {
        let (solved, pos) = (&*session.solved, self.cursor);
        let mut scene = solved.scene(table::board(solved, usize::MAX));
        scene.trace_on_both(Trail::new(solved.path.rooms(), Ink::Path));
        scene.point_at(pos);
        scene.formula = walk::headline(solved.answer());
        scene.say(solved.formula(pos).equation(&pos.subscript("dp")));
        if let Some(last) = &self.last {
            scene.boards[1]
                .alter(move |pos, cell| BoardCell { changed: last.reached(solved, pos), ..cell });
            if last.before[Pos::START] != solved.answer() {
                scene.formula.push(format!("  (was {})", last.before[Pos::START]));
            }
            scene.say(match last.cells_changed {
                0 => "No cell of the table changed.".into(),
                count => phrase![
                    Ink::Changed.of(format!("* {}", counted(count, "cell"))),
                    " of the table changed."
                ],
            });
        }
        let advice = match self.typed.is_empty() {
            true => phrase![format!(
                "Room {pos} holds {}. Type a number, or move with the arrows.",
                signed(solved.dungeon.room(pos))
            )],
            false => phrase![format!("Room {pos} = "), Ink::Current.of(&self.typed)],
        };
        Stage::new(format!("Edit {pos}"), scene).advising(advice).into()
    }

    fn handle(&mut self, action: Action, session: &mut Session) -> Option<Intent> {
        let room = session.solved.dungeon[self.cursor];
        let mut typed = if action == Action::Erase && self.typed.is_empty() {
            Typed::of(room)
        } else {
            self.typed.clone()
        };
        if typed.accept(action) {
            let intent = self.type_on(typed, session);
            return Some(self.complaint().map_or(intent, Intent::Tell));
        }
        let complaint = self.complaint();
        (self.typed, self.replaced) = Default::default();
        let change = match action {
            Action::Nudge(Sense::Forward) | Action::Wheel(Direction::Up) => {
                Ok(Change::Set(self.cursor, (room + 1).min(MAX_VALUE)))
            }
            Action::Nudge(Sense::Back) | Action::Wheel(Direction::Down) => {
                Ok(Change::Set(self.cursor, (room - 1).max(-MAX_VALUE)))
            }
            Action::Clear => Ok(Change::Set(self.cursor, 0)),
            Action::Add(axis) | Action::Remove(axis) => self.resize(action, axis, session),
            Action::Undo | Action::Redo => {
                let (history, now) = (&mut session.history, &session.solved.dungeon);
                let (change, verb) = if action == Action::Undo {
                    (history.undo(now), "undo")
                } else {
                    (history.redo(now), "redo")
                };
                let made =
                    change.map(|change| self.make(change, session.solved.table.clone(), session));
                return made.or(Some(Intent::Tell(format!("There is nothing to {verb}."))));
            }
            _ => {
                let is_ours = steer(&mut self.cursor, action, session) || action == Action::Confirm;
                return is_ours.then(|| complaint.map_or(Intent::Nothing, Intent::Tell));
            }
        };
        Some(change.map_or_else(Intent::Tell, |change| self.commit(change, session)))
    }

    fn cursor(&self) -> Option<Pos> {
        Some(self.cursor)
    }
}
