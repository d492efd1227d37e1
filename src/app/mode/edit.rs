//! Changing the dungeon, with the table kept up to date: all of it, or as far as it is filled.

use super::inspect::scene_explaining_cell;
use crate::app::history::{AppliedChange, Change, Revision};
use crate::app::{Action, Axis, Direction, FramedScene, Response, Session, StepDirection, Typed};
use crate::approach::{TABLE, table};
use crate::dungeon::{MAX_SIDE, MAX_VALUE, Pos};
use crate::scene::{BoardCell, Content, Scene, Trail, walk};
use crate::solution::Solved;
use crate::text::{Ink, counted, grouped, phrase, signed};

#[derive(Clone)]
pub struct Editor {
    pub cursor: Pos,
    /// Whether the table is partly filled. The class has yet to work out the rest, so that stays hidden.
    pub(super) is_mid_run: bool,
    typed: Typed,
    last_change: Option<AppliedChange>,
    /// The room's value before the number that is being typed.
    room_before: Option<i32>,
    /// Whether that number has its place in the history yet.
    is_in_history: bool,
}

impl Editor {
    pub fn new(session: &Session, cursor: Option<Pos>) -> Self {
        let player = &session.player;
        let is_under_way = (1..player.last_step()).contains(&player.step());
        let room_at_hand = is_under_way.then(|| player.scene(false).focus);
        Self {
            cursor: cursor.or(room_at_hand).unwrap_or(Pos::START),
            is_mid_run: is_under_way && !session.is_finished(),
            typed: Typed::default(),
            last_change: None,
            room_before: None,
            is_in_history: false,
        }
    }

    fn scene_with_whole_table<'a>(&'a self, solved: &'a Solved) -> Scene<'a> {
        let mut scene = solved.scene(table::board(solved, usize::MAX));
        scene.trace_on_both(Trail::new(solved.path.rooms(), Ink::Path));
        scene.point_at(self.cursor);
        walk::show_answer(&mut scene, solved.answer());
        scene.say(solved.formula(self.cursor).equation(&self.cursor.subscript("dp")));
        if let Some(last) = &self.last_change {
            mark_changes(&mut scene, last);
            if last.answer_before != solved.answer() {
                scene.formula.push(format!("  (was {})", last.answer_before));
            }
            scene.say(match last.cells_changed {
                0 => "No cell of the table changed.".into(),
                count => phrase![
                    Ink::Changed.of(format!("* {}", counted(count, "cell"))),
                    " of the table changed."
                ],
            });
        }
        scene
    }

    /// The editor's scene for a partly filled table, which gives no unfilled cell away.
    fn scene_with_table_so_far<'a>(&'a self, session: &'a Session) -> Scene<'a> {
        let mut scene = scene_explaining_cell(session, self.cursor);
        if scene.sentences.is_empty() {
            scene.say("This room has not been worked out yet.");
        }
        let Some(last) = &self.last_change else { return scene };
        if session.approach != &TABLE {
            return scene;
        }
        mark_changes(&mut scene, last);
        // A change reaches the other cells through the room's own, which is filled before them.
        if let Change::Set(room, _) = last.change {
            let cell = (scene.table.cell)(room);
            scene.say(match cell.content {
                _ if cell.changed => {
                    phrase!["Each cell that changed is ", Ink::Changed.of("marked *"), "."]
                }
                Content::Number(_) => "No cell of the table changed.".into(),
                _ => format!("No cell that is filled so far depends on {room}.").into(),
            });
        }
        scene
    }

    /// Asks for `change`, unless it would leave the room as it is.
    fn make(change: Change, session: &Session) -> Response {
        match change {
            Change::Set(pos, value) if session.solved.dungeon[pos] == value => Response::Handled,
            _ => Response::Revise(Revision::Make(change)),
        }
    }

    /// Takes `typed` as the number so far, and asks for the room at the cursor to hold it. Every
    /// digit takes effect at once, and the whole number is one step of the history.
    fn type_on(&mut self, typed: Typed, session: &Session) -> Response {
        // A number past the limit leaves the room as it was, and not at some of its digits.
        let value = typed.value().filter(|value| (-MAX_VALUE..=MAX_VALUE).contains(value));
        self.typed = typed;
        self.room_before = self.room_before.or(Some(session.solved.dungeon[self.cursor]));
        let value = value.filter(|&value| Some(value) != self.room_before);
        let change = value.map(|value| Change::Set(self.cursor, value));
        match change {
            _ if self.is_in_history => Response::Revise(Revision::Amend(change)),
            Some(change) => Response::Revise(Revision::Make(change)),
            None => Response::Handled,
        }
    }

    /// What is wrong with the number that is being typed, if anything is.
    fn complaint(&self) -> Option<String> {
        let is_past_limit = self.typed.value::<i128>()?.abs() > MAX_VALUE.into();
        is_past_limit
            .then(|| format!("A room holds at most ±{}, so it is unchanged.", grouped(MAX_VALUE)))
    }

    /// The change that adds or removes a row or a column at the cursor, or why there is none.
    fn resize(&self, action: Action, axis: Axis, session: &Session) -> Result<Change, String> {
        let (lines, length) = axis.measure(session.solved.size());
        let line = axis.split(self.cursor).0;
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

    pub fn view<'a>(&'a self, session: &'a Session) -> FramedScene<'a> {
        let solved = &*session.solved;
        let pos = self.cursor;
        let (scene, heading) = match self.is_mid_run {
            true => {
                let step = session.player.step();
                let last = session.player.last_step();
                (self.scene_with_table_so_far(session), format!("Edit {pos} · step {step}/{last}"))
            }
            false => (self.scene_with_whole_table(solved), format!("Edit {pos}")),
        };
        let advice = match self.typed.is_empty() {
            true => phrase![format!(
                "Room {pos} holds {}. Type a number, or move with the arrows.",
                signed(solved.dungeon.room(pos))
            )],
            false => {
                let complaint = self.complaint().map(|why| Ink::Bad.of(format!("  {why}")));
                let typed = Ink::Current.of(&self.typed);
                let end = session.key(Action::Extreme(StepDirection::Forward));
                let onward = self.is_mid_run.then(|| phrase!["  ", end, " shows the new answer."]);
                phrase![format!("Room {pos} = "), typed, complaint.or(onward).unwrap_or_default()]
            }
        };
        FramedScene::new(heading, scene).advising(advice)
    }

    pub fn update(&mut self, action: Action, session: &mut Session) -> Response {
        let room = session.solved.dungeon[self.cursor];
        let mut typed = if action == Action::Erase && self.typed.is_empty() {
            Typed::of(room)
        } else {
            self.typed.clone()
        };
        if typed.accept(action) {
            return self.type_on(typed, session);
        }
        let complaint = self.complaint();
        self.typed = Typed::default();
        self.room_before = None;
        self.is_in_history = false;
        let change = match action {
            Action::Nudge(StepDirection::Forward) | Action::Wheel(Direction::Up) => {
                Ok(Change::Set(self.cursor, (room + 1).min(MAX_VALUE)))
            }
            Action::Nudge(StepDirection::Back) | Action::Wheel(Direction::Down) => {
                Ok(Change::Set(self.cursor, (room - 1).max(-MAX_VALUE)))
            }
            Action::Clear => Ok(Change::Set(self.cursor, 0)),
            Action::Add(axis) | Action::Remove(axis) => self.resize(action, axis, session),
            Action::Undo if session.history.next_undo().is_none() => {
                Err("There is nothing to undo.".into())
            }
            Action::Redo if session.history.next_redo().is_none() => {
                Err("There is nothing to redo.".into())
            }
            Action::Undo => return Response::Revise(Revision::Undo),
            Action::Redo => return Response::Revise(Revision::Redo),
            // The steps go on from here, through the dungeon as it now is.
            Action::Page(_) | Action::Extreme(_) => return Response::WatchAnd(action),
            Action::Move(_) | Action::Point(_) | Action::Confirm => {
                session.steer(&mut self.cursor, action);
                return complaint.map_or(Response::Handled, Response::Notice);
            }
            _ => return Response::Ignored,
        };
        change.map_or_else(Response::Notice, |change| Self::make(change, session))
    }

    /// Takes in the change that was made, and moves the cursor to it.
    pub fn revised(&mut self, applied: Option<AppliedChange>, session: &mut Session) {
        self.is_in_history = self.room_before.is_some() && applied.is_some();
        let target = match applied.as_ref().map(|applied| &applied.change) {
            None => self.cursor,
            Some(&Change::Set(pos, _)) => pos,
            Some(&(Change::Insert(axis, line, _) | Change::Remove(axis, line))) => {
                axis.join(line, axis.split(self.cursor).1)
            }
        };
        if target != self.cursor {
            session.scroll = None;
        }
        self.cursor = session.solved.size().nearest(target);
        self.last_change = applied;
    }
}

/// Marks each filled cell of the table that the last change altered.
fn mark_changes<'a>(scene: &mut Scene<'a>, last: &'a AppliedChange) {
    scene.table.alter(move |pos, cell| {
        let is_filled = matches!(cell.content, Content::Number(_));
        BoardCell { changed: is_filled && last.has_changed[pos], ..cell }
    });
}
