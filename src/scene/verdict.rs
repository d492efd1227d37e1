//! Follows a route that may not be optimal, and judges it against one that is.

use super::{Board, BoardCell, Content, Mark, Scene, Title, Trail, walk};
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
    pub fn find(solved: &Solved, route: &Route) -> Option<Self> {
        let rooms = route.rooms();
        rooms.windows(2).zip(route.tallies()).find_map(|(pair, tally)| {
            let from = pair[0];
            let way = from.way_to(pair[1]);
            let at_best = tally.need_leaving(solved.table[pair[1]]);
            (at_best > solved.answer()).then(|| {
                let better = solved.completing(&rooms[..=from.depth()], from.after(way.other()));
                Self { from, way, at_best, better }
            })
        })
    }

    /// What the move cost. `who` made it.
    pub fn sentence(&self, who: &str) -> Phrase {
        let Self { from, way, at_best, better } = self;
        phrase![
            Ink::Critical.of(format!("In {from}")),
            format!(" {who} went {way}, which needs at least {at_best}."),
            format!(" Going {} needs only {}.", way.other(), better.need()),
        ]
    }
}

/// Two copies of the dungeon: one with `route`, and one with an optimal route.
pub fn side_by_side<'a>(
    solved: &'a Solved,
    whose: &str,
    route: &'a Route,
    optimal: &Route,
) -> Scene<'a> {
    let board = |title: Title, rooms: Trail<'a>| Board {
        title,
        trails: vec![rooms],
        ..solved.dungeon_board()
    };
    let title = |whose: &str, brief: &str, route: &Route| {
        let need = route.need();
        Title::or_short(format!("{whose} route needs {need}"), format!("{brief}: {need}"))
    };
    let theirs = board(title(whose, "Needs", route), Trail::new(route.rooms(), Ink::Rival));
    let rooms = Trail::new(optimal.rooms().to_vec(), Ink::Path);
    let best = board(title("An optimal", "Optimal", optimal), rooms);
    Scene { code: &["answer"], ..Scene::new(solved.size(), theirs, best) }
}

/// Where a flawed approach went wrong on this dungeon.
pub struct Misstep {
    pub room: Pos,
    pub better: Route,
    pub why: Vec<Phrase>,
}

impl Misstep {
    /// The misstep of an approach that picks a way in each room, for the `reason` that it had.
    pub fn of_turn(
        solved: &Solved,
        route: &Route,
        reason: impl Fn(Pos, Move) -> String,
    ) -> Option<Self> {
        let turn = WrongTurn::find(solved, route)?;
        let why = vec![turn.sentence("it"), reason(turn.from, turn.way).into()];
        Some(Self { room: turn.from, better: turn.better, why })
    }
}

/// Sets what the approach called `name` says beside the right answer, and says if it was lucky.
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

/// The last step of a flawed approach.
pub fn scene<'a>(
    solved: &'a Solved,
    name: &str,
    route: &'a Route,
    misstep: Option<&Misstep>,
) -> Scene<'a> {
    let mut scene =
        side_by_side(solved, "Its", route, misstep.map_or(&solved.path, |misstep| &misstep.better));
    present(&mut scene, name, route.need(), solved.answer());
    if let Some(misstep) = misstep {
        scene.focus = misstep.room;
        scene.mark_both(misstep.room, Mark::Critical);
        scene.sentences.clone_from(&misstep.why);
    }
    scene
}

/// What `route` needs so far, in each of the first `entered` rooms.
pub fn needs_board(route: &Route, entered: usize) -> Board<'_> {
    let title = Title::or_short("Starting health needed so far", "Need so far");
    Board::new(title, (1, route.need()), move |pos| {
        let tally = route.tally_at(pos).filter(|_| pos.depth() < entered);
        tally.map_or(BoardCell::BLANK, |tally| Content::Number(tally.need).into())
    })
}

/// Shows the knight entering a room of a route whose need is not known yet.
pub fn present_entry<'a>(scene: &mut Scene<'a>, route: &'a Route, entered: usize) {
    let pos = route.rooms()[entered - 1];
    let Tally { sum, need } = route.tallies()[entered - 1];
    let before = entered.checked_sub(2).map_or(1, |index| route.tallies()[index].need);
    scene.point_at(pos);
    scene.dungeon.walk_through(&route.rooms()[..entered]);
    scene.trace_on_both(Trail::new(&route.rooms()[..entered], Ink::Rival));
    let working = Phrase::from(format!("max({before}, 1 - {})", operand(sum)));
    scene.show_equation("need", working.clone(), working, need);
    scene.say(match need > before {
        true => {
            format!("The rooms so far add up to {sum}, a new low, so he must start with {need}.")
        }
        false => format!("The rooms so far add up to {sum}, and starting with {need} covers that."),
    });
    scene.code = &["enter"];
    scene.show_value("total", "total", Ink::Plain.of(sum));
    scene.show_value("need", "need", Ink::Current.of(need));
}
