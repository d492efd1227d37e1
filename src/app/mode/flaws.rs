//! Each flawed approach's route in turn, laid over the optimal path.

use super::{Mode, ModeName};
use crate::app::{Action, Body, Intent, Session, Stage, Task, ThemeName, findings};
use crate::approach::{FlawedRun, table};
use crate::scene::verdict::{self, WrongTurn};
use crate::scene::{Chart, Mark, Scene, Trail};
use crate::solution::Solved;
use crate::text::{Ink, Phrase, phrase};

#[derive(Clone, Default)]
pub struct Flaws {
    /// The user's choice among the survey's attempts.
    chosen: Option<usize>,
    attempts: std::sync::Arc<Vec<FlawedRun>>,
}

impl Flaws {
    pub fn new(session: &Session) -> Self {
        Self {
            chosen: None,
            attempts: crate::approach::flawed_runs(&session.solved.dungeon).into(),
        }
    }

    /// Until the user chooses: the approach at hand, or else the first that is wrong.
    fn selected(&self, attempts: &[FlawedRun], session: &Session) -> usize {
        let at_hand = || attempts.iter().position(|it| it.approach == session.approach);
        let first_wrong = || attempts.iter().position(|it| it.answer != session.solved.answer());
        self.chosen.or_else(at_hand).or_else(first_wrong).unwrap_or(0)
    }
}

/// Every flawed answer on one line.
fn answers(attempts: &[FlawedRun], selected: usize, right: i64) -> Phrase {
    let mut line = Phrase::default();
    for (index, FlawedRun { approach, answer, .. }) in attempts.iter().enumerate() {
        let verdict = if *answer == right { "correct" } else { "wrong" };
        let words = format!("{} {verdict}", approach.name);
        line.push(if index == 0 { "" } else { " · " });
        line.push(match index == selected {
            true => Ink::Rival.of(format!("[{words}]")),
            false => Ink::Muted.of(words),
        });
    }
    line
}

/// He walks its route with the least health, or with the still lower one that it claims is enough.
fn present<'a>(
    scene: &mut Scene<'a>,
    solved: &'a Solved,
    attempt: &'a FlawedRun,
    theme: ThemeName,
) {
    let FlawedRun { approach, answer, route } = attempt;
    let start = solved.answer().min(*answer);
    let (fatal, turn) = (route.fatal_room(start), WrongTurn::find(solved, route));
    let last = fatal.unwrap_or(route.end());
    // Of the optimal paths, the one that stays with the route longest shows its mistake best.
    let optimal = turn.as_ref().map_or(&solved.path, |turn| &turn.better);
    scene.trace_on_both(Trail::new(optimal.rooms().to_vec(), Ink::Path));
    scene.trace_on_both(Trail::new(route.rooms(), Ink::Rival));
    scene.chart = Some(Chart { route, start, entered: last.depth() + 1, critical: fatal });
    scene.dungeon.knight = Some(last);
    scene.formula = verdict::formula(approach.name, *answer, solved.answer());

    let its_route =
        Ink::Rival.of(if theme == ThemeName::Mono { "Its route (!)" } else { "Its route" });
    let Some(fatal) = fatal else {
        return scene.say(match route == &solved.path {
            true => phrase![its_route, " is the table's own path, this time."],
            false => {
                phrase![its_route, " is not ", Ink::Path.of("the table's"), ", but is optimal too."]
            }
        });
    };
    scene.focus = fatal;
    scene.mark_both(fatal, Mark::Critical);
    let parting = match turn {
        Some(turn) => {
            phrase![
                " turns off ",
                Ink::Path.of("the optimal path"),
                format!(" at {}. With", turn.from)
            ]
        }
        None => phrase![" is optimal, but with only"],
    };
    let death = Ink::Critical.of(format!("dies in {fatal}"));
    scene.say(phrase![its_route, parting, format!(" {start} he "), death, "."]);
}

impl Mode for Flaws {
    fn name(&self) -> ModeName {
        ModeName::Flaws
    }

    fn view<'a>(&'a self, session: &'a Session) -> Body<'a> {
        let (solved, attempts) = (&*session.solved, &self.attempts);
        let mut scene = solved.scene(table::board(solved, usize::MAX));
        let selected = self.selected(attempts, session);
        present(&mut scene, solved, &attempts[selected], session.settings.theme);
        let FlawedRun { approach, .. } = &attempts[selected];
        scene
            .sentences
            .insert(0, Ink::Muted.of(format!("{}: {}.", approach.name, approach.method)));
        scene.say(answers(attempts, selected, solved.answer()));
        Stage::new(format!("Flawed route {} of {}", selected + 1, attempts.len()), scene).into()
    }

    fn handle(&mut self, action: Action, session: &mut Session) -> Option<Intent> {
        let attempts = &self.attempts.clone();
        let selected = self.selected(attempts, session);
        match action {
            Action::Step(sense) => self.chosen = Some(sense.around(selected, attempts.len())),
            Action::Confirm => return Some(Intent::Choose(attempts[selected].approach)),
            _ => return None,
        }
        session.scroll = None;
        Some(Intent::Nothing)
    }

    fn work(&mut self, session: &Session) -> Option<Task> {
        findings::survey_task(&session.solved)
    }
}
