//! The files that the app asks to have read and written.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use ratatui::layout::Size;

use crate::app::{App, Document};
use crate::export::{self, Job};
use crate::files::{self, shown};
use crate::origin::{Loaded, Origin};

pub fn open(app: &mut App, path: &Path) {
    let read = |choices| {
        // A pipe or a device could keep the app waiting for ever, with no key to stop it.
        ensure!(!path.exists() || path.is_file(), "{} is not a file", shown(path));
        Ok(Loaded::read(files::read_dungeon(path, choices)?, Origin::File(path.into(), choices)))
    };
    if let Err(error) = app.open(read) {
        app.ask_again(path, None, format!("{error:#}"));
    }
}

pub fn write(app: &mut App, path: PathBuf, document: Document, may_replace: bool, size: Size) {
    if !may_replace && path.is_file() {
        return app.ask_to_replace(path, document);
    }
    let written = match &document {
        Document::Dungeon(then) => save(app, &path).map(|()| app.saved(path.clone(), then.clone())),
        Document::Export => export::to_file(&path, &Job::new(app, size)).map(|notes| {
            app.notice = Some(format!("Exported {}. {}", shown(&path), notes.join(" ")));
        }),
    };
    if let Err(error) = written {
        app.ask_again(&path, Some(document), format!("{error:#}"));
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
