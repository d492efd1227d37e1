//! Flawed: fill a table from the top left, keeping one arrival for each room.

use std::sync::Arc;

use super::{Approach, Declined, Outcome};
use crate::dungeon::{Dungeon, Grid, Move, Pos, Route, Tally};
use crate::scene::crux::{Crux, side_entered_from, tally_in_words};
use crate::scene::{
    Board, BoardCell, Content, Cost, Mark, Motion, Part, Phases, Scene, Timeline, Title, listing,
    verdict,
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
        let came_by = choose_arrivals(dungeon, |_tally| {});
        let route = route_to(dungeon, &came_by, dungeon.size().princess());
        let rooms = dungeon.size().rooms();
        Ok(Outcome { answer: route.need(), cost: Cost::updates(rooms, rooms), route: Some(route) })
    },
    timeline: |solved| {
        Declined::if_too_large_to_step(&FORWARD, &solved.dungeon)?;
        Ok(Arc::new(Steps::new(solved)))
    },
};

/// The flawed method itself: of the arrivals in each room from above and from the left, it keeps
/// the one that looks better so far. Returns the move by which each kept arrival came, and passes
/// its tally to `keep`, in reading order.
fn choose_arrivals(dungeon: &Dungeon, mut keep: impl FnMut(Tally)) -> Grid<Move> {
    let mut row = vec![Tally::OUTSIDE; dungeon.size().cols];
    Grid::from_fn(dungeon.size(), |pos| {
        let room = dungeon.room(pos);
        let above = row[pos.col].entering(room);
        let left = pos.before(Move::Right).map(|left| row[left.col].entering(room));
        // A lower need is better, and of equal needs the higher sum.
        let badness = |tally: Tally| (tally.need, -tally.sum);
        let (tally, way) = match left {
            Some(left) if pos.row == 0 || badness(left) < badness(above) => (left, Move::Right),
            _ => (above, Move::Down),
        };
        row[pos.col] = tally;
        keep(tally);
        way
    })
}

/// The route from the start to `end`, traced backwards by `came_by`, the move into each room.
fn route_to(dungeon: &Dungeon, came_by: &Grid<Move>, end: Pos) -> Route {
    let mut rooms: Vec<_> =
        std::iter::successors(Some(end), |&pos| pos.before(came_by[pos])).collect();
    rooms.reverse();
    Route::through(dungeon, rooms)
}

/// Every arrival that the table keeps, and the route that they lead it to.
struct ForwardTable {
    kept: Grid<Tally>,
    came_by: Grid<Move>,
    route: Route,
}

impl ForwardTable {
    fn fill(dungeon: &Dungeon) -> Self {
        let mut kept = Vec::new();
        let came_by = choose_arrivals(dungeon, |tally| kept.push(tally));
        let route = route_to(dungeon, &came_by, dungeon.size().princess());
        Self { kept: Grid::new(dungeon.size().cols, kept), came_by, route }
    }

    /// Finds where the table drops the arrival that it needed, or `None` if its answer is right.
    /// The crux is the first room of the optimal path where the kept arrival can no longer finish
    /// optimally. In the room before it still could, so the arrival from there is the one that was
    /// needed.
    fn crux(&self, solved: &Solved) -> Option<Crux> {
        if self.route.need() == solved.answer() {
            return None;
        }
        // The least starting health of any whole route that begins as the arrival kept in `pos`.
        let need_if_kept =
            |pos| self.kept[pos].need_to_finish(solved.formula(pos).need_on_leaving());
        let path = solved.path.rooms();
        let room = *path.iter().find(|&&room| need_if_kept(room) > solved.answer())?;
        let kept_from = room.before(self.came_by[room])?;
        let dropped_from = path[room.depth() - 1];
        let coming_from = |from| {
            solved.best_route_through(route_to(&solved.dungeon, &self.came_by, from).rooms(), room)
        };
        Some(Crux { room, kept: coming_from(kept_from), dropped: coming_from(dropped_from) })
    }
}

/// Where `forward` goes wrong on this dungeon, if it does.
pub fn find_crux(solved: &Solved) -> Option<Crux> {
    ForwardTable::fill(&solved.dungeon).crux(solved)
}

/// The last step, on a dungeon that `forward` gets wrong: the route that it kept beside the one
/// that it should not have dropped, and the room where it chose between them.
fn verdict_of_crux<'a>(solved: &'a Solved, crux: &Crux, its_answer: i64) -> Scene<'a> {
    let mut scene = verdict::side_by_side(solved, "The kept", &crux.kept, &crux.dropped);
    for (board, name, route) in
        [(&mut scene.dungeon, "Kept", &crux.kept), (&mut scene.table, "Dropped", &crux.dropped)]
    {
        let need = route.need();
        board.title = Title::or_short(format!("{name}: needs {need}"), format!("{name}: {need}"));
    }
    verdict::present(&mut scene, FORWARD.name, its_answer, solved.answer());
    scene.focus = crux.room;
    scene.mark_both(crux.room, Mark::Mistake);

    let place = Ink::Mistake.of(format!("In {}", crux.room));
    scene.say(phrase![place, " it kept the lower need, but the way ahead calls for a higher sum."]);
    for (name, route) in
        [(Ink::Rival.of("Kept"), &crux.kept), (Ink::Path.of("Dropped"), &crux.dropped)]
    {
        let (way, tally) = crux.arrival(route);
        let finish = format!(" To finish, that needs {}.", route.need());
        scene.say(phrase![
            name,
            format!(" from {}: {}.", side_entered_from(way), tally_in_words(tally)),
            finish
        ]);
    }
    if its_answer != crux.kept.need() {
        scene.say(format!("The table settles for a third route, which needs {its_answer}."));
    }
    scene
}

struct Steps {
    solved: Arc<Solved>,
    table: ForwardTable,
    crux: Option<Crux>,
    /// The columns of the widest cell.
    width: usize,
    highest_need: i64,
}

impl Steps {
    /// Fills the forward table, finds where it goes wrong, and measures its widest cell.
    fn new(solved: Arc<Solved>) -> Self {
        let table = ForwardTable::fill(&solved.dungeon);
        let kept = table.kept.cells();
        let highest_need = kept.iter().map(|tally| tally.need).max().unwrap_or(1);
        let widest_sum = kept.iter().map(|tally| tally.sum.abs()).max().unwrap_or(0);
        let width = Content::Pair(highest_need, widest_sum).to_string().chars().count();
        Self { crux: table.crux(&solved), solved, table, width, highest_need }
    }

    /// The tally of a knight who enters `pos` by the move `by`, if there is a room to come from.
    fn arrival(&self, pos: Pos, by: Move) -> Option<Tally> {
        Some(self.table.kept[pos.before(by)?].entering(self.solved.dungeon.room(pos)))
    }

    /// The scene of the step that writes cell number `filled`, in reading order. With 0, it
    /// introduces the approach.
    fn fill_scene(&self, filled: usize) -> Scene<'_> {
        let size = self.solved.size();
        let cell = move |pos| match self.table.kept[pos] {
            Tally { need, sum } if size.index_of(pos) < filled => Content::Pair(need, sum).into(),
            _ => BoardCell::BLANK,
        };
        let title = Title::glossed("kept", "need, sum");
        let board = Board { width: self.width, ..Board::new(title, (1, self.highest_need), cell) };
        let mut scene = self.solved.scene(board);
        if filled == 0 {
            scene.say("Fill a table from the top left. In each room keep one arrival: the lowest need so far, then the highest sum.");
            scene.say("It is flawed: which arrival is better depends on the rooms ahead.");
        } else {
            self.present_cell(&mut scene, size.pos_at(filled - 1));
        }
        scene
    }

    /// Shows the step that compares the arrivals in `pos`, and says why the table keeps the one it
    /// does.
    fn present_cell(&self, scene: &mut Scene, pos: Pos) {
        let kept = self.table.kept[pos];
        let way = self.table.came_by[pos];
        scene.point_at(pos);
        scene.table.motion = Some(Motion::Write { cell: pos, from: pos.before(way), lifted: None });
        scene.code = &["write"];
        scene.show_value("keep", "kept", Ink::Current.of(format!("({}, {})", kept.need, kept.sum)));
        scene.formula =
            phrase![pos.subscript("kept"), " = ", Ink::Current.of(tally_in_words(kept))];
        scene.short_formulas = vec![
            Ink::Current.of(tally_in_words(kept)),
            Ink::Current.of(format!("need {}", kept.need)),
        ];
        let mut arrivals = Phrase::default();
        for by in Move::BOTH {
            if let Some((from, tally)) = pos.before(by).zip(self.arrival(pos, by)) {
                let mark = if by == way { Mark::Winner } else { Mark::Loser };
                scene.table.marks.push((from, mark));
                arrivals.push(mark.ink().of(format!("From {}", side_entered_from(by))));
                arrivals.push(format!(": {}.  ", tally_in_words(tally)));
            }
        }
        scene.say(arrivals);
        let from = side_entered_from(way);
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
        let mut phases = Phases::default().then("fill", self.solved.size().rooms());
        // If the table is wrong, two knights meet where it erred, and race to the princess.
        if let Some(crux) = &self.crux {
            phases = phases.then("meeting", 1).then("race", crux.rooms_ahead());
        }
        phases.then("verdict", 1)
    }

    fn scene(&self, step: usize, _part: Option<Part>) -> Scene<'_> {
        let solved = &*self.solved;
        let last_fill = solved.size().rooms();
        if step <= last_fill {
            return self.fill_scene(step);
        }
        let Some(crux) = &self.crux else {
            // The table is right on this dungeon, by luck.
            return verdict::scene(solved, FORWARD.name, &self.table.route, &solved.path);
        };
        // Two knights, the kept arrival and the dropped one, walk on from where the table erred.
        let moves = step - last_fill - 1;
        if moves == 0 {
            crux.meeting(solved)
        } else if moves <= crux.rooms_ahead() {
            crux.race(solved, moves)
        } else {
            verdict_of_crux(solved, crux, self.table.route.need())
        }
    }

    fn step_of(&self, pos: Pos, _now: usize) -> Option<usize> {
        Some(self.solved.size().index_of(pos) + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::approach::tests::brute_force;
    use crate::dungeon::Size;
    use crate::generate::Dice;

    #[test]
    fn wherever_it_fails_the_cheaper_knight_falls_and_the_dearer_gets_through() {
        let mut dice = Dice::new(174);
        let mut failures = 0;
        while failures < 40 {
            let size = Size::new(2 + dice.below(5), 2 + dice.below(5));
            let solved = Arc::new(Solved::new(Dungeon::from_fn(size, |_| dice.within(-9..=7))));
            let is_right = FORWARD.answer(&solved.dungeon) == Some(solved.answer());
            assert_eq!(find_crux(&solved).is_none(), is_right);
            let Some(crux) = find_crux(&solved) else { continue };
            failures += 1;
            let answer = brute_force(&solved.dungeon);
            let [kept, dropped] = [&crux.kept, &crux.dropped].map(|route| crux.arrival(route));
            assert!(
                kept.0 != dropped.0 && kept.1.need < dropped.1.need && kept.1.sum < dropped.1.sum
            );
            assert!(crux.dropped.need() == answer && crux.kept.need() > answer);

            let steps = Steps::new(Arc::clone(&solved));
            assert_eq!(steps.table.kept[crux.room], kept.1);
            let race = steps.phases().all()[2].clone();
            let scenes: Vec<_> = (race.first..=race.last).map(|it| steps.scene(it, None)).collect();
            let falls = scenes.iter().filter(|it| it.sentences[0].to_string().contains("falls"));
            assert_eq!(falls.count(), 1);
            assert!(scenes.iter().all(|scene| scene.table.health.unwrap().now > 0));
            let end = scenes.last().unwrap();
            assert!(end.dungeon.health.unwrap().now < 1);
            assert_eq!(end.dungeon.knight, crux.kept.fatal_room(answer));
            assert_eq!(end.table.knight, Some(size.princess()));

            let verdict = steps.scene(steps.phases().last_step(), None);
            for (board, route) in [(&verdict.dungeon, &crux.kept), (&verdict.table, &crux.dropped)]
            {
                assert_eq!(*board.trails[0].rooms, *route.rooms());
                assert!(board.trails[0].contains(crux.room));
            }
        }
    }
}
