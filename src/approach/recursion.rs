//! The call tree that `dfs` and `memo` share.
//!
//! A call is a step, its return is a step, and a hit is one step. The size of every subtree has a
//! closed form, so any step is found by descending from the root, without running those before it.

use super::Solved;
use crate::dungeon::{Move, Pos, Size};
use crate::scene::{Content, Cost, Scene, Trail};
use crate::text::{Ink, Phrase, phrase};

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
}

#[derive(Clone, Copy)]
pub struct Tree {
    pub size: Size,
    /// The calls that follow from asking for a room, by the given move or as the root.
    pub calls: fn(Size, Pos, Option<Move>) -> Calls,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Call,
    Hit,
    Return,
}

pub struct Moment {
    pub event: Event,
    /// From the first room to the one that the event is about.
    pub stack: Vec<Pos>,
    /// The roots of the subtrees that have returned to a call on the stack.
    pub finished: Vec<Pos>,
    /// The calls made so far.
    pub made: Calls,
}

impl Tree {
    pub fn whole(self) -> Calls {
        (self.calls)(self.size, Pos::START, None)
    }

    fn children(self, pos: Pos) -> impl Iterator<Item = (Pos, Calls)> {
        Move::BOTH.into_iter().filter_map(move |way| {
            let child = self.size.neighbour(pos, way)?;
            Some((child, (self.calls)(self.size, child, Some(way))))
        })
    }

    /// What happens at a step from 1 to `self.whole().steps()`.
    pub fn moment(self, step: usize) -> Moment {
        let (mut stack, mut finished, mut made) = (Vec::new(), Vec::new(), Calls::default());
        let (mut pos, mut calls, mut ahead) = (Pos::START, self.whole(), step - 1);
        let event = 'descent: loop {
            stack.push(pos);
            if calls.solving == 0 {
                made.hits += 1;
                break Event::Hit;
            }
            made.solving += 1;
            if ahead == 0 {
                break Event::Call;
            }
            ahead -= 1;
            for (child, subtree) in self.children(pos) {
                if ahead < subtree.steps() {
                    (pos, calls) = (child, subtree);
                    continue 'descent;
                }
                ahead -= subtree.steps();
                made.solving += subtree.solving;
                made.hits += subtree.hits;
                finished.push(child);
            }
            break Event::Return;
        };
        Moment { event, stack, finished, made }
    }

    /// The step at which `pos` first returns. That call is reached down the first column.
    pub fn first_return(self, pos: Pos) -> usize {
        let steps = |pos, way| (self.calls)(self.size, pos, way).steps();
        let below =
            (0..pos.col).filter_map(|col| self.size.neighbour(Pos::new(pos.row, col), Move::Down));
        let passed: usize = below.map(|child| steps(child, Some(Move::Down))).sum();
        pos.depth() + passed + steps(pos, (pos.col > 0).then_some(Move::Right))
    }

    /// `remembered` is what is stored beside the stack.
    pub fn cost(self, step: usize, made: Calls, remembered: usize) -> Cost {
        // The first descent goes straight to the princess, and none goes deeper.
        let deepest = step.min(self.size.route_len());
        Cost { work: made.solving + made.hits, unit: "call", stored: deepest + remembered }
    }
}

impl Moment {
    pub fn pos(&self) -> Pos {
        self.stack[self.stack.len() - 1]
    }

    /// Shows the stack and the event. The caller adds what its own approach makes of it.
    pub fn present(&self, scene: &mut Scene, solved: &Solved) {
        let pos = self.pos();
        let name = format!("need{pos}");
        let caller = self.stack.iter().rev().nth(1);
        scene.memory = self.stack_line();
        scene.boards[0].knight = Some(pos);
        scene.boards[0].trails = vec![Trail::new(self.stack.clone(), Ink::Rival)];
        if self.event == Event::Return {
            solved.formula(pos).present(scene, &name, None);
            scene.code = if pos == solved.size().princess() { &["princess"] } else { &["write"] };
            return;
        }
        scene.point_at(pos);
        let (result, code): (_, &[_]) = match (self.event, caller.map(|caller| caller.way_to(pos)))
        {
            (Event::Hit, _) => (Content::Number(solved.table[pos]), &["hit"]),
            (_, None) => (Content::Unknown, &["start"]),
            (_, Some(Move::Down)) => (Content::Unknown, &["down"]),
            (_, Some(Move::Right)) => (Content::Unknown, &["right"]),
        };
        scene.code = code;
        scene.formula = phrase![name, " = ", Ink::Current.of(result)];
        scene.say(match caller {
            Some(caller) => {
                format!("Room {caller} asks what he would need if he went {}.", caller.way_to(pos))
            }
            None => "The first call asks what he needs on entering the first room.".into(),
        });
    }

    fn stack_line(&self) -> Phrase {
        let most = 60 / (self.pos().to_string().len() + 3);
        let hidden = self.stack.len().saturating_sub(most);
        let mut line = phrase![Ink::Muted.of("stack: ")];
        if hidden > 0 {
            line.push(Ink::Muted.of(format!("{hidden} more > ")));
        }
        self.stack[hidden..self.stack.len() - 1]
            .iter()
            .for_each(|pos| line.push(format!("{pos} > ")));
        line.push(Ink::Current.of(self.pos()));
        line
    }
}
