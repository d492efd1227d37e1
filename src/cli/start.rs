//! `dungeon start`

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::output::note;
use crate::check;
use crate::system::files::{shown, write_whole};

#[derive(clap::Args)]
pub struct Start {
    /// A new file, whose name ends in .py, .c, .cpp, .java, .js, .ts, .go or .rs
    file: PathBuf,
}

impl Start {
    pub fn run(self) -> Result<()> {
        let starter = check::starter(&self.file)?;
        let name = shown(&self.file);
        let is_free = self.file.symlink_metadata().is_err();
        ensure!(is_free, "{name} already exists, and was left as it is");
        write_whole(&self.file, |out| Ok(out.write_all(starter.as_bytes())?))?;
        note(format!("Wrote {name}. Fill in the method, then test it with `dungeon check`."));
        Ok(())
    }
}
