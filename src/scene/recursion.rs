//! The timeline that `dfs` and `memo` share: the calls, and then the walk.

use std::sync::Arc;

use super::calls::{CallEvent, CallTree, CountCalls};
use super::{Content, Motion, Part, Phase, Phases, Scene, Scratch, Timeline, Trail, walk};
use crate::dungeon::{Move, Pos};
use crate::solution::Solved;
use crate::text::{Ink, phrase};

pub struct Recursion {
    pub solved: Arc<Solved>,
    pub count_calls: CountCalls,
    /// The approach's own board, and its cost so far.
    pub boards: for<'a> fn(&CallTree<'a>) -> Scene<'a>,
    /// Adds the approach's own sentences and marks to the step.
    pub narrate: fn(&mut Scene, &CallTree),
}

impl Recursion {
    /// The steps that a call for `pos` takes, with all the calls under it. `by` is the caller's
    /// move, or `None` for the first call.
    fn steps_of_call(&self, pos: Pos, by: Option<Move>) -> usize {
        (self.count_calls)(self.solved.size(), pos, by).steps()
    }
}

impl Timeline for Recursion {
    fn phases(&self) -> Phases {
        let steps_of_all_calls = self.steps_of_call(Pos::START, None);
        let route_len = self.solved.size().route_len();
        Phases::default().then("recursion", steps_of_all_calls).then(Phase::WALK, route_len)
    }

    fn scene(&self, step: usize, _part: Option<Part>) -> Scene<'_> {
        let tree = CallTree::at(&self.solved, self.count_calls, step);
        let mut scene = (self.boards)(&tree);
        if step > tree.now {
            // The last call has returned, and the knight walks the optimal path.
            walk::present(&mut scene, &self.solved, step - tree.now);
            return scene;
        }
        match tree.event() {
            Some((event, pos)) => present_event(&mut scene, &tree, event, pos),
            // Step 0, before any call.
            None => scene.cost = None,
        }
        (self.narrate)(&mut scene, &tree);
        scene.scratch = Some(Scratch::Calls(tree));
        scene
    }

    /// The step at which the first call for `pos` returns. The recursion gets to that call down the
    /// first column, and then along the row.
    fn step_of(&self, pos: Pos, _now: usize) -> Option<usize> {
        let size = self.solved.size();
        let calls_leading_here = pos.depth();
        // Each room to its left in its row has first called the room below, and waited for that.
        let mut steps_waited = 0;
        for col in 0..pos.col {
            if let Some(below) = size.neighbour(Pos::new(pos.row, col), Move::Down) {
                steps_waited += self.steps_of_call(below, Some(Move::Down));
            }
        }
        let by = (pos.col > 0).then_some(Move::Right);
        Some(calls_leading_here + steps_waited + self.steps_of_call(pos, by))
    }
}

/// Puts a call, a hit or a return for the room at `pos` into `scene`.
fn present_event(scene: &mut Scene, tree: &CallTree, event: CallEvent, pos: Pos) {
    let name = format!("need{pos}");
    let formula = tree.solved.formula(pos);
    let rooms: Vec<_> = tree.stack.iter().map(|call| call.pos).collect();
    let caller = rooms.iter().rev().nth(1).copied();
    scene.dungeon.knight = Some(pos);
    scene.dungeon.trails = vec![Trail::new(rooms, Ink::Rival)];
    if event == CallEvent::Return {
        formula.present(scene, &name, None);
        formula.show_neighbours(scene);
        formula.show_best(scene);
        scene.show_value("write", name, Ink::Current.of(formula.value()));
        scene.code = &["compare", "write"];
        return;
    }
    scene.point_at(pos);
    scene.dungeon.motion = caller.map(|from| Motion::Walk { from });
    let is_hit = event == CallEvent::Hit;
    let result = if is_hit { Content::Number(formula.value()) } else { Content::Unknown };
    scene.code = match caller.map(|caller| caller.way_to(pos)) {
        _ if is_hit => &["hit"],
        None => &["start"],
        Some(Move::Down) => &["down"],
        Some(Move::Right) => &["right"],
    };
    scene.show_value(scene.code[0], &name, Ink::Current.of(result));
    scene.formula = phrase![name, " = ", Ink::Current.of(result)];
    scene.say(match caller {
        Some(room) => {
            format!("Room {room} asks what he would need if he went {}.", room.way_to(pos))
        }
        None => "The first call asks what he needs on entering the first room.".into(),
    });
}
