//! Flawed: the table without `max(1, …)` in its cells, so that a potion can pay for an earlier
//! death.

use std::sync::Arc;

use super::{Approach, Declined, Outcome, table};
use crate::dungeon::{Dungeon, Grid, Pos, Route};
use crate::scene::{
    Board, BoardCell, Chart, Cost, Mark, Motion, Part, Phase, Phases, Scene, Timeline, Title,
    listing, verdict, walk,
};
use crate::solution::{Formula, Solved};
use crate::text::{Ink, Phrase, phrase};

pub static NO_CLAMP: Approach = Approach {
    name: "no-clamp",
    title: "No clamp",
    method: "The table, but letting a need drop below 1",
    flaw: Some("it lets a later potion undo an earlier death"),
    time: "O(m·n)",
    space: "O(m·n)",
    listings: &[listing!(Python, "no-clamp.py")],
    run: |dungeon| {
        let table = fill(dungeon);
        let rooms = dungeon.size().rooms();
        let route = Some(route(dungeon, &table));
        Ok(Outcome { answer: table[Pos::START].max(1), cost: Cost::updates(rooms, rooms), route })
    },
    timeline: |solved| {
        Declined::if_too_large_to_step(&NO_CLAMP, &solved.dungeon)?;
        Ok(Arc::new(Steps::new(solved)))
    },
};

/// The table with no clamp.
fn fill(dungeon: &Dungeon) -> Grid<i64> {
    let mut table = Grid::filled(dungeon.size(), 0);
    for pos in dungeon.size().positions().rev() {
        table[pos] = Formula::at(dungeon, &table, pos).unclamped();
    }
    table
}

/// The route along the arrows of `table`.
fn route(dungeon: &Dungeon, table: &Grid<i64>) -> Route {
    Route::following(dungeon, |pos| Formula::at(dungeon, table, pos).way())
}

struct Steps {
    solved: Arc<Solved>,
    table: Grid<i64>,
    range: (i64, i64),
    route: Route,
    /// Its answer, which he sets out with.
    start: i64,
    /// The room of its route that kills him. It is never the princess's.
    fatal: Option<Pos>,
}

impl Steps {
    /// Fills the table with no clamp, and finds where a knight who trusts it dies, if he does.
    fn new(solved: Arc<Solved>) -> Self {
        let table = fill(&solved.dungeon);
        let route = route(&solved.dungeon, &table);
        let start = table[Pos::START].max(1);
        let fatal = route.fatal_room(start);
        Self { range: table.extremes(), solved, table, route, start, fatal }
    }

    fn formula(&self, pos: Pos) -> Formula {
        Formula::at(&self.solved.dungeon, &self.table, pos)
    }

    /// The rooms that he enters before he dies or arrives.
    fn walked(&self) -> &[Pos] {
        &self.route.rooms()[..=self.fatal.unwrap_or(self.route.end()).depth()]
    }

    /// His health after the room at `pos`, on this table's route and from its answer.
    fn health_after(&self, pos: Pos) -> i64 {
        self.start + self.route.tallies()[pos.depth()].sum
    }

    /// Shows the step that fills `pos` with no clamp, and says whether its number is too low.
    fn present_cell(&self, scene: &mut Scene, pos: Pos) {
        let formula = self.formula(pos);
        let value = self.table[pos];
        formula.mark(scene);
        let name = pos.subscript("dp");
        scene.show_equation(&name, formula.difference_in_full(), formula.difference(), value);
        let part = None;
        table::present_code(scene, formula, value, part);
        let from = formula.way().map(|way| pos.after(way));
        scene.table.motion = Some(Motion::Write { cell: pos, from, lifted: None });
        scene.say(formula.choice_sentence());
        scene.say(match self.solved.table[pos] {
            _ if value < 1 => phrase![
                "Nothing raises this to 1, so it says that he may ",
                Ink::Bad.of(format!("enter dead, with {value}")),
                "."
            ],
            needed if needed > value => {
                format!("It builds on a cell that is too low: he really needs {needed}.").into()
            }
            _ => "The usual table has the same number here.".into(),
        });
    }

    /// Shows him in `pos`, after he has set out with this table's answer and followed its arrows.
    fn show_walk<'a>(&'a self, scene: &mut Scene<'a>, pos: Pos) {
        let entered = pos.depth() + 1;
        let dies_here = self.fatal == Some(pos);
        let critical = dies_here.then_some(pos);
        scene.walk_through(&self.route.rooms()[..entered], Ink::Rival);
        scene.chart = Some(Chart { route: &self.route, start: self.start, entered, critical });
        scene.code = &["answer"];
        scene.point_at(pos);
        if dies_here && let Some(way) = self.formula(pos).way() {
            scene.mark_both(pos, Mark::Fatal);
            // The cell by which the table claims that he can go on.
            scene.table.marks.push((pos.after(way), Mark::Winner));
        }
    }

    /// Tells what the room at `pos` does to his health as he follows this table's route.
    fn present_entry(&self, scene: &mut Scene, pos: Pos) {
        let room = self.solved.dungeon.room(pos);
        let health = self.health_after(pos);
        walk::show_health(scene, room, health);
        if pos == Pos::START {
            let first = self.table[pos];
            let start = self.start;
            scene.say(format!("Its answer is max(1, {first}) = {start}. He sets out with that."));
        }
        scene.say(walk::room_effect(pos, room, health));
        if self.fatal == Some(pos) {
            scene.say(self.claim_at_death(pos));
        }
    }

    /// The sentence on what the table still claims for the knight who lies dead in `fatal`.
    fn claim_at_death(&self, fatal: Pos) -> Phrase {
        phrase![
            Ink::Fatal.of(format!("He is dead in {fatal}")),
            format!(", with {}. Yet its table says that ", self.health_after(fatal)),
            Ink::Winner.of(self.formula(fatal).need_on_leaving()),
            " is enough to go on."
        ]
    }
}

impl Timeline for Steps {
    fn phases(&self) -> Phases {
        Phases::default()
            .then("fill", self.solved.size().rooms())
            .then(Phase::WALK, self.walked().len())
            .then("verdict", 1)
    }

    fn scene(&self, step: usize, _part: Option<Part>) -> Scene<'_> {
        let size = self.solved.size();
        let cell = move |pos| match table::step_filling(size, pos) <= step {
            true => self.formula(pos).cell(self.table[pos]),
            false => BoardCell::BLANK,
        };
        let mut scene =
            self.solved.scene(Board::new(Title::glossed("dp", "with no clamp"), self.range, cell));
        if step == 0 {
            scene.focus = size.princess();
            scene.say("The usual table raises every need below 1 to 1, which is called the clamp. This one raises only the final answer.");
            scene.say("It is flawed: it lets a later potion undo an earlier death.");
        } else if step <= size.rooms() {
            self.present_cell(&mut scene, table::filled_at(size, step));
        } else if let Some(&pos) = self.walked().get(step - size.rooms() - 1) {
            self.show_walk(&mut scene, pos);
            self.present_entry(&mut scene, pos);
        } else {
            self.show_walk(&mut scene, self.fatal.unwrap_or(size.princess()));
            scene.dungeon.motion = None;
            scene.sentences.extend(self.fatal.map(|fatal| self.claim_at_death(fatal)));
            verdict::present(&mut scene, NO_CLAMP.name, self.start, self.solved.answer());
            if !scene.is_lucky {
                scene.say("It counts on potions ahead, but he has to reach them alive.");
            }
        }
        scene
    }

    fn step_of(&self, pos: Pos, _now: usize) -> Option<usize> {
        Some(table::step_filling(self.solved.size(), pos))
    }
}
