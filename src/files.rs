//! Reading a dungeon from a file, and writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::dungeon::read::{self, Choices, Reading};
use crate::text::harmless;

/// A path as it may be shown.
pub fn shown(path: &Path) -> String {
    harmless(&path.to_string_lossy())
}

pub fn read_dungeon(path: &Path, choices: Choices) -> Result<Reading> {
    let file = File::open(path).with_context(|| format!("cannot open {}", shown(path)))?;
    read::from_stream(file, choices).with_context(|| shown(path))
}

/// Writes beside `path`, and renames only once `fill` has succeeded.
pub fn write_whole(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let write = || {
        // A link stays a link: its target is what gets replaced.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = target.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        ensure!(folder.is_dir(), "there is no folder {}", shown(folder));
        let mut draft = tempfile::Builder::new()
            .prefix(".dungeon")
            .make_in(folder, |path| File::create_new(path))?;
        if let Ok(old) = fs::metadata(&target) {
            ensure!(old.is_file(), "it is not a file");
            ensure!(!old.permissions().readonly(), "it is read-only");
            draft.as_file().set_permissions(old.permissions())?;
        }
        let mut out = BufWriter::new(draft.as_file_mut());
        fill(&mut out)?;
        out.into_inner().map_err(|failed| failed.into_error())?.sync_all()?;
        draft.persist(&target).map_err(|failed| failed.error)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", shown(path)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.json");
        write_whole(&path, |out| Ok(out.write_all(b"old")?)).unwrap();
        let failed = write_whole(&path, |out| {
            out.write_all(b"half")?;
            anyhow::bail!("the disk is full")
        });
        assert!(failed.is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
