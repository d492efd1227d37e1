//! Being the knight: pick a starting health and steer, with the table hidden.

use crate::app::{Action, Direction, FramedScene, Response, Session, Typed};
use crate::dungeon::{Move, Pos, Route};
use crate::scene::verdict::{self, WrongTurn};
use crate::scene::{Board, BoardCell, Chart, Content, Mark, Scene, Title, Trail, walk};
use crate::solution::Solved;
use crate::text::{Ink, Phrase, phrase};

/// More than any route can need, and far from overflowing.
const MAX_HEALTH: i64 = 1_000_000_000_000_000;

#[derive(Clone, Default)]
pub struct Play {
    typed: Typed,
    journey: Option<Journey>,
    /// The tries that ended in death. The first of them gives nothing away.
    deaths: usize,
    has_given_up: bool,
}

/// One try at reaching the princess. Practice sets it too, with the starting health given.
#[derive(Clone)]
pub struct Journey {
    starting_health: i64,
    route: Route,
}

impl Journey {
    pub fn new(starting_health: i64, solved: &Solved) -> Self {
        Self { starting_health, route: Route::through(&solved.dungeon, vec![Pos::START]) }
    }

    pub fn is_alive(&self) -> bool {
        self.health() >= 1
    }

    /// Moves the knight if `action` is a move that he can make, and says whether it was.
    pub fn steer(&mut self, action: Action, solved: &Solved) -> bool {
        let end = self.route.end();
        let target = match action {
            _ if self.is_over(solved) => return false,
            Action::Move(Direction::Down) => end.after(Move::Down),
            Action::Move(Direction::Right) => end.after(Move::Right),
            Action::Point(pos) => pos,
            _ => return false,
        };
        let is_next =
            Move::BOTH.iter().any(|&way| solved.size().neighbour(end, way) == Some(target));
        if is_next {
            self.route = Route::through(&solved.dungeon, [self.route.rooms(), &[target]].concat());
        }
        is_next
    }

    /// The journey as it was a move ago, or `None` if he has not moved yet.
    fn without_last_move(&self, solved: &Solved) -> Option<Self> {
        let moves_made = self.route.end().depth();
        if moves_made == 0 {
            return None;
        }
        let rooms = self.route.rooms()[..moves_made].to_vec();
        Some(Self { route: Route::through(&solved.dungeon, rooms), ..*self })
    }

    /// The sentence that names the keys for the moves that the knight can make from here.
    pub fn moves_advice(&self, session: &Session) -> Phrase {
        let key = |to| session.key(Action::Move(to));
        let size = session.solved.size();
        let end = self.route.end();
        let moves = match Move::BOTH.map(|way| size.neighbour(end, way)) {
            [Some(_), Some(_)] => phrase![key(Direction::Down), " or ", key(Direction::Right)],
            [Some(_), None] => phrase![key(Direction::Down), ", the only way left"],
            [None, _] => phrase![key(Direction::Right), ", the only way left"],
        };
        phrase!["Move with ", moves, "."]
    }

    /// The chart of the knight's health along the route so far.
    fn chart(&self) -> Chart<'_> {
        let entered = self.route.rooms().len();
        Chart { route: &self.route, start: self.starting_health, entered, critical: None }
    }

    /// The scene of the knight's death, with no word on what would have saved him.
    fn scene_of_death<'a>(&'a self, solved: &'a Solved) -> Scene<'a> {
        let mut scene = self.scene_under_way(solved);
        let end = self.route.end();
        scene.table.overwrite(end, Content::Dead);
        scene.sentences = vec![phrase![
            Ink::Bad.of(format!("Starting with {}, he falls in {end}.", self.starting_health)),
            " Was it the route, or the health?"
        ]];
        scene
    }

    fn health(&self) -> i64 {
        self.starting_health + self.route.total().sum
    }

    pub fn is_over(&self, solved: &Solved) -> bool {
        !self.is_alive() || self.route.end() == solved.size().princess()
    }

    /// The journey so far. In place of the table, a board shows the knight's health after each room
    /// that he has entered.
    pub fn scene_under_way<'a>(&'a self, solved: &'a Solved) -> Scene<'a> {
        let route = &self.route;
        let pos = self.route.end();
        let cell = |pos| {
            route.tally_at(pos).map_or(BoardCell::BLANK, |tally| {
                Content::Number(self.starting_health + tally.sum).into()
            })
        };
        let highest_health = route.health(self.starting_health).fold(1, i64::max);
        let mut scene = solved.scene(Board::new("Your health", (1, highest_health), cell));
        scene.dungeon.walk_through(route.rooms());
        scene.trace_on_both(Trail::new(route.rooms(), Ink::Rival));
        scene.point_at(pos);
        scene.chart = Some(self.chart());
        walk::show_health(&mut scene, solved.dungeon.room(pos), self.health());
        scene.say(walk::room_effect(pos, solved.dungeon.room(pos), self.health()));
        scene
    }

    /// The finished journey beside an optimal route, with what went right or wrong.
    pub fn scene_with_verdict<'a>(&'a self, solved: &'a Solved) -> Scene<'a> {
        let route = &self.route;
        let start = self.starting_health;
        let answer = solved.answer();
        let end = route.end();
        let turn = WrongTurn::find(solved, route);
        let optimal = match &turn {
            Some(turn) => turn.better.clone(),
            // No move was wrong, so the best way on from his last room completes an optimal route.
            None => solved.best_route_through(&route.rooms()[..end.depth()], end),
        };
        let mut scene = verdict::side_by_side(solved, "Your", route, &optimal);
        scene.dungeon.knight = Some(end);
        scene.focus = end;
        scene.chart = Some(self.chart());
        if end != solved.size().princess() {
            let need = route.need();
            scene.dungeon.title = Title::or_short(
                format!("Your route so far needs {need}"),
                format!("So far: {need}"),
            );
        }
        let outcome = match (self.is_alive(), &turn) {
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
                scene.mark_both(turn.from, Mark::Mistake);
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

impl Play {
    pub fn view<'a>(&'a self, session: &'a Session) -> FramedScene<'a> {
        let solved = &*session.solved;
        let key = |action| session.key(action);
        let Some(journey) = &self.journey else {
            let health_range = (1, 1);
            let blank_board = Board::new("Your health", health_range, |_| BoardCell::BLANK);
            let mut scene = solved.scene(blank_board);
            scene.formula = phrase!["Starting health = ", Ink::Current.of(&self.typed)];
            scene.say(
                "You are the knight ♞. Each room adds its value to your health, and at 0 you die. \
                 Reach the princess ♛ with as little as you dare.",
            );
            return FramedScene::new("Play", scene).advising(phrase![
                "Type a number and press ",
                key(Action::Confirm),
                "."
            ]);
        };
        let again = phrase!["Press ", key(Action::Confirm), " to try again"];
        // A first death gives nothing away, so that the user can try again unaided.
        let may_show_best_route = journey.is_alive() || self.deaths > 1 || self.has_given_up;
        let (scene, advice) = if !journey.is_over(solved) {
            (journey.scene_under_way(solved), journey.moves_advice(session))
        } else if may_show_best_route {
            (journey.scene_with_verdict(solved), phrase![again, "."])
        } else {
            (
                journey.scene_of_death(solved),
                phrase![again, ", or ", key(Action::Hint), " to see a best route."],
            )
        };
        FramedScene::new(format!("Play · started with {}", journey.starting_health), scene)
            .advising(advice)
    }

    /// Takes the starting health until a journey has begun, and then steers the knight, takes back
    /// a move or starts over.
    pub fn update(&mut self, action: Action, session: &mut Session) -> Response {
        let solved = &session.solved;
        let was_dead = self.is_dead();
        match (&mut self.journey, action) {
            (None, Action::Confirm | Action::Move(_)) => {
                let Some(start) = self.typed.value().filter(|n| (1..=MAX_HEALTH).contains(n))
                else {
                    let why = "First type a starting health: at least 1, and at most 15 digits.";
                    return Response::Notice(why.into());
                };
                self.journey = Some(Journey::new(start, solved));
                self.typed = Typed::default();
            }
            (None, _) => return Response::handled_if(self.typed.accept(action)),
            (Some(journey), Action::Confirm) if journey.is_over(solved) => self.journey = None,
            (Some(journey), Action::Erase) => self.journey = journey.without_last_move(solved),
            (Some(_), Action::Hint) if was_dead => self.has_given_up = true,
            (Some(journey), _) => {
                let has_moved = journey.steer(action, solved);
                if !has_moved {
                    return Response::Ignored;
                }
                session.player.start_motion();
            }
        }
        if self.is_dead() && !was_dead {
            self.deaths += 1;
        }
        session.scroll = None;
        Response::Handled
    }

    fn is_dead(&self) -> bool {
        self.journey.as_ref().is_some_and(|journey| !journey.is_alive())
    }
}
