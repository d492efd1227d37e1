//! What an approach keeps beside its board while it works.

use super::calls::CallTree;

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
