//! `dungeon replay`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::check::progress::with_progress;
use super::launch::{app_on, visualize};
use super::output::{note, print};
use super::source::Source;
use crate::app::App;
use crate::check::trace::{RecordedRun, Replayed};
use crate::check::{self, Conditions, Report};
use crate::dungeon::{Dungeon, examples};
use crate::origin::{Loaded, Origin};
use crate::system::monitor::Cancelled;
use crate::terminal;
use crate::view::{LAST_STEP, Look, read_step};

#[derive(clap::Args)]
#[command(
    after_help = "With no dungeon, it takes the smallest that breaks the solution, or else the classic.\n\
                        Saving the file runs it again. The code is run as `dungeon check` runs it."
)]
pub struct ReplayOptions {
    /// A solution, as `dungeon check` takes it
    file: PathBuf,
    /// Print its writes and its first wrong cell as JSON
    #[arg(long, conflicts_with = "step")]
    json: bool,
    /// The step to show: a number, or last
    #[arg(long, value_name = "N", value_parser = read_step)]
    step: Option<usize>,
    /// The time allowed for one dungeon
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    source: Source,
}

/// Parses the value of `--timeout`.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse().map(Duration::try_from_secs_f64) {
        Ok(Ok(time)) if !time.is_zero() => Ok(time),
        _ => Err("give a number of seconds above 0, such as 2.5"),
    }
}

impl ReplayOptions {
    /// Runs `dungeon replay`: records the file's run, and prints it as JSON or opens it in the app.
    pub fn run(self) -> Result<()> {
        let conditions =
            Conditions { timeout: self.timeout, seeks_fix: self.json, ..Conditions::USUAL };
        let source = check::source_of(&self.file)?;
        let loaded = self.source.load()?;
        let given = if self.source.is_given() { Some(loaded) } else { None };
        let dungeon = given.as_ref().map(|given| &given.dungeon);
        if let Some(dungeon) = dungeon {
            check::ensure_replayable(dungeon)?;
        }
        if !self.json {
            terminal::require().context("add --json to print the replay instead")?;
        }
        let run = run_with_progress(&self.file, dungeon, conditions);
        if self.json {
            let run = run?;
            run.notes.iter().chain(&run.replay.errors).for_each(note);
            return print(|out| writeln!(out, "{}", run.replay.json(run.mistake.as_deref())));
        }
        let (run, error) = match run {
            Ok(run) => (run, None),
            Err(error) if error.is::<Cancelled>() => return Err(error),
            // The app stays open beside the editor until the file is mended.
            Err(error) => {
                let dungeon = dungeon.cloned().unwrap_or_else(|| examples::classic().dungeon());
                (RecordedRun::unrun(&self.file, source, dungeon).into(), Some(format!("{error:#}")))
            }
        };
        let loaded = given.unwrap_or_else(|| loaded_for(&run));
        let mut app = app_on(loaded, self.look.terminal_settings())?;
        app.begin_replay(self.file, conditions, run, error);
        if let Some(step) = self.step {
            seek(&mut app, step)?;
        }
        visualize(app)
    }
}

fn seek(app: &mut App, step: usize) -> Result<()> {
    let last = app.session.player.last_step();
    ensure!(step <= last || step == LAST_STEP, "there is no step {step}: the last one is {last}");
    app.session.player.seek(step);
    Ok(())
}

fn run_with_progress(
    file: &Path,
    dungeon: Option<&Dungeon>,
    conditions: Conditions,
) -> Result<Replayed> {
    with_progress("Running", |monitor| check::replay(file, dungeon, conditions, monitor))
}

/// The dungeon that was chosen for `run`, with where it came from.
fn loaded_for(run: &Replayed) -> Loaded {
    let classic = Loaded::example(examples::classic());
    let dungeon = &run.replay.solved.dungeon;
    if classic.dungeon == *dungeon { classic } else { Loaded::new(dungeon.clone(), Origin::Check) }
}

/// Opens the replay for `check --open`. A command has no source to show, so it gets our table on its dungeon.
pub fn open(report: Report, file: Option<PathBuf>, conditions: Conditions) -> Result<()> {
    terminal::require()?;
    let settings = Look::default().terminal_settings();
    let Some(file) = file else {
        let dungeon = report.counterexample().context("nothing breaks it")?.clone();
        let mut app = app_on(Loaded::new(dungeon, Origin::Check), settings)?;
        app.notice = report.summary();
        return visualize(app);
    };
    let (dungeon, corner_note) = check::dungeon_to_replay(&report);
    let mut run = match report.into_replay() {
        Some(replay) => replay.into(),
        None => run_with_progress(&file, Some(&dungeon), conditions)?,
    };
    run.notes.extend(corner_note);
    let mut app = app_on(loaded_for(&run), settings)?;
    app.begin_replay(file, conditions, run, None);
    visualize(app)
}
