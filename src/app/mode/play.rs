//! Being the knight: pick a starting health and steer, with the table hidden.

use super::{Mode, ModeName};
use crate::app::{Action, Body, Direction, Intent, Session, Stage, Typed};
use crate::approach::verdict::{self, WrongTurn};
use crate::approach::{Solved, walk};
use crate::dungeon::{Move, Pos, Route};
use crate::scene::{Board, BoardCell, Chart, Content, Mark, Scene, Trail};
use crate::text::{Ink, phrase};

/// More than any route can need, and far from overflowing.
const MOST_HEALTH: i64 = 1_000_000_000_000_000;

#[derive(Clone, Default)]
pub struct Play {
    typed: Typed,
    run: Option<Run>,
}

#[derive(Clone)]
struct Run {
    start: i64,
    route: Route,
}

impl Run {
    fn health(&self) -> i64 {
        self.start + self.route.total().sum
    }

    fn is_over(&self, solved: &Solved) -> bool {
        self.health() < 1 || self.route.end() == solved.size().princess()
    }

    fn under_way<'a>(&'a self, solved: &'a Solved) -> Scene<'a> {
        let (route, pos) = (&self.route, self.route.end());
        let cell = |pos| {
            route
                .tally_at(pos)
                .map_or(BoardCell::BLANK, |tally| Content::Number(self.start + tally.sum).into())
        };
        let mut scene = solved.scene(Board::new(
            "Your health",
            (1, route.health(self.start).fold(1, i64::max)),
            cell,
        ));
        scene.boards[0].knight = Some(pos);
        scene.trace_on_both(Trail::new(route.rooms(), Ink::Rival));
        scene.point_at(pos);
        scene.formula = walk::health_equation(solved.dungeon.room(pos), self.health());
        scene.say(walk::room_effect(pos, solved.dungeon.room(pos), self.health()));
        scene
    }

    fn judged<'a>(&'a self, solved: &'a Solved) -> Scene<'a> {
        let (route, start, answer) = (&self.route, self.start, solved.answer());
        let (end, turn) = (route.end(), WrongTurn::find(solved, route));
        let onward = || solved.completing(&route.rooms()[..end.depth()], end);
        let optimal = turn.as_ref().map_or_else(onward, |turn| turn.better.clone());
        let mut scene = verdict::side_by_side(solved, "Your", route, &optimal);
        (scene.boards[0].knight, scene.focus) = (Some(end), end);
        if end != solved.size().princess() {
            scene.boards[0].title = format!("Your route so far needs {}", route.need()).into();
        }
        let outcome = match (self.health() >= 1, &turn) {
            (false, _) => Ink::Bad.of(format!("Starting with {start}, he falls in {end}.")),
            (true, None) => Ink::Good.of("You win: your route is optimal."),
            (true, Some(_)) => {
                phrase![format!("He arrives, but your route needs {}.", route.need())]
            }
        };
        scene.formula = phrase![outcome, "  ", walk::headline(answer)];
        match turn {
            Some(turn) => {
                scene.focus = turn.from;
                scene.mark_both(turn.from, Mark::Critical);
                scene.say(turn.sentence("you"));
            }
            None if start < answer => {
                let moves = if end == Pos::START { "" } else { " None of your moves was wrong." };
                scene.say(format!("No route can be survived with {start}.{moves}"));
            }
            None if start > answer => {
                scene.say(format!("You started with {start}, and {answer} would have been enough."))
            }
            None => scene.say("And you started with exactly what it needs."),
        }
        scene
    }
}

impl Mode for Play {
    fn name(&self) -> ModeName {
        ModeName::Play
    }

    fn view<'a>(&'a self, session: &'a Session) -> Body<'a> {
        let (solved, key) = (&*session.solved, |action| session.key(action, ModeName::Play));
        let Some(run) = &self.run else {
            let mut scene = solved.scene(Board::new("Your health", (1, 1), |_| BoardCell::BLANK));
            scene.formula = phrase!["Starting health = ", Ink::Current.of(&self.typed)];
            scene.say("You are the knight ♞. Each room adds its value to your health, and at 0 you die. Reach the princess ♛ with as little as you dare.");
            return Stage::new("Play", scene)
                .advising(phrase!["Type a number and press ", key(Action::Confirm), "."])
                .into();
        };
        let [down, right] = [Direction::Down, Direction::Right].map(|to| key(Action::Move(to)));
        let moves = match Move::BOTH.map(|way| solved.size().neighbour(run.route.end(), way)) {
            [Some(_), Some(_)] => phrase![down, " or ", right],
            [Some(_), None] => phrase![down, ", the only way left"],
            [None, _] => phrase![right, ", the only way left"],
        };
        let (mut scene, advice) = match run.is_over(solved) {
            true => (run.judged(solved), phrase!["Press ", key(Action::Confirm), " to try again."]),
            false => (run.under_way(solved), phrase!["Move with ", moves, "."]),
        };
        scene.chart = Some(Chart {
            route: &run.route,
            start: run.start,
            entered: run.route.rooms().len(),
            critical: None,
        });
        Stage::new(format!("Play · started with {}", run.start), scene).advising(advice).into()
    }

    fn handle(&mut self, action: Action, session: &mut Session) -> Option<Intent> {
        let solved = &session.solved;
        let Some(run) = &mut self.run else {
            let start = self.typed.value().filter(|start| (1..=MOST_HEALTH).contains(start));
            return match (action, start) {
                (Action::Confirm | Action::Move(_), None) => Some(Intent::Tell(
                    "First type a starting health: at least 1, and at most 15 digits.".into(),
                )),
                (Action::Confirm | Action::Move(_), Some(start)) => {
                    self.run = Some(Run {
                        start,
                        route: Route::through(&solved.dungeon, vec![Pos::START]),
                    });
                    Some(Intent::Nothing)
                }
                _ => self.typed.accept(action).then_some(Intent::Nothing),
            };
        };
        let (mut rooms, end) = (run.route.rooms().to_vec(), run.route.end());
        let way = match action {
            Action::Move(Direction::Down) => Some(Move::Down),
            Action::Move(_) => Some(Move::Right),
            Action::Point(pos) => Move::BOTH.into_iter().find(|&way| end.after(way) == pos),
            _ => None,
        };
        match (action, way) {
            (Action::Confirm, _) if run.is_over(solved) => rooms.clear(),
            (Action::Erase, _) => rooms.truncate(end.depth()),
            (_, Some(way)) if !run.is_over(solved) => {
                rooms.extend(solved.size().neighbour(end, way))
            }
            _ => return None,
        }
        match rooms.is_empty() {
            true => *self = Self::default(),
            false => run.route = Route::through(&solved.dungeon, rooms),
        }
        session.scroll = None;
        Some(Intent::Nothing)
    }
}
