//! The learner's own statements, with the values that they read in place: `min(0, 2) - 0`.

use std::collections::HashMap;
use std::ops::Range;

use super::array::TracedArray;
use super::events::{Trace, TraceEvent, is_function, value_text};
use super::layout::{Access, Cell};
use crate::text::{Ink, Phrase, harmless, phrase};

/// How many statements are kept before a write: enough for `down = ..`, `right = ..` and `need = ..`.
const MAX_EARLIER: usize = 3;
/// A subscript that was read more often than this in one statement keeps its text.
const MAX_VALUES: usize = 4;
/// A longer statement is cut short.
const MAX_LETTERS: usize = 100;

/// A value that a statement read.
#[derive(Clone, Debug)]
struct Read {
    /// The bytes of the subscript or call in the source.
    span: Range<usize>,
    value: i64,
    /// Its cell, if the value came from the table on show.
    cell: Option<Cell>,
}

/// A statement, with what it read on the way to one write.
#[derive(Clone, Debug)]
pub struct Statement {
    pub line: usize,
    span: Range<usize>,
    reads: Vec<Read>,
}

/// How the program worked out the value of one write.
#[derive(Clone, Debug)]
pub struct Working {
    /// Statements that read something since its previous write, oldest first.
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
    /// Works out which statements led to each write of `array`, and which ran after the last one.
    /// Reads are gathered for each call apart, so that a recursion's levels are not mixed.
    pub fn of(array: &TracedArray, accesses: &[Access], trace: &Trace) -> Self {
        let cells = cells_by_time(accesses, trace);
        let mut unused_reads = HashMap::<usize, Vec<Statement>>::new();
        let mut of_writes = HashMap::new();
        for (time, event) in trace.events.iter().enumerate() {
            let statements = unused_reads.entry(event.call).or_default();
            if !event.is_write {
                add_read(statements, event, cells.get(&time).copied());
            } else if array.owns(event) {
                let cell = cells.get(&time).copied();
                of_writes.insert(time, Working::of(event, cell, std::mem::take(statements)));
            }
        }
        // After `return need(0, 0)`, the work was done in that call, so its statements come first.
        let mut ending = Vec::new();
        if let Some(last) = trace.events.last() {
            for call in last.result_of.into_iter().chain([last.call]) {
                ending.extend(unused_reads.remove(&call).unwrap_or_default());
            }
        }
        ending.drain(..ending.len().saturating_sub(MAX_EARLIER));
        Self { of_writes, ending }
    }
}

/// The table's cell that each event's value came from or went to, by the event's index in `trace`.
/// That includes a call's result, if the call ended by reading or writing that value in a cell, as
/// `return memo[r][c]` does.
fn cells_by_time(accesses: &[Access], trace: &Trace) -> HashMap<usize, Cell> {
    let mut cells: HashMap<_, _> = accesses.iter().map(|it| (it.time, it.cell)).collect();
    let mut last_cell_of_call = HashMap::<usize, (Cell, i64)>::new();
    for (time, event) in trace.events.iter().enumerate() {
        if let Some(call) = event.result_of
            && let Some(&(cell, value)) = last_cell_of_call.get(&call)
            && value == event.value
        {
            cells.entry(time).or_insert(cell);
        }
        let is_return = event.is_write && is_function(&event.site.name);
        if let Some(&cell) = cells.get(&time) {
            last_cell_of_call.insert(event.call, (cell, event.value));
        } else if !is_return {
            last_cell_of_call.remove(&event.call);
        }
    }
    cells
}

/// Adds a read to its statement, which becomes the last of `statements`. So a statement in a loop
/// gathers the reads of all its turns.
fn add_read(statements: &mut Vec<Statement>, event: &TraceEvent, cell: Option<Cell>) {
    let mut statement = match statements.iter().position(|it| it.span == event.site.statement) {
        Some(index) => statements.remove(index),
        None => Statement::of(event),
    };
    // One read past the limit is enough to show that there were too many.
    if statement.times_read(&event.site.span) <= MAX_VALUES {
        statement.reads.push(Read { span: event.site.span.clone(), value: event.value, cell });
    }
    statements.push(statement);
}

/// Cuts the `statements` shown before a write down to [`MAX_EARLIER`], dropping the oldest first.
/// Those that read a cell other than the `written` one explain most, so they are dropped last.
fn drop_surplus_statements(statements: &mut Vec<Statement>, written: Option<Cell>) {
    let is_another_cell = |read: &Read| read.cell.is_some() && read.cell != written;
    while statements.len() > MAX_EARLIER {
        let reads_no_other = statements.iter().position(|it| !it.reads.iter().any(is_another_cell));
        statements.remove(reads_no_other.unwrap_or(0));
    }
}

impl Working {
    /// How the program worked out `write`: its own statement, and a few that ran before it.
    /// `statements` are those that read something on the way to `write`, which is to `cell`.
    fn of(write: &TraceEvent, cell: Option<Cell>, mut statements: Vec<Statement>) -> Self {
        let mut statement = Statement::of(write);
        // In `dp[c] = dp[c + 1] - x`, the last statement that read is the one that writes.
        if let Some(last) = statements.pop_if(|last| last.overlaps(&statement)) {
            statement.reads = last.reads;
        }
        drop_surplus_statements(&mut statements, cell);
        Self {
            earlier: statements,
            statement,
            target: harmless(&write.subscript()),
            target_span: write.site.span.clone(),
        }
    }

    /// All the statements, in the order in which they ran.
    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        self.earlier.iter().chain([&self.statement])
    }

    /// The cell in the form that `source` uses: `dp[1][0]`, or `dp[1, 0]` for a map.
    fn target_as_in(&self, source: &str) -> String {
        let written = source.get(self.target_span.clone()).unwrap_or_default();
        if written.contains(',') { self.target.replace("][", ", ") } else { self.target.clone() }
    }

    /// The write as an equation that ends in its `value`: `dp[0][1] = max(1, min(0, 2) - 0) = 1`.
    pub fn equation(&self, source: &str, value: i64, rejected: Option<Cell>) -> Phrase {
        let target = &*self.target_as_in(source);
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
            // As in `return ...`, where the target is the call: `need(1, 0)`.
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
    fn of(event: &TraceEvent) -> Self {
        Self { line: event.site.line, span: event.site.statement.clone(), reads: Vec::new() }
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.span.start < other.span.end && other.span.start < self.span.end
    }

    /// How often this statement read the subscript or call at `span`, which is more than once in a
    /// loop.
    fn times_read(&self, span: &Range<usize>) -> usize {
        self.reads.iter().filter(|read| read.span == *span).count()
    }

    /// The cells whose values are shown in this statement, with those values.
    pub fn cells_read(&self) -> impl Iterator<Item = (Cell, i64)> {
        let shown = self.reads.iter().filter(|read| self.times_read(&read.span) <= MAX_VALUES);
        shown.filter_map(|read| Some((read.cell?, read.value)))
    }

    /// The statement on one line, with values in place. `rejected` is drawn as the losing cell.
    pub fn with_values(&self, source: &str, rejected: Option<Cell>) -> Phrase {
        self.part_with_values(self.span.clone(), source, rejected)
    }

    /// The bytes `part` of this statement on one line, with the values read in place of subscripts.
    fn part_with_values(&self, part: Range<usize>, source: &str, rejected: Option<Cell>) -> Phrase {
        let text_of = |bytes: Range<usize>| source.get(bytes).unwrap_or_default();
        let reads = self.reads_left_to_right();
        let mut shown = Phrase::default();
        let mut copied = part.start;
        for of_one_site in reads.chunk_by(|a, b| a.span == b.span) {
            let span = &of_one_site[0].span;
            // This leaves out a subscript inside one that was just replaced: `b[i]` in `a[b[i]]`.
            let is_in_the_rest = span.start >= copied && span.end <= part.end;
            if is_in_the_rest && of_one_site.len() <= MAX_VALUES {
                let before = text_of(copied..span.start);
                shown.push(phrase![
                    without_comments(before),
                    values_in_place(of_one_site, before, rejected)
                ]);
                copied = span.end;
            }
        }
        shown.push(without_comments(text_of(copied..part.end)));
        on_one_line(&shown)
    }

    /// The reads in the order of their places in the source, and not of when they ran.
    fn reads_left_to_right(&self) -> Vec<&Read> {
        let mut reads: Vec<_> = self.reads.iter().collect();
        reads.sort_by_key(|read| read.span.start);
        reads
    }

    /// The cell that loses in a `min(a, b)` or `max(a, b)` of two cells that differ.
    pub fn rejected_by_min_or_max(&self, source: &str) -> Option<Cell> {
        let mut reads = self.reads_left_to_right();
        reads.retain(|read| read.cell.is_some() && self.times_read(&read.span) == 1);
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

/// `code` without the comments that end its lines.
fn without_comments(code: &str) -> String {
    let mut kept = String::new();
    for line in code.split_inclusive('\n') {
        // `//` counts only after a comma or `(`, as after a value it may be Python's division.
        let mut slashes = line.match_indices("//").map(|(at, _)| at);
        let slashes = slashes.find(|&at| line[..at].trim_end().ends_with([',', '(']));
        match line.find('#').or(slashes) {
            Some(comment) if line.ends_with('\n') => kept += &format!("{}\n", &line[..comment]),
            _ => kept += line,
        }
    }
    kept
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

#[cfg(test)]
mod tests {
    use super::*;

    /// `source` as one statement, in which each `x[i]` was read with all of `values`.
    fn shown(source: &str, values: &[i64]) -> String {
        let mut reads = Vec::new();
        for (start, text) in source.match_indices("x[i]") {
            let span = start..start + text.len();
            reads.extend(values.iter().map(|&value| Read {
                span: span.clone(),
                value,
                cell: None,
            }));
        }
        Statement { line: 1, span: 0..source.len(), reads }.with_values(source, None).to_string()
    }

    #[test]
    fn a_negative_value_gets_brackets_only_after_an_operator() {
        assert_eq!(shown("max(x[i], 1 - x[i])", &[-3]), "max(-3, 1 - (-3))");
    }

    #[test]
    fn a_subscript_in_a_loop_shows_each_value_unless_they_are_many() {
        assert_eq!(shown("min(best, x[i])", &[5, 2]), "min(best, <5, 2>)");
        assert_eq!(shown("min(best, x[i])", &[1; 9]), "min(best, x[i])");
    }

    #[test]
    fn a_statement_of_several_lines_is_shown_on_one_without_its_comments() {
        assert_eq!(shown("max(1, # é\n  x[i] // 2, // why\n  0)", &[4]), "max(1, 4 // 2, 0)");
        assert_eq!(shown("f('\x1b', x[i])", &[4]), "f('\\u{1b}', 4)");
    }
}
