//! `dungeon check`

mod marks;
pub mod progress;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::output::{note, print};
use super::replay::{self, seconds};
use crate::check::{Checker, Conditions};
use crate::system::monitor::Cancelled;
use marks::MarksFormat;
pub(super) use progress::with_progress;

#[derive(clap::Args)]
#[command(
    override_usage = "dungeon check [OPTIONS] <FILE | FOLDER>...\n       dungeon check [OPTIONS] -- <COMMAND>...",
    after_help = "From Linux 5.13 a FILE cannot change your files, read those outside its folder, or use the network.\n\
                  Elsewhere, and as a COMMAND, code has your rights.\n\
                  Exit status: 0 passed, 1 a fault was found, 2 it could not be checked."
)]
pub struct Check {
    /// A solution in Python, C, C++, Java, JavaScript, TypeScript, Go or Rust, as it is typed into LeetCode
    ///
    /// Several files, or a folder, give a table of marks.
    #[arg(value_name = "FILE", required_unless_present = "command", conflicts_with = "command")]
    files: Vec<PathBuf>,
    /// A program that reads ROWS COLS and the rows, and prints the answer
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Print the verdict, the counterexample, the stages, the mistake and its fix as JSON, a line for each file
    #[arg(long)]
    json: bool,
    /// Print the table of marks for a spreadsheet
    #[arg(long, conflicts_with_all = ["json", "open", "command"])]
    csv: bool,
    /// As --csv, with the byte order mark that Excel needs for names such as José
    #[arg(long, conflicts_with_all = ["csv", "json", "open", "command"])]
    excel: bool,
    /// Run several files without asking, where they cannot be confined
    #[arg(long)]
    trust: bool,
    /// Also print the edit that makes it pass
    #[arg(long, conflicts_with = "command")]
    show_fix: bool,
    /// Replay it on the dungeon that breaks it
    #[arg(long, conflicts_with = "json")]
    open: bool,
    /// The same seed tries the same dungeons
    #[arg(long, value_name = "N", default_value_t = Conditions::USUAL.seed)]
    seed: u64,
    /// The time allowed for one dungeon
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
}

impl Check {
    /// Runs `dungeon check`: a table of marks for several files, or else the full report on one
    /// file or command.
    pub fn run(self) -> Result<ExitCode> {
        let conditions = Conditions {
            seed: self.seed,
            timeout: self.timeout,
            seeks_fix: self.show_fix,
            ..Conditions::USUAL
        };
        let is_one_file = self.files.len() <= 1 && !self.files.iter().any(|path| path.is_dir());
        if self.csv || self.excel || !is_one_file {
            ensure!(!self.open, "--open takes one file");
            return marks::run_all(&self.files, conditions, self.marks_format(), self.trust);
        }
        let file = self.files.into_iter().next();
        let mut checker = with_progress("Checking", |monitor| match &file {
            Some(file) => Checker::of_file(file, conditions, monitor),
            None => Checker::of_command(self.command, conditions, monitor),
        })?;
        if !self.json {
            print(|out| writeln!(out, "{}\n", checker.report.evidence()))?;
        }
        match with_progress("Trying small edits", |monitor| checker.seek_fix(monitor)) {
            // The verdict stands.
            Err(error) if error.is::<Cancelled>() => note("The search for the line was stopped."),
            result => result?,
        }
        let report = checker.into_report();
        if self.json {
            report.notes_beside_json().into_iter().for_each(note);
            print(|out| writeln!(out, "{}", report.json(file.as_deref())))?;
        } else {
            print(|out| writeln!(out, "{}", report.advice(self.show_fix)))?;
        }
        if report.counterexample().is_none() {
            return Ok(ExitCode::SUCCESS);
        }
        if self.open
            && let Err(error) =
                replay::open(report, file, Conditions { seeks_fix: false, ..conditions })
        {
            note(format!("cannot open it: {error:#}"));
        }
        Ok(ExitCode::from(super::EXIT_FAULT))
    }

    fn marks_format(&self) -> MarksFormat {
        if self.csv {
            MarksFormat::Csv
        } else if self.excel {
            MarksFormat::Excel
        } else if self.json {
            MarksFormat::Json
        } else {
            MarksFormat::Table
        }
    }
}
