//! The file that holds the app's [`Memory`]. Only the app in a terminal reads or writes it.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use etcetera::BaseStrategy;

use super::json::{self, Unreadable};
use super::{Fact, Memory};
use crate::system::files::{self, shown};

#[derive(Clone)]
pub struct StateFile {
    path: PathBuf,
}

impl StateFile {
    pub fn of_user() -> Result<Self> {
        let folders = etcetera::choose_base_strategy().context("there is no home folder")?;
        let folder = folders.state_dir().unwrap_or_else(|| folders.data_dir());
        Ok(Self { path: folder.join("dungeon").join("state.json") })
    }

    pub fn folder(&self) -> &Path {
        files::folder_of(&self.path)
    }

    pub fn read(&self) -> Result<Memory> {
        let name = shown(&self.path);
        let bytes = match fs::read(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Memory::default()),
            read => read.with_context(|| format!("cannot read {name}"))?,
        };
        // This skips a byte order mark, which an editor may have added.
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        json::read(&text).map_err(|why| match why {
            Unreadable::Damaged => {
                anyhow!("{name} is damaged, and is kept. Delete it to start afresh")
            }
            Unreadable::Newer => anyhow!("{name} is from a newer release, and is kept"),
        })
    }

    /// Adds `fact` to what the file holds now. A file that cannot be understood is left as it is.
    pub fn add(&self, fact: &Fact) -> Result<()> {
        let folder = self.folder();
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", shown(folder)))?;
        // Where the file system has no locks, two writes at the same instant can lose one fact, but
        // never damage the file.
        let lock_file = File::create(self.path.with_extension("lock"));
        if let Ok(file) = &lock_file {
            let _ = fs4::FileExt::lock(file);
        }
        let mut memory = self.read()?;
        memory.add(fact);
        files::write_whole(&self.path, |out| Ok(writeln!(out, "{}", json::write(&memory)?)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::FirstAnswer;
    use crate::view::ThemeName;

    fn file_in(folder: &Path) -> StateFile {
        StateFile { path: folder.join("dungeon/state.json") }
    }

    #[test]
    fn two_apps_writing_at_once_lose_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let answer_pages = |lesson: &str| {
            for page in 0..15 {
                let answer = FirstAnswer { said: "7".into(), is_right: true };
                let fact = Fact::Answered { lesson: lesson.into(), page: page.to_string(), answer };
                file_in(folder.path()).add(&fact).unwrap();
            }
        };
        std::thread::scope(|scope| {
            scope.spawn(|| answer_pages("one"));
            answer_pages("other");
        });
        let memory = file_in(folder.path()).read().unwrap();
        assert_eq!(
            ["one", "other"].map(|name| memory.lesson(name).unwrap().answers.len()),
            [15; 2]
        );
    }

    #[test]
    fn a_damaged_or_newer_file_is_reported_and_kept() {
        let folder = tempfile::tempdir().unwrap();
        let file = file_in(folder.path());
        assert_eq!(file.read().unwrap(), Memory::default());
        file.add(&Fact::Theme(ThemeName::Dark)).unwrap();
        for (text, cause) in [("{\"vers", "is damaged"), ("{\"version\":2}", "newer release")] {
            fs::write(&file.path, text).unwrap();
            assert!(file.read().unwrap_err().to_string().contains(cause));
            assert!(file.add(&Fact::Theme(ThemeName::Light)).is_err());
            assert_eq!(fs::read_to_string(&file.path).unwrap(), text);
        }
    }
}
