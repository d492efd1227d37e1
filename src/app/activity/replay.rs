//! A learner's file, whose run on the dungeon at hand is what the session steps through.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::check::trace::Replayed;
use crate::dungeon::Dungeon;
use crate::system::files::shown;
use crate::system::monitor::Monitor;
use crate::text::{Ink, Phrase, phrase};

/// Runs the file as it is now on a dungeon, or with none on the smallest that breaks it.
/// The app starts no program itself, so it is handed this.
pub type Rerun = Arc<dyn Fn(Option<&Dungeon>, &Monitor) -> Result<Replayed, String> + Send + Sync>;

#[derive(Clone)]
pub struct Replay {
    pub path: PathBuf,
    pub rerun: Rerun,
    /// Whether the file as last saved could not be run, so that the run on show is an earlier one.
    pub is_broken: bool,
}

impl Replay {
    pub fn subject(&self) -> Phrase {
        let name = shown(self.path.file_name().map_or(&*self.path, Path::new));
        phrase![name, Ink::Bad.of(if self.is_broken { " (does not run as saved)" } else { "" })]
    }
}
