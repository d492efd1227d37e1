//! Follows a route that may not be optimal, and judges it against one that is.

use super::{Board, Mark, Scene, Title, Trail, walk};
use crate::dungeon::{Move, Pos, Route, Tally};
use crate::solution::Solved;
use crate::text::{Ink, Phrase, operand, phrase};

/// The first move after which a route can no longer be optimal.
pub struct WrongTurn {
    pub from: Pos,
    pub way: Move,
    /// The least that any route which makes this move needs.
    pub at_best: i64,
    /// An optimal route that is the same up to `from`.
    pub better: Route,
}

impl WrongTurn {
    /// The wrong turn of `route`, or `None` if the route is optimal.
    pub fn find(solved: &Solved, route: &Route) -> Option<Self> {
        let rooms = route.rooms();
        for (pair, tally) in rooms.windows(2).zip(route.tallies()) {
            let (from, to) = (pair[0], pair[1]);
            let at_best = tally.need_to_finish(solved.table[to]);
            if at_best > solved.answer() {
                let way = from.way_to(to);
                let better =
                    solved.best_route_through(&rooms[..=from.depth()], from.after(way.other()));
                return Some(Self { from, way, at_best, better });
            }
        }
        None
    }

    /// The sentence on what the wrong turn cost. `who` is its subject, as in
    /// `In (0,1) it went down`.
    pub fn sentence(&self, who: &str) -> Phrase {
        let Self { from, way, at_best, better } = self;
        phrase![
            Ink::Mistake.of(format!("In {from}")),
            format!(" {who} went {way}, so he must start with at least {at_best}."),
            format!(" Going {}, {} would do.", way.other(), better.need()),
        ]
    }
}

/// A scene with two copies of the dungeon, to compare `route` with an `optimal` one. `whose` starts
/// the first one's title, as in `Your route needs 9`.
pub fn side_by_side<'a>(
    solved: &'a Solved,
    whose: &str,
    route: &Route,
    optimal: &Route,
) -> Scene<'a> {
    let board = |whose: &str, brief: &str, route: &Route, ink: Ink| {
        let need = route.need();
        let title =
            Title::or_short(format!("{whose} route needs {need}"), format!("{brief}: {need}"));
        Board {
            title,
            trails: vec![Trail::new(route.rooms().to_vec(), ink)],
            ..solved.dungeon_board()
        }
    };
    let theirs = board(whose, "Needs", route, Ink::Rival);
    let best = board("An optimal", "Optimal", optimal, Ink::Path);
    Scene { code: &["answer"], ..Scene::new(solved.size(), theirs, best) }
}

/// Shows the verdict on the flawed approach called `name`: `its_answer` beside the right `answer`,
/// and whether it was wrong or only lucky.
pub fn present(scene: &mut Scene, name: &str, its_answer: i64, answer: i64) {
    scene.is_lucky = its_answer == answer;
    if scene.is_lucky {
        scene.formula = format!("{name} says {its_answer}, by luck.  ").into();
        scene.short_formulas = vec![format!("{answer}, by luck").into()];
        scene.say("It was lucky on this dungeon. The method is flawed, and fails on others.");
    } else {
        scene.formula = Ink::Bad.of(format!("{name} says {its_answer}, which is wrong.  "));
        let short = phrase![Ink::Bad.of(its_answer), ", not ", Ink::Good.of(answer)];
        scene.short_formulas = vec![short];
    }
    scene.formula.push(walk::headline(answer));
}

/// The last step of the flawed approach called `name`: its `route` beside an `optimal` one.
pub fn scene<'a>(solved: &'a Solved, name: &str, route: &Route, optimal: &Route) -> Scene<'a> {
    let mut scene = side_by_side(solved, "Its", route, optimal);
    present(&mut scene, name, route.need(), solved.answer());
    scene
}

/// The last step of a flawed approach that picks a way in each room. If it took a wrong turn, that
/// room is marked, and `reason` gives the sentence on why it turned there.
pub fn scene_of_turn<'a>(
    solved: &'a Solved,
    name: &str,
    route: &Route,
    reason: impl Fn(&WrongTurn) -> String,
) -> Scene<'a> {
    let Some(turn) = WrongTurn::find(solved, route) else {
        return scene(solved, name, route, &solved.path);
    };
    let mut scene = scene(solved, name, route, &turn.better);
    scene.focus = turn.from;
    scene.mark_both(turn.from, Mark::Mistake);
    scene.say(turn.sentence("it"));
    scene.say(reason(&turn));
    scene
}

/// Shows a step of a flawed approach's walk: the knight has entered `entered` rooms of its `route`,
/// and the starting health that he needs so far is updated.
pub fn present_entry<'a>(scene: &mut Scene<'a>, route: &'a Route, entered: usize) {
    let pos = route.rooms()[entered - 1];
    let Tally { sum, need } = route.tallies()[entered - 1];
    let tally_before = if entered == 1 { Tally::OUTSIDE } else { route.tallies()[entered - 2] };
    let need_before = tally_before.need;
    scene.point_at(pos);
    scene.walk_through(&route.rooms()[..entered], Ink::Rival);
    let working = Phrase::from(format!("max({need_before}, 1 - {})", operand(sum)));
    scene.show_equation("need", working.clone(), working, need);
    scene.say(match need > need_before {
        true => {
            format!("The rooms so far add up to {sum}, a new low, so he must start with {need}.")
        }
        false => format!("The rooms so far add up to {sum}, and starting with {need} covers that."),
    });
    scene.code = &["enter"];
    scene.show_value("total", "total", Ink::Plain.of(sum));
    scene.show_value("need", "need", Ink::Current.of(need));
}
