//! Opening, saving and exporting. Each is a task: the work on the file, and then what to make of it.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::dialog::{Candidates, Menu, Prompt};
use super::{App, Departure, Document, Intent, Task, Writing};
use crate::dungeon::Dungeon;
use crate::dungeon::read::{self, Choices, ReadError, Reading};
use crate::files::{self, Draft, shown};
use crate::monitor::Monitor;
use crate::origin::{Loaded, Origin};

/// The JSON file that the dungeon came from or went to, which a save suggests.
#[derive(Clone)]
pub struct OwnFile {
    pub path: PathBuf,
    /// Of the dungeon that it held then.
    fingerprint: u64,
}

impl OwnFile {
    pub fn of(Loaded { dungeon, origin, notes }: &Loaded) -> Option<Self> {
        let Origin::File(path, choices) = origin else { return None };
        let is_json = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"));
        (is_json && *choices == Choices::default() && notes.is_empty())
            .then(|| Self::holding(path.clone(), dungeon))
    }

    fn holding(path: PathBuf, dungeon: &Dungeon) -> Self {
        Self { path, fingerprint: fingerprint(dungeon) }
    }
}

fn fingerprint(dungeon: &Dungeon) -> u64 {
    let mut hasher = DefaultHasher::new();
    (dungeon.size().cols, dungeon.cells()).hash(&mut hasher);
    hasher.finish()
}

/// What a write to `path` would destroy, as a sentence. The dungeon's own file loses nothing while
/// it holds the bare grid, as we last knew it.
fn what_would_be_lost(path: &Path, own: Option<&OwnFile>) -> Option<String> {
    let name = shown(path);
    let is_same_file =
        |own: &&OwnFile| fs::canonicalize(&own.path).ok() == fs::canonicalize(path).ok();
    if !path.is_file() {
        return None;
    }
    let Some(own) = own.filter(is_same_file) else {
        return Some(format!("{name} already exists."));
    };
    let held = files::read_dungeon(path, Choices::default());
    if !held.is_ok_and(|held| fingerprint(&held.dungeon) == own.fingerprint) {
        return Some(format!("{name} has changed since it was opened or saved."));
    }
    let is_bare = is_bare_grid(path).unwrap_or(false);
    (!is_bare).then(|| format!("{name} holds more than the grid, and the rest would be lost."))
}

fn is_bare_grid(path: &Path) -> io::Result<bool> {
    const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
    for (index, byte) in BufReader::new(fs::File::open(path)?).bytes().enumerate() {
        let byte = byte?;
        let is_of_grid = matches!(byte, b'0'..=b'9' | b'-' | b',' | b'[' | b']');
        if !(is_of_grid || byte.is_ascii_whitespace() || BYTE_ORDER_MARK.get(index) == Some(&byte))
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Counts the lines that pass as the work done, and fails once the work is cancelled.
struct Metered<'a> {
    out: &'a mut dyn Write,
    monitor: &'a Monitor,
    done: usize,
    total: usize,
}

impl Write for Metered<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.contains(&b'\n') {
            self.done += 1;
            self.monitor.report(self.done, self.total).map_err(io::Error::other)?;
        }
        self.out.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

pub fn write_dungeon(dungeon: &Dungeon, path: &Path, monitor: &Monitor) -> Result<()> {
    let draft = Draft::write(path, |out| {
        let mut out = Metered { out, monitor, done: 0, total: dungeon.size().rows };
        Ok(writeln!(out, "{dungeon:#}")?)
    })?;
    monitor.commit()?;
    draft.keep()
}

/// How a write ended, if it did not fail.
enum Written<T> {
    Done(T),
    /// Nothing was written, since this would have been lost.
    Held(String),
}

/// Runs `write`, unless the user has to be asked first.
fn guarded<T>(
    writing: &Writing,
    own: Option<&OwnFile>,
    write: impl FnOnce(&Path) -> Result<T>,
) -> Result<Written<T>> {
    let loss = if writing.may_replace { None } else { what_would_be_lost(&writing.path, own) };
    match loss {
        Some(loss) => Ok(Written::Held(loss)),
        None => write(&writing.path).map(Written::Done),
    }
}

impl App {
    pub(super) fn open_file(&mut self, path: PathBuf) {
        let named = path.clone();
        let read = move |_: &Monitor| {
            // A pipe or a device could keep the task waiting for ever.
            ensure!(!path.exists() || path.is_file(), "{} is not a file", shown(&path));
            files::read_dungeon(&path, Choices::default())
        };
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
            (Err(why), None) => app.report("The paste was not loaded", &why),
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

    pub(super) fn write(&mut self, writing: Writing) {
        match writing.document.clone() {
            Document::Dungeon(then) => self.save(writing, then),
            Document::Export => self.export(writing),
        }
    }

    fn save(&mut self, writing: Writing, then: Option<Departure>) {
        let (solved, own) = (self.session.solved.clone(), self.session.own_file.clone());
        let asked = writing.clone();
        let save = move |monitor: &Monitor| {
            guarded(&asked, own.as_ref(), |path| {
                write_dungeon(&solved.dungeon, path, monitor)?;
                Ok(OwnFile::holding(path.into(), &solved.dungeon))
            })
        };
        self.start(Task::io("Saving", save, |app, written| {
            let Some(file) = app.unless_stopped(writing, written) else { return };
            app.notify(format!("Saved {}", shown(&file.path)));
            app.session.history.mark_saved();
            app.session.origin = Origin::File(file.path.clone(), Choices::default());
            app.withdraw_command_naming(&file.path);
            app.session.own_file = Some(file);
            if let Some(departure) = then {
                app.depart(departure);
            }
        }));
    }

    fn export(&mut self, writing: Writing) {
        let (mut copy, asked) = (self.snapshot(), writing.clone());
        self.start_export(move |exporter| {
            let export = move |monitor: &Monitor| {
                guarded(&asked, None, |path| {
                    copy.settle();
                    exporter(&copy, path, monitor)
                })
            };
            Task::io("Exporting", export, |app, written| {
                let name = shown(&writing.path);
                if let Some(notes) = app.unless_stopped(writing, written) {
                    app.notify(format!("Exported {name}. {}", notes.join(" ")));
                }
            })
        });
    }

    /// Puts the question or the error that stopped a write, if any did.
    fn unless_stopped<T>(&mut self, writing: Writing, written: Result<Written<T>>) -> Option<T> {
        match written {
            Ok(Written::Done(result)) => return Some(result),
            Ok(Written::Held(loss)) => self.show(Menu::replace(writing, loss)),
            Err(error) => {
                let prompt = match writing.document {
                    Document::Dungeon(then) => Prompt::save(&self.session, then),
                    Document::Export => Prompt::export(&self.session),
                };
                self.show(prompt.failed(&writing.path, format!("{error:#}")));
            }
        }
        None
    }
}
