//! Flawed: fill a table from the top left, keeping one arrival for each room.

use std::sync::Arc;

use super::{Approach, Declined, Outcome};
use crate::dungeon::{Dungeon, Grid, Move, Pos, Route, Tally};
use crate::scene::verdict::{self, Misstep};
use crate::scene::{
    Board, BoardCell, Content, Cost, Mark, Motion, Part, Phases, Scene, Timeline, listing,
};
use crate::solution::Solved;
use crate::text::{Ink, Phrase, phrase};

pub static FORWARD: Approach = Approach {
    name: "forward",
    title: "Forward table",
    method: "Fill from the top left, keeping one arrival a room",
    flaw: Some("which arrival is better depends on the rooms ahead"),
    time: "O(m·n)",
    space: "O(m·n)",
    listings: &[listing!(Python, "forward.py")],
    run: |dungeon| {
        let route = route_to(dungeon, &sweep(dungeon, |_| {}), dungeon.size().princess());
        let rooms = dungeon.size().rooms();
        Ok(Outcome { answer: route.need(), cost: Cost::updates(rooms, rooms), route: Some(route) })
    },
    timeline: |solved| {
        Declined::if_too_large_to_step(&FORWARD, &solved.dungeon)?;
        Ok(Arc::new(Steps::new(solved)))
    },
};

/// Gives `keep` each room's arrival in reading order, and returns the move that each came by.
fn sweep(dungeon: &Dungeon, mut keep: impl FnMut(Tally)) -> Grid<Move> {
    let mut row = vec![Tally::OUTSIDE; dungeon.size().cols];
    Grid::from_fn(dungeon.size(), |pos| {
        let room = dungeon.room(pos);
        let above = row[pos.col].entering(room);
        let left = pos.before(Move::Right).map(|left| row[left.col].entering(room));
        let (tally, way) = match left {
            Some(left) if pos.row == 0 || (left.need, -left.sum) < (above.need, -above.sum) => {
                (left, Move::Right)
            }
            _ => (above, Move::Down),
        };
        row[pos.col] = tally;
        keep(tally);
        way
    })
}

fn route_to(dungeon: &Dungeon, came_by: &Grid<Move>, end: Pos) -> Route {
    let mut rooms: Vec<_> =
        std::iter::successors(Some(end), |&pos| pos.before(came_by[pos])).collect();
    rooms.reverse();
    Route::through(dungeon, rooms)
}

fn side(way: Move) -> &'static str {
    match way {
        Move::Down => "above",
        Move::Right => "the left",
    }
}

fn described(tally: Tally) -> String {
    format!("need {}, sum {}", tally.need, tally.sum)
}

struct Steps {
    solved: Arc<Solved>,
    kept: Grid<Tally>,
    came_by: Grid<Move>,
    route: Route,
    misstep: Option<Misstep>,
    width: usize,
    highest_need: i64,
}

impl Steps {
    fn new(solved: Arc<Solved>) -> Self {
        let mut kept = Vec::new();
        let came_by = sweep(&solved.dungeon, |tally| kept.push(tally));
        let route = route_to(&solved.dungeon, &came_by, solved.size().princess());
        let highest_need = kept.iter().map(|tally| tally.need).max().unwrap_or(1);
        let widest_sum = kept.iter().map(|tally| tally.sum.abs()).max().unwrap_or(0);
        let width = Content::Pair(highest_need, widest_sum).to_string().chars().count();
        let kept = Grid::new(solved.size().cols, kept);
        let steps = Self { solved, kept, came_by, route, misstep: None, width, highest_need };
        Self { misstep: steps.find_misstep(), ..steps }
    }

    fn arrival(&self, pos: Pos, by: Move) -> Option<Tally> {
        Some(self.kept[pos.before(by)?].entering(self.solved.dungeon.room(pos)))
    }

    /// The first room of the optimal path where the kept arrival can no longer finish optimally.
    /// In the room before it still could, so the arrival from there is the one that was needed.
    fn find_misstep(&self) -> Option<Misstep> {
        let solved = &self.solved;
        let at_best = |pos| self.kept[pos].need_leaving(solved.formula(pos).next());
        let spoils = |pair: &&[Pos]| at_best(pair[1]) > solved.answer();
        let is_wrong = self.route.need() > solved.answer();
        let &[from, room] = solved.path.rooms().windows(2).find(spoils).filter(|_| is_wrong)?
        else {
            return None;
        };
        let better =
            solved.completing(route_to(&solved.dungeon, &self.came_by, from).rooms(), room);
        let arrival = |ink: Ink, label, way, total| {
            let tally = self.arrival(room, way).map(described).unwrap_or_default();
            phrase![
                ink.of(label),
                format!(" from {}: {tally}. To finish, that needs {total}.", side(way))
            ]
        };
        let why = vec![
            phrase![
                Ink::Critical.of(format!("In {room}")),
                " it kept the lower need, but the way ahead calls for a higher sum."
            ],
            arrival(Ink::Rival, "Kept", self.came_by[room], at_best(room)),
            arrival(Ink::Path, "Needed", from.way_to(room), solved.answer()),
        ];
        Some(Misstep { room, better, why })
    }

    fn present_cell(&self, scene: &mut Scene, pos: Pos) {
        let (kept, way) = (self.kept[pos], self.came_by[pos]);
        scene.point_at(pos);
        scene.table.motion = Some(Motion::Write { cell: pos, from: pos.before(way), lifted: None });
        scene.code = &["write"];
        scene.show_value("keep", "kept", Ink::Current.of(format!("({}, {})", kept.need, kept.sum)));
        scene.formula = phrase![pos.subscript("kept"), " = ", Ink::Current.of(described(kept))];
        let mut arrivals = Phrase::default();
        for by in Move::BOTH {
            if let Some((from, tally)) = pos.before(by).zip(self.arrival(pos, by)) {
                let mark = if by == way { Mark::Winner } else { Mark::Loser };
                scene.table.marks.push((from, mark));
                arrivals.push(phrase![
                    mark.ink().of(format!("From {}", side(by))),
                    format!(": {}.  ", described(tally))
                ]);
            }
        }
        scene.say(arrivals);
        let from = side(way);
        scene.say(match self.arrival(pos, way.other()) {
            _ if pos == Pos::START => {
                "The sum is the first room's value, and the need is what survives it.".into()
            }
            None => "That is the only way in.".into(),
            Some(other) if other == kept => {
                "The two are the same, so it keeps the one from above.".into()
            }
            Some(other) if other.need == kept.need => {
                format!("The needs tie, so it keeps the higher sum, from {from}.")
            }
            Some(other) if other.sum > kept.sum => {
                format!("It keeps the lower need, from {from}, and forgets the higher sum.")
            }
            Some(_) => format!("It keeps the lower need, from {from}."),
        });
    }
}

impl Timeline for Steps {
    fn phases(&self) -> Phases {
        Phases::default().then("fill", self.solved.size().rooms()).then("verdict", 1)
    }

    fn scene(&self, step: usize, _part: Option<Part>) -> Scene<'_> {
        let (solved, size) = (&*self.solved, self.solved.size());
        let cell = move |pos| match size.index_of(pos) < step {
            true => Content::Pair(self.kept[pos].need, self.kept[pos].sum).into(),
            false => BoardCell::BLANK,
        };
        let board = Board::new("kept: need and sum (Σ) so far", (1, self.highest_need), cell);
        let mut scene = solved.scene(Board { width: self.width, ..board });
        if step == 0 {
            scene.say("Fill a table from the top left. In each room keep one arrival: the lowest need so far, then the highest sum.");
            scene.say("It is flawed: which arrival is better depends on the rooms ahead.");
        } else if step <= size.rooms() {
            self.present_cell(&mut scene, size.pos_at(step - 1));
        } else {
            scene = verdict::scene(solved, FORWARD.name, &self.route, self.misstep.as_ref());
        }
        scene
    }

    fn step_of(&self, pos: Pos, _now: usize) -> Option<usize> {
        Some(self.solved.size().index_of(pos) + 1)
    }
}
