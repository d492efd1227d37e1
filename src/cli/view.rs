//! The options that say what is on screen. The app and `export` share them.

use std::ops::Deref;

use anyhow::Result;

use super::output::note;
use super::source::{Source, fresh_seed};
use crate::app::{App, Session, Settings, ThemeName};
use crate::memory::StateFile;
use crate::origin::Loaded;
use crate::view::{LAST_STEP, Look, View};

/// A view, and the dungeon that has yet to be read for it.
#[derive(clap::Args)]
pub struct ViewOptions {
    #[command(flatten)]
    view: View,
    #[command(flatten)]
    pub source: Source,
}

impl Deref for ViewOptions {
    type Target = View;

    fn deref(&self) -> &View {
        &self.view
    }
}

impl Look {
    /// The default settings with this look's options applied, ignoring what the user has saved.
    pub fn settings(&self) -> Settings {
        self.over(Settings::default())
    }

    /// The settings for the terminal: this look over NO_COLOR and the user's remembered choices.
    /// Those two have no say in an export.
    pub fn terminal_settings(&self) -> Settings {
        // A state file that cannot be read is ignored here, and the app reports it later.
        let memory = StateFile::of_user().and_then(|file| file.read()).unwrap_or_default();
        let wants_no_colour = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let theme = if wants_no_colour { Some(ThemeName::Mono) } else { memory.theme };
        let remembered = Look { theme, language: memory.language, ..Look::default() };
        self.over(remembered.over(Settings::default()))
    }
}

/// The step to show if `--step` is not given.
pub enum DefaultStep {
    First,
    Last,
}

impl ViewOptions {
    /// Reads the dungeon, and gives an app that shows the view of it.
    pub fn app(&self, settings: Settings, default_step: DefaultStep) -> Result<App> {
        self.app_on(self.source.load()?, settings, default_step)
    }

    /// An app that shows the view of `loaded`. A note is printed for each option that has no
    /// effect.
    pub fn app_on(
        &self,
        loaded: Loaded,
        settings: Settings,
        default_step: DefaultStep,
    ) -> Result<App> {
        let mut notes = loaded.notes.clone();
        let mut app = App::new(Session::new(loaded, settings), fresh_seed()?);
        let mut view = self.view.clone();
        if view.step.is_none() && matches!(default_step, DefaultStep::Last) {
            view.step = Some(LAST_STEP);
        }
        let without_effect = app.show_view(&view).map_err(anyhow::Error::msg)?;
        without_effect.iter().for_each(note);
        notes.extend(without_effect);
        app.show_notes(&notes);
        Ok(app)
    }
}
