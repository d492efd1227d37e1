//! `dungeon check`

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use crate::named::Named;
use anyhow::{Context, Result};

use super::view::terminal_theme;
use super::{app_on, note, print, visualize};
use crate::app::Settings;
use crate::check::{self, Subject};
use crate::dungeon::Dungeon;
use crate::origin::{Loaded, Origin};
use crate::scene::Language;

#[derive(clap::Args)]
#[command(
    override_usage = "dungeon check [OPTIONS] <FILE>\n       dungeon check [OPTIONS] -- <COMMAND>...",
    after_help = "The code runs with your rights, in no sandbox.\n\
                  Exit status: 0 passed, 1 a fault was found, 2 it could not be checked."
)]
pub struct Check {
    /// A solution in Python, C++, Java or Rust, exactly as it is typed into LeetCode
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,
    /// A program that reads ROWS COLS and the rows, and prints the answer
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Print passed, cases and counterexample as JSON
    #[arg(long)]
    json: bool,
    /// Step through the dungeon that breaks it
    #[arg(long, conflicts_with = "json")]
    open: bool,
    /// The same seed tries the same dungeons
    #[arg(long, value_name = "N", default_value_t = 174)]
    seed: u64,
    /// The time allowed for one dungeon
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0, such as 2.5")
}

impl Check {
    pub fn run(self) -> Result<ExitCode> {
        let language = self.file.as_deref().and_then(check::language_of);
        let mut words = self.command.into_iter();
        let subject = match self.file {
            Some(file) => Subject::File(file),
            None => Subject::Command(words.next().context("give a command")?, words.collect()),
        };
        let report = check::run(subject, self.seed, self.timeout)?;
        if self.json {
            report.beyond_json().into_iter().for_each(note);
            print(|out| writeln!(out, "{}", report.json()))?;
        } else {
            print(|out| writeln!(out, "{report}"))?;
        }
        let Some((dungeon, finding)) = report.counterexample() else {
            return Ok(ExitCode::SUCCESS);
        };
        if self.open
            && let Err(error) = open(dungeon, finding, language)
        {
            note(format!("cannot open it: {error:#}"));
        }
        Ok(ExitCode::from(1))
    }
}

/// The app covers the report, so it repeats the finding, beside code in the learner's language.
fn open(dungeon: &Dungeon, finding: String, language: Option<&str>) -> Result<()> {
    let language =
        language.and_then(|name| Language::named(&name.to_lowercase())).unwrap_or_default();
    let settings = Settings { theme: terminal_theme(), language, ..Settings::default() };
    let mut app = app_on(Loaded::new(dungeon.clone(), Origin::Typed), settings)?;
    app.notice = Some(finding);
    visualize(app)
}
