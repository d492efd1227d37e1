//! Stepping through an approach.

use super::{Mode, ModeName};
use crate::app::{Action, Body, Intent, Session, Stage, StepDirection, Task, findings};
use crate::named::Named;
use crate::scene::Scene;
use crate::text::{Phrase, phrase};

#[derive(Clone)]
pub struct Watch;

/// A larger dungeon is surveyed only when the user asks, since that takes time and memory.
const MAX_ROOMS_TO_SURVEY: usize = 1_000_000;

fn is_at_end(Session { player, .. }: &Session) -> bool {
    player.step() == player.last_step()
}

fn shows_an_optimal_path(session: &Session, scene: &Scene) -> bool {
    session.approach.flaw.is_none() && !scene.dungeon.trails.is_empty()
}

fn what_is_special(session: &Session) -> Phrase {
    let (defeats, paths) = match session.solved.survey() {
        Some(survey) => (findings::defeats(&session.solved), findings::optimal_paths(survey)),
        None => ("See the flawed routes".into(), "every optimal path".into()),
    };
    let key = |mode| phrase![" (", session.key(Action::Enter(mode), ModeName::Watch), ")"];
    phrase![defeats, key(ModeName::Flaws), " · ", paths, key(ModeName::Paths)]
}

impl Mode for Watch {
    fn name(&self) -> ModeName {
        ModeName::Watch
    }

    fn view<'a>(&'a self, session: &'a Session) -> Body<'a> {
        let Session { player, settings, .. } = session;
        let mut scene = player.scene(settings.split);
        let mut heading = vec![format!("Step {}/{}", player.step(), player.last_step())];
        heading.extend(player.phases.at(player.step()).map(|phase| phase.name.clone()));
        heading.extend(player.part(settings.split).map(|value| value.name().to_owned()));
        let key = |action| session.key(action, ModeName::Watch);
        let advice = if player.step() == 0 {
            phrase![
                "Press ",
                key(Action::Step(StepDirection::Forward)),
                " to begin, or ",
                key(Action::Lesson),
                " for the guided lesson."
            ]
        } else if scene.is_lucky {
            phrase!["Press ", key(Action::Trap), " for a dungeon that traps it."]
        } else if is_at_end(session) {
            what_is_special(session)
        } else {
            Phrase::default()
        };
        if is_at_end(session) && shows_an_optimal_path(session, &scene) {
            findings::shade(&mut scene, &session.solved);
        }

        let code = session.code(&scene);
        Stage { code, advice, heading, has_timeline: true, ..Stage::new("", scene) }.into()
    }

    fn handle(&mut self, action: Action, session: &mut Session) -> Option<Intent> {
        let player = &mut session.player;
        match action {
            Action::Step(sense) => player.nudge(sense, session.settings.split),
            Action::Phase(StepDirection::Back) => {
                player.seek(player.phases.start_before(player.step()))
            }
            Action::Phase(StepDirection::Forward) => {
                player.seek(player.phases.start_after(player.step()))
            }
            Action::Extreme(StepDirection::Back) => player.seek(0),
            Action::Extreme(StepDirection::Forward) => player.seek(player.last_step()),
            Action::Seek(step) => player.seek(step),
            Action::PlayPause if player.is_playing() => player.pause(),
            Action::PlayPause => player.play(),
            Action::Speed(sense) => player.change_speed(sense),
            Action::Point(pos) => {
                session.hold_view();
                return Some(Intent::Inspect(pos));
            }
            _ => return None,
        }
        session.scroll = None;
        Some(Intent::Nothing)
    }

    fn work(&mut self, session: &Session) -> Option<Task> {
        let is_wanted = is_at_end(session) && session.solved.size().rooms() <= MAX_ROOMS_TO_SURVEY;
        if is_wanted { findings::survey_task(&session.solved) } else { None }
    }
}
