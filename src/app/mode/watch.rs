//! Stepping through an approach, or through the learner's own run.

use super::survey;
use crate::app::{Action, FramedScene, Job, ModeName, Response, Session, StepDirection};
use crate::named::Named;
use crate::scene::Scene;
use crate::text::{Phrase, grouped, phrase};

/// A larger dungeon is surveyed only when the user asks, since that takes time and memory.
const MAX_ROOMS_TO_SURVEY: usize = 1_000_000;

pub fn view(session: &Session) -> FramedScene<'_> {
    let Session { player, settings, .. } = session;
    let mut scene = player.scene(settings.split);
    let heading = format!("Step {}/{}", player.step(), player.last_step());
    let phase = player.phases.at(player.step()).map(|phase| phase.name.as_str());
    let part = player.part(settings.split).map(Named::name);
    let advice = advice(&scene, session);
    let shows_an_optimal_path = session.approach.flaw.is_none() && !scene.dungeon.trails.is_empty();
    if is_at_end(session) && shows_an_optimal_path {
        survey::shade(&mut scene, session);
    }
    let code = session.code(&scene);
    FramedScene {
        code,
        advice,
        phase,
        part,
        has_timeline: true,
        ..FramedScene::new(heading, scene)
    }
}

/// Steps, seeks or plays as `action` asks. A clicker's button with no step left is ignored.
pub fn update(action: Action, session: &mut Session) -> Response {
    let split = session.settings.split;
    let player = &mut session.player;
    match action {
        Action::Page(direction) if !player.can_go(direction, split) => return Response::Ignored,
        Action::Step(direction) | Action::Page(direction) => player.nudge(direction, split),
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
        Action::PlayPause => player.play(split),
        Action::Speed(direction) => {
            player.change_speed(direction);
            // The projector has no header to show it in.
            if session.settings.present {
                return Response::Notice(format!("Steps a second: {}", player.speed()));
            }
        }
        _ => return Response::Ignored,
    }
    session.follow_the_step();
    Response::Handled
}

/// A job that surveys the optimal paths, once the last step is on show, which counts and shades
/// them.
pub fn job(session: &Session) -> Option<Job> {
    let is_wanted = is_at_end(session) && session.solved.size().rooms() <= MAX_ROOMS_TO_SURVEY;
    if is_wanted { survey::job(session) } else { None }
}

fn is_at_end(Session { player, .. }: &Session) -> bool {
    player.step() == player.last_step()
}

/// The sentence that suggests which key to press at this step, if any.
fn advice(scene: &Scene, session: &Session) -> Phrase {
    let key = |action| session.key(action);
    if session.player.step() == 0 {
        let step = key(Action::Step(StepDirection::Forward));
        phrase!["Press ", step, " to begin, or ", key(Action::Lesson), " for the guided lesson."]
    } else if scene.is_lucky {
        phrase!["Press ", key(Action::Trap), " for a dungeon that traps it."]
    } else if is_at_end(session) {
        let why_not = key(Action::Enter(ModeName::Compare));
        let mut advice = phrase!["Would another way do? Press ", why_not, "."];
        let paths = match session.survey().and_then(|survey| survey.optimal_paths) {
            Some(1) => return advice,
            Some(count) if count < survey::MAX_IN_FULL => {
                format!(" shows all {} optimal paths.", grouped(count))
            }
            Some(count) => {
                format!(" shows the optimal paths: there are {}.", survey::rounded(count))
            }
            None => " looks for other optimal paths.".into(),
        };
        advice.push(phrase![" ", key(Action::Enter(ModeName::Paths)), paths]);
        advice
    } else {
        Phrase::default()
    }
}
