//! `dungeon check` on a folder or several files: a table of marks, for people, spreadsheets or
//! scripts.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::progress::with_progress;
use crate::check::marks::{self, MarkOutcome, MarkRow};
use crate::check::{Conditions, Report};
use crate::cli::EXIT_FAULT;
use crate::cli::output::{ask, note, print};
use crate::system::files::shown;
use crate::text::{counted, harmless};

/// The longest dungeon that is written out, in a terminal and in a spreadsheet's cell.
const LONGEST_IN_TABLE: usize = 32;
const LONGEST_IN_CELL: usize = 32_000;
const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MarksFormat {
    Table,
    Csv,
    /// CSV after a byte order mark, without which Excel does not read UTF-8.
    Excel,
    Json,
}

/// Checks every file in `paths`, and prints the marks. `is_trusted` skips the question that is
/// asked where the files cannot be confined.
pub fn run_all(
    paths: &[PathBuf],
    conditions: Conditions,
    format: MarksFormat,
    is_trusted: bool,
) -> Result<ExitCode> {
    let submissions = marks::submissions(paths)?;
    ensure!(!submissions.is_empty(), "there are no files to check");
    if marks::can_confine() {
        note(
            "The submissions can read the files beside them, and write only in a temporary folder.",
        );
    } else {
        note(
            "The submissions cannot be confined here: they can read, change or delete any file of yours.",
        );
        let is_one_file = matches!(paths, [path] if !path.is_dir());
        ensure!(
            is_one_file || is_trusted || ask("Run them?")?,
            "nothing was run. --trust runs them all the same"
        );
    }
    // Only scripts and spreadsheets get the count of right answers, which people take for a grade.
    let conditions = Conditions { tries_all: format != MarksFormat::Table, ..conditions };
    let marks =
        with_progress("Marking", |monitor| marks::mark_all(submissions, conditions, monitor))?;

    let count =
        |test: fn(&MarkOutcome) -> bool| marks.iter().filter(|mark| test(&mark.outcome)).count();
    let failed = count(|outcome| outcome.report().and_then(Report::counterexample).is_some());
    let not_run = count(|outcome| matches!(outcome, MarkOutcome::NotRun(_)));
    let skipped = count(|outcome| matches!(outcome, MarkOutcome::Skipped(_)));
    let passed = marks.len() - failed - not_run - skipped;
    let files = counted(marks.len(), "file");
    let tally =
        format!("{files}: {passed} passed, {failed} failed, {not_run} not run, {skipped} skipped.");
    let folder = if let [folder] = paths { folder } else { Path::new("") };
    print(|out| match format {
        MarksFormat::Table => writeln!(out, "{}\n{tally}", table(&marks, folder)),
        MarksFormat::Csv => csv(&marks, out),
        MarksFormat::Excel => write!(out, "{BYTE_ORDER_MARK}").and_then(|()| csv(&marks, out)),
        MarksFormat::Json => marks.iter().try_for_each(|mark| writeln!(out, "{}", json(mark))),
    })?;
    if format != MarksFormat::Table {
        note(tally);
    }
    if format == MarksFormat::Csv && marks.iter().any(|mark| !shown(&mark.file).is_ascii()) {
        note("Excel garbles some of these names, unless you use --excel in place of --csv.");
    }
    if not_run > 0 {
        note("A file that was not run may be right, so a person must look at it.");
    }
    if format == MarksFormat::Table && failed + not_run > 0 {
        note("`dungeon check FILE` explains a row in full.");
    }
    ensure!(skipped < marks.len(), "none of the files is a solution");
    Ok(if failed + not_run > 0 { ExitCode::from(EXIT_FAULT) } else { ExitCode::SUCCESS })
}

/// The smallest failing dungeon as text, or only its size if that text is longer than `longest`. It
/// is empty if no dungeon failed.
fn counterexample(mark: &MarkRow, longest: usize) -> String {
    let Some(dungeon) = mark.outcome.report().and_then(Report::counterexample) else {
        return String::new();
    };
    let rooms = dungeon.to_string();
    if rooms.len() <= longest { rooms } else { format!("a {} dungeon", dungeon.size()) }
}

/// The marks in columns, with names relative to `folder`. The remark comes last, since it may be
/// long.
fn table(marks: &[MarkRow], folder: &Path) -> String {
    let mut rows = vec![["File", "Verdict", "Fails on", "Remark"].map(String::from)];
    rows.extend(marks.iter().map(|mark| {
        let MarkRow { file, outcome } = mark;
        [
            shown(file.strip_prefix(folder).unwrap_or(file)),
            outcome.verdict(),
            counterexample(mark, LONGEST_IN_TABLE),
            harmless(&outcome.remark().unwrap_or_default()),
        ]
    }));
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths = [0, 1, 2, 3].map(widest);
    let padded =
        |(cell, width): (&String, usize)| cell.clone() + &" ".repeat(width + 2 - cell.width());
    let line = |row: &[String; 4]| row.iter().zip(widths).map(padded).collect::<String>();
    rows.iter().map(|row| line(row).trim_end().to_owned() + "\n").collect()
}

fn csv(marks: &[MarkRow], out: &mut impl Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(["file", "verdict", "right", "tried", "mistake", "counterexample"])?;
    for mark in marks {
        let MarkRow { file, outcome } = mark;
        let count = |of: fn(&Report) -> usize| outcome.report().map(of).map(|it| it.to_string());
        let row = [
            Some(shown(file)),
            Some(outcome.verdict()),
            count(|report| report.right),
            count(|report| report.tried),
            outcome.remark(),
            Some(counterexample(mark, LONGEST_IN_CELL)),
        ];
        writer.write_record(row.map(|cell| without_formula(&cell.unwrap_or_default())))?;
    }
    out.write_all(&writer.into_inner().map_err(|failed| failed.into_error())?)
}

/// `cell` made safe for a spreadsheet, which would run text that starts with `=` or the like as a
/// formula: a `'` goes before such text. Some split cells at `;`, so each part is guarded.
fn without_formula(cell: &str) -> String {
    let guarded = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{part}") } else { part.to_owned() }
    };
    harmless(cell).split(';').map(guarded).collect::<Vec<_>>().join(";")
}

/// What one file's `--json` prints, with the score. A file with no verdict has the same keys.
fn json(MarkRow { file, outcome }: &MarkRow) -> Value {
    let mut row = match outcome.report() {
        Some(report) => report.json(Some(file)),
        None => json!({
            "passed": false,
            "cases": 0,
            "counterexample": null,
            "file": file.to_string_lossy(),
            "verdict": outcome.verdict(),
            "mistake": outcome.remark(),
            "fix": null,
            "stages": marks::untried_stages(),
        }),
    };
    row["right"] = json!(outcome.report().map(|report| report.right));
    row["tried"] = json!(outcome.report().map(|report| report.tried));
    row
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_is_a_formula() {
        for (cell, written) in [
            ("=1+1.py", "'=1+1.py"),
            ("\t@x", "' @x"),
            ("-2.py", "'-2.py"),
            ("a;+b", "a;'+b"),
            ("\r=x", "\\r=x"),
            ("[[-1,2]]", "[[-1,2]]"),
        ] {
            assert_eq!(without_formula(cell), written);
        }
    }
}
