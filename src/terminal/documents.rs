//! The files that the app asks to have read and written.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use ratatui::layout::Size;

use crate::app::{App, Document};
use crate::dungeon::read::Choices;
use crate::export::{self, Job};
use crate::files::{self, shown};
use crate::origin::{Loaded, Origin};

pub fn open(app: &mut App, path: PathBuf) {
    let read = || {
        // A pipe or a device could keep the app waiting for ever, with no key to stop it.
        ensure!(!path.exists() || path.is_file(), "{} is not a file", shown(&path));
        files::read_dungeon(&path, Choices::default())
    };
    match read() {
        Ok(reading) => app.open(Loaded::read(reading, Origin::File(path, Choices::default()))),
        Err(error) => app.report("Not opened", &format!("{error:#}")),
    }
}

pub fn write(app: &mut App, path: PathBuf, document: Document, may_replace: bool, size: Size) {
    if !may_replace && path.is_file() {
        return app.ask_to_replace(path, document);
    }
    match document {
        Document::Dungeon(then) => match save(app, &path) {
            Ok(()) => app.saved(path, then),
            Err(error) => app.report(
                "Not saved",
                &format!("{error:#}\nThe dungeon is still here, as you left it."),
            ),
        },
        Document::Export => match export::to_file(&path, &Job::new(app, size)) {
            Ok(note) => {
                app.notice =
                    Some(format!("Exported {}. {}", shown(&path), note.unwrap_or_default()))
            }
            Err(error) => app.report("Not exported", &format!("{error:#}")),
        },
    }
}

fn save(app: &App, path: &Path) -> Result<()> {
    files::write_whole(path, |out| Ok(writeln!(out, "{:#}", app.session.solved.dungeon)?))
}

/// For edits that the user had no chance, or no patience, to save.
pub fn rescue(app: &App) -> Result<PathBuf> {
    let path =
        tempfile::Builder::new().prefix("dungeon-unsaved-").suffix(".json").tempfile()?.keep()?.1;
    save(app, &path)?;
    Ok(path)
}
