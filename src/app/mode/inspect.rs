//! Looking into one cell: its formula, what it read, the best route onward, and its margins.

use super::watch::Watch;
use super::{Mode, ModeName, steer};
use crate::app::{Action, Body, Intent, Session, Stage, Task, findings};
use crate::dungeon::Pos;
use crate::scene::{Scene, Trail, walk};
use crate::text::{Ink, phrase, signed};

#[derive(Clone)]
pub struct Inspect {
    cursor: Pos,
}

impl Inspect {
    pub fn new(session: &Session, cursor: Option<Pos>) -> Self {
        Self { cursor: cursor.unwrap_or_else(|| session.player.scene(false).focus) }
    }

    fn own_step(&self, Session { player, .. }: &Session) -> Option<usize> {
        player.timeline.step_of(self.cursor, player.step())
    }
}

/// The boards as far as they are filled, with the working of the cell at `pos` if it has been done,
/// and otherwise only its rule.
pub fn look_into(Session { player, settings, .. }: &Session, pos: Pos) -> Scene<'_> {
    let mut scene = player.scene(settings.split).hushed();
    match player.timeline.step_of(pos, player.step()) {
        Some(step) if step <= player.step() => {
            let part = player.part(settings.split).filter(|_| step == player.step());
            let then = player.timeline.scene(step, part);
            (scene.formula, scene.sentences, scene.code) =
                (then.formula, then.sentences, then.code);
            (scene.values, scene.own_code) = (then.values, then.own_code);
            scene.dungeon.marks = then.dungeon.marks;
            scene.table.marks = then.table.marks;
        }
        Some(_) => scene.formula = player.timeline.rule(pos),
        None => {}
    }
    scene.point_at(pos);
    scene
}

impl Mode for Inspect {
    fn name(&self) -> ModeName {
        ModeName::Inspect
    }

    fn view<'a>(&'a self, session: &'a Session) -> Body<'a> {
        let (Session { solved, player, .. }, pos) = (session, self.cursor);
        let mut scene = look_into(session, pos);
        let room = format!("Room {pos} holds {}.", signed(solved.dungeon.room(pos)));
        let (own_step, mut advice) = (self.own_step(session), phrase![]);
        match own_step {
            Some(step) if step <= player.step() => {}
            Some(step) => {
                scene.say(format!("{room} Its cell is not worked out until step {step}."));
                advice = phrase![
                    "Press ",
                    session.key(Action::Confirm, ModeName::Inspect),
                    " to go to that step."
                ];
            }
            None => scene.say(format!("{room} No step of this run works on it.")),
        }
        if own_step.unwrap_or(player.last_step()) <= player.step() && pos != solved.path.end() {
            let onward = solved.onward(pos);
            let needs = format!(" needs {}: {}", solved.table[pos], walk::arrows(&onward));
            scene.say(phrase![Ink::Path.of("A best route from here"), needs]);
            scene.trace_on_both(Trail::new(onward, Ink::Path));
        }
        scene.say(findings::margins(solved, pos));
        let heading = format!("Inspect {pos} · step {}/{}", player.step(), player.last_step());
        let code = session.code(&scene);
        Stage { code, advice, has_timeline: true, ..Stage::new(heading, scene) }.into()
    }

    fn handle(&mut self, action: Action, session: &mut Session) -> Option<Intent> {
        match action {
            Action::Confirm => self.own_step(session).map(Intent::Seek),
            _ if steer(&mut self.cursor, action, session) => Some(Intent::Nothing),
            _ => Watch.handle(action, session),
        }
    }

    fn work(&mut self, session: &Session) -> Option<Task> {
        findings::survey_task(&session.solved)
    }

    fn cursor(&self) -> Option<Pos> {
        Some(self.cursor)
    }
}
