//! Looking into one cell: its formula, what it read, the best route onward, and its margins.

use super::{survey, watch};
use crate::app::{Action, FramedScene, Response, Session};
use crate::dungeon::Pos;
use crate::scene::{Scene, Trail, walk};
use crate::text::{Ink, phrase, signed};

#[derive(Clone)]
pub struct Inspect {
    pub cursor: Pos,
}

impl Inspect {
    /// Opens on `cursor`, or else on the cell that the current step is about.
    pub fn new(session: &Session, cursor: Option<Pos>) -> Self {
        Self { cursor: cursor.unwrap_or_else(|| session.player.focus()) }
    }

    /// The step that works out the cell under the cursor, if any does.
    fn step_of_cell(&self, Session { player, .. }: &Session) -> Option<usize> {
        player.timeline.step_of(self.cursor, player.step())
    }

    pub fn view<'a>(&'a self, session: &'a Session) -> FramedScene<'a> {
        let Session { solved, player, .. } = session;
        let pos = self.cursor;
        let mut scene = scene_explaining_cell(session, pos);
        let room = format!("Room {pos} holds {}.", signed(solved.dungeon.room(pos)));
        let step_of_cell = self.step_of_cell(session);
        let mut advice = phrase![];
        match step_of_cell {
            Some(step) if step <= player.step() => {}
            Some(step) => {
                scene.say(format!("{room} Its cell is not worked out until step {step}."));
                advice = phrase!["Press ", session.key(Action::Confirm), " to go to that step."];
            }
            None => scene.say(format!("{room} No step of this run works on it.")),
        }
        let is_worked_out = step_of_cell.unwrap_or(player.last_step()) <= player.step();
        if is_worked_out && pos != solved.path.end() {
            let onward = solved.onward(pos);
            let needs = format!(" needs {}: {}", solved.table[pos], walk::arrows(&onward));
            scene.say(phrase![Ink::Path.of("A best route from here"), needs]);
            scene.trace_on_both(Trail::new(onward, Ink::Path));
        }
        scene.say(survey::margins(session, pos));
        let heading = format!("Inspect {pos} · step {}/{}", player.step(), player.last_step());
        let code = session.code(&scene);
        FramedScene { code, advice, has_timeline: true, ..FramedScene::new(heading, scene) }
    }

    pub fn update(&mut self, action: Action, session: &mut Session) -> Response {
        match action {
            Action::Confirm => match self.step_of_cell(session) {
                Some(step) => Response::Seek(step),
                None => Response::Handled,
            },
            Action::Move(_) | Action::Point(_) => {
                session.steer(&mut self.cursor, action);
                Response::Handled
            }
            _ => watch::update(action, session),
        }
    }
}

/// The boards as far as they are filled, with the working of the cell at `pos` if it has been done,
/// and otherwise only its rule.
pub fn scene_explaining_cell(Session { player, settings, .. }: &Session, pos: Pos) -> Scene<'_> {
    let mut scene = player.scene(settings.split);
    scene.clear_narration();
    match player.timeline.step_of(pos, player.step()) {
        Some(step) if step <= player.step() => {
            let part = player.part(settings.split).filter(|_| step == player.step());
            let then = player.timeline.scene(step, part);
            scene.formula = then.formula;
            scene.short_formulas = then.short_formulas;
            scene.sentences = then.sentences;
            scene.code = then.code;
            scene.values = then.values;
            scene.own_code = then.own_code;
            scene.dungeon.marks = then.dungeon.marks;
            scene.table.marks = then.table.marks;
        }
        Some(_) => scene.formula = player.timeline.rule(pos),
        None => {}
    }
    scene.point_at(pos);
    scene
}
