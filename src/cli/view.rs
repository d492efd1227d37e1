//! The options that say what is on screen. The app and `export` share them.

use anyhow::{Result, ensure};

use super::source::{Source, fresh_seed};
use super::{approach_names, one_of};
use crate::app::{App, ModeName, SLOWEST, Session, Settings, ThemeName};
use crate::approach::Approach;
use crate::dungeon::Pos;
use crate::origin::Loaded;
use crate::scene::{Language, Part};

#[derive(clap::Args)]
#[command(next_help_heading = "View")]
pub struct View {
    /// How to attack the problem
    #[arg(long, value_name = "NAME", default_value = "table", value_parser = approach_names())]
    approach: &'static Approach,
    /// The step to show: a number, or last
    #[arg(long, value_name = "N", value_parser = step)]
    pub step: Option<usize>,
    /// The part of that step; implies --split
    #[arg(long, requires = "step", value_parser = one_of::<Part>())]
    part: Option<Part>,
    /// Steps a second when playing, from 0.5
    #[arg(long, value_name = "N", value_parser = speed)]
    speed: Option<f64>,
    /// What to do with the dungeon
    #[arg(long, default_value = "watch", value_parser = one_of::<ModeName>())]
    mode: ModeName,
    /// The cell to inspect or edit
    #[arg(long, value_name = "ROW,COL")]
    cell: Option<Pos>,
    /// The top left cell in view, in a dungeon that scrolls
    #[arg(long, value_name = "ROW,COL")]
    scroll: Option<Pos>,
    #[command(flatten)]
    pub look: Look,
    #[command(flatten)]
    pub source: Source,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Look")]
pub struct Look {
    /// The colours [default: auto]
    #[arg(long, value_parser = one_of::<ThemeName>())]
    theme: Option<ThemeName>,
    /// Write nothing but ASCII
    #[arg(long)]
    ascii: bool,
    /// Only the grids, the formula and the sentence, in large numerals
    #[arg(long)]
    present: bool,
    /// Take each cell in three parts: compare, subtract, clamp
    #[arg(long)]
    split: bool,
    /// Heat maps of the whole dungeon, in place of numbers
    #[arg(long)]
    overview: bool,
    /// The language of the code pane
    #[arg(long, default_value = "python", value_parser = one_of::<Language>())]
    language: Language,
    /// Hide the code pane
    #[arg(long)]
    no_code: bool,
    /// Draw only resting frames
    #[arg(long)]
    no_motion: bool,
}

const LAST: usize = usize::MAX;

fn step(text: &str) -> Result<usize, &'static str> {
    if matches!(text, "last" | "end") {
        Ok(LAST)
    } else {
        text.parse().map_err(|_| "give a number from 0, or last")
    }
}

fn speed(text: &str) -> Result<f64, String> {
    const FASTEST: f64 = 1e9;
    let speed = text.parse().ok().filter(|speed| (SLOWEST..=FASTEST).contains(speed));
    speed.ok_or(format!("give a number from {SLOWEST} to {FASTEST}"))
}

impl Look {
    pub fn settings(&self) -> Settings {
        let &Self { theme, ascii, present, split, overview, language, no_code, no_motion } = self;
        Settings {
            theme: theme.unwrap_or_default(),
            language,
            ascii,
            present,
            split,
            overview,
            no_code,
            no_motion,
            ..Settings::default()
        }
    }

    /// NO_COLOR speaks of the terminal, so it has no say in an export.
    pub fn terminal_settings(&self) -> Settings {
        Settings { theme: self.theme.unwrap_or(terminal_theme()), ..self.settings() }
    }
}

pub fn terminal_theme() -> ThemeName {
    let wants_no_colour = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    if wants_no_colour { ThemeName::Mono } else { ThemeName::Auto }
}

impl View {
    /// `is_at_end` decides the step if the user gave none.
    pub fn app(&self, settings: Settings, is_at_end: bool) -> Result<App> {
        self.app_on(self.source.load()?, settings, is_at_end)
    }

    pub fn app_on(&self, loaded: Loaded, settings: Settings, is_at_end: bool) -> Result<App> {
        let (notes, size) = (loaded.notes.clone(), loaded.dungeon.size());
        let mut session = Session::new(
            loaded,
            Settings { split: settings.split || self.part.is_some(), ..settings },
        );
        session.choose(self.approach)?;
        let (step, last) =
            (self.step.unwrap_or(if is_at_end { LAST } else { 0 }), session.player.last_step());
        ensure!(step <= last || step == LAST, "there is no step {step}: the last one is {last}");
        for pos in self.cell.iter().chain(&self.scroll) {
            ensure!(
                size.contains(*pos),
                "there is no cell {pos}: the last one is {}",
                size.princess()
            );
        }
        session.player.seek_part(step, self.part.unwrap_or(Part::Clamp));
        (session.player.chosen_speed, session.scroll) = (self.speed, self.scroll);

        let mut app = App::new(session, fresh_seed()?);
        let has_only_cell = self.mode == ModeName::Watch && self.cell.is_some();
        app.enter(if has_only_cell { ModeName::Inspect } else { self.mode }, self.cell);
        app.tell(&notes);
        Ok(app)
    }
}
