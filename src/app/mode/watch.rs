//! Stepping through an approach.

use super::{Mode, ModeName};
use crate::app::{Action, Body, Intent, Sense, Session, Stage};
use crate::named::Named;
use crate::text::{Phrase, phrase};

#[derive(Clone)]
pub struct Watch;

impl Mode for Watch {
    fn name(&self) -> ModeName {
        ModeName::Watch
    }

    fn view<'a>(&'a self, session: &'a Session) -> Body<'a> {
        let Session { player, settings, .. } = session;
        let scene = player.scene(settings.split);
        let mut heading = vec![format!("Step {}/{}", player.step(), player.last_step())];
        heading.extend(player.phases.at(player.step()).map(|phase| phase.name.clone()));
        heading.extend(player.part(settings.split).map(|value| value.name().to_owned()));
        let key = |action| session.key(action, ModeName::Watch);
        let advice = if player.step() == 0 {
            phrase![
                "Press ",
                key(Action::Step(Sense::Forward)),
                " to begin, or ",
                key(Action::Lesson),
                " for the guided lesson."
            ]
        } else if scene.is_lucky {
            phrase!["Press ", key(Action::Trap), " for a dungeon that traps it."]
        } else {
            Phrase::default()
        };

        let code = session.code(&scene);
        Stage { code, advice, ..Stage::new(heading.join(" · "), scene) }.into()
    }

    fn handle(&mut self, action: Action, session: &mut Session) -> Option<Intent> {
        let player = &mut session.player;
        match action {
            Action::Step(sense) => player.nudge(sense, session.settings.split),
            Action::Phase(Sense::Back) => player.seek(player.phases.start_before(player.step())),
            Action::Phase(Sense::Forward) => player.seek(player.phases.start_after(player.step())),
            Action::Extreme(Sense::Back) => player.seek(0),
            Action::Extreme(Sense::Forward) => player.seek(player.last_step()),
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
}
