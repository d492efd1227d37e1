//! `dungeon start`

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::note;
use crate::check;
use crate::system::files::shown;

#[derive(clap::Args)]
pub struct Start {
    /// A new file, whose name ends in .py, .cpp, .java, .js, .ts, .go or .rs
    file: PathBuf,
}

impl Start {
    pub fn run(self) -> Result<()> {
        let (starter, name) = (check::starter(&self.file)?, shown(&self.file));
        match File::create_new(&self.file) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                bail!("{name} already exists, and was left as it is")
            }
            created => created
                .and_then(|mut file| file.write_all(starter.as_bytes()))
                .with_context(|| format!("cannot write {name}"))?,
        }
        note(format!("Wrote {name}. Fill in the method, then test it with `dungeon check`."));
        Ok(())
    }
}
