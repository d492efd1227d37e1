//! Every optimal path in turn, over the rooms that any of them uses.

use super::survey;
use crate::app::{Action, FramedScene, Response, Session, StepDirection};
use crate::approach::table;
use crate::dungeon::{Pos, Route};
use crate::scene::{Chart, Mark, Scene, Trail, walk};
use crate::solution::{Solved, paths};
use crate::text::{Ink, Phrase, grouped, phrase};
use crate::view::LAST_STEP;

#[derive(Clone)]
pub struct Paths {
    path: Route,
    /// The number of the path, from 0.
    index: u128,
    /// Where the path leaves the one that was shown before it.
    fork: Pos,
    /// Until this is set, no path is drawn.
    pub is_revealed: bool,
}

impl Paths {
    /// Opens on the first optimal path, which is the one that the table's arrows give.
    pub fn new(session: &Session) -> Self {
        Self { path: session.solved.path.clone(), index: 0, fork: Pos::START, is_revealed: true }
    }

    /// The optimal path after or before this one, if there is one.
    fn adjacent_path(&self, direction: StepDirection, solved: &Solved) -> Option<Route> {
        match direction {
            StepDirection::Forward => paths::after(solved, &self.path),
            StepDirection::Back => paths::before(solved, &self.path),
        }
    }

    /// Goes to the next or the previous optimal path. Past either end comes the first.
    fn go_to_adjacent_path(&mut self, direction: StepDirection, solved: &Solved) {
        let (path, index) = match (self.adjacent_path(direction, solved), direction) {
            (None, _) => (solved.path.clone(), 0),
            (Some(path), StepDirection::Forward) => (path, self.index + 1),
            (Some(path), StepDirection::Back) => (path, self.index - 1),
        };
        let mut fork = Pos::START;
        for (&new_room, &old_room) in path.rooms().iter().zip(self.path.rooms()) {
            if new_room != old_room {
                break;
            }
            fork = new_room;
        }
        *self = Self { path, index, fork, ..*self };
    }

    /// Says why this path is optimal too, at the last room where it does not follow the table's
    /// arrow.
    fn explain(&self, scene: &mut Scene, solved: &Solved) {
        let rooms = self.path.rooms();
        let leaves_arrow = |pair: &[Pos]| !paths::follows_arrow(solved, pair[0], pair[1]);
        let Some(index) = rooms.windows(2).rposition(leaves_arrow) else {
            let arrows = walk::arrows(rooms);
            return scene.say(match arrows.is_empty() {
                true => "He starts in the princess's room.".into(),
                false => format!("This one follows the table: {arrows}"),
            });
        };
        let (from, to) = (rooms[index], rooms[index + 1]);
        let way = from.way_to(to);
        let need = solved.table[to];
        let least = solved.formula(from).need_on_leaving();
        let health = solved.answer() + self.path.tallies()[index].sum;
        scene.mark_both(from, Mark::Current);
        scene.say(phrase![
            Ink::Current.of(format!("In {from}")),
            match need == least {
                true => format!(" both ways need {need}, and here he goes {way}."),
                false => format!(
                    " going {way} needs {need}, not {least}. He has {health}, so he can afford it."
                ),
            }
        ]);
    }

    pub fn view<'a>(&'a self, session: &'a Session) -> FramedScene<'a> {
        let solved = &*session.solved;
        if !self.is_revealed {
            return view_before_reveal(session);
        }
        let route = &self.path;
        let mut scene = solved.scene(table::board(solved, LAST_STEP));
        survey::shade(&mut scene, session);
        scene.trace_on_both(Trail::new(route.rooms(), Ink::Path));
        let start = solved.answer();
        let entered = route.rooms().len();
        scene.chart = Some(Chart { route, start, entered, critical: route.critical_room() });
        scene.dungeon.knight = Some(route.end());
        scene.focus = self.fork;
        walk::show_answer(&mut scene, solved.answer());
        scene.say(path_count_sentence(session));
        self.explain(&mut scene, solved);
        let count = session.survey().and_then(|survey| survey.optimal_paths);
        let total =
            count.map(|count| format!(" of {}", survey::rounded(count))).unwrap_or_default();
        FramedScene::new(format!("Path {}{total}", grouped(self.index + 1)), scene)
    }

    pub fn update(&mut self, action: Action, session: &mut Session) -> Response {
        if !self.is_revealed {
            self.is_revealed = action == Action::Reveal;
            return Response::handled_if(self.is_revealed);
        }
        let direction = match action {
            Action::Step(direction) => direction,
            // Past either end, a clicker's button is left to the app, which ends a detour with it.
            Action::Page(direction) if self.adjacent_path(direction, &session.solved).is_some() => {
                direction
            }
            _ => return Response::Ignored,
        };
        self.go_to_adjacent_path(direction, &session.solved);
        session.scroll = None;
        Response::Handled
    }
}

/// The dungeon alone and a question, while the optimal paths are held back.
fn view_before_reveal(session: &Session) -> FramedScene<'_> {
    let solved = &*session.solved;
    let mut scene = solved.scene(table::board(solved, 0));
    scene.formula = "Which paths are optimal?".into();
    scene.say("A path is optimal if no other needs less starting health.");
    let advice = phrase!["Press ", session.key(Action::Reveal), " to see them."];
    FramedScene { advice, hides_table: true, ..FramedScene::new("", scene) }
}

fn path_count_sentence(session: &Session) -> Phrase {
    const SHADED: &str = "The rooms that they use are shaded.";
    let Some(survey) = session.survey() else {
        return Ink::Muted.of("Looking for the other optimal paths...");
    };
    match survey.optimal_paths {
        None => format!("The optimal paths were not counted: too costly. {SHADED}").into(),
        Some(1) => "This is the only optimal path.".into(),
        Some(count) => {
            phrase![Ink::Path.of(format!("{} paths", grouped(count))), " are optimal. ", SHADED]
        }
    }
}
