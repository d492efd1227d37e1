//! The calls that `dfs` and `memo` make, as they stand at one step. There can be millions.
//!
//! A call is a step, its return is a step, and a hit is one step. The size of every subtree has a
//! closed form, so any step is found by descending from the root, without running those before it.

use crate::dungeon::{Move, Pos, Size};
use crate::solution::Solved;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub pos: Pos,
    pub kind: CallKind,
    /// The count of this call and of all that follow from it.
    pub subtree: CallCount,
    /// The step at which it is made.
    pub made_at: usize,
}

impl Call {
    /// The step at which it returns.
    pub fn returns_at(self) -> usize {
        self.made_at + self.subtree.steps() - 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallKind {
    /// The first call for its room.
    First,
    /// It works out again what an earlier call did.
    Repeat,
    /// The memo answers it.
    Hit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CallCount {
    /// The calls that work their room out.
    pub solving: usize,
    /// The calls that the memo answers.
    pub hits: usize,
}

impl CallCount {
    /// The timeline steps that these calls take: two for a call that works its room out (the call
    /// and its return), and one for a call that the memo answers.
    pub fn steps(self) -> usize {
        2 * self.solving + self.hits
    }

    pub fn total(self) -> usize {
        self.solving + self.hits
    }
}

/// Counts the calls that follow from asking for a room, by the given move or as the root.
pub type CountCalls = fn(Size, Pos, Option<Move>) -> CallCount;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CallEvent {
    Call,
    Hit,
    Return,
}

pub struct CallTree<'a> {
    pub solved: &'a Solved,
    count: CountCalls,
    pub root: Call,
    /// The step that is shown. It goes no further than the root's return.
    pub now: usize,
    /// From the first call to the one at hand. Before step 1 it is empty.
    pub stack: Vec<Call>,
    /// The roots of the subtrees that have returned to a call on the stack.
    pub finished_subtrees: Vec<Pos>,
    /// The calls made so far.
    pub made: CallCount,
}

impl<'a> CallTree<'a> {
    /// The state of the recursion at `step`: its stack, and the calls made so far. It is found by
    /// going down from the first call to the one at hand, without running the steps before.
    pub fn at(solved: &'a Solved, count: CountCalls, step: usize) -> Self {
        let subtree = count(solved.size(), Pos::START, None);
        let root = Call { pos: Pos::START, kind: CallKind::First, subtree, made_at: 1 };
        let now = step.min(root.returns_at());
        let made = CallCount::default();
        let mut tree =
            Self { solved, count, root, now, stack: vec![], finished_subtrees: vec![], made };
        let mut next = (now > 0).then_some(root);
        while let Some(call) = next {
            next = None;
            tree.stack.push(call);
            match call.kind {
                CallKind::Hit => tree.made.hits += 1,
                CallKind::First | CallKind::Repeat => tree.made.solving += 1,
            }
            for child in tree.children(call) {
                let (has_started, has_returned) = (child.made_at <= now, child.returns_at() < now);
                if has_returned {
                    tree.made.solving += child.subtree.solving;
                    tree.made.hits += child.subtree.hits;
                    tree.finished_subtrees.push(child.pos);
                } else if has_started {
                    next = Some(child);
                }
            }
        }
        tree
    }

    /// The calls that `parent` makes, whether or not it has made them yet.
    pub fn children(&self, parent: Call) -> Vec<Call> {
        if parent.kind == CallKind::Hit {
            return Vec::new();
        }
        let size = self.solved.size();
        let mut children: Vec<Call> = Vec::new();
        for way in Move::BOTH {
            let Some(pos) = size.neighbour(parent.pos, way) else { continue };
            let subtree = (self.count)(size, pos, Some(way));
            // Down is asked first, so a room is first reached down the first column, then along its
            // row.
            let is_first = parent.kind == CallKind::First && (way == Move::Right || pos.col == 0);
            let kind = if subtree.solving == 0 {
                CallKind::Hit
            } else if is_first {
                CallKind::First
            } else {
                CallKind::Repeat
            };
            let step_before =
                children.last().map_or(parent.made_at, |sibling| sibling.returns_at());
            children.push(Call { pos, kind, subtree, made_at: step_before + 1 });
        }
        children
    }

    /// What happens at this step, and for which room. Nothing does before step 1.
    pub fn event(&self) -> Option<(CallEvent, Pos)> {
        let call = self.stack.last()?;
        let event = match call.kind {
            CallKind::Hit => CallEvent::Hit,
            _ if call.made_at == self.now => CallEvent::Call,
            _ => CallEvent::Return,
        };
        Some((event, call.pos))
    }
}
