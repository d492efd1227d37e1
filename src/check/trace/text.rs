//! A replay as paragraphs of a report, and as JSON.

use std::fmt::Display;

use super::meaning::Meaning;
use super::trace::{is_endless, spelled};
use super::{Provenance, Replay};
use crate::dungeon::{Grid, Pos};
use crate::text::{excerpt, harmless};

const WIDEST_PAIR: usize = 100;
const WIDEST_SOURCE: usize = 120;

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
    pub fn caption(&self) -> [String; 2] {
        match (&self.table.provenance, self.table.meaning) {
            (Provenance::Unrun, _) => ["The file does not run yet.".into(), String::new()],
            (Provenance::Outside(why), _) => [
                format!("{why}."),
                "So each cell is its answer to the dungeon that starts in that room.".into(),
            ],
            (Provenance::Traced(name), Some(meaning)) => {
                let cell = if name.ends_with(')') { "result" } else { "cell" };
                [
                    format!("Each {cell} of {} is {}.", harmless(name), meaning.described()),
                    String::new(),
                ]
            }
            (Provenance::Traced(name), None) => [
                format!("The values of {} are not needs in any form that we know.", harmless(name)),
                "So no cell is judged.".into(),
            ],
        }
    }

    /// What is wrong with their table, with the line that did it and the working that is due.
    pub fn explanation(&self) -> Option<String> {
        let [what, why] = self.table.finding.as_ref()?.sentences(self);
        let Some(cell) = self.first_wrong() else { return Some(format!("{what}\n{why}")) };
        let due = self.solved.formula(cell.pos).equation(&format!("The need at {}", cell.pos));
        let title = match cell.line {
            Some(line) => format!("The first wrong cell is {}, at line {line}:", cell.pos),
            None => format!("The first wrong cell is {}.", cell.pos),
        };
        let quoted = cell.line.and_then(|line| self.quoted(line));
        let lines = [Some(title), quoted, Some(what), Some(why), Some(format!("{due}."))];
        Some(lines.into_iter().flatten().collect::<Vec<_>>().join("\n"))
    }

    fn quoted(&self, line: usize) -> Option<String> {
        let text = self.source.lines().nth(line.checked_sub(1)?)?;
        Some(format!("  {line} | {}", excerpt(text.trim(), WIDEST_SOURCE)))
    }

    /// Whether its table is only the answer over again.
    pub fn is_trivial(&self) -> bool {
        let has_cause = self.first_wrong().is_some_and(|cell| !cell.causes.is_empty());
        let is_outside = matches!(self.table.provenance, Provenance::Outside(_));
        is_outside && self.solved.size().rooms() == 1 && !has_cause
    }

    /// Their table and the right one, where the two fit a terminal.
    pub fn side_by_side(&self) -> Option<String> {
        let (size, meaning) = (self.solved.size(), self.table.meaning.unwrap_or(Meaning::USUAL));
        let mut theirs = Grid::filled(size, None);
        for write in &self.table.writes {
            theirs[write.pos] = Some(write.value);
        }
        let left = self.column("Yours", |pos| theirs[pos].map_or("·".into(), spelled));
        let right =
            self.column("Right", |pos| meaning.value_for(self.solved.formula(pos)).to_string());
        let lines: Vec<_> =
            left.iter().zip(right).map(|(left, right)| format!("  {left}    {right}")).collect();
        let fits = lines[0].len() <= WIDEST_PAIR && size.rows <= 24;
        let lines: Vec<_> = lines.iter().map(|line| line.trim_end()).collect();
        (fits && !self.table.writes.is_empty())
            .then(|| format!("{}\n{}", self.caption().join("\n").trim_end(), lines.join("\n")))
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
    pub fn json(&self) -> String {
        let finite = |value: i64| or_null(Some(value).filter(|&value| !is_endless(value)));
        let place = |line, pos: Pos| {
            format!(r#""line":{},"row":{},"col":{}"#, or_null::<usize>(line), pos.row, pos.col)
        };
        let writes: Vec<_> = (self.table.writes.iter())
            .map(|it| format!(r#"{{{},"value":{}}}"#, place(it.line, it.pos), finite(it.value)))
            .collect();
        let first_wrong = or_null(self.first_wrong().map(|it| {
            let (place, got) = (place(it.line, it.pos), finite(it.got));
            format!(r#"{{{place},"expected":{},"got":{got}}}"#, it.expected)
        }));
        let (rooms, expected) = (&self.solved.dungeon, self.solved.answer());
        let (got, writes) = (or_null(self.got.as_ref().ok()), writes.join(","));
        let traced = matches!(self.table.provenance, Provenance::Traced(_));
        let name = self.table.finding.as_ref().and_then(|finding| finding.name());
        let mistake = serde_json::Value::from(name);
        format!(
            r#"{{"rooms":{rooms},"expected":{expected},"got":{got},"writes":[{writes}],"first_wrong":{first_wrong},"traced":{traced},"mistake":{mistake}}}"#
        )
    }
}

fn or_null<T: Display>(value: Option<T>) -> String {
    value.map_or("null".into(), |value| value.to_string())
}
