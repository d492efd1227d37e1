//! A replay in words, as a paragraph of a report, and as JSON.

use serde_json::{Value, json};

use super::events::{is_infinite, value_text};
use super::layout::Cell;
use super::meaning::Meaning;
use super::replay::RecordedRun;
use super::table::{Provenance, Write};
use super::working::Statement;
use crate::dungeon::{Dungeon, Grid, Pos};
use crate::solution::least_health;
use crate::text::{Ink, Phrase, phrase};

/// The report leaves out tables with more rows than this, so that its paragraph fits 12 lines.
const MAX_TABLE_ROWS: usize = 4;
/// It also leaves them out if they take more columns than this, side by side.
const MAX_TABLES_WIDTH: usize = 80;

impl RecordedRun {
    /// How its answer compares, as a sentence.
    pub fn verdict(&self) -> String {
        let answer = self.solved.answer();
        match &self.got {
            _ if self.is_answer_right() => format!("Your solution gives {answer}, which is right."),
            Ok(got) => format!("Expected {answer}; your solution gave {got}."),
            Err(got) => format!("Expected {answer}; your solution gave {got}."),
        }
    }

    /// What the table on show is, in a sentence or two.
    pub(super) fn caption(&self) -> String {
        match (&self.table.provenance, self.table.meaning) {
            (Provenance::Unrun, _) => "The file does not run yet.".into(),
            (Provenance::Outside { why_not_traced }, _) => format!(
                "{why_not_traced}. So each cell shows what your code answers if he starts in that room."
            ),
            (Provenance::Traced { name }, Some(meaning)) => {
                let cell = if self.table.is_function() { "result" } else { "cell" };
                format!("Each {cell} of {name} is compared with {}.", meaning.described())
            }
            (Provenance::Traced { name }, None) => {
                format!(
                    "This shows {name} as your code fills it. It is not compared with our table."
                )
            }
        }
    }

    /// What the code does at `write`, as a sentence with no full stop.
    pub(super) fn describe_write(&self, write: &Write) -> String {
        let verb = if self.table.is_function() { "returns" } else { "writes" };
        let value = value_text(write.value);
        match write.line {
            // Only needs show which room a cell is for. Another table may lie another way round.
            Some(line) if self.table.meaning.is_none() => format!("Line {line} {verb} {value}"),
            Some(line) => format!("Line {line} {verb} {value} for room {}", write.pos),
            None => format!("Started in room {}, it answers {value}", write.pos),
        }
    }

    /// One of their statements with its line's number and its values: `Line 8: need = 2 - 0`.
    pub(super) fn numbered_statement(
        &self,
        statement: &Statement,
        rejected: Option<Cell>,
    ) -> Phrase {
        let label = Ink::Muted.of(format!("Line {}: ", statement.line));
        phrase![label, statement.with_values(&self.source, rejected)]
    }

    /// What we would write for the room at `pos`, and how, if theirs is a table of needs.
    pub(super) fn our_working(&self, pos: Pos) -> Option<Phrase> {
        let value = self.our_value(pos)?;
        let formula = self.solved.formula(pos);
        // In one ink, as the colours of winner and loser belong to what their code did.
        let working = format!("max(1, {}) = {}", formula.difference_in_full(), formula.value());
        let mut sentence = phrase![Ink::Muted.of("Ours: "), working];
        if self.table.meaning != Some(Meaning::USUAL) {
            sentence.push(format!(", which your table would hold as {value}"));
        }
        Some(sentence)
    }

    /// A sentence for a table of needs in which no cell ends up wrong, in a run that did not crash.
    pub(super) fn all_cells_right(&self) -> Option<String> {
        let table = &self.table;
        let name = table.name()?;
        let is_wrong = table.first_wrong_write(&self.solved).is_some();
        if table.meaning.is_none() || is_wrong || self.has_crashed() {
            return None;
        }
        let has_start = table.writes.iter().any(|write| write.pos == Pos::START);
        Some(if table.writes.is_empty() {
            format!("We saw no cell of {name} filled for any room.")
        } else if has_start {
            format!("Every cell that it filled in {name} is right.")
        } else {
            format!("Every cell that it filled in {name} is right, but we saw none for room (0,0).")
        })
    }

    /// What the trace adds to a report, or `None` where it shows nothing useful.
    pub fn paragraph(&self) -> Option<String> {
        let lines = match self.first_wrong() {
            Some(wrong) => self.lines_on_wrong_cell(wrong),
            None => self.lines_on_ending(),
        };
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    /// Both tables, and the working of the first wrong cell in theirs and in ours.
    fn lines_on_wrong_cell(&self, wrong: &Write) -> Vec<String> {
        let mut lines = Vec::new();
        // In a table that was not traced, the first room's cell only repeats the wrong answer.
        if wrong.working.is_none() && wrong.pos == Pos::START {
            return lines;
        }
        lines.push(self.caption().replace(". ", ".\n"));
        lines.extend(self.tables_side_by_side());
        lines.push(format!("The first wrong cell is that of room {}:", wrong.pos));
        if let Some(working) = &wrong.working {
            // Plain text has no colour in which to show a rejected cell.
            let rejected = None;
            for statement in &working.earlier {
                lines.push(format!("  {}", self.numbered_statement(statement, rejected)));
            }
            let equation = working.equation(&self.source, wrong.value, rejected);
            lines.push(format!("  Line {}: {equation}", working.statement.line));
        } else {
            lines.push(format!("  {}.", self.describe_write(wrong)));
        }
        lines.extend(self.our_working(wrong.pos).map(|ours| format!("  {ours}")));
        lines
    }

    /// The report's lines for a run with no wrong cell to show: that its table is right, if it is,
    /// and the last values that it read, if they come after a right table or on the line of a
    /// crash.
    fn lines_on_ending(&self) -> Vec<String> {
        let ending = &self.table.ending;
        let crashed_there = ending.last().is_some_and(|last| Some(last.line) == self.crashed_at);
        let mut lines = Vec::from_iter(self.all_cells_right());
        let is_table_right = !lines.is_empty();
        if !ending.is_empty() && (crashed_there || is_table_right) {
            lines.push("The last values that it read, in their places:".into());
            let rejected = None;
            for statement in ending {
                lines.push(format!("  {}", self.numbered_statement(statement, rejected)));
            }
        }
        lines
    }

    /// Their table beside ours, or no lines if they are one cell each or too large.
    fn tables_side_by_side(&self) -> Vec<String> {
        let size = self.solved.size();
        if size.rooms() == 1 || size.rows > MAX_TABLE_ROWS {
            return Vec::new();
        }
        let mut theirs = Grid::filled(size, None);
        for write in &self.table.writes {
            theirs[write.pos] = Some(write.value);
        }
        let left = self.table_lines("Yours", |pos| theirs[pos]);
        let right = self.table_lines("Ours", |pos| self.our_value(pos));
        let lines: Vec<_> =
            left.iter().zip(right).map(|(left, right)| format!("  {left}    {right}")).collect();
        if lines[0].len() > MAX_TABLES_WIDTH {
            return Vec::new();
        }
        lines.iter().map(|line| line.trim_end().to_owned()).collect()
    }

    /// A title and a table's rows, all of one width, with the first wrong cell in brackets.
    fn table_lines(&self, title: &str, value_at: impl Fn(Pos) -> Option<i64>) -> Vec<String> {
        let size = self.solved.size();
        let wrong = self.first_wrong().map(|write| write.pos);
        let cell_text = |pos| {
            let value = value_at(pos).map_or("·".into(), value_text);
            if wrong == Some(pos) { format!("[{value}]") } else { format!(" {value} ") }
        };
        let cells: Vec<_> = size.positions().map(cell_text).collect();
        let cell_width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        let width = (cell_width * size.cols).max(title.len());
        let mut lines = vec![format!("{title:width$}")];
        for row in cells.chunks(size.cols) {
            let line: String = row.iter().map(|cell| format!("{cell:>cell_width$}")).collect();
            lines.push(format!("{line:width$}"));
        }
        lines
    }

    /// What `replay --json` prints. An infinite value is null.
    pub fn json(&self, mistake: Option<&str>) -> Value {
        let finite = |write: &Write| Some(write.value).filter(|&value| !is_infinite(value));
        let write_json = |it: &Write| json!({"line": it.line, "row": it.pos.row, "col": it.pos.col, "value": finite(it)});
        let wrong_json = |it: &Write| {
            json!({
                "line": it.line, "row": it.pos.row, "col": it.pos.col,
                "expected": self.our_value(it.pos), "got": finite(it),
            })
        };
        let mut json = outcome_json(&self.solved.dungeon, self.got.clone().ok());
        json["writes"] = self.table.writes.iter().map(write_json).collect();
        json["first_wrong"] = self.first_wrong().map(wrong_json).into();
        json["traced"] = self.table.name().is_some().into();
        json["mistake"] = mistake.into();
        json
    }
}

/// A dungeon, its right answer and the solution's, as JSON: `rooms`, `expected` and `got`.
pub fn outcome_json(dungeon: &Dungeon, got: Option<i128>) -> Value {
    // An answer beyond 64 bits goes in as a float.
    let got = got.map(|got| serde_json::to_value(got).unwrap_or(json!(got as f64)));
    json!({"rooms": dungeon.rows().collect::<Vec<_>>(), "expected": least_health(dungeon), "got": got})
}
