//! `dungeon check`

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{note, print};
use crate::check::{self, Interrupt, Options, Subject};
use crate::progress::Progress;

#[derive(clap::Args)]
#[command(
    override_usage = "dungeon check [OPTIONS] <FILE>\n       dungeon check [OPTIONS] -- <COMMAND>...",
    after_help = "The code runs with your rights, in no sandbox.\n\
                  Exit status: 0 passed, 1 a fault was found, 2 it could not be checked."
)]
pub struct Check {
    /// A solution in Python, C++, Java, JavaScript, TypeScript, Go or Rust, as it is typed into LeetCode
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,
    /// A program that reads ROWS COLS and the rows, and prints the answer
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Print the verdict, the mistake and the counterexample as JSON
    #[arg(long)]
    json: bool,
    /// Replay it on the dungeon that breaks it
    #[arg(long, conflicts_with = "json")]
    open: bool,
    /// The same seed tries the same dungeons
    #[arg(long, value_name = "N", default_value_t = Options::USUAL.seed)]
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
        let mut words = self.command.into_iter();
        let subject = match &self.file {
            Some(file) => Subject::File(file.clone()),
            None => Subject::Command(words.next().context("give a command")?, words.collect()),
        };
        let options = Options { seed: self.seed, timeout: self.timeout, tries_all: false };
        let mut bar = Progress::on_stderr();
        let mut progress = |doing: &str, done, total| bar.show(doing, done, total);
        let report = check::run(subject, options, &Interrupt::watch()?, &mut progress)?;
        drop(bar);
        if self.json {
            report.beyond_json().into_iter().for_each(note);
            print(|out| writeln!(out, "{}", report.json(self.file.as_deref())))?;
        } else {
            print(|out| writeln!(out, "{report}"))?;
        }
        if report.counterexample().is_none() {
            return Ok(ExitCode::SUCCESS);
        }
        if self.open
            && let Err(error) = super::replay::open(report, self.file, options)
        {
            note(format!("cannot open it: {error:#}"));
        }
        Ok(ExitCode::from(1))
    }
}
