//! A replay as paragraphs of a report, and as JSON.

use serde_json::{Value, json};

use super::events::{is_endless, spelled};
use super::filling::Write;
use super::meaning::Meaning;
use super::replay::Replay;
use super::table::Provenance;
use crate::dungeon::{Dungeon, Grid, Pos};
use crate::solution::least_health;
use crate::text::harmless;

const WIDEST_PAIR: usize = 100;

impl Replay {
    /// How its answer compares, as a sentence.
    pub fn verdict(&self) -> String {
        let answer = self.solved.answer();
        match &self.got {
            _ if self.is_answer_right() => format!("Your solution gives {answer}, which is right."),
            Ok(got) => format!("Expected {answer}; your solution gave {got}."),
            Err(got) => format!("Expected {answer}; your solution gave {got}."),
        }
    }

    /// What the table is, in a sentence or two.
    pub fn caption(&self) -> Vec<String> {
        match (&self.table.provenance, self.table.meaning) {
            (Provenance::Unrun, _) => vec!["The file does not run yet.".into()],
            (Provenance::Outside(why), _) => vec![
                format!("{why}."),
                "So each cell shows what your code answers if he starts in that room.".into(),
            ],
            (Provenance::Traced(name), Some(meaning)) => {
                let cell = if self.table.is_function() { "result" } else { "cell" };
                vec![format!(
                    "Each {cell} of {} is read as {}.",
                    harmless(name),
                    meaning.described()
                )]
            }
            (Provenance::Traced(name), None) => {
                vec![format!("This is what your code wrote to {}.", harmless(name))]
            }
        }
    }

    /// What the code does at `write`, as a sentence with no full stop.
    pub(super) fn deed(&self, write: &Write) -> String {
        let verb = if self.table.is_function() { "returns" } else { "writes" };
        let value = spelled(write.value);
        match write.line {
            Some(line) => format!("Line {line} {verb} {value} for room {}", write.pos),
            None => format!("Started in room {}, it answers {value}", write.pos),
        }
    }

    /// What its table shows for certain. It blames no line: only a fix can.
    #[allow(dead_code)]
    pub fn observation(&self) -> Option<String> {
        if let Some(wrong) = self.first_wrong() {
            return Some(format!("{}, where {} is right.", self.deed(wrong), self.due(wrong.pos)));
        }
        let is_judged = self.table.meaning.is_some() && self.got.is_ok() && !self.is_answer_right();
        let has_start = self.table.writes.iter().any(|write| write.pos == Pos::START);
        let but = if has_start { "" } else { ", but we saw none for room (0,0)" };
        is_judged.then(|| format!("Every value in its table is right{but}."))
    }

    /// Whether its table is only the answer over again.
    #[allow(dead_code)]
    pub fn is_trivial(&self) -> bool {
        matches!(self.table.provenance, Provenance::Outside(_)) && self.solved.size().rooms() == 1
    }

    /// What belongs in a cell, in the terms of their table.
    pub(super) fn due(&self, pos: Pos) -> i64 {
        self.table.meaning.unwrap_or(Meaning::USUAL).value_for(self.solved.formula(pos))
    }

    /// What the trace adds to a report, or `None` where it shows nothing useful.
    #[allow(dead_code)]
    pub fn paragraph(&self) -> Option<String> {
        self.side_by_side().filter(|_| !self.is_trivial())
    }

    /// Their table and the right one, where the two fit a terminal.
    pub fn side_by_side(&self) -> Option<String> {
        let size = self.solved.size();
        let mut theirs = Grid::filled(size, None);
        for write in &self.table.writes {
            theirs[write.pos] = Some(write.value);
        }
        let left = self.column("Yours", |pos| theirs[pos].map_or("·".into(), spelled));
        let right = self.column("Right", |pos| self.due(pos).to_string());
        let lines: Vec<_> =
            left.iter().zip(right).map(|(left, right)| format!("  {left}    {right}")).collect();
        let fits = lines[0].len() <= WIDEST_PAIR && size.rows <= 24;
        let lines: Vec<_> = lines.iter().map(|line| line.trim_end()).collect();
        (fits && !self.table.writes.is_empty() && self.table.meaning.is_some())
            .then(|| format!("{}\n{}", self.caption().join("\n"), lines.join("\n")))
    }

    /// A title and the rows, all of one width, with the first wrong cell in brackets.
    fn column(&self, title: &str, cell: impl Fn(Pos) -> String) -> Vec<String> {
        let size = self.solved.size();
        let wrong = self.first_wrong().map(|cell| cell.pos);
        let marked = |pos| {
            if wrong == Some(pos) { format!("[{}]", cell(pos)) } else { format!(" {} ", cell(pos)) }
        };
        let cells: Vec<_> = size.positions().map(marked).collect();
        let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        let row =
            |row: &[String]| row.iter().map(|cell| format!("{cell:>width$}")).collect::<String>();
        let whole = (width * size.cols).max(title.len());
        let lines = [title.to_owned()].into_iter().chain(cells.chunks(size.cols).map(row));
        lines.map(|line| format!("{line:whole$}")).collect()
    }

    /// An infinite value is null, as is the line in a table that is built from outside.
    pub fn json(&self, mistake: Option<&str>) -> Value {
        let finite = |write: &Write| Some(write.value).filter(|&value| !is_endless(value));
        let write = |it: &Write| json!({"line": it.line, "row": it.pos.row, "col": it.pos.col, "value": finite(it)});
        let wrong = |it: &Write| {
            json!({
                "line": it.line, "row": it.pos.row, "col": it.pos.col,
                "expected": self.due(it.pos), "got": finite(it),
            })
        };
        let mut json = outcome_json(&self.solved.dungeon, self.got.clone().ok());
        json["writes"] = self.table.writes.iter().map(write).collect();
        json["first_wrong"] = self.first_wrong().map(wrong).into();
        json["traced"] = matches!(self.table.provenance, Provenance::Traced(_)).into();
        json["mistake"] = mistake.into();
        json
    }
}

/// A number beyond 64 bits is rounded, as nearly every reader of JSON would round it.
pub fn outcome_json(dungeon: &Dungeon, got: Option<i128>) -> Value {
    let got = got.map(|got| serde_json::to_value(got).unwrap_or(json!(got as f64)));
    json!({"rooms": dungeon.rows().collect::<Vec<_>>(), "expected": least_health(dungeon), "got": got})
}
