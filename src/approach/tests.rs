use std::collections::HashMap;
use std::sync::Arc;

use super::*;
use crate::dungeon::{Dungeon, Grid, Move, Pos, Size, examples};
use crate::generate::Dice;
use crate::scene::{CallKind, Content, Scratch, Timeline};
use crate::solution::Solved;

fn all_routes(size: Size, from: Pos) -> Vec<Vec<Pos>> {
    if from == size.princess() {
        return vec![vec![from]];
    }
    let onward = Move::BOTH.into_iter().filter_map(|way| size.neighbour(from, way));
    onward.flat_map(|next| all_routes(size, next)).map(|rest| [vec![from], rest].concat()).collect()
}

fn sums(dungeon: &Dungeon, rooms: &[Pos]) -> Vec<i64> {
    (1..=rooms.len()).map(|len| rooms[..len].iter().map(|&pos| dungeon.room(pos)).sum()).collect()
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
        assert_eq!(
            solved.table,
            Grid::from_fn(dungeon.size(), |pos| brute_force_from(&dungeon, pos))
        );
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
        let richest = routes.iter().min_by_key(|rooms| -sums(&dungeon, rooms).pop().unwrap());
        assert_eq!(GREEDY.answer(&dungeon), greedy.map(|rooms| need(&dungeon, rooms)));
        assert_eq!(BEST_SUM.answer(&dungeon), richest.map(|rooms| need(&dungeon, rooms)));
    }
}

#[test]
fn no_clamp_asks_only_that_the_best_total_leaves_him_alive() {
    for dungeon in small_dungeons(1000) {
        let routes = all_routes(dungeon.size(), Pos::START);
        let best_total = routes.iter().filter_map(|rooms| sums(&dungeon, rooms).pop()).max();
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
            let best = survived.filter_map(|rooms| sums(&dungeon, rooms).pop()).max();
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
        routes
            .min_by_key(|rooms| (need(dungeon, rooms), -sums(dungeon, rooms).pop().unwrap()))
            .unwrap_or(vec![pos])
    }
    for dungeon in small_dungeons(1000) {
        assert_eq!(
            FORWARD.answer(&dungeon),
            Some(need(&dungeon, &kept(&dungeon, dungeon.size().princess())))
        );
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
            assert_eq!(
                formula.contains("wrong"),
                outcome.answer != answer,
                "{} on {dungeon}",
                approach.name
            );
            let is_lucky = approach.flaw.is_some() && outcome.answer == answer;
            assert_eq!([scene.is_lucky, formula.contains("by luck")], [is_lucky; 2]);
            let cost = scene.cost.unwrap_or(outcome.cost);
            assert_eq!(cost, outcome.cost, "{} on {dungeon}", approach.name);
        }
    }
}

/// The timelines find a step in closed form. This runs the recursion itself and logs it.
#[test]
fn the_recursion_steps_are_those_of_a_real_run() {
    fn call(
        dungeon: &Dungeon,
        pos: Pos,
        memo: &mut Option<HashMap<(usize, usize), i64>>,
        log: &mut Vec<(Pos, String)>,
    ) -> i64 {
        if let Some(&known) = memo.as_ref().and_then(|memo| memo.get(&(pos.row, pos.col))) {
            log.push((pos, format!("= {known}")));
            return known;
        }
        log.push((pos, "= ?".into()));
        let onward = Move::BOTH.into_iter().filter_map(|way| dungeon.size().neighbour(pos, way));
        let value = (onward.map(|next| call(dungeon, next, memo, log)).min().unwrap_or(1)
            - dungeon.room(pos))
        .max(1);
        memo.as_mut().map(|memo| memo.insert((pos.row, pos.col), value));
        log.push((pos, format!(") = {value}")));
        value
    }
    for dungeon in small_dungeons(100) {
        for (name, mut memo) in [("dfs", None), ("memo", Some(HashMap::new()))] {
            let timeline = steps_of(named(name).unwrap(), &dungeon);
            let mut log = Vec::new();
            call(&dungeon, Pos::START, &mut memo, &mut log);
            assert_eq!(timeline.phases().all()[0].steps(), log.len());
            for (index, (pos, ending)) in log.iter().enumerate() {
                let scene = timeline.scene(index + 1, None);
                assert!(
                    scene.focus == *pos && scene.formula.to_string().ends_with(ending),
                    "{name} step {index}"
                );
                let calls = log[..=index]
                    .iter()
                    .filter(|(at, ending)| at == pos && ending == "= ?")
                    .count();
                assert!(
                    name == "memo"
                        || (scene.table.cell)(*pos).content == Content::Times(calls as i64)
                );
            }
        }
    }
}

#[test]
fn memo_stores_what_a_real_run_holds_at_once() {
    fn call(size: Size, pos: Pos, depth: usize, memo: &mut Vec<Pos>, held: &mut Vec<usize>) {
        held.push(depth + memo.len());
        if !memo.contains(&pos) {
            for next in Move::BOTH.into_iter().filter_map(|way| size.neighbour(pos, way)) {
                call(size, next, depth + 1, memo, held);
            }
            memo.push(pos);
            held.push(depth + memo.len());
        }
    }
    for dungeon in small_dungeons(60) {
        let timeline = steps_of(&memo::MEMO, &dungeon);
        let mut held = Vec::new();
        call(dungeon.size(), Pos::START, 1, &mut Vec::new(), &mut held);
        for step in 1..=held.len() {
            let stored = timeline.scene(step, None).cost.map(|cost| cost.stored);
            assert_eq!(stored, held[..step].iter().copied().max(), "step {step} on {dungeon}");
        }
    }
    assert_eq!((memo::MEMO.run)(&example("classic")).unwrap().cost.stored, 10);
}

#[test]
fn a_call_is_a_repeat_if_its_room_was_called_before() {
    for dungeon in small_dungeons(30) {
        let timeline = steps_of(&DFS, &dungeon);
        let mut called = Vec::new();
        for step in 1..=timeline.phases().all()[0].last {
            let Some(Scratch::Calls(tree)) = timeline.scene(step, None).scratch else { panic!() };
            if let Some(call) = tree.stack.last().filter(|call| call.made == step) {
                assert_eq!(call.kind == CallKind::Repeat, called.contains(&call.pos));
                called.push(call.pos);
            }
        }
    }
}

#[test]
fn each_step_marks_a_line_of_each_listing_and_each_cell_knows_its_step() {
    for dungeon in small_dungeons(25) {
        for approach in APPROACHES {
            let timeline = steps_of(approach, &dungeon);
            for step in 0..=timeline.phases().last_step() {
                let scene = timeline.scene(step, None);
                assert!(approach.listings.iter().all(|listing| {
                    listing.running(&scene).lines.iter().any(|line| line.is_current)
                }));
            }
            for pos in dungeon.size().positions() {
                assert!(
                    timeline
                        .step_of(pos, 1)
                        .is_none_or(|step| timeline.scene(step, None).focus == pos)
                );
            }
        }
    }
}

#[test]
fn dfs_declines_a_large_dungeon_and_counts_its_calls() {
    let declined = |side| (DFS.run)(&Dungeon::filled(Size::new(side, side), 0)).err().unwrap().work;
    assert_eq!(declined(15), "155,117,519 calls");
    assert_eq!(declined(200), "about 1.0e119 calls");
}
