//! Why a cell is wrong, where its number gives that away.

use std::collections::HashMap;

use super::filling::{Filling, Seen};
use super::meaning::Meaning;
use super::trace::{is_endless, spelled};
use crate::dungeon::{Move, Pos};
use crate::named::Named;
use crate::solution::{Formula, Slip, Solved};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Slip(Slip),
    /// A cell outside the dungeon was taken for a room.
    Border(Move, Seen),
    /// The room was taken from a border of `INT_MAX`.
    Overflow(Seen),
    ReadEarly(Pos, Seen),
    NeverWritten(Pos, Seen),
    SharedRows,
}

impl Cause {
    /// Two causes of one name are the same mistake.
    pub fn name(self) -> &'static str {
        match self {
            Self::Slip(Slip::Added) => "added the room",
            Self::Slip(Slip::TookLarger) => "larger neighbour",
            Self::Slip(Slip::ForgotClamp) => "no clamp",
            Self::Slip(Slip::ClampedToZero) => "clamp to 0",
            Self::Slip(Slip::LeftRoomOut) => "room left out",
            Self::Border(..) => "border won",
            Self::Overflow(_) => "overflow",
            Self::ReadEarly(..) => "read before written",
            Self::NeverWritten(..) => "never written",
            Self::SharedRows => "shared rows",
        }
    }

    /// A clause with no capital and no full stop.
    pub fn described(self) -> String {
        match self {
            Self::Slip(slip) => format!("it {}", slip.phrase()),
            Self::Border(way, seen) => {
                let side = if way == Move::Down { "below" } else { "to the right" };
                format!(
                    "the border won: it used the {} {side}, outside the dungeon",
                    spelled(seen.value)
                )
            }
            Self::Overflow(seen) => {
                format!("taking the room from the border's {} overflowed", seen.value)
            }
            Self::ReadEarly(pos, seen) => {
                format!("it read {pos} before that was written, and found {}", spelled(seen.value))
            }
            Self::NeverWritten(pos, seen) => {
                format!("it read {pos}, which is never written, and found {}", spelled(seen.value))
            }
            Self::SharedRows => {
                "the table's rows are all one list, so a write changes every row; look at where it is made".into()
            }
        }
    }
}

/// A program's table on one dungeon, read with one meaning.
pub struct Examined<'a> {
    pub solved: &'a Solved,
    pub filling: &'a Filling,
    pub meaning: Meaning,
    settling: HashMap<Pos, usize>,
}

impl<'a> Examined<'a> {
    pub fn new(solved: &'a Solved, filling: &'a Filling, meaning: Meaning) -> Self {
        Self { solved, filling, meaning, settling: filling.settling() }
    }

    /// The indices of the writes that give the cells their last values, in order.
    pub fn settled(&self) -> Vec<usize> {
        let mut indices: Vec<_> = self.settling.values().copied().collect();
        indices.sort_unstable();
        indices
    }

    pub fn is_written(&self, pos: Pos) -> bool {
        self.settling.contains_key(&pos)
    }

    pub fn need_in(&self, value: i64, pos: Pos) -> i64 {
        self.meaning.need_in(value, self.solved.dungeon.get(pos).unwrap_or(0).into())
    }

    fn need_written(&self, index: usize) -> i64 {
        let write = self.filling.writes[index];
        self.need_in(write.value, write.pos)
    }

    pub fn is_right(&self, index: usize) -> bool {
        self.need_written(index) == self.solved.table[self.filling.writes[index].pos]
    }

    pub fn is_exact(&self, index: usize) -> bool {
        let write = self.filling.writes[index];
        write.value == self.meaning.value_for(self.solved.formula(write.pos))
    }

    /// The write that had settled `pos` by the time of write `index`.
    fn ready(&self, pos: Pos, index: usize) -> Option<usize> {
        self.settling.get(&pos).copied().filter(|&settled| settled < index)
    }

    /// The recurrence on the program's own neighbours, so that an earlier mistake is not counted again.
    fn formula(&self, index: usize) -> Formula {
        let pos = self.filling.writes[index].pos;
        let [down, right] = Move::BOTH.map(|way| {
            let own = self.ready(pos.after(way), index).map(|ready| self.need_written(ready));
            own.or(self.solved.table.get(pos.after(way)))
        });
        Formula { down, right, ..self.solved.formula(pos) }
    }

    pub fn follows_the_rule(&self, index: usize) -> bool {
        let (need, due) = (self.need_written(index), self.formula(index).value());
        need == due || (is_endless(need) && is_endless(due))
    }

    /// The slips that would make a difference to write `index`.
    pub fn possible_slips(&self, index: usize) -> impl Iterator<Item = Cause> {
        let formula = self.formula(index);
        let shows = move |slip: &Slip| slip.value_in(formula).is_some();
        Slip::ALL.iter().copied().filter(shows).map(Cause::Slip)
    }

    /// Whether the value is this room's and a neighbour's, combined in some way, right or wrong.
    pub fn involves_its_room(&self, index: usize) -> bool {
        let (write, formula) = (self.filling.writes[index], self.formula(index));
        let seen = write.seen.into_iter().flatten().map(|seen| self.meaning.need_in(seen.value, 0));
        let mut nexts = seen.chain(formula.down).chain(formula.right).chain([formula.next()]);
        let need = self.need_written(index);
        let follows = |next: i64| {
            (need - next).abs() == formula.room.abs() || (is_endless(next) && is_endless(need))
        };
        self.meaning.includes_room() && nexts.any(follows)
    }

    /// Whether the border next to the princess holds a need of 1. It tells the meaning of a table
    /// that is otherwise all infinite.
    pub fn is_seeded(&self) -> bool {
        let last = self.filling.writes.iter().filter(|it| it.pos == self.solved.size().princess());
        last.flat_map(|it| it.seen).flatten().any(|seen| self.meaning.need_in(seen.value, 0) == 1)
    }

    /// Every cause that would give the value of write `index`.
    pub fn causes(&self, index: usize) -> Vec<Cause> {
        if !self.meaning.includes_room() {
            return Vec::new();
        }
        let slips = Slip::behind(self.formula(index), None, self.need_written(index));
        let mut causes: Vec<_> = slips.into_iter().map(Cause::Slip).collect();
        for cause in Move::BOTH.into_iter().filter_map(|way| self.misread(index, way)) {
            if causes.iter().all(|known| known.name() != cause.name()) {
                causes.push(cause);
            }
        }
        if causes.is_empty() && self.took_a_wall(index) {
            causes.push(Cause::Slip(Slip::TookLarger));
        }
        causes
    }

    /// A recursion returns a huge number for a room outside, which is in no table to be seen.
    fn took_a_wall(&self, index: usize) -> bool {
        const HUGE: i64 = 100_000;
        let formula = self.formula(index);
        let is_on_edge = formula.down.is_some() != formula.right.is_some();
        is_on_edge && self.need_written(index) > formula.value() + HUGE
    }

    /// What was wrong with the neighbour by `way`, if using it gives the value of write `index`.
    fn misread(&self, index: usize, way: Move) -> Option<Cause> {
        let (write, formula) = (self.filling.writes[index], self.formula(index));
        let [down, right] = write.seen;
        let (seen, other) = if way == Move::Down { (down?, right) } else { (right?, down) };
        let (neighbour, used) = (write.pos.after(way), self.meaning.need_in(seen.value, 0));
        let (need, unclamped) = (self.need_written(index), used - formula.room);
        let gives = |unclamped: i64| need == unclamped || need == unclamped.max(1);
        let is_used = gives(unclamped) || (is_endless(used) && is_endless(need));
        let is_border = formula.need_going(way).is_none();
        if is_border && i32::try_from(used).is_ok() && i32::try_from(unclamped).is_err() {
            return gives((unclamped as i32).into()).then_some(Cause::Overflow(seen));
        }
        if !is_used || used == formula.next() || formula.need_going(way) == Some(used) {
            return None;
        }
        let had_better =
            other.is_some_and(|it| self.meaning.need_in(it.value, 0) == formula.next());
        if self.filling.has_shared_rows {
            Some(Cause::SharedRows)
        } else if is_border && used > formula.next() && had_better {
            Some(Cause::Slip(Slip::TookLarger))
        } else if is_border {
            Some(Cause::Border(way, seen))
        } else if !self.is_written(neighbour) {
            Some(Cause::NeverWritten(neighbour, seen))
        } else {
            self.ready(neighbour, index).is_none().then_some(Cause::ReadEarly(neighbour, seen))
        }
    }
}
