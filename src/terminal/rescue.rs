//! Keeping the edits that the user had no chance, or no patience, to save.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::dungeon::Dungeon;
use crate::system::monitor::Monitor;
use crate::system::saving::write_dungeon;

/// Tries the temporary folder, then the current one, then the user's home.
pub fn rescue(dungeon: &Dungeon) -> Result<PathBuf> {
    let mut rescued = rescue_in(&std::env::temp_dir(), dungeon);
    for folder in [std::env::current_dir().ok(), std::env::home_dir()].into_iter().flatten() {
        rescued = rescued.or_else(|first_error| rescue_in(&folder, dungeon).or(Err(first_error)));
    }
    rescued
}

fn rescue_in(folder: &Path, dungeon: &Dungeon) -> Result<PathBuf> {
    let file =
        tempfile::Builder::new().prefix("dungeon-unsaved-").suffix(".json").tempfile_in(folder)?;
    let path = file.into_temp_path();
    write_dungeon(dungeon, &path, &Monitor::unwatched())?;
    Ok(path.keep()?)
}
