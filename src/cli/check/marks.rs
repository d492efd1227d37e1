//! `dungeon check` on a folder or several files: a table of marks, for people, spreadsheets or scripts.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use crate::check::marks::{self, Mark};
use crate::check::{Conditions, Interrupt, Report};
use crate::cli::{note, print};
use crate::system::files::shown;
use crate::system::progress_bar::Progress;
use crate::text::{counted, harmless};

/// The longest dungeon that is written out, in a terminal and in a spreadsheet's cell.
const LONGEST_IN_TABLE: usize = 32;
const LONGEST_IN_CELL: usize = 32_000;

#[derive(Clone, Copy)]
pub enum Format {
    Table,
    Csv,
    Json,
}

pub fn run(paths: &[PathBuf], options: Conditions, format: Format) -> Result<ExitCode> {
    let files = marks::submissions(paths)?;
    ensure!(!files.is_empty(), "there are no files to check");
    note("The submissions run with your rights, in no sandbox.");
    let mut bar = Progress::on_stderr();
    let mut progress = |doing: &str, done, total| bar.show(doing, done, total);
    let marks = marks::mark_all(files, options, &Interrupt::watch()?, &mut progress)?;
    drop(bar);

    let passed = marks.iter().filter(|mark| mark.outcome.has_passed()).count();
    let skipped = marks.iter().filter(|mark| mark.outcome.is_skipped()).count();
    let failed = marks.len() - passed - skipped;
    let files = counted(marks.len(), "file");
    let tally = format!("{files}: {passed} passed, {failed} failed, {skipped} skipped.");
    let folder = if let [folder] = paths { folder } else { Path::new("") };
    print(|out| match format {
        Format::Table => writeln!(out, "{}\n{tally}", table(&marks, folder)),
        Format::Csv => csv(&marks, out),
        Format::Json => marks.iter().try_for_each(|mark| writeln!(out, "{}", json(mark))),
    })?;
    if !matches!(format, Format::Table) {
        note(tally);
    } else if failed > 0 {
        note("`dungeon check FILE` explains a row in full.");
    }
    ensure!(passed + failed > 0, "none of the files is a solution");
    Ok(ExitCode::from(u8::from(failed > 0)))
}

/// The smallest failing dungeon, or only its size if it is longer than `longest`.
fn counterexample(mark: &Mark, longest: usize) -> String {
    let dungeon = mark.outcome.report().and_then(Report::counterexample);
    dungeon.map_or_else(String::new, |dungeon| match dungeon.to_string() {
        rooms if rooms.len() <= longest => rooms,
        _ => format!("a {} dungeon", dungeon.size()),
    })
}

/// Names are given from `folder`. The remark comes last, since it may be long.
fn table(marks: &[Mark], folder: &Path) -> String {
    let mut rows = vec![["File", "Verdict", "Right", "Fails on", "Mistake"].map(String::from)];
    rows.extend(marks.iter().map(|mark| {
        let Mark { file, outcome } = mark;
        let score = outcome.report().map(|report| format!("{}/{}", report.right, report.tried));
        [
            shown(file.strip_prefix(folder).unwrap_or(file)),
            outcome.verdict(),
            score.unwrap_or_default(),
            counterexample(mark, LONGEST_IN_TABLE),
            harmless(&outcome.remark().unwrap_or_default()),
        ]
    }));
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths = [0, 1, 2, 3].map(widest);
    let line = |row: &[String; 5]| {
        let padding = |column: usize| " ".repeat(widths[column] - row[column].width());
        let [file, verdict, score, dungeon, remark] = row;
        let [a, b, c, d] = [0, 1, 2, 3].map(padding);
        format!("{file}{a}  {verdict}{b}  {c}{score}  {dungeon}{d}  {remark}").trim_end().to_owned()
            + "\n"
    };
    rows.iter().map(line).collect()
}

fn csv(marks: &[Mark], out: impl Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(["file", "verdict", "right", "tried", "mistake", "counterexample"])?;
    for mark in marks {
        let Mark { file, outcome } = mark;
        let count = |of: fn(&Report) -> usize| outcome.report().map(of).map(|it| it.to_string());
        let row = [
            Some(shown(file)),
            Some(outcome.verdict()),
            count(|report| report.right),
            count(|report| report.tried),
            outcome.remark(),
            Some(counterexample(mark, LONGEST_IN_CELL)),
        ];
        writer.write_record(row.map(|cell| inert(&cell.unwrap_or_default())))?;
    }
    { out }.write_all(&writer.into_inner().map_err(|failed| failed.into_error())?)
}

/// Puts `'` before what a spreadsheet would take for a formula, also where it splits at `;`.
fn inert(cell: &str) -> String {
    let guarded = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{part}") } else { part.to_owned() }
    };
    harmless(cell).split(';').map(guarded).collect::<Vec<_>>().join(";")
}

/// What one file's `--json` prints, with the score. A file with no verdict has the same keys.
fn json(Mark { file, outcome }: &Mark) -> String {
    if let Some(report) = outcome.report() {
        let (alone, Report { right, tried, .. }) = (report.json(Some(file)), report);
        let keys = alone.strip_suffix('}').unwrap_or(&alone);
        return format!(r#"{keys},"right":{right},"tried":{tried}}}"#);
    }
    let file = Value::from(file.to_string_lossy());
    let (verdict, cause) = (Value::from(outcome.verdict()), Value::from(outcome.remark()));
    format!(
        r#"{{"passed":false,"cases":0,"counterexample":null,"file":{file},"verdict":{verdict},"mistake":{cause},"right":null,"tried":null}}"#
    )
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
            assert_eq!(inert(cell), written);
        }
    }
}
