//! Opening, saving and exporting. Each is a task: the work on the file, and then what to make of it.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::dialog::{Candidates, Picker, Prompt};
use super::{App, Departure, Document, Intent, Task, WriteOrder};
use crate::dungeon::read::{self, Choices, ReadError, Reading};
use crate::origin::{Loaded, Origin};
use crate::system::files::{self, shown};
use crate::system::monitor::Monitor;
use crate::system::saving::{OwnFile, what_would_be_lost, write_dungeon};

/// How a write ended, if it did not fail.
enum Written<T> {
    Done(T),
    /// Nothing was written, since this would have been lost.
    Held(String),
}

/// Runs `write`, unless the user has to be asked first.
fn guarded<T>(
    order: &WriteOrder,
    own: Option<&OwnFile>,
    write: impl FnOnce(&Path) -> Result<T>,
) -> Result<Written<T>> {
    let loss = if order.may_replace { None } else { what_would_be_lost(&order.path, own) };
    match loss {
        Some(loss) => Ok(Written::Held(loss)),
        None => write(&order.path).map(Written::Done),
    }
}

impl App {
    pub(super) fn open_file(&mut self, path: PathBuf) {
        let named = path.clone();
        let read = move |_: &Monitor| files::read_plain_file(&path, Choices::default());
        self.start(Task::io("Reading", read, move |app, read| {
            let origin = Origin::File(named.clone(), Choices::default());
            let read = read.map_err(|error| {
                let message = format!("{error:#}");
                match error.downcast() {
                    Ok(ReadError::Ambiguous(ambiguity)) => ReadError::Ambiguous(ambiguity),
                    _ => ReadError::Refused(message),
                }
            });
            if let Err(why) = app.offer(read, origin) {
                app.show(Prompt::open().failed(&named, why));
            }
        }));
    }

    /// A typed grid that is refused goes back into the prompt, to be mended.
    pub(super) fn open_text(&mut self, text: String, origin: Origin) {
        let (effort, typed) = (text.len(), (origin == Origin::Typed).then(|| text.clone()));
        let read = move |_: &Monitor| read::from_text(&text, Choices::default());
        let offer = |app: &mut App, read| match (app.offer(read, origin), typed) {
            (Ok(()), _) => {}
            (Err(why), Some(line)) => app.show(Prompt::open().failed(line.as_ref(), why)),
            (Err(why), None) => app.show_error("The paste was not loaded", &why),
        };
        self.start(Task::computing("Reading", effort, read, offer));
    }

    /// Opens what was read, or asks which reading is meant. A refusal is left to the caller.
    fn offer(&mut self, read: Result<Reading, ReadError>, origin: Origin) -> Result<(), String> {
        match read {
            Ok(reading) => {
                self.dialog = None;
                self.carry_out(Intent::load(Loaded::read(reading, origin)));
            }
            Err(ReadError::Ambiguous(ambiguity)) => self.show(Candidates::new(ambiguity, origin)),
            Err(ReadError::Refused(why)) => return Err(why),
        }
        Ok(())
    }

    pub(super) fn write(&mut self, order: WriteOrder) {
        match order.document.clone() {
            Document::Dungeon(then) => self.save(order, then),
            Document::Export => self.export(order),
        }
    }

    fn save(&mut self, order: WriteOrder, then: Option<Departure>) {
        let (solved, own) = (self.session.solved.clone(), self.session.own_file.clone());
        let asked = order.clone();
        let save = move |monitor: &Monitor| {
            guarded(&asked, own.as_ref(), |path| {
                write_dungeon(&solved.dungeon, path, monitor)?;
                Ok(OwnFile::holding(path.into(), &solved.dungeon))
            })
        };
        self.start(Task::io("Saving", save, |app, written| {
            let Some(file) = app.unless_stopped(order, written) else { return };
            app.show_notice(format!("Saved {}", shown(&file.path)));
            app.session.history.mark_saved();
            app.session.origin = Origin::File(file.path.clone(), Choices::default());
            app.withdraw_command_naming(&file.path);
            app.session.own_file = Some(file);
            if let Some(departure) = then {
                app.depart(departure);
            }
        }));
    }

    fn export(&mut self, order: WriteOrder) {
        let (mut copy, asked) = (self.snapshot(), order.clone());
        self.start_export(move |exporter| {
            let export = move |monitor: &Monitor| {
                guarded(&asked, None, |path| {
                    copy.settle();
                    exporter(&copy, path, monitor)
                })
            };
            Task::io("Exporting", export, |app, written| {
                let name = shown(&order.path);
                if let Some(notes) = app.unless_stopped(order, written) {
                    app.show_notice(format!("Exported {name}. {}", notes.join(" ")));
                }
            })
        });
    }

    /// Puts the question or the error that stopped a write, if any did.
    fn unless_stopped<T>(&mut self, order: WriteOrder, written: Result<Written<T>>) -> Option<T> {
        match written {
            Ok(Written::Done(result)) => return Some(result),
            Ok(Written::Held(mut loss)) => {
                let is_named_json = order.path.extension().is_some_and(|end| end == "json");
                if matches!(order.document, Document::Dungeon(_)) && !is_named_json {
                    loss += " It would hold only the grid, as JSON.";
                }
                self.show(Picker::replace(order, loss));
            }
            Err(error) => {
                let prompt = match order.document {
                    Document::Dungeon(then) => Prompt::save(&self.session, then),
                    Document::Export => Prompt::export(&self.session),
                };
                self.show(prompt.failed(&order.path, format!("{error:#}")));
            }
        }
        None
    }
}
