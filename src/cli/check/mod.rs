//! `dungeon check`

mod marks;
pub mod progress;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{note, print};
use crate::check::{self, Conditions, Subject};
use marks::Format;
use progress::with_progress;

#[derive(clap::Args)]
#[command(
    override_usage = "dungeon check [OPTIONS] <FILE | FOLDER>...\n       dungeon check [OPTIONS] -- <COMMAND>...",
    after_help = "The code runs with your rights, in no sandbox.\n\
                  Exit status: 0 passed, 1 a fault was found, 2 it could not be checked."
)]
pub struct Check {
    /// A solution in Python, C++, Java, JavaScript, TypeScript, Go or Rust, as it is typed into LeetCode
    ///
    /// Several files, or a folder, give a table of marks.
    #[arg(value_name = "FILE", required_unless_present = "command", conflicts_with = "command")]
    files: Vec<PathBuf>,
    /// A program that reads ROWS COLS and the rows, and prints the answer
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Print the verdict, the mistake and the counterexample as JSON, a line for each file
    #[arg(long)]
    json: bool,
    /// Print the table of marks for a spreadsheet
    #[arg(long, conflicts_with_all = ["json", "open", "command"])]
    csv: bool,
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

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0, such as 2.5")
}

impl Check {
    pub fn run(self) -> Result<ExitCode> {
        let options = Conditions { seed: self.seed, timeout: self.timeout, tries_all: false };
        if self.csv || self.files.len() > 1 || self.files.iter().any(|path| path.is_dir()) {
            ensure!(!self.open, "--open takes one file");
            let format = match (self.csv, self.json) {
                (true, _) => Format::Csv,
                (_, true) => Format::Json,
                _ => Format::Table,
            };
            return marks::run(&self.files, options, format);
        }
        let (file, mut words) = (self.files.into_iter().next(), self.command.into_iter());
        let subject = match &file {
            Some(file) => Subject::File(file.clone()),
            None => Subject::Command(words.next().context("give a command")?, words.collect()),
        };
        let report = with_progress("Checking", |monitor| check::verify(subject, options, monitor))?;
        if self.json {
            report.beyond_json().into_iter().for_each(note);
            print(|out| writeln!(out, "{}", report.json(file.as_deref())))?;
        } else {
            print(|out| writeln!(out, "{report}"))?;
        }
        if report.counterexample().is_none() {
            return Ok(ExitCode::SUCCESS);
        }
        if self.open
            && let Err(error) = super::replay::open(report, file, options)
        {
            note(format!("cannot open it: {error:#}"));
        }
        Ok(ExitCode::from(1))
    }
}
