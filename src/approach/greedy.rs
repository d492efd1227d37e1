//! Flawed: always enter the neighbour with the higher value.

use std::sync::Arc;

use super::{Approach, Outcome};
use crate::dungeon::{Dungeon, Move, Pos, Route};
use crate::scene::verdict::{self, Misstep};
use crate::scene::{Cost, Mark, Part, Phase, Phases, Scene, Timeline, listing};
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
    timeline: |solved| {
        let route = route(&solved.dungeon);
        let misstep = Misstep::of_turn(&solved, &route, |from, way| {
            let [taken, other] =
                [way, way.other()].map(|way| signed(solved.dungeon.room(from.after(way))));
            format!(
                "It compared only the next rooms, {taken} and {other}, and not what lies behind them."
            )
        });
        Ok(Arc::new(Steps { solved, route, misstep }))
    },
};

fn route(dungeon: &Dungeon) -> Route {
    Route::following(dungeon, |pos| dungeon.way_to_higher(pos))
}

struct Steps {
    solved: Arc<Solved>,
    route: Route,
    misstep: Option<Misstep>,
}

impl Steps {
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
        let (down, right) = (signed(down.into()), signed(right.into()));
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
        let mut scene = solved.scene(verdict::needs_board(&self.route, step));
        if step == 0 {
            scene.say("Always enter the neighbour with the higher value, and see what starting health that route needs.");
            scene.say("It is quick, but flawed: it looks only one room ahead.");
        } else if step <= rooms.len() {
            verdict::present_entry(&mut scene, &self.route, step);
            self.present_choice(&mut scene, rooms[step - 1]);
        } else {
            scene = verdict::scene(solved, GREEDY.name, &self.route, self.misstep.as_ref());
        }
        scene
    }

    fn step_of(&self, pos: Pos, _now: usize) -> Option<usize> {
        self.route.tally_at(pos).map(|_| pos.depth() + 1)
    }
}
