//! Flawed: always enter the neighbour with the higher value.

use std::sync::Arc;

use super::{Approach, Outcome};
use crate::dungeon::{Dungeon, Move, Pos, Route};
use crate::scene::verdict;
use crate::scene::{
    Board, BoardCell, Content, Cost, Mark, Part, Phase, Phases, Scene, Timeline, Title, listing,
};
use crate::solution::Solved;
use crate::text::signed;

pub static GREEDY: Approach = Approach {
    name: "greedy",
    title: "Greedy",
    method: "Always enter the neighbour with the higher value",
    flaw: Some("it looks only one room ahead"),
    time: "O(m+n)",
    space: "O(1)",
    listings: &[listing!(Python, "greedy.py")],
    run: |dungeon| {
        let route = route(dungeon);
        // It keeps two numbers: the sum and the need.
        let cost = Cost::updates(route.rooms().len(), 2);
        Ok(Outcome { answer: route.need(), cost, route: Some(route) })
    },
    timeline: |solved| Ok(Arc::new(Steps { route: route(&solved.dungeon), solved })),
};

/// The greedy route, which always enters the neighbour with the higher value.
fn route(dungeon: &Dungeon) -> Route {
    Route::following(dungeon, |pos| dungeon.way_to_higher(pos))
}

struct Steps {
    solved: Arc<Solved>,
    route: Route,
}

impl Steps {
    /// Marks the next rooms that he compares from `pos`, and says which way he goes.
    fn present_choice(&self, scene: &mut Scene, pos: Pos) {
        let dungeon = &self.solved.dungeon;
        let Some(way) = dungeon.way_to_higher(pos) else {
            return scene.say("He has reached the princess.");
        };
        scene.dungeon.marks.push((pos.after(way), Mark::Winner));
        let [Some(down), Some(right)] = Move::BOTH.map(|way| dungeon.get(pos.after(way))) else {
            return scene.say(format!("From here he can only go {way}."));
        };
        scene.dungeon.marks.push((pos.after(way.other()), Mark::Loser));
        let down = signed(down.into());
        let right = signed(right.into());
        scene.say(match down == right {
            true => format!("Both next rooms hold {down}, and a tie goes down."),
            false => format!(
                "The room below holds {down} and the one to the right {right}, so he goes {way}."
            ),
        });
    }
}

impl Timeline for Steps {
    fn phases(&self) -> Phases {
        Phases::default().then(Phase::WALK, self.route.rooms().len()).then("verdict", 1)
    }

    fn scene(&self, step: usize, _part: Option<Part>) -> Scene<'_> {
        let solved = &*self.solved;
        let rooms = self.route.rooms();
        let cell = move |pos| match self.route.tally_at(pos) {
            Some(tally) if pos.depth() < step => Content::Number(tally.need).into(),
            _ => BoardCell::BLANK,
        };
        let title = Title::or_short("Starting health needed so far", "Need so far");
        let mut scene = solved.scene(Board::new(title, (1, self.route.need()), cell));
        if step == 0 {
            scene.say("Always enter the neighbour with the higher value, and see what starting health that route needs.");
            scene.say("It is quick, but flawed: it looks only one room ahead.");
        } else if step <= rooms.len() {
            verdict::present_entry(&mut scene, &self.route, step);
            self.present_choice(&mut scene, rooms[step - 1]);
        } else {
            scene = verdict::scene_of_turn(solved, GREEDY.name, &self.route, |turn| {
                let room = |way| signed(solved.dungeon.room(turn.from.after(way)));
                let [taken, other] = [turn.way, turn.way.other()].map(room);
                format!(
                    "It compared only the next rooms, {taken} and {other}, and not what lies behind them."
                )
            });
        }
        scene
    }

    /// The step at which he enters `pos`. `None` if it is off the greedy route.
    fn step_of(&self, pos: Pos, _now: usize) -> Option<usize> {
        self.route.tally_at(pos).map(|_| pos.depth() + 1)
    }
}
