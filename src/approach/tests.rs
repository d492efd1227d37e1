use std::sync::Arc;

use super::*;
use crate::dungeon::{Dungeon, Grid, Move, Pos, Size, examples};
use crate::generate::Dice;
use crate::scene::calls::CallKind;
use crate::scene::{Content, Language, Mark, Part, Scratch, Timeline};
use crate::solution::Solved;

fn all_routes(size: Size, from: Pos) -> Vec<Vec<Pos>> {
    if from == size.princess() {
        return vec![vec![from]];
    }
    let onward = Move::BOTH.into_iter().filter_map(|way| size.neighbour(from, way));
    onward.flat_map(|next| all_routes(size, next)).map(|rest| [vec![from], rest].concat()).collect()
}

fn sums(dungeon: &Dungeon, rooms: &[Pos]) -> Vec<i64> {
    (1..=rooms.len()).map(|len| total(dungeon, &rooms[..len])).collect()
}

fn total(dungeon: &Dungeon, rooms: &[Pos]) -> i64 {
    rooms.iter().map(|&pos| dungeon.room(pos)).sum()
}

fn need(dungeon: &Dungeon, rooms: &[Pos]) -> i64 {
    sums(dungeon, rooms).into_iter().map(|sum| 1 - sum).fold(1, i64::max)
}

fn brute_force_from(dungeon: &Dungeon, from: Pos) -> i64 {
    all_routes(dungeon.size(), from).iter().map(|rooms| need(dungeon, rooms)).min().unwrap()
}

/// The answer by trying every route, with no table.
pub fn brute_force(dungeon: &Dungeon) -> i64 {
    brute_force_from(dungeon, Pos::START)
}

/// Every route that needs no more than the answer.
pub fn optimal_routes(dungeon: &Dungeon) -> Vec<Vec<Pos>> {
    let mut routes = all_routes(dungeon.size(), Pos::START);
    let answer = brute_force(dungeon);
    routes.retain(|rooms| need(dungeon, rooms) == answer);
    routes
}

/// Up to 5×5, from ranges that give many ties, many traps and the largest values.
pub fn small_dungeons(count: usize) -> impl Iterator<Item = Dungeon> {
    let mut dice = Dice::new(174);
    (0..count).map(move |index| {
        let reach = [1, 4, 9, 30, crate::dungeon::MAX_VALUE][index % 5];
        let size = Size::new(1 + dice.below(5), 1 + dice.below(5));
        Dungeon::from_fn(size, |_| dice.within(-reach..=reach))
    })
}

fn example(name: &str) -> Dungeon {
    examples::named(name).unwrap().dungeon()
}

fn steps_of(approach: &Approach, dungeon: &Dungeon) -> Arc<dyn Timeline> {
    (approach.timeline)(Arc::new(Solved::new(dungeon.clone()))).unwrap()
}

#[test]
fn the_right_approaches_equal_brute_force() {
    for dungeon in small_dungeons(2000) {
        let answer = brute_force(&dungeon);
        for approach in APPROACHES.iter().filter(|approach| approach.flaw.is_none()) {
            assert_eq!(approach.answer(&dungeon), Some(answer), "{} on {dungeon}", approach.name);
        }
    }
}

#[test]
fn every_cell_equals_brute_force_and_the_path_is_optimal() {
    for dungeon in small_dungeons(500) {
        let solved = Solved::new(dungeon.clone());
        let needs = Grid::from_fn(dungeon.size(), |pos| brute_force_from(&dungeon, pos));
        assert_eq!(solved.table, needs);
        assert_eq!(need(&dungeon, solved.path.rooms()), solved.answer());
        let health =
            sums(&dungeon, solved.path.rooms()).into_iter().map(|sum| sum + solved.answer());
        let first_at_one = solved.path.rooms().iter().zip(health).find(|&(_, health)| health == 1);
        let critical = first_at_one.map(|(&pos, _)| pos).filter(|_| solved.answer() > 1);
        assert_eq!(solved.path.critical_room(), critical);
    }
}

#[test]
fn a_tie_goes_down() {
    let solved = Solved::new(Dungeon::filled(Size::new(2, 2), 0));
    assert_eq!(solved.path.rooms()[1], Pos::new(1, 0));
}

#[test]
fn the_table_fills_in_the_stated_order() {
    let size = Size::new(3, 4);
    let order = Grid::from_fn(size, |pos| table::step_filling(size, pos));
    assert_eq!(order.to_string(), "[[12,11,10,6],[9,8,7,5],[4,3,2,1]]");
    assert!(size.positions().all(|pos| table::filled_at(size, order[pos]) == pos));
}

/// Routes are listed with down before right, so the first that qualifies breaks ties downward.
#[test]
fn greedy_and_best_sum_follow_their_definitions() {
    for dungeon in small_dungeons(1000) {
        let routes = all_routes(dungeon.size(), Pos::START);
        let is_greedy = |pair: &[Pos]| {
            Move::BOTH.iter().all(|&way| dungeon.get(pair[0].after(way)) <= Some(dungeon[pair[1]]))
        };
        let greedy = routes.iter().find(|rooms| rooms.windows(2).all(is_greedy));
        let richest = routes.iter().min_by_key(|rooms| -total(&dungeon, rooms));
        assert_eq!(GREEDY.answer(&dungeon), greedy.map(|rooms| need(&dungeon, rooms)));
        assert_eq!(BEST_SUM.answer(&dungeon), richest.map(|rooms| need(&dungeon, rooms)));
    }
}

#[test]
fn no_clamp_asks_only_that_the_best_total_leaves_him_alive() {
    for dungeon in small_dungeons(1000) {
        let routes = all_routes(dungeon.size(), Pos::START);
        let best_total = routes.iter().map(|rooms| total(&dungeon, rooms)).max();
        assert_eq!(NO_CLAMP.answer(&dungeon), best_total.map(|total| (1 - total).max(1)));
    }
}

#[test]
fn no_clamp_shows_the_room_where_he_is_dead() {
    let timeline = steps_of(&NO_CLAMP, &example("no-clamp-trap"));
    let verdict = timeline.scene(timeline.phases().last_step(), None);
    assert_eq!(
        verdict.formula.to_string(),
        "no-clamp says 2, which is wrong.  Minimum starting health: 9"
    );
    assert_eq!(
        verdict.sentences[0].to_string(),
        "He is dead in (0,1), with -3. Yet its table says that -3 is enough to go on."
    );
}

#[test]
fn binary_search_shows_the_most_health_that_any_route_leaves() {
    for dungeon in small_dungeons(200) {
        let timeline = steps_of(&binary_search::BINARY_SEARCH, &dungeon);
        // The pass of the first guess must not linger.
        timeline.scene(1, None);
        let scene = timeline.scene(timeline.phases().last_step(), None);
        let start = brute_force(&dungeon);
        for pos in dungeon.size().positions() {
            let routes = all_routes(Size::new(pos.row + 1, pos.col + 1), Pos::START);
            let survived = routes.iter().filter(|rooms| need(&dungeon, rooms) <= start);
            let best = survived.map(|rooms| total(&dungeon, rooms)).max();
            let expected = best.map_or(Content::Dead, |sum| Content::Number(start + sum));
            assert_eq!((scene.table.cell)(pos).content, expected, "{pos} of {dungeon}");
        }
    }
}

#[test]
fn forward_follows_its_definition() {
    fn kept(dungeon: &Dungeon, pos: Pos) -> Vec<Pos> {
        let arrivals = Move::BOTH.into_iter().filter_map(|way| pos.before(way));
        let routes = arrivals.map(|from| [kept(dungeon, from), vec![pos]].concat());
        routes.min_by_key(|it| (need(dungeon, it), -total(dungeon, it))).unwrap_or(vec![pos])
    }
    for dungeon in small_dungeons(1000) {
        let rooms = kept(&dungeon, dungeon.size().princess());
        assert_eq!(FORWARD.answer(&dungeon), Some(need(&dungeon, &rooms)));
    }
}

#[test]
fn the_examples_teach_what_they_say() {
    let answers = |name| {
        [&TABLE, &GREEDY, &BEST_SUM, &FORWARD]
            .map(|approach| approach.answer(&example(name)).unwrap())
    };
    assert_eq!(answers("classic"), [7, 7, 8, 7]);
    assert_eq!([answers("forward-trap")[0], answers("forward-trap")[3]], [3, 5]);
    assert_eq!(answers("greedy-trap")[..2], [1, 9]);
    assert_eq!([answers("best-sum-trap")[0], answers("best-sum-trap")[2]], [1, 18]);
    assert_eq!([answers("late-potion")[0], answers("one-room")[0]], [4, 1]);
    assert!(answers("detour")[1] > answers("detour")[0]);
    assert_eq!(optimal_routes(&example("ties")).len(), 10);
    assert!(examples::EXAMPLES.iter().all(|example| example.dungeon().size().rooms() > 0));
}

#[test]
fn the_last_step_gives_the_answer_the_verdict_and_the_whole_cost() {
    for dungeon in small_dungeons(1500) {
        for approach in APPROACHES {
            let timeline = steps_of(approach, &dungeon);
            let outcome = (approach.run)(&dungeon).unwrap();
            let scene = timeline.scene(timeline.phases().last_step(), None);
            let formula = scene.formula.to_string();
            let answer = brute_force(&dungeon);
            assert!(formula.ends_with(&format!("Minimum starting health: {answer}")), "{formula}");
            let case = format!("{} on {dungeon}", approach.name);
            assert_eq!(formula.contains("wrong"), outcome.answer != answer, "{case}");
            let is_lucky = approach.flaw.is_some() && outcome.answer == answer;
            assert_eq!([scene.is_lucky, formula.contains("by luck")], [is_lucky; 2]);
            assert_eq!(scene.cost.unwrap_or(outcome.cost), outcome.cost, "{case}");
        }
    }
}

/// One step of a recursion that is really run.
struct Logged {
    pos: Pos,
    /// How its formula ends.
    ending: String,
    /// The stack frames and the rooms that have returned.
    held: usize,
}

fn run_and_log(dungeon: &Dungeon, pos: Pos, depth: usize, has_memo: bool, log: &mut Vec<Logged>) {
    let value = brute_force_from(dungeon, pos);
    let returned = |log: &[Logged]| -> Vec<_> {
        log.iter().filter(|step| step.ending.starts_with(')')).map(|step| step.pos).collect()
    };
    let held = depth + returned(log).len();
    if has_memo && returned(log).contains(&pos) {
        return log.push(Logged { pos, ending: format!("= {value}"), held });
    }
    log.push(Logged { pos, ending: "= ?".into(), held });
    for next in Move::BOTH.into_iter().filter_map(|way| dungeon.size().neighbour(pos, way)) {
        run_and_log(dungeon, next, depth + 1, has_memo, log);
    }
    let held = depth + returned(log).len() + 1;
    log.push(Logged { pos, ending: format!(") = {value}"), held });
}

/// The timelines find a step in closed form.
#[test]
fn the_recursions_steps_repeats_and_memory_are_those_of_a_real_run() {
    for dungeon in small_dungeons(100) {
        for (approach, has_memo) in [(&DFS, false), (&memo::MEMO, true)] {
            let timeline = steps_of(approach, &dungeon);
            let mut log = Vec::new();
            run_and_log(&dungeon, Pos::START, 1, has_memo, &mut log);
            assert_eq!(timeline.phases().all()[0].steps(), log.len());
            for (step, Logged { pos, ending, .. }) in (1..).zip(&log) {
                let scene = timeline.scene(step, None);
                let case = format!("{} at step {step} on {dungeon}", approach.name);
                assert!(
                    scene.focus == *pos && scene.formula.to_string().ends_with(ending),
                    "{case}"
                );
                let so_far = log[..step].iter();
                if has_memo {
                    let most_held = so_far.map(|it| it.held).max();
                    assert_eq!(scene.cost.map(|cost| cost.stored), most_held, "{case}");
                    continue;
                }
                let calls = so_far.filter(|it| it.pos == *pos && it.ending == "= ?").count();
                assert_eq!(
                    (scene.table.cell)(*pos).content,
                    Content::Times(calls as i64),
                    "{case}"
                );
                let Some(Scratch::Calls(tree)) = &scene.scratch else { panic!("{case}") };
                assert_eq!(
                    tree.stack.last().unwrap().kind == CallKind::Repeat,
                    calls > 1,
                    "{case}"
                );
            }
        }
    }
    assert_eq!((memo::MEMO.run)(&example("classic")).unwrap().cost.stored, 10);
}

#[test]
fn each_step_marks_a_line_of_each_listing_and_each_cell_knows_its_step() {
    for dungeon in small_dungeons(25) {
        for approach in APPROACHES {
            let timeline = steps_of(approach, &dungeon);
            for step in 0..=timeline.phases().last_step() {
                let scene = timeline.scene(step, None);
                for listing in approach.listings {
                    assert!(listing.running(&scene).lines.iter().any(|line| line.is_current));
                }
            }
            for pos in dungeon.size().positions() {
                let step = timeline.step_of(pos, 1);
                assert!(step.is_none_or(|step| timeline.scene(step, None).focus == pos));
            }
        }
    }
}

#[test]
fn a_split_cell_asks_for_the_neighbour_before_anything_shows_the_winner() {
    for approach in [&TABLE, &ONE_ROW] {
        let timeline = steps_of(approach, &example("classic"));
        let step = timeline.step_of(Pos::new(1, 1), 0).unwrap();
        let asking = timeline.scene(step, Some(Part::Compare));
        assert!(asking.formula.to_string().ends_with("min(down 1, right 5) = ?"));
        let code = approach.listing(Language::Python).running(&asking);
        let in_code = code.lines.iter().flat_map(|line| [&line.text, &line.values]);
        let words = in_code.chain(&asking.short_formulas).chain([&asking.formula]);
        assert!(words.flat_map(|it| it.letters()).all(|(ink, _)| ink != Mark::Winner.ink()));
        let neighbours = [Pos::new(2, 1), Pos::new(1, 2)];
        assert_eq!(neighbours.map(|pos| asking.table.mark_at(pos)), [Some(Mark::Candidate); 2]);

        let answering = timeline.scene(step, Some(Part::Subtract));
        let marks = neighbours.map(|pos| answering.table.mark_at(pos));
        assert_eq!(marks, [Some(Mark::Winner), Some(Mark::Loser)]);
    }
}

#[test]
fn dfs_declines_a_large_dungeon_and_counts_its_calls() {
    let declined = |side| (DFS.run)(&Dungeon::filled(Size::new(side, side), 0)).err().unwrap().work;
    assert_eq!(declined(15), "155,117,519 calls");
    assert_eq!(declined(200), "over 10^119 calls");
}
