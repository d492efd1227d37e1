//! Changing the dungeon, with the table kept up to date: all of it, or as far as it is filled.

use super::inspect::scene_explaining_cell;
use crate::app::history::{AppliedChange, Change, Revision};
use crate::app::{Action, Axis, Direction, FramedScene, Response, Session, StepDirection, Typed};
use crate::approach::{TABLE, table};
use crate::dungeon::{MAX_SIDE, MAX_VALUE, Pos};
use crate::scene::{BoardCell, Content, Scene, Trail, walk};
use crate::solution::Solved;
use crate::text::{Ink, counted, grouped, phrase, signed};
use crate::view::LAST_STEP;

#[derive(Clone)]
pub struct Editor {
    pub cursor: Pos,
    /// Whether the table is shown only as far as it is filled. The class has yet to work out the rest.
    pub(super) shows_table_so_far: bool,
    typed: Typed,
    last_change: Option<AppliedChange>,
    /// The room's value before the number that is being typed.
    room_before: Option<i32>,
    /// Whether that number has its place in the history yet.
    is_typed_in_history: bool,
}

impl Editor {
    /// Opens the editor on `cursor`, or else on the room that the current step is about.
    pub fn new(session: &Session, cursor: Option<Pos>) -> Self {
        let player = &session.player;
        let is_under_way = (1..player.last_step()).contains(&player.step());
        let room_at_hand = is_under_way.then(|| player.focus());
        Self {
            cursor: cursor.or(room_at_hand).unwrap_or(Pos::START),
            shows_table_so_far: is_under_way && !session.is_finished(),
            typed: Typed::default(),
            last_change: None,
            room_before: None,
            is_typed_in_history: false,
        }
    }

    fn scene_with_whole_table<'a>(&'a self, solved: &'a Solved) -> Scene<'a> {
        let mut scene = solved.scene(table::board(solved, LAST_STEP));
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

    /// Asks the app to make `change` to the dungeon, unless it would leave the room as it is.
    fn request_change(change: Change, session: &Session) -> Response {
        match change {
            Change::Set(pos, value) if session.solved.dungeon[pos] == value => Response::Handled,
            _ => Response::Revise(Revision::Make(change)),
        }
    }

    /// Takes `typed` as the number so far, and asks for the room at the cursor to hold it. Every
    /// digit takes effect at once, and the whole number is one step of the history.
    fn apply_typed(&mut self, typed: Typed, session: &Session) -> Response {
        let room_before = self.room_before.unwrap_or(session.solved.dungeon[self.cursor]);
        self.room_before = Some(room_before);
        self.typed = typed;
        // A number past the limit leaves the room as it was before the first digit.
        let change = match self.typed.value() {
            Some(value) if (-MAX_VALUE..=MAX_VALUE).contains(&value) && value != room_before => {
                Some(Change::Set(self.cursor, value))
            }
            _ => None,
        };
        if self.is_typed_in_history {
            return Response::Revise(Revision::Amend(change));
        }
        match change {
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
        let (line, _) = axis.split(self.cursor);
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
        let (scene, heading) = match self.shows_table_so_far {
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
                let onward =
                    self.shows_table_so_far.then(|| phrase!["  ", end, " shows the new answer."]);
                phrase![format!("Room {pos} = "), typed, complaint.or(onward).unwrap_or_default()]
            }
        };
        FramedScene::new(heading, scene).advising(advice)
    }

    pub fn update(&mut self, action: Action, session: &mut Session) -> Response {
        let room = session.solved.dungeon[self.cursor];
        // With nothing typed yet, erasing takes a digit off the room's own value.
        let mut typed = if action == Action::Erase && self.typed.is_empty() {
            Typed::of(room)
        } else {
            self.typed.clone()
        };
        if typed.accept(action) {
            return self.apply_typed(typed, session);
        }
        // Any other action ends the number that was being typed.
        let complaint = self.complaint();
        self.typed = Typed::default();
        self.room_before = None;
        self.is_typed_in_history = false;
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
            // Stepping leaves the editor, and goes on through the dungeon as it now is.
            Action::Page(_) | Action::Extreme(_) => return Response::WatchAnd(action),
            Action::Move(_) | Action::Point(_) | Action::Confirm => {
                session.steer(&mut self.cursor, action);
                return complaint.map_or(Response::Handled, Response::Notice);
            }
            _ => return Response::Ignored,
        };
        match change {
            Ok(change) => Self::request_change(change, session),
            Err(why_not) => Response::Notice(why_not),
        }
    }

    /// Hears which change the app made to the dungeon, if any, and moves the cursor to it.
    pub fn receive_revision(&mut self, applied: Option<AppliedChange>, session: &mut Session) {
        let is_typing = self.room_before.is_some();
        self.is_typed_in_history = is_typing && applied.is_some();
        let target = match applied.as_ref().map(|applied| &applied.change) {
            None => self.cursor,
            Some(&Change::Set(pos, _)) => pos,
            Some(&(Change::Insert(axis, line, _) | Change::Remove(axis, line))) => {
                let (_, along) = axis.split(self.cursor);
                axis.join(line, along)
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
