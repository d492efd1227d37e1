//! The learner's own statements, with the values that they read in place: `min(0, 2) - 0`.

use std::collections::HashMap;
use std::ops::Range;

use super::array::Array;
use super::events::{Event, Trace, is_function, value_text};
use super::layout::{Access, Cell};
use crate::text::{Ink, Phrase, harmless, phrase};

/// How many statements are kept before a write: one for each neighbour, as in `down = dp[r + 1][c]`.
const MAX_EARLIER: usize = 2;
/// A subscript that was read more often than this in one statement keeps its text.
const MAX_VALUES: usize = 4;
/// A longer statement is cut short.
const MAX_LETTERS: usize = 100;

/// A value that a statement read.
#[derive(Clone, Debug)]
pub struct Read {
    /// The bytes of the subscript or call in the source.
    pub span: Range<usize>,
    pub value: i64,
    /// Its cell, if the value came from the table on show.
    pub cell: Option<Cell>,
}

/// One run of a statement.
#[derive(Clone, Debug)]
pub struct Statement {
    pub line: usize,
    span: Range<usize>,
    pub reads: Vec<Read>,
}

/// How the program worked out the value of one write.
#[derive(Clone, Debug)]
pub struct Working {
    /// The last few statements that read something since its previous write, oldest first.
    pub earlier: Vec<Statement>,
    /// The statement that writes.
    pub statement: Statement,
    /// The cell as the program would spell it, such as `dp[1][0]`.
    target: String,
    target_span: Range<usize>,
}

/// All the working of one table in one run.
pub struct Workings {
    /// By the time of the write.
    pub of_writes: HashMap<usize, Working>,
    /// The last few statements that read something after the last write: the `return`, or a crash.
    pub ending: Vec<Statement>,
}

impl Workings {
    /// Gives each write of `array` the reads that led to it. Each call has reads of its own, so
    /// that a recursion's levels are not mixed.
    pub fn of(array: &Array, accesses: &[Access], trace: &Trace) -> Self {
        let cells = cells_by_time(accesses, trace);
        let mut unused_reads = HashMap::<usize, Vec<Statement>>::new();
        let mut of_writes = HashMap::new();
        for (time, event) in trace.events.iter().enumerate() {
            let statements = unused_reads.entry(event.call).or_default();
            if !event.is_write {
                add_read(statements, event, cells.get(&time).copied());
            } else if array.owns(event) {
                of_writes.insert(time, Working::of(event, std::mem::take(statements)));
            }
        }
        // After `return need(0, 0)`, the work was done in that call, so its statements come first.
        let mut ending = Vec::new();
        if let Some(last) = trace.events.last() {
            for call in last.result_of.into_iter().chain([last.call]) {
                ending.extend(unused_reads.remove(&call).unwrap_or_default());
            }
        }
        Self { of_writes, ending: last_few(ending) }
    }
}

/// The cell behind each event. A call's result comes from a cell if the call ended by reading or
/// writing that value there, as `return memo[r][c]` does.
fn cells_by_time(accesses: &[Access], trace: &Trace) -> HashMap<usize, Cell> {
    let mut cells: HashMap<_, _> = accesses.iter().map(|it| (it.time, it.cell)).collect();
    let mut last_in_call = HashMap::<usize, (Cell, i64)>::new();
    for (time, event) in trace.events.iter().enumerate() {
        if let Some(call) = event.result_of
            && let Some(&(cell, value)) = last_in_call.get(&call)
            && value == event.value
        {
            cells.entry(time).or_insert(cell);
        }
        let is_return = event.is_write && is_function(&event.site.name);
        if let Some(&cell) = cells.get(&time) {
            last_in_call.insert(event.call, (cell, event.value));
        } else if !is_return {
            last_in_call.remove(&event.call);
        }
    }
    cells
}

/// Adds a read to the last of `statements`, or to a new one if it was made by another.
fn add_read(statements: &mut Vec<Statement>, event: &Event, cell: Option<Cell>) {
    let read = Read { span: event.site.span.clone(), value: event.value, cell };
    match statements.last_mut() {
        Some(last) if last.span == event.site.statement => last.reads.push(read),
        _ => statements.push(Statement { reads: vec![read], ..Statement::of(event) }),
    }
}

fn last_few(mut statements: Vec<Statement>) -> Vec<Statement> {
    statements.split_off(statements.len().saturating_sub(MAX_EARLIER))
}

impl Working {
    /// `statements` are those that read something on the way to `write`.
    fn of(write: &Event, mut statements: Vec<Statement>) -> Self {
        let mut statement = Statement::of(write);
        if let Some(last) = statements.pop_if(|last| last.overlaps(&statement)) {
            statement.reads = last.reads;
        }
        Self {
            earlier: last_few(statements),
            statement,
            target: harmless(&write.subscript()),
            target_span: write.site.span.clone(),
        }
    }

    /// All the statements, in the order in which they ran.
    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        self.earlier.iter().chain([&self.statement])
    }

    /// The write as an equation that ends in its `value`: `dp[0][1] = max(1, min(0, 2) - 0) = 1`.
    pub fn equation(&self, source: &str, value: i64, rejected: Option<Cell>) -> Phrase {
        let target = self.target.as_str();
        let result = Ink::Current.of(value_text(value));
        if self.target_span.start != self.statement.span.start {
            // As in `low, dp[r][c] = ...`.
            let whole = self.statement.with_values(source, rejected);
            return phrase![whole, ", so ", target, " = ", result];
        }
        let after_target = self.target_span.end..self.statement.span.end;
        let rest = source.get(after_target.clone()).unwrap_or_default();
        let expression_span = match rest.trim_start().strip_prefix('=') {
            Some(expression) => after_target.end - expression.len()..after_target.end,
            None if target.ends_with(')') => after_target,
            None => {
                // As in `dp[r][c] += ...`.
                let change = self.statement.part_with_values(after_target, source, rejected);
                return phrase![target, " ", change, ", which makes ", result];
            }
        };
        let expression = self.statement.part_with_values(expression_span, source, rejected);
        if expression.is_empty() || expression.to_string() == result.to_string() {
            return phrase![target, " = ", result];
        }
        phrase![target, " = ", expression, " = ", result]
    }
}

impl Statement {
    /// The statement in which `event` happened, with no reads yet.
    fn of(event: &Event) -> Self {
        Self { line: event.site.line, span: event.site.statement.clone(), reads: Vec::new() }
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.span.start < other.span.end && other.span.start < self.span.end
    }

    /// The statement on one line, with values in place. `rejected` is drawn as the losing cell.
    pub fn with_values(&self, source: &str, rejected: Option<Cell>) -> Phrase {
        self.part_with_values(self.span.clone(), source, rejected)
    }

    fn part_with_values(&self, part: Range<usize>, source: &str, rejected: Option<Cell>) -> Phrase {
        let text_of = |bytes: Range<usize>| source.get(bytes).unwrap_or_default();
        let mut reads: Vec<_> = self.reads.iter().collect();
        reads.sort_by_key(|read| read.span.start);
        let mut shown = Phrase::default();
        let mut copied = part.start;
        for of_one_site in reads.chunk_by(|a, b| a.span == b.span) {
            let span = &of_one_site[0].span;
            // A subscript inside one that was just replaced goes with it.
            if span.start >= copied && span.end <= part.end && of_one_site.len() <= MAX_VALUES {
                let before = text_of(copied..span.start);
                shown.push(phrase![before, values_in_place(of_one_site, before, rejected)]);
                copied = span.end;
            }
        }
        shown.push(text_of(copied..part.end));
        on_one_line(&shown)
    }

    /// The cell that loses in a `min(a, b)` or `max(a, b)` of two cells that differ.
    pub fn rejected_by_min_or_max(&self, source: &str) -> Option<Cell> {
        let mut reads: Vec<_> = self.reads.iter().filter(|read| read.cell.is_some()).collect();
        reads.sort_by_key(|read| read.span.start);
        for pair in reads.windows(2) {
            let (first, second) = (pair[0], pair[1]);
            let text_of = |bytes: Range<usize>| source.get(bytes).unwrap_or_default().trim();
            let are_the_arguments = text_of(first.span.end..second.span.start) == ","
                && text_of(second.span.end..self.span.end).starts_with(')');
            if !are_the_arguments || first.value == second.value {
                continue;
            }
            let (smaller, larger) =
                if first.value < second.value { (first, second) } else { (second, first) };
            let before = text_of(self.span.start..first.span.start);
            if before.ends_with("min(") {
                return larger.cell;
            } else if before.ends_with("max(") {
                return smaller.cell;
            }
        }
        None
    }
}

/// What stands for one subscript, after the text `before`: `5`, `(-5)`, or `<5, 2>` in a loop.
fn values_in_place(reads: &[&Read], before: &str, rejected: Option<Cell>) -> Phrase {
    let mut values = Phrase::default();
    for read in reads {
        let ink = match read.cell {
            None => Ink::Plain,
            cell if cell == rejected => Ink::Loser,
            Some(_) => Ink::Winner,
        };
        let separator = if values.is_empty() { "" } else { ", " };
        values.push(phrase![separator, ink.of(value_text(read.value))]);
    }
    let follows_an_operator = before.trim_end().ends_with(['+', '-', '*', '/', '%']);
    match reads {
        [only] if only.value < 0 && follows_an_operator => phrase!["(", values, ")"],
        [_] => values,
        _ => phrase!["<", values, ">"],
    }
}

/// `code` with single spaces between its words, safe to show, and cut short if it is long.
fn on_one_line(code: &Phrase) -> Phrase {
    let mut letters = Vec::new();
    let mut follows_space = true;
    for (ink, letter) in code.letters() {
        if !letter.is_whitespace() {
            letters.extend(harmless(&letter.to_string()).chars().map(|safe| (ink, safe)));
        } else if !follows_space {
            letters.push((ink, ' '));
        }
        follows_space = letter.is_whitespace();
        if letters.len() > MAX_LETTERS {
            return phrase![Phrase::from_iter(letters), "..."];
        }
    }
    Phrase::from_iter(letters)
}
