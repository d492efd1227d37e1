//! Running the app in the terminal, and what is printed once it ends.

use anyhow::{Context, Result};

use super::output::note;
use super::source::fresh_seed;
use crate::app::{App, Session, Settings};
use crate::memory::StateFile;
use crate::origin::Loaded;
use crate::system::files::shown;
use crate::{export, terminal};

/// An app on `loaded`, or an error if there is no terminal to run it in.
pub fn app_on(loaded: Loaded, settings: Settings) -> Result<App> {
    terminal::require()?;
    Ok(App::new(Session::new(loaded, settings), fresh_seed()?))
}

/// Runs the app in the terminal until it ends, and then rescues any unsaved edits.
pub fn visualize(app: App) -> Result<()> {
    visualize_from(app, |_| {})
}

/// As [`visualize`], but `begin` first starts an activity, once the app has read the state file.
pub fn visualize_from(mut app: App, begin: impl FnOnce(&mut App)) -> Result<()> {
    app.recall(StateFile::of_user());
    app.exporter = Some(export::export_view);
    begin(&mut app);
    run_and_rescue(app)
}

/// Offers any dungeons that an earlier run rescued, runs the app, and rescues its unsaved edits.
fn run_and_rescue(mut app: App) -> Result<()> {
    let rescued = terminal::rescues_to_offer();
    // A class is not asked about the lecturer's old edits. They wait for another start.
    if !rescued.is_empty() && app.dialog().is_none() && !app.session.settings.present {
        app.offer_rescued(&rescued);
    }
    let outcome = terminal::run(&mut app);
    if let Some(command) = &app.asked_command {
        note(&command.line);
    }
    app.copied_pages.iter().for_each(note);
    // Each is tried, even if another could not be written.
    let rescues: Vec<_> = app.unsaved_dungeons().map(terminal::rescue).collect();
    for path in rescues.iter().flatten() {
        note(format!("The unsaved edits are kept in {}", shown(path)));
    }
    for rescue in rescues {
        rescue.context("the unsaved edits are lost")?;
    }
    outcome.context("the terminal failed")
}
