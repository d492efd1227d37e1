//! Keeping the edits that the user had no chance, or no patience, to save.
//!
//! They go to a file, with an empty marker file beside it. Each start offers the files that have a
//! marker, and the user's answer removes it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::dungeon::Dungeon;
use crate::memory::StateFile;
use crate::system::monitor::Monitor;
use crate::system::saving::write_dungeon;

const PREFIX: &str = "dungeon-unsaved-";
const MARKER_EXTENSION: &str = "to-offer";

fn own_folder() -> Result<PathBuf> {
    Ok(StateFile::of_user()?.folder().join("unsaved"))
}

/// The folders to try, in order, if our own cannot be written to.
fn other_folders() -> [PathBuf; 2] {
    [std::env::temp_dir(), ".".into()]
}

/// Saves an unsaved `dungeon` to a new file that the next start offers, and gives its path.
pub fn rescue(dungeon: &Dungeon) -> Result<PathBuf> {
    rescue_in_own_folder(dungeon).or_else(|first_error| {
        other_folders().iter().find_map(|folder| rescue_in(folder, dungeon).ok()).ok_or(first_error)
    })
}

fn rescue_in_own_folder(dungeon: &Dungeon) -> Result<PathBuf> {
    let folder = own_folder()?;
    fs::create_dir_all(&folder)?;
    rescue_in(&folder, dungeon)
}

/// Writes `dungeon` to a new private file in `folder`, and marks it for the next start to offer.
fn rescue_in(folder: &Path, dungeon: &Dungeon) -> Result<PathBuf> {
    let file = tempfile::Builder::new().prefix(PREFIX).suffix(".json").tempfile_in(folder)?;
    let path = file.into_temp_path();
    write_dungeon(dungeon, &path, &Monitor::unwatched())?;
    File::create_new(path.with_extension(MARKER_EXTENSION))?;
    Ok(path.keep()?)
}

/// The rescued files whose offer the user has not answered yet, the newest first.
pub fn rescues_to_offer() -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for folder in own_folder().into_iter().chain(other_folders()) {
        // The current folder may be one of the others, by another name.
        let Ok(entries) = fs::canonicalize(folder).and_then(fs::read_dir) else { continue };
        for path in entries.flatten().map(|entry| entry.path()) {
            if awaits_answer(&path) && !paths.contains(&path) {
                paths.push(path);
            }
        }
    }
    let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    let mut oldest_first: Vec<_> = paths.into_iter().map(|path| (modified(&path), path)).collect();
    oldest_first.sort();
    oldest_first.into_iter().rev().map(|(_, path)| path).collect()
}

/// Whether `path` is a rescued dungeon of this user's that is still to be offered.
fn awaits_answer(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(PREFIX)
        && name.ends_with(".json")
        && path.with_extension(MARKER_EXTENSION).exists()
        && is_users_own(path)
}

/// Whether this user owns the file, which matters as all users share the temporary folder.
#[cfg(unix)]
fn is_users_own(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let user = rustix::process::geteuid().as_raw();
    fs::symlink_metadata(path).is_ok_and(|file| file.uid() == user)
}

#[cfg(not(unix))]
fn is_users_own(_: &Path) -> bool {
    true
}

/// Removes the marker of a rescued file, which itself stays. If that fails, it is offered again.
pub fn stop_offering(path: &Path) {
    let _ = fs::remove_file(path.with_extension(MARKER_EXTENSION));
}
