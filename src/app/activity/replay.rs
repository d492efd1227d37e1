//! A learner's file, whose run on the dungeon at hand is what the session steps through.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use crate::check::trace::Replayed;
use crate::check::{self, Conditions, Fix};
use crate::dungeon::Dungeon;
use crate::system::files::shown;
use crate::system::monitor::Monitor;
use crate::text::{Ink, Phrase, phrase};

/// How a file is run, as it is now. Tests stand in for it, so as to need no other language.
pub trait LearnersCode: Send + Sync {
    /// With no `dungeon`, on the smallest that breaks it.
    fn run(&self, path: &Path, dungeon: Option<&Dungeon>, monitor: &Monitor) -> Result<Replayed>;

    /// The edit that makes it pass, or else why there is none.
    fn find_fix(&self, path: &Path, monitor: &Monitor) -> Result<Result<Fix, String>>;
}

impl LearnersCode for Conditions {
    fn run(&self, path: &Path, dungeon: Option<&Dungeon>, monitor: &Monitor) -> Result<Replayed> {
        check::replay(path, dungeon, *self, monitor)
    }

    fn find_fix(&self, path: &Path, monitor: &Monitor) -> Result<Result<Fix, String>> {
        check::find_fix(path, *self, monitor)
    }
}

#[derive(Clone)]
pub struct Replay {
    pub path: PathBuf,
    pub code: Arc<dyn LearnersCode>,
    /// Whether the file as last saved could not be run, so that the run on show is an earlier one.
    pub is_broken: bool,
}

impl Replay {
    pub fn subject(&self) -> Phrase {
        let name = shown(self.path.file_name().map_or(&*self.path, Path::new));
        phrase![name, Ink::Bad.of(if self.is_broken { " (does not run as saved)" } else { "" })]
    }
}
