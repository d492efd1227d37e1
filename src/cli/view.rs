//! The options that say what is on screen. The app and `export` share them.

use anyhow::Result;

use super::source::{Source, fresh_seed};
use super::{approach_names, note, one_of};
use crate::app::{App, ModeName, Session, Settings, ThemeName};
use crate::approach::Approach;
use crate::dungeon::Pos;
use crate::memory::StateFile;
use crate::origin::Loaded;
use crate::scene::{Language, Part};
use crate::view::{LAST_STEP, Look, View, read_speed, read_step};

#[derive(clap::Args)]
#[command(next_help_heading = "View")]
pub struct ViewOptions {
    /// How to attack the problem [default: table]
    #[arg(long, value_name = "NAME", value_parser = approach_names())]
    approach: Option<&'static Approach>,
    /// The step to show: a number, or last
    #[arg(long, value_name = "N", value_parser = read_step)]
    pub step: Option<usize>,
    /// The part of that step; implies --split
    #[arg(long, requires = "step", value_parser = one_of::<Part>())]
    part: Option<Part>,
    /// Steps a second when playing, from 0.5
    #[arg(long, value_name = "N", value_parser = read_speed)]
    speed: Option<f64>,
    /// What to do with the dungeon [default: watch]
    #[arg(long, value_parser = one_of::<ModeName>())]
    mode: Option<ModeName>,
    /// The cell to inspect or edit
    #[arg(long, value_name = "ROW,COL")]
    cell: Option<Pos>,
    /// The top left cell in view, in a dungeon that scrolls
    #[arg(long, value_name = "ROW,COL")]
    scroll: Option<Pos>,
    #[command(flatten)]
    pub look: LookOptions,
    #[command(flatten)]
    pub source: Source,
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Look")]
pub struct LookOptions {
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
    /// The language of the code pane [default: python]
    #[arg(long, value_parser = one_of::<Language>())]
    language: Option<Language>,
    /// Hide the code pane
    #[arg(long)]
    no_code: bool,
    /// Draw only resting frames
    #[arg(long)]
    no_motion: bool,
}

impl LookOptions {
    pub fn look(&self) -> Look {
        Look {
            theme: self.theme,
            language: self.language,
            ascii: self.ascii.then_some(true),
            present: self.present.then_some(true),
            split: self.split.then_some(true),
            overview: self.overview.then_some(true),
            no_code: self.no_code.then_some(true),
            no_motion: self.no_motion.then_some(true),
        }
    }

    pub fn settings(&self) -> Settings {
        self.look().over(Settings::default())
    }

    /// NO_COLOR and the remembered choices speak of the terminal, so they have no say in an export.
    pub fn terminal_settings(&self) -> Settings {
        // The app tells of a file that cannot be read.
        let memory = StateFile::of_user().and_then(|file| file.read()).unwrap_or_default();
        let theme = match terminal_theme() {
            ThemeName::Auto => memory.theme,
            colourless => Some(colourless),
        };
        let remembered = Look { theme, language: memory.language, ..Look::default() };
        self.look().over(remembered.over(Settings::default()))
    }
}

pub fn terminal_theme() -> ThemeName {
    let wants_no_colour = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    if wants_no_colour { ThemeName::Mono } else { ThemeName::Auto }
}

impl ViewOptions {
    /// All but the dungeon, which may have to be read first.
    pub fn view(&self) -> View {
        let &Self { approach, step, part, speed, mode, cell, scroll, .. } = self;
        let look = self.look.look();
        View { origin: None, approach, step, part, speed, mode, cell, scroll, look }
    }

    /// `is_at_end` decides the step if the user gave none.
    pub fn app(&self, settings: Settings, is_at_end: bool) -> Result<App> {
        self.app_on(self.source.load()?, settings, is_at_end)
    }

    pub fn app_on(&self, loaded: Loaded, settings: Settings, is_at_end: bool) -> Result<App> {
        let mut notes = loaded.notes.clone();
        let mut app = App::new(Session::new(loaded, settings), fresh_seed()?);
        let view = View { step: self.step.or(is_at_end.then_some(LAST_STEP)), ..self.view() };
        let idle = app.show_view(&view).map_err(anyhow::Error::msg)?;
        idle.iter().for_each(note);
        notes.extend(idle);
        app.show_notes(&notes);
        Ok(app)
    }
}
