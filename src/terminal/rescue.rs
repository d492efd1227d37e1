//! Keeping the edits that the user had no chance, or no patience, to save.
//!
//! After a hang-up there is no terminal to print a path on, so the next start offers the file. An
//! empty mark beside it says that this is still to do.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::dungeon::Dungeon;
use crate::memory::StateFile;
use crate::system::monitor::Monitor;
use crate::system::saving::write_dungeon;

const MARK: &str = "to-offer";

fn own_folder() -> Result<PathBuf> {
    Ok(StateFile::of_user()?.folder().join("unsaved"))
}

/// Tries the state folder, then the temporary one, then the current one.
pub fn rescue(dungeon: &Dungeon) -> Result<PathBuf> {
    rescue_for_next_start(dungeon).or_else(|first_error| {
        let others = [std::env::temp_dir(), ".".into()];
        others.iter().find_map(|folder| rescue_in(folder, dungeon).ok()).ok_or(first_error)
    })
}

fn rescue_for_next_start(dungeon: &Dungeon) -> Result<PathBuf> {
    let folder = own_folder()?;
    fs::create_dir_all(&folder)?;
    let path = rescue_in(&folder, dungeon)?;
    fs::write(path.with_extension(MARK), "")?;
    Ok(path)
}

/// Only the user may read the file.
fn rescue_in(folder: &Path, dungeon: &Dungeon) -> Result<PathBuf> {
    let file =
        tempfile::Builder::new().prefix("dungeon-unsaved-").suffix(".json").tempfile_in(folder)?;
    let path = file.into_temp_path();
    write_dungeon(dungeon, &path, &Monitor::unwatched())?;
    Ok(path.keep()?)
}

/// The rescued files that no start has offered yet, the newest first.
pub fn rescues_to_offer() -> Vec<PathBuf> {
    let Ok(entries) = own_folder().and_then(|folder| Ok(fs::read_dir(folder)?)) else {
        return Vec::new();
    };
    let is_marked = |path: &PathBuf| {
        path.extension().is_some_and(|end| end == "json") && path.with_extension(MARK).exists()
    };
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).filter(is_marked).collect();
    paths.sort_by_cached_key(|path| fs::metadata(path).and_then(|file| file.modified()).ok());
    paths.reverse();
    paths
}

/// The file itself stays. Should this fail, it is only offered again.
pub fn mark_offered(path: &Path) {
    let _ = fs::remove_file(path.with_extension(MARK));
}
