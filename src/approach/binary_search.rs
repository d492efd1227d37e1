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
struct ForwardPass {
    start: i64,
    health: Grid<i64>,
    highest: i64,
}

impl ForwardPass {
    /// Tests the starting health `start`: works out the most that is left after each room.
    fn new(dungeon: &Dungeon, start: i64) -> Self {
        let mut health = Grid::filled(dungeon.size(), DEAD);
        for_each_arrival(dungeon, start, |pos, brought| {
            health[pos] = (brought + dungeon.room(pos)).max(DEAD);
        });
        let (_, highest) = health.extremes();
        Self { start, highest: highest.max(1), health }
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
        let (lowest_room, _) = dungeon.extremes();
        let worst_damage = -i64::from(lowest_room.min(0));
        let ceiling = 1 + dungeon.size().route_len() as i64 * worst_damage;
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

    /// The picture, beside the boards, of the range that still holds the answer.
    fn picture_of_range(&self, (low, high): (i64, i64)) -> Scratch<'static> {
        Scratch::Interval(Interval { low, high, ceiling: self.ceiling })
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
    /// The pass that was shown last.
    latest: Mutex<Option<Arc<ForwardPass>>>,
}

impl Steps {
    /// The steps that one guess takes: one to make it, one for each room, and one to judge it.
    fn steps_per_guess(&self) -> usize {
        self.solved.size().rooms() + 2
    }

    /// The most health left in each room, if he sets out with `start`. The latest result is cached,
    /// since most steps show the same one as the step before.
    fn forward_pass(&self, start: i64) -> Arc<ForwardPass> {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(pass) = latest.as_ref().filter(|pass| pass.start == start) {
            return Arc::clone(pass);
        }
        let pass = Arc::new(ForwardPass::new(&self.solved.dungeon, start));
        *latest = Some(Arc::clone(&pass));
        pass
    }

    /// The dungeon beside the table that tests the starting health `start`, with the first
    /// `rooms_tested` rooms filled in.
    fn scene_of_test(&self, start: i64, rooms_tested: usize) -> Scene<'_> {
        let pass = self.forward_pass(start);
        let range = (1, pass.highest);
        let cell = move |pos| match pass.health[pos] {
            _ if self.solved.size().index_of(pos) >= rooms_tested => BoardCell::BLANK,
            DEAD => Content::Dead.into(),
            health => Content::Number(health).into(),
        };
        let title = Title::glossed("health", "the most left; x is dead");
        self.solved.scene(Board::new(title, range, cell))
    }

    /// Step 0, which explains the search beside an empty table.
    fn introduction(&self) -> Scene<'_> {
        let search = &self.search;
        let first_guess = search.guesses.first().map_or(search.answer, |guess| guess.health);
        let rooms_tested = 0;
        let mut scene = self.scene_of_test(first_guess, rooms_tested);
        scene.say("If some health is enough, any more is enough too. So guess, test the guess, and rule out half of the numbers that are left.");
        let ceiling = grouped(search.ceiling);
        scene.say(format!("{ceiling} is surely enough: it pays for the worst room at every step."));
        scene.scratch = Some(search.picture_of_range((1, search.ceiling)));
        scene
    }

    /// Shows the step that works out the health left in `pos`, when the guess `start` is tested.
    fn present_room(&self, scene: &mut Scene, start: i64, pos: Pos) {
        let pass = self.forward_pass(start);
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

    /// Shows the step that says whether `guess` was enough, and halves the range.
    fn present_result_of_guess(&self, scene: &mut Scene, guess: Guess) {
        let health = guess.health;
        scene.point_at(scene.size.princess());
        scene.scratch = Some(self.search.picture_of_range(guess.narrowed()));
        if guess.survives {
            scene.formula = phrase!["high = ", Ink::Current.of(health)];
            scene.say(format!(
                "With {health} he saves the princess, so the answer is at most {health}."
            ));
            scene.code = &["enough"];
        } else {
            scene.formula = phrase![format!("low = {health} + 1 = "), Ink::Current.of(health + 1)];
            scene.say(format!("With {health} he dies on every route, so the answer is higher."));
            scene.code = &["short"];
        }
    }

    /// Shows the last step, at which the range has shrunk to the answer.
    fn present_answer(&self, scene: &mut Scene) {
        let answer = self.search.answer;
        walk::show_answer(scene, answer);
        let less = match answer - 1 {
            0 => ", and he cannot start with less".into(),
            less => format!("; with {less} he does not"),
        };
        scene.say(format!("One number is left. With {answer} he arrives{less}."));
        scene.focus = scene.size.princess();
        scene.scratch = Some(self.search.picture_of_range((answer, answer)));
        scene.code = &["answer"];
    }
}

impl Timeline for Steps {
    fn phases(&self) -> Phases {
        let mut phases = Phases::default();
        for guess in &self.search.guesses {
            phases = phases.then(format!("try {}", guess.health), self.steps_per_guess());
        }
        phases.then("answer", 1)
    }

    fn scene(&self, step: usize, _part: Option<Part>) -> Scene<'_> {
        if step == 0 {
            return self.introduction();
        }
        let search = &self.search;
        let rooms = self.solved.size().rooms();
        let guesses_done = (step - 1) / self.steps_per_guess();
        let step_in_guess = (step - 1) % self.steps_per_guess();
        let rooms_tested = step_in_guess.min(rooms);
        let work = guesses_done * rooms + rooms_tested;
        let cost = Some(Cost::updates(work, work.min(rooms)));
        let Some(&guess) = search.guesses.get(guesses_done) else {
            let mut scene = Scene { cost, ..self.scene_of_test(search.answer, rooms) };
            self.present_answer(&mut scene);
            return scene;
        };
        let Guess { low, high, health, .. } = guess;
        let mut scene = Scene { cost, ..self.scene_of_test(health, rooms_tested) };
        scene.scratch = Some(search.picture_of_range((low, high)));
        scene.show_value("guess", "guess", Ink::Plain.of(health));
        if step_in_guess == 0 {
            let middle = Phrase::from(format!("({low} + {high}) // 2"));
            scene.show_equation("guess", middle.clone(), middle, health);
            scene.say(format!(
                "Is {health} enough? Go forward, and keep the most health left in each room."
            ));
            scene.code = &["guess"];
        } else if step_in_guess <= rooms {
            self.present_room(&mut scene, health, self.solved.size().pos_at(step_in_guess - 1));
        } else {
            self.present_result_of_guess(&mut scene, guess);
        }
        scene
    }

    /// The step that fills `pos` in the test of the guess that is shown at step `now`.
    fn step_of(&self, pos: Pos, now: usize) -> Option<usize> {
        let guesses_done = now.saturating_sub(1) / self.steps_per_guess();
        if guesses_done >= self.search.guesses.len() {
            // The last step shows the answer's own table, which no step fills.
            return None;
        }
        let step_making_guess = guesses_done * self.steps_per_guess() + 1;
        Some(step_making_guess + 1 + self.solved.size().index_of(pos))
    }
}
