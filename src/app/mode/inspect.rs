//! Looking into one cell: its formula, what it read, and the best route onward.

use super::watch::Watch;
use super::{Mode, ModeName, steer};
use crate::app::{Action, Body, Intent, Session, Stage};
use crate::approach::walk;
use crate::dungeon::Pos;
use crate::scene::Trail;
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

impl Mode for Inspect {
    fn name(&self) -> ModeName {
        ModeName::Inspect
    }

    fn view<'a>(&'a self, session: &'a Session) -> Body<'a> {
        let (Session { solved, player, .. }, pos) = (session, self.cursor);
        let mut scene = player.scene(false).hushed();
        let room = format!("Room {pos} holds {}.", signed(solved.dungeon.room(pos)));
        let (own_step, mut advice) = (self.own_step(session), phrase![]);
        match own_step {
            Some(step) if step <= player.step() => {
                let then = player.timeline.scene(step, None);
                (scene.formula, scene.sentences, scene.code) =
                    (then.formula, then.sentences, then.code);
                for (board, marked) in scene.boards.iter_mut().zip(then.boards) {
                    board.marks = marked.marks;
                }
            }
            Some(step) => {
                scene.formula = player.timeline.rule(pos);
                scene.say(format!("{room} Its cell is not worked out until step {step}."));
                advice = phrase![
                    "Press ",
                    session.key(Action::Confirm, ModeName::Inspect),
                    " to go there."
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
        scene.point_at(pos);
        let heading = format!("Inspect {pos} · step {}/{}", player.step(), player.last_step());
        let code = session.code(&scene);
        Stage { code, advice, ..Stage::new(heading, scene) }.into()
    }

    fn handle(&mut self, action: Action, session: &mut Session) -> Option<Intent> {
        match action {
            Action::Confirm => self.own_step(session).map(Intent::Seek),
            _ if steer(&mut self.cursor, action, session) => Some(Intent::Nothing),
            _ => Watch.handle(action, session),
        }
    }

    fn cursor(&self) -> Option<Pos> {
        Some(self.cursor)
    }
}
