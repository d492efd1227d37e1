//! A learner's table on one dungeon: its writes in order, and the first that is wrong.

use super::array::TracedArray;
use super::events::{Trace, is_function};
use super::layout::{Access, Cell, Layout};
use super::meaning::Meaning;
use super::recognition::{final_values, recognise};
use super::samples::Roles;
use super::working::{Statement, Working, Workings};
use crate::dungeon::{Dungeon, Pos};
use crate::solution::Solved;
use crate::text::harmless;

/// Where a table's values come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Provenance {
    /// The name is safe to show. It ends in `()` where the cells are a function's results.
    Traced { name: String },
    /// Each cell is the program's answer to the dungeon that starts in its room.
    Outside { why_not_traced: String },
    /// The file could not be run.
    Unrun,
}

/// A write to the cell of a room.
#[derive(Clone, Debug)]
pub struct Write {
    pub pos: Pos,
    pub value: i64,
    /// `None` in a table that is built from outside, like `working`.
    pub line: Option<usize>,
    pub working: Option<Working>,
    /// Its place among all the events of the run.
    pub time: usize,
}

#[derive(Clone)]
pub struct OwnTable {
    pub provenance: Provenance,
    /// `None` unless it was seen to be a table of needs.
    pub meaning: Option<Meaning>,
    pub writes: Vec<Write>,
    /// The index of the earliest write that leaves its cell wrong for good.
    pub first_wrong: Option<usize>,
    /// Every read and write in order, those of the border included.
    pub accesses: Vec<Access>,
    /// The last few statements that read something after the last write.
    pub ending: Vec<Statement>,
}

impl OwnTable {
    pub fn empty(provenance: Provenance) -> Self {
        Self {
            provenance,
            meaning: None,
            writes: Vec::new(),
            first_wrong: None,
            accesses: Vec::new(),
            ending: Vec::new(),
        }
    }

    /// The tables in `trace`. The first is the one that the answer comes from: the last one used.
    pub fn all_traced(trace: &Trace, samples: &[Trace; 2]) -> Vec<Self> {
        let roles = Roles::on_samples(samples);
        let solved = Solved::new(trace.dungeon.clone());
        let mut tables = Vec::new();
        for array in TracedArray::all(samples) {
            if let Some((layout, meaning)) = recognise(&array, samples, &roles) {
                tables.push(Self::traced(&array, layout, meaning, trace, &roles));
            }
        }
        tables.sort_by_key(|table| std::cmp::Reverse(table.last_used()));
        // Without an answer, cells may be half done, so none is called wrong.
        let Some(answer) = trace.answer else { return tables };
        for (index, table) in tables.iter_mut().enumerate() {
            let gave_the_answer = index == 0;
            if gave_the_answer || answer != solved.answer() {
                table.first_wrong = table.first_wrong_write(&solved);
            }
        }
        tables
    }

    /// The table that `array` holds in `trace`, with each write to a room and how it was worked
    /// out.
    fn traced(
        array: &TracedArray,
        layout: Layout,
        meaning: Option<Meaning>,
        trace: &Trace,
        roles: &Roles,
    ) -> Self {
        let accesses = layout.accesses(array, trace, roles);
        let Workings { mut of_writes, ending } = Workings::of(array, &accesses, trace);
        let mut writes = Vec::new();
        for &Access { time, cell, value, is_write } in &accesses {
            if is_write && let Some(pos) = cell.room(trace.dungeon.size()) {
                let line = Some(trace.events[time].site.line);
                writes.push(Write { pos, value, line, working: of_writes.remove(&time), time });
            }
        }
        // Of several names, the one written last is the main loop's, and not the set-up's.
        let name = writes.last().map_or(array.names[0], |last| &trace.events[last.time].site.name);
        let provenance = Provenance::Traced { name: harmless(name) };
        Self { meaning, writes, accesses, ending, ..Self::empty(provenance) }
    }

    /// A table for a program that could not be traced. Each of `answers` is a room, and what the
    /// program answered to the part of `dungeon` that starts there. They come in the order in which
    /// our table is filled.
    pub fn of_answers(dungeon: &Dungeon, answers: &[(Pos, i64)], why_not_traced: String) -> Self {
        let mut table = Self::empty(Provenance::Outside { why_not_traced });
        table.meaning = Some(Meaning::USUAL);
        for (time, &(pos, value)) in answers.iter().enumerate() {
            table.writes.push(Write { pos, value, line: None, working: None, time });
            table.accesses.push(Access { time, cell: Cell::of(pos), value, is_write: true });
        }
        table.first_wrong = table.first_wrong_write(&Solved::new(dungeon.clone()));
        table
    }

    /// The time of its last read or write.
    fn last_used(&self) -> Option<usize> {
        self.accesses.last().map(|access| access.time)
    }

    /// The index of the earliest write whose value stays, and stands for another need than ours.
    pub(super) fn first_wrong_write(&self, solved: &Solved) -> Option<usize> {
        let meaning = self.meaning?;
        let mut finals = final_values(&self.accesses, solved.size());
        finals.retain(|&pos, cell| {
            meaning.need_in(cell.value, solved.dungeon.room(pos)) != solved.table[pos]
        });
        let earliest = finals.values().map(|cell| cell.time).min()?;
        self.writes.iter().position(|write| write.time == earliest)
    }

    /// The name of a traced table.
    pub fn name(&self) -> Option<&str> {
        match &self.provenance {
            Provenance::Traced { name } => Some(name),
            Provenance::Outside { .. } | Provenance::Unrun => None,
        }
    }

    /// Whether its cells are the results of a function, which are returned and not written.
    pub fn is_function(&self) -> bool {
        self.name().is_some_and(is_function)
    }
}
