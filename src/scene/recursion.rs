//! The call tree that `dfs` and `memo` share.
//!
//! A call is a step, its return is a step, and a hit is one step. The size of every subtree has a
//! closed form, so any step is found by descending from the root, without running those before it.

use super::{Call, CallKind, CallTree, Content, Motion, Scene, Scratch, Trail};
use crate::dungeon::{Move, Pos, Size};
use crate::solution::Solved;
use crate::text::{Ink, phrase};

/// The calls in a subtree, its root included.
#[derive(Clone, Copy, Default)]
pub struct Calls {
    pub solving: usize,
    pub hits: usize,
}

impl Calls {
    pub const HIT: Self = Self { solving: 0, hits: 1 };

    pub fn steps(self) -> usize {
        2 * self.solving + self.hits
    }

    pub fn count(self) -> usize {
        self.solving + self.hits
    }
}

#[derive(Clone, Copy)]
pub struct Tree {
    pub size: Size,
    /// The calls that follow from asking for a room, by the given move or as the root.
    pub calls: fn(Size, Pos, Option<Move>) -> Calls,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CallEvent {
    Call,
    Hit,
    Return,
}

pub struct CallMoment {
    pub event: CallEvent,
    /// From the first call to the one that the event is about.
    pub stack: Vec<Call>,
    /// The roots of the subtrees that have returned to a call on the stack.
    pub finished: Vec<Pos>,
    /// The calls made so far.
    pub made: Calls,
}

impl Tree {
    pub fn whole(self) -> Calls {
        (self.calls)(self.size, Pos::START, None)
    }

    fn subtree(self, call: Call) -> Calls {
        (self.calls)(self.size, call.pos, call.by)
    }

    fn root(self) -> Call {
        let returns = self.whole().steps();
        Call { pos: Pos::START, by: None, kind: CallKind::First, made: 1, returns }
    }

    fn children(self, parent: Call) -> impl Iterator<Item = Call> {
        let mut made = parent.made + 1;
        let ways = Move::BOTH.into_iter().filter(move |_| parent.kind != CallKind::Hit);
        ways.filter_map(move |way| {
            let pos = self.size.neighbour(parent.pos, way)?;
            let subtree = (self.calls)(self.size, pos, Some(way));
            // Down is asked first, so a room is first reached down the first column, then along its row.
            let is_first = parent.kind == CallKind::First && (way == Move::Right || pos.col == 0);
            let kind = match (subtree.solving, is_first) {
                (0, _) => CallKind::Hit,
                (_, true) => CallKind::First,
                (_, false) => CallKind::Repeat,
            };
            let call = Call { pos, by: Some(way), kind, made, returns: made + subtree.steps() - 1 };
            made = call.returns + 1;
            Some(call)
        })
    }

    /// What happens at a step from 1 to `self.whole().steps()`.
    pub fn moment(self, step: usize) -> CallMoment {
        let mut stack = Vec::new();
        let mut finished = Vec::new();
        let mut made = Calls::default();
        let mut next = Some(self.root());
        while let Some(call) = next.take() {
            stack.push(call);
            made.solving += usize::from(call.kind != CallKind::Hit);
            made.hits += usize::from(call.kind == CallKind::Hit);
            for child in self.children(call).filter(|child| child.made <= step) {
                if child.returns < step {
                    made.solving += self.subtree(child).solving;
                    made.hits += self.subtree(child).hits;
                    finished.push(child.pos);
                } else {
                    next = Some(child);
                }
            }
        }
        let event = match stack[stack.len() - 1] {
            Call { kind: CallKind::Hit, .. } => CallEvent::Hit,
            Call { made, .. } if made == step => CallEvent::Call,
            _ => CallEvent::Return,
        };
        CallMoment { event, stack, finished, made }
    }

    /// The calls as they stand at step `now`, for drawing.
    pub fn scratch(self, solved: &Solved, now: usize, stack: Vec<Call>) -> Scratch<'_> {
        Scratch::Calls(CallTree {
            now,
            stack,
            root: self.root(),
            children: Box::new(move |call| self.children(call).collect()),
            result: Box::new(|pos| solved.table[pos]),
        })
    }

    /// The step at which `pos` first returns. That call is reached down the first column.
    pub fn first_return(self, pos: Pos) -> usize {
        let steps = |pos, way| (self.calls)(self.size, pos, way).steps();
        let below =
            (0..pos.col).filter_map(|col| self.size.neighbour(Pos::new(pos.row, col), Move::Down));
        let passed: usize = below.map(|child| steps(child, Some(Move::Down))).sum();
        pos.depth() + passed + steps(pos, (pos.col > 0).then_some(Move::Right))
    }
}

impl CallMoment {
    pub fn pos(&self) -> Pos {
        self.stack[self.stack.len() - 1].pos
    }

    /// Shows the stack and the event. The caller adds what its own approach makes of it.
    pub fn present(&self, scene: &mut Scene, solved: &Solved) {
        let pos = self.pos();
        let name = format!("need{pos}");
        let rooms: Vec<_> = self.stack.iter().map(|call| call.pos).collect();
        let caller = rooms.iter().rev().nth(1).copied();
        scene.dungeon.knight = Some(pos);
        scene.dungeon.trails = vec![Trail::new(rooms, Ink::Rival)];
        if self.event == CallEvent::Return {
            let formula = solved.formula(pos);
            formula.present(scene, &name, None);
            formula.show_neighbours(scene);
            formula.show_best(scene);
            scene.show_value("write", name, Ink::Current.of(formula.value()));
            scene.code = &["compare", "write"];
            return;
        }
        scene.point_at(pos);
        scene.dungeon.motion = caller.map(|from| Motion::Walk { from });
        let is_hit = self.event == CallEvent::Hit;
        let result = if is_hit { Content::Number(solved.table[pos]) } else { Content::Unknown };
        let code: &[_] = match caller.map(|caller| caller.way_to(pos)) {
            _ if is_hit => &["hit"],
            None => &["start"],
            Some(Move::Down) => &["down"],
            Some(Move::Right) => &["right"],
        };
        scene.code = code;
        scene.show_value(code[0], &name, Ink::Current.of(result));
        scene.formula = phrase![name, " = ", Ink::Current.of(result)];
        scene.say(match caller {
            Some(caller) => {
                format!("Room {caller} asks what he would need if he went {}.", caller.way_to(pos))
            }
            None => "The first call asks what he needs on entering the first room.".into(),
        });
    }
}
