//! Reading a dungeon from a file, and writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::{NamedTempFile, TempPath};

use crate::dungeon::read::{self, Choices, Reading};
use crate::text::harmless;

/// A path as text that is safe to show on a terminal.
pub fn shown(path: &Path) -> String {
    harmless(&path.to_string_lossy())
}

pub fn read_dungeon(path: &Path, choices: Choices) -> Result<Reading> {
    let file = File::open(path).with_context(|| format!("cannot open {}", shown(path)))?;
    read::from_stream(file, choices).with_context(|| shown(path))
}

/// Reads a dungeon, but not from a pipe or a device, which could keep the app waiting for ever.
pub fn read_plain_file(path: &Path, choices: Choices) -> Result<Reading> {
    ensure!(!path.is_dir(), "{} is a folder", shown(path));
    ensure!(!path.exists() || path.is_file(), "{} is not a file", shown(path));
    read_dungeon(path, choices)
}

/// Writes a file whole or not at all: `fill` writes beside `path`, and a rename follows.
pub fn write_whole(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    PendingFile::write(path, fill)?.put_in_place()
}

/// A finished file that has not taken its place yet. Dropping it removes it.
pub struct PendingFile {
    temporary: TempPath,
    /// Its place, as the user named that.
    pub path: PathBuf,
    /// Its place after following any links.
    target: PathBuf,
}

impl PendingFile {
    /// Has `fill` write a temporary file beside `path`, with the permissions of any file there.
    pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Self> {
        let write = || -> Result<Self> {
            let target = link_target(path)?;
            let mut temporary = temporary_beside(&target)?;
            let mut out = BufWriter::with_capacity(1 << 16, temporary.as_file_mut());
            fill(&mut out)?;
            out.into_inner().map_err(|failed| failed.into_error())?.sync_all()?;
            Ok(Self { temporary: temporary.into_temp_path(), path: path.into(), target })
        };
        write().with_context(|| format!("cannot write {}", shown(path)))
    }

    /// Whether a file is in its place already, and is not known to have the same bytes.
    pub fn would_change_a_file(&self) -> bool {
        self.target.exists() && !have_same_bytes(&self.temporary, &self.target).unwrap_or(false)
    }

    pub fn put_in_place(self) -> Result<()> {
        let renamed = self.temporary.persist(&self.target).map_err(|failed| failed.error);
        renamed.with_context(|| format!("cannot write {}", shown(&self.path)))
    }
}

/// An empty file that can be renamed to `target`, with the permissions of any file there.
fn temporary_beside(target: &Path) -> Result<NamedTempFile> {
    let folder = folder_of(target);
    ensure!(folder.is_dir(), "there is no folder {}", shown(folder));
    let temporary = tempfile::Builder::new()
        .prefix(".dungeon")
        .make_in(folder, |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(target) {
        ensure!(!old.is_dir(), "it is a folder");
        ensure!(old.is_file(), "it is not a file");
        ensure!(!old.permissions().readonly(), "it is read-only");
        temporary.as_file().set_permissions(old.permissions())?;
    }
    Ok(temporary)
}

fn have_same_bytes(a: &Path, b: &Path) -> io::Result<bool> {
    Ok(fs::metadata(a)?.len() == fs::metadata(b)?.len() && fs::read(a)? == fs::read(b)?)
}

/// Whether both names lead to one file, by whatever spelling or link.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    #[cfg(unix)]
    let identity = |path| {
        use std::os::unix::fs::MetadataExt;
        fs::metadata(path).map(|file| (file.dev(), file.ino()))
    };
    #[cfg(not(unix))]
    let identity = fs::canonicalize;
    matches!((identity(a), identity(b)), (Ok(a), Ok(b)) if a == b)
}

/// The folder that holds `path`, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where the links from `path` end, whether a file is there or not. Writing there keeps the links.
fn link_target(path: &Path) -> Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut target = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&target) else { return Ok(target) };
        target = folder_of(&target).join(next);
    }
    bail!("its links go round in a circle")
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

    #[test]
    fn a_folder_is_called_a_folder() {
        let folder = tempfile::tempdir().unwrap();
        let written = write_whole(folder.path(), |_| Ok(())).unwrap_err();
        let read = read_plain_file(folder.path(), Choices::default()).unwrap_err();
        assert!([written, read].iter().all(|error| format!("{error:#}").ends_with("is a folder")));
    }

    #[test]
    #[cfg(unix)]
    fn a_link_stays_a_link_even_if_it_dangles() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second, end, circle] =
            ["first", "second", "end", "circle"].map(|name| folder.path().join(name));
        for (target, link) in [("second", &first), ("end", &second), ("circle", &circle)] {
            std::os::unix::fs::symlink(target, link).unwrap();
        }
        for text in ["made", "replaced"] {
            write_whole(&first, |out| Ok(out.write_all(text.as_bytes())?)).unwrap();
            assert_eq!(fs::read_to_string(&end).unwrap(), text);
        }
        assert!(write_whole(&circle, |_| Ok(())).is_err());
        assert!([first, second, circle].iter().all(|link| link.is_symlink()));
    }
}
