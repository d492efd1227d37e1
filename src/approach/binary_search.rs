//! Guess the starting health, test the guess with a forward pass, and halve the interval.

use std::sync::{Arc, Mutex, PoisonError};

use super::{Approach, Declined, Outcome};
use crate::dungeon::{Dungeon, Grid, Move, Pos};
use crate::scene::{
    Board, BoardCell, Content, Cost, Interval, Mark, Motion, Part, Phases, Scene, Scratch,
    Timeline, Title, listing, walk,
};
use crate::solution::{Solved, for_each_arrival};
use crate::text::{Ink, Phrase, grouped, phrase};

pub static BINARY_SEARCH: Approach = Approach {
    name: "binary-search",
    title: "Binary search",
    method: "Guess the health, test it, and halve the range",
    flaw: None,
    time: "O(m·n·log H)",
    space: "O(m·n)",
    listings: &[listing!(Python, "binary-search.py")],
    run: |dungeon| {
        let search = Bisection::new(dungeon);
        let work = search.guesses.len() * dungeon.size().rooms();
        let cost = Cost::updates(work, work.min(dungeon.size().rooms()));
        Ok(Outcome { answer: search.answer, cost, route: None })
    },
    timeline: |solved| {
        Declined::if_too_large_to_step(&BINARY_SEARCH, &solved.dungeon)?;
        let search = Bisection::new(&solved.dungeon);
        Ok(Arc::new(Steps { solved, search, latest: Mutex::default() }))
    },
};

/// The health in a room that he does not leave alive.
const DEAD: i64 = 0;

/// Whether some route saves the princess, if he sets out with `start`.
fn survives(dungeon: &Dungeon, start: i64) -> bool {
    let princess = dungeon.size().princess();
    let mut is_saved = false;
    for_each_arrival(dungeon, start, |pos, health| {
        is_saved = pos == princess && health + dungeon.room(pos) > DEAD;
    });
    is_saved
}

/// The most health that he can have left in each room, having set out with `start`.
struct Pass {
    start: i64,
    health: Grid<i64>,
    highest: i64,
}

impl Pass {
    fn new(dungeon: &Dungeon, start: i64) -> Self {
        let mut health = Grid::filled(dungeon.size(), DEAD);
        for_each_arrival(dungeon, start, |pos, brought| {
            health[pos] = (brought + dungeon.room(pos)).max(DEAD);
        });
        Self { start, highest: health.extremes().1.max(1), health }
    }
}

/// One try of the search: `health` is the middle of the interval from `low` to `high`.
#[derive(Clone, Copy)]
struct Guess {
    low: i64,
    high: i64,
    health: i64,
    survives: bool,
}

struct Bisection {
    /// Enough even if every room of the route held the worst demon.
    ceiling: i64,
    guesses: Vec<Guess>,
    answer: i64,
}

impl Bisection {
    /// Runs the whole binary search for the least starting health, and records each guess.
    fn new(dungeon: &Dungeon) -> Self {
        let worst = -i64::from(dungeon.extremes().0.min(0));
        let ceiling = 1 + dungeon.size().route_len() as i64 * worst;
        let (mut low, mut high) = (1, ceiling);
        let mut guesses = Vec::new();
        while low < high {
            let health = low.midpoint(high);
            let guess = Guess { low, high, health, survives: survives(dungeon, health) };
            guesses.push(guess);
            (low, high) = guess.narrowed();
        }
        Self { ceiling, guesses, answer: low }
    }

    /// The range from `low` to `high` that still holds the answer, as a scene pictures it.
    fn interval(&self, (low, high): (i64, i64)) -> Option<Scratch<'static>> {
        Some(Scratch::Interval(Interval { low, high, ceiling: self.ceiling }))
    }
}

impl Guess {
    /// The interval that is left after this guess.
    fn narrowed(self) -> (i64, i64) {
        if self.survives { (self.low, self.health) } else { (self.health + 1, self.high) }
    }
}

struct Steps {
    solved: Arc<Solved>,
    search: Bisection,
    /// The pass that was shown last, since most steps show the same one as the step before.
    latest: Mutex<Option<Arc<Pass>>>,
}

impl Steps {
    /// The steps that one guess takes: one to make it, one for each room, and one to judge it.
    fn steps_per_guess(&self) -> usize {
        self.solved.size().rooms() + 2
    }

    /// The pass from `start`, which is worked out unless it was also the last one shown.
    fn pass(&self, start: i64) -> Arc<Pass> {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(pass) = latest.as_ref().filter(|pass| pass.start == start) {
            return Arc::clone(pass);
        }
        let pass = Arc::new(Pass::new(&self.solved.dungeon, start));
        *latest = Some(Arc::clone(&pass));
        pass
    }

    /// The pass of the guess with this index, or else the answer's own, after `visited` rooms.
    fn scene_of_pass(&self, index: usize, visited: usize) -> Scene<'_> {
        let guess = self.search.guesses.get(index);
        let pass = self.pass(guess.map_or(self.search.answer, |guess| guess.health));
        let range = (1, pass.highest);
        let cell = move |pos| match pass.health[pos] {
            _ if self.solved.size().index_of(pos) >= visited => BoardCell::BLANK,
            DEAD => Content::Dead.into(),
            health => Content::Number(health).into(),
        };
        self.solved.scene(Board::new(
            Title::glossed("health", "the most left; x is dead"),
            range,
            cell,
        ))
    }

    /// Shows the step that works out the health left in `pos`, when the guess `start` is tested.
    fn present_room(&self, scene: &mut Scene, start: i64, pos: Pos) {
        let pass = self.pass(start);
        let arrivals = Move::BOTH.map(|way| pos.before(way).map(|from| (from, pass.health[from])));
        let room = self.solved.dungeon.room(pos);
        // Of equal healths `max_by_key` takes the last, so in reverse a tie goes to the room above.
        let best = arrivals.iter().flatten().rev().max_by_key(|(_, health)| health);
        let before = best.map_or(start, |&(_, health)| health);
        scene.point_at(pos);
        scene.code = &["room"];
        if before == DEAD {
            scene.formula = phrase![format!("health in {pos} = "), Ink::Current.of("x")];
            return scene.say(format!(
                "Starting with {start}, he dies before this room on every route to it."
            ));
        }
        for arrival in arrivals.iter().flatten() {
            let mark = if Some(arrival) == best { Mark::Winner } else { Mark::Loser };
            scene.table.marks.push((arrival.0, mark));
        }
        let from = best.map(|&(from, _)| from);
        scene.table.motion = Some(Motion::Write { cell: pos, from, lifted: None });
        scene.show_value("compare", "best", Ink::Winner.of(before));
        scene.show_value("write", "health", Ink::Current.of((before + room).max(DEAD)));
        walk::show_health(scene, room, before + room);
        scene.say(match best {
            Some((from, _)) => format!(
                "Starting with {start}, the most that he can bring here is {before}, from {from}."
            ),
            None => format!("He enters the first room with the guess, {start}."),
        });
        let fate = if before + room < 1 { " He dies." } else { "" };
        scene.say(walk::room_effect(pos, room, before + room) + fate);
    }

    fn present_answer(&self, scene: &mut Scene) {
        let answer = self.search.answer;
        walk::show_answer(scene, answer);
        let less = match answer - 1 {
            0 => ", and he cannot start with less".into(),
            less => format!("; with {less} he does not"),
        };
        scene.say(format!("One number is left. With {answer} he arrives{less}."));
        scene.focus = scene.size.princess();
        scene.scratch = self.search.interval((answer, answer));
        scene.code = &["answer"];
    }
}

impl Timeline for Steps {
    fn phases(&self) -> Phases {
        let guess = |phases: Phases, guess: &Guess| {
            phases.then(format!("try {}", guess.health), self.steps_per_guess())
        };
        self.search.guesses.iter().fold(Phases::default(), guess).then("answer", 1)
    }

    fn scene(&self, step: usize, _part: Option<Part>) -> Scene<'_> {
        let search = &self.search;
        let rooms = self.solved.size().rooms();
        let Some(index) = step.checked_sub(1) else {
            let mut scene = self.scene_of_pass(0, 0);
            scene.say("If some health is enough, any more is enough too. So guess, test the guess, and rule out half of the numbers that are left.");
            let ceiling = grouped(search.ceiling);
            scene.say(format!(
                "{ceiling} is surely enough: it pays for the worst room at every step."
            ));
            scene.scratch = search.interval((1, search.ceiling));
            return scene;
        };
        let done = index / self.steps_per_guess();
        let within = index % self.steps_per_guess();
        let work = done * rooms + within.min(rooms);
        let cost = Some(Cost::updates(work, work.min(rooms)));
        let Some(&guess) = search.guesses.get(done) else {
            let mut scene = Scene { cost, ..self.scene_of_pass(done, rooms) };
            self.present_answer(&mut scene);
            return scene;
        };
        let Guess { low, high, health, survives } = guess;
        let mut scene = Scene { cost, ..self.scene_of_pass(done, within) };
        scene.scratch = search.interval((low, high));
        scene.show_value("guess", "guess", Ink::Plain.of(health));
        if within == 0 {
            let middle = Phrase::from(format!("({low} + {high}) // 2"));
            scene.show_equation("guess", middle.clone(), middle, health);
            scene.say(format!(
                "Is {health} enough? Go forward, and keep the most health left in each room."
            ));
            scene.code = &["guess"];
        } else if within <= rooms {
            self.present_room(&mut scene, health, self.solved.size().pos_at(within - 1));
        } else {
            scene.point_at(scene.size.princess());
            scene.scratch = search.interval(guess.narrowed());
            if survives {
                scene.formula = phrase!["high = ", Ink::Current.of(health)];
                scene.say(format!(
                    "With {health} he saves the princess, so the answer is at most {health}."
                ));
                scene.code = &["enough"];
            } else {
                scene.formula =
                    phrase![format!("low = {health} + 1 = "), Ink::Current.of(health + 1)];
                scene
                    .say(format!("With {health} he dies on every route, so the answer is higher."));
                scene.code = &["short"];
            }
        }
        scene
    }

    fn step_of(&self, pos: Pos, now: usize) -> Option<usize> {
        // The last step shows the answer's own pass, which no other step goes through.
        let guess = now.saturating_sub(1) / self.steps_per_guess();
        let step = guess * self.steps_per_guess() + 2 + self.solved.size().index_of(pos);
        (guess < self.search.guesses.len()).then_some(step)
    }
}
