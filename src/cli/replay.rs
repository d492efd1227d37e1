//! `dungeon replay`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::source::Source;
use super::view::terminal_theme;
use super::{app_on, note, print, visualize};
use crate::app::Settings;
use crate::check::{self, Interrupt, Options, Report};
use crate::origin::{Loaded, Origin};

#[derive(clap::Args)]
pub struct ReplayOptions {
    /// A solution, as `dungeon check` takes it
    file: PathBuf,
    /// Print its writes and its first wrong cell as JSON
    #[arg(long, required = true)]
    json: bool,
    #[command(flatten)]
    source: Source,
}

impl ReplayOptions {
    pub fn run(self) -> Result<()> {
        let classic = crate::dungeon::examples::classic().dungeon();
        let dungeon = Some(self.source.load()?.dungeon).filter(|dungeon| *dungeon != classic);
        let (options, interrupt) = (Options::USUAL, Interrupt::watch()?);
        let (replay, notes) =
            check::replay(&self.file, dungeon.as_ref(), options, &interrupt, &mut |_, _, _| {})?;
        notes.iter().for_each(note);
        print(|out| writeln!(out, "{}", replay.json()))
    }
}

/// For `check --open`. The app covers the report, so it repeats the finding.
pub fn open(report: Report, _file: Option<PathBuf>, _options: Options) -> Result<()> {
    let dungeon = report.counterexample().context("nothing breaks it")?.clone();
    let settings = Settings { theme: terminal_theme(), ..Settings::default() };
    let mut app = app_on(Loaded::new(dungeon, Origin::Typed), settings)?;
    app.notice = report.summary();
    visualize(app)
}
