//! Each flawed approach's route in turn, laid over the optimal path.

use super::{Mode, ModeName};
use crate::app::{Action, Body, Intent, Session, Stage, Task, findings};
use crate::approach::verdict::WrongTurn;
use crate::approach::{Attempt, Solved, table, walk};
use crate::scene::{Chart, Mark, Scene, Trail};
use crate::text::{Ink, Phrase, phrase};

#[derive(Clone, Default)]
pub struct Flaws {
    /// The user's choice among the survey's attempts.
    chosen: Option<usize>,
}

impl Flaws {
    /// Until the user chooses: the approach at hand, or else the first that is wrong.
    fn selected(&self, attempts: &[Attempt], session: &Session) -> usize {
        let at_hand = || attempts.iter().position(|it| it.approach == session.approach);
        let first_wrong = || attempts.iter().position(|it| it.answer != session.solved.answer());
        self.chosen.or_else(at_hand).or_else(first_wrong).unwrap_or(0)
    }
}

/// Every flawed answer on one line.
fn answers(attempts: &[Attempt], selected: usize, right: i64) -> Phrase {
    let mut line = Phrase::default();
    for (index, Attempt { approach, answer, .. }) in attempts.iter().enumerate() {
        let verdict = if *answer == right { "right" } else { "wrong" };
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
fn present<'a>(scene: &mut Scene<'a>, solved: &'a Solved, attempt: &'a Attempt) {
    let Attempt { approach, answer, route } = attempt;
    let start = solved.answer().min(*answer);
    let fatal = route.fatal_room(start);
    let entered = fatal.unwrap_or(route.end()).depth() + 1;
    scene.trace_on_both(Trail::new(route.rooms(), Ink::Rival));
    scene.chart = Some(Chart { route, start, entered, critical: fatal });

    let (says, headline) =
        (format!("{} says {answer}", approach.name), walk::headline(solved.answer()));
    scene.formula = match *answer == solved.answer() {
        true => phrase![says + ".  ", headline],
        false => phrase![Ink::Bad.of(says + ", which is wrong."), "  ", headline],
    };
    let its_route = Ink::Rival.of("Its route");
    let Some(fatal) = fatal else {
        return scene.say(match route == &solved.path {
            true => phrase![its_route, " is the optimal path, this time."],
            false => phrase![
                its_route,
                " differs from ",
                Ink::Path.of("the table's"),
                ", but is optimal too."
            ],
        });
    };
    scene.focus = fatal;
    scene.mark_both(fatal, Mark::Critical);
    let death = Ink::Critical.of(format!("dies in {fatal}"));
    let parting = WrongTurn::find(solved, route).map_or_else(
        || phrase![" is optimal, but"],
        |turn| phrase![" goes wrong in ", turn.from.to_string(), ", and"],
    );
    scene.say(phrase![its_route, parting, format!(" with {start} he "), death, "."]);
}

impl Mode for Flaws {
    fn name(&self) -> ModeName {
        ModeName::Flaws
    }

    fn view<'a>(&'a self, session: &'a Session) -> Body<'a> {
        let solved = &*session.solved;
        let mut scene = solved.scene(table::board(solved, usize::MAX));
        scene.trace_on_both(Trail::new(solved.path.rooms(), Ink::Path));
        let Some(attempts) = solved.survey().map(|survey| &survey.attempts) else {
            scene.formula = walk::headline(solved.answer());
            scene.say(Ink::Muted.of("Running the flawed approaches..."));
            return Stage::new("Flawed routes", scene).into();
        };
        let selected = self.selected(attempts, session);
        present(&mut scene, solved, &attempts[selected]);
        scene.say(answers(attempts, selected, solved.answer()));
        Stage::new(format!("Flawed route {} of {}", selected + 1, attempts.len()), scene).into()
    }

    fn handle(&mut self, action: Action, session: &mut Session) -> Option<Intent> {
        let attempts = &session.solved.survey()?.attempts;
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
