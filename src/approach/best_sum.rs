//! Flawed: take the route with the highest total.

use std::sync::Arc;

use super::{Approach, Declined, Outcome};
use crate::dungeon::{Dungeon, Grid, Move, Pos, Route};
use crate::scene::{
    Board, BoardCell, Content, Cost, Mark, Motion, Part, Phase, Phases, Scene, Timeline, Title,
    choice_between, listing, verdict,
};
use crate::solution::Solved;
use crate::text::{Ink, operand, phrase};

pub static BEST_SUM: Approach = Approach {
    name: "best-sum",
    title: "Best sum",
    method: "Take the route with the highest total",
    flaw: Some("a high total does not help a knight who dies on the way"),
    time: "O(m·n)",
    space: "O(m·n)",
    listings: &[listing!(Python, "best-sum.py")],
    run: |dungeon| {
        let size = dungeon.size();
        let totals = totals(dungeon);
        let route = Route::following(dungeon, |pos| totals.way_to_higher(pos));
        let cost = Cost::updates(size.rooms() + size.route_len(), size.rooms());
        Ok(Outcome { answer: route.need(), cost, route: Some(route) })
    },
    timeline: |solved| {
        Declined::if_too_large_to_step(&BEST_SUM, &solved.dungeon)?;
        let totals = totals(&solved.dungeon);
        let route = Route::following(&solved.dungeon, |pos| totals.way_to_higher(pos));
        Ok(Arc::new(Steps { range: totals.extremes(), solved, totals, route }))
    },
};

/// The highest total from each room to the princess.
fn totals(dungeon: &Dungeon) -> Grid<i64> {
    let mut totals = Grid::filled(dungeon.size(), 0);
    for pos in dungeon.size().positions().rev() {
        let onward = totals.way_to_higher(pos).map_or(0, |way| totals[pos.after(way)]);
        totals[pos] = onward + dungeon.room(pos);
    }
    totals
}

struct Steps {
    solved: Arc<Solved>,
    totals: Grid<i64>,
    range: (i64, i64),
    route: Route,
}

impl Steps {
    /// Shows the step that works out the highest total from `pos` to the princess.
    fn present_cell(&self, scene: &mut Scene, pos: Pos) {
        let room = self.solved.dungeon.room(pos);
        let best = self.totals.way_to_higher(pos);
        let total = self.totals[pos];
        let total_onward = total - room;
        let total_going = |way| self.totals.get(pos.after(way));
        let mark_for = |way| if best == Some(way) { Mark::Winner } else { Mark::Loser };
        scene.point_at(pos);
        for way in Move::BOTH {
            if total_going(way).is_some() {
                scene.table.marks.push((pos.after(way), mark_for(way)));
            }
        }
        let term = |way| Some(mark_for(way).ink().of(format!("{way} {}", total_going(way)?)));
        let onward = choice_between("max", Move::BOTH.map(term), "0");
        let plus_room = phrase![" + ", Ink::for_room(room).of(operand(room))];
        let brief = phrase![Ink::Winner.of(total_onward), plus_room.clone()];
        scene.show_equation(&pos.subscript("best"), phrase![onward, plus_room], brief, total);
        scene.say(match best {
            None => "The princess's room is the last, so the total is its own value.".into(),
            Some(way) if total_going(way.other()).is_none() => {
                format!("From here he can only go {way}. Add this room to that total.")
            }
            Some(way) if total_going(way.other()) == Some(total_onward) => {
                "Both ways have the same total, and a tie goes down. Add this room to it.".into()
            }
            Some(way) => format!("Going {way} has the higher total. Add this room to it."),
        });
        let from = best.map(|way| pos.after(way));
        scene.table.motion = Some(Motion::Write { cell: pos, from, lifted: None });
        scene.code = &["write"];
        scene.show_value("compare", "onward", Ink::Winner.of(total_onward));
        scene.show_value("total-here", pos.subscript("best"), Ink::Current.of(total));
    }
}

impl Timeline for Steps {
    fn phases(&self) -> Phases {
        let size = self.solved.size();
        Phases::default()
            .then("totals", size.rooms())
            .then(Phase::WALK, size.route_len())
            .then("verdict", 1)
    }

    fn scene(&self, step: usize, _part: Option<Part>) -> Scene<'_> {
        let solved = &*self.solved;
        let size = solved.size();
        let cell = move |pos| {
            let arrow = self.totals.way_to_higher(pos);
            let written = BoardCell { arrow, ..Content::Number(self.totals[pos]).into() };
            if size.index_from_end(pos) < step { written } else { BoardCell::BLANK }
        };
        let title = Title::glossed("best", "highest total from here on");
        let mut scene = solved.scene(Board::new(title, self.range, cell));
        let last_step_of_walk = size.rooms() + size.route_len();
        if step == 0 {
            scene.focus = size.princess();
            scene.say("Find the route whose rooms add up to the highest total, and see what starting health it needs.");
            scene.say("It is flawed: a high total does not help a knight who dies on the way.");
        } else if step <= size.rooms() {
            self.present_cell(&mut scene, size.pos_from_end(step - 1));
        } else if step <= last_step_of_walk {
            verdict::present_entry(&mut scene, &self.route, step - size.rooms());
        } else {
            let total = self.route.total().sum;
            let lowest_sum = 1 - self.route.need();
            scene = verdict::scene_of_turn(solved, BEST_SUM.name, &self.route, |_| {
                format!(
                    "Its total, {total}, is the highest. But on the way the sum sinks to {lowest_sum}."
                )
            });
        }
        scene
    }

    fn step_of(&self, pos: Pos, _now: usize) -> Option<usize> {
        Some(self.solved.size().index_from_end(pos) + 1)
    }
}
