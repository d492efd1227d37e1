//! What an approach keeps beside its board while it works.

use crate::dungeon::{Move, Pos};

pub enum Scratch<'a> {
    Array(Array<'a>),
    Interval(Interval),
    Calls(CallTree<'a>),
}

/// The one row that stands for a whole table.
pub struct Array<'a> {
    pub len: usize,
    /// `None` is infinity.
    pub item: Box<dyn Fn(usize) -> Option<i64> + 'a>,
    /// The index to keep in view.
    pub at: usize,
    /// Whether the item there is the one at hand.
    pub is_marked: bool,
    /// What that item held before this step.
    pub overwritten: Option<i64>,
}

/// Where the answer still may lie, of all from 1 to `ceiling`.
#[derive(Clone, Copy)]
pub struct Interval {
    pub low: i64,
    pub high: i64,
    pub ceiling: i64,
}

/// A recursion's calls. Only those in view are ever listed, since there can be millions.
pub struct CallTree<'a> {
    /// The step that is shown.
    pub now: usize,
    /// From the first call to the one at hand. Before step 1 it is empty.
    pub stack: Vec<Call>,
    pub root: Call,
    /// The calls that a call makes, whether or not it has made them yet.
    pub children: Box<dyn Fn(Call) -> Vec<Call> + 'a>,
    /// What a call for this room returns.
    pub result: Box<dyn Fn(Pos) -> i64 + 'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub pos: Pos,
    /// The move that its caller asks about.
    pub by: Option<Move>,
    pub kind: CallKind,
    /// The steps at which it is made and at which it returns.
    pub made: usize,
    pub returns: usize,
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
