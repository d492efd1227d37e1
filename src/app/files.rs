//! Opening, saving, exporting and remembering. Each is a job, and then what to make of its result.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::dialog::{Candidates, Dialog, Picker, Prompt};
use super::state::UNUSED_ENTROPY;
use super::{App, ColourDepth, Document, Job, JobResult, Response, Session, WriteOrder};
use crate::dungeon::read::{self, Choices, ReadError, Reading};
use crate::lesson::Lesson;
use crate::memory::{Fact, StateFile};
use crate::origin::{Loaded, Origin};
use crate::system::files::{self, shown};
use crate::system::monitor::Monitor;
use crate::system::saving::{OwnFile, Written, what_would_be_lost, write_dungeon};

impl App {
    /// Starts a job that reads the dungeon at `path`, to be opened next.
    pub(super) fn open_file(&mut self, path: PathBuf) {
        self.start(Job::io("Reading", |_| {
            let read = files::read_plain_file(&path, Choices::default()).map_err(|error| {
                // An ambiguity becomes a question to the user, and any other error a message.
                let message = format!("{error:#}");
                match error.downcast() {
                    Ok(ReadError::Ambiguous(ambiguity)) => ReadError::Ambiguous(ambiguity),
                    _ => ReadError::Refused(message),
                }
            });
            JobResult::Read(Origin::File(path.clone(), Choices::default()), Some(path), read)
        }));
    }

    /// Starts a job that reads a typed or pasted `text` as a dungeon, to be opened next.
    pub(super) fn open_text(&mut self, text: String, origin: Origin) {
        self.start(Job::computing("Reading", text.len(), |_| {
            let read = read::from_text(&text, Choices::default());
            let prompt_line = (origin == Origin::Typed).then(|| text.into());
            JobResult::Read(origin, prompt_line, read)
        }));
    }

    /// Opens what was read, or asks which reading is meant. `prompt_line` is the file name or grid
    /// that was typed, which goes back into the prompt if it is refused. A paste has none.
    pub(super) fn open_reading(
        &mut self,
        origin: Origin,
        prompt_line: Option<PathBuf>,
        read: Result<Reading, ReadError>,
    ) {
        self.dialog = None;
        match (read, prompt_line) {
            (Ok(reading), _) => self.carry_out(Response::load(Loaded::read(reading, origin))),
            (Err(ReadError::Ambiguous(ambiguity)), _) => {
                self.show_dialog(Dialog::Candidates(Box::new(Candidates::new(ambiguity, origin))))
            }
            (Err(refusal), Some(line)) => {
                self.show_dialog(Dialog::Prompt(Prompt::open().failed(&line, refusal.to_string())))
            }
            (Err(refusal), None) => {
                self.show_error("The paste was not loaded", &refusal.to_string())
            }
        }
    }

    /// Asks whether to open the edits that an earlier run had to leave in a file.
    pub fn offer_rescued(&mut self, paths: &[PathBuf]) {
        self.show_dialog(Dialog::Picker(Picker::rescued(paths)));
    }

    pub(super) fn write(&mut self, order: WriteOrder) {
        match order.document {
            Document::Dungeon(_) => self.save(order),
            Document::Export => self.export(order),
        }
    }

    /// The session whose dungeon `document` is of: the one that the user was asked about on the way
    /// somewhere, or else the one on screen.
    fn session_to_write(&self, document: &Document) -> &Session {
        match document {
            Document::Dungeon(Some(departure)) => {
                self.edits_at_stake(departure).unwrap_or(&self.session)
            }
            _ => &self.session,
        }
    }

    pub(super) fn prompt_for_name(&self, document: Document) -> Prompt {
        let session = self.session_to_write(&document);
        Prompt::write(document, session)
    }

    fn save(&mut self, order: WriteOrder) {
        let session = Box::new(self.session_to_write(&order.document).clone());
        self.start(Job::io("Saving", move |monitor| {
            let path = &order.path;
            let dungeon = &session.solved.dungeon;
            let own_file = session.own_file.as_ref();
            let loss = if order.may_replace { None } else { what_would_be_lost(path, own_file) };
            let written = match loss {
                Some(loss) => Ok(Written::NeedsConsent(loss)),
                None => write_dungeon(dungeon, path, monitor)
                    .map(|()| Written::Done(OwnFile::holding(path.clone(), dungeon))),
            };
            JobResult::Saved(order, session, written)
        }));
    }

    /// Reports how a save went, and if it worked, marks the edits saved and resumes any departure.
    pub(super) fn saved(
        &mut self,
        order: WriteOrder,
        saved: &Session,
        written: Result<Written<OwnFile>>,
    ) {
        let Some(file) = self.result_of_write(&order, written) else { return };
        self.show_notice(format!("Saved {}", shown(&file.path)));
        self.forget_command_that_names(&file.path);
        self.unsaved.note_saved(saved);
        let before_detour = self.before_detour.as_mut().map(|screen| &mut screen.session);
        for session in [&mut self.session].into_iter().chain(before_detour) {
            if Arc::ptr_eq(&session.solved, &saved.solved) {
                session.note_saved(file.clone());
            }
        }
        if let Document::Dungeon(Some(departure)) = order.document {
            self.forget_edits_and_depart(saved, departure);
        }
    }

    /// All that is on screen but a dialog, for an export to draw on its own thread.
    pub(super) fn snapshot(&self) -> Self {
        let mut copy = Self::new(self.session.clone(), UNUSED_ENTROPY);
        copy.session.player.motion = None;
        copy.session.settings.depth = ColourDepth::TrueColour;
        copy.mode = self.mode.clone();
        copy.activity = self.activity.clone();
        copy
    }

    /// Starts a job that exports what is on screen to the file that `order` names.
    fn export(&mut self, order: WriteOrder) {
        let mut copy = self.snapshot();
        let exporter = self.exporter;
        let mut never_replaced = Vec::from_iter(self.watched_file().map(PathBuf::from));
        if let Origin::File(path, _) = &self.session.origin {
            never_replaced.push(path.clone());
        }
        self.start(Job::io("Exporting", move |monitor| {
            copy.settle();
            let written = match exporter {
                Some(export) => {
                    export(&copy, &order.path, &never_replaced, order.may_replace, monitor)
                }
                None => Err(anyhow!("nothing can be exported from here")),
            };
            JobResult::Exported(order, written)
        }));
    }

    /// Reports how an export went, or asks again if the file was not written.
    pub(super) fn exported(&mut self, order: WriteOrder, written: Result<Written<Vec<String>>>) {
        if let Some(notes) = self.result_of_write(&order, written) {
            self.show_notice(format!("Exported {}. {}", shown(&order.path), notes.join(" ")));
        }
    }

    /// Gives the result of a write that was done. For any other, it shows the question or the error
    /// that stopped it.
    fn result_of_write<T>(&mut self, order: &WriteOrder, written: Result<Written<T>>) -> Option<T> {
        match written {
            Ok(Written::Done(result)) => return Some(result),
            Ok(Written::NeedsConsent(mut loss)) => {
                let is_named_json = order.path.extension().is_some_and(|end| end == "json");
                if matches!(order.document, Document::Dungeon(_)) && !is_named_json {
                    loss += " It would hold only the grid, as JSON.";
                }
                self.show_dialog(Dialog::Picker(Picker::replace(order.clone(), loss)));
            }
            Err(error) => {
                let prompt = self.prompt_for_name(order.document.clone());
                self.show_dialog(Dialog::Prompt(prompt.failed(&order.path, format!("{error:#}"))));
            }
        }
        None
    }

    /// The learner's code or the lecture, which is read again whenever it is saved.
    fn watched_file(&self) -> Option<&Path> {
        match &self.paused_lesson {
            Some(screen) => screen.activity.watched_file(),
            None => self.main_activity().watched_file(),
        }
    }

    /// Reloads the lesson or reruns the learner's code, if `path` is the watched file.
    pub(super) fn file_changed(&mut self, path: &Path, bytes: Vec<u8>) {
        if self.watched_file() != Some(path) {
            return;
        }
        let Some(replay) = self.main_activity().replay().cloned() else {
            return self.read_lesson(path, bytes);
        };
        // An open message is about the code before this save, so it is closed.
        self.dialog.take_if(|dialog| matches!(dialog, Dialog::Message(_)));
        // A detour that shows the code's own run is kept, and any other ends. But a what-if is
        // left on screen, so that the code runs on the edited dungeon.
        if self.activity.replay().is_some() {
            self.keep_detour();
        } else if !self.unsaved.has_what_if() {
            self.end_detour();
        }
        self.start(replay.run_saved_file(&self.session));
    }

    /// Starts a job that parses `bytes`, the lesson file just saved at `path`, to replace the
    /// lesson.
    fn read_lesson(&mut self, path: &Path, bytes: Vec<u8>) {
        let name = PathBuf::from(path.file_name().unwrap_or_default());
        let read = move |_: &Monitor| {
            JobResult::LessonRead(Lesson::read(&name, &bytes).map_err(|error| error.summary()))
        };
        // Even a short lesson can ask for a large dungeon.
        self.start(Job::computing("Reloading", Job::UNKNOWN_EFFORT, read));
    }

    /// Loads what earlier runs remembered from the state `file`, and writes new facts to it from
    /// now on. Until this is called, the app touches no state file.
    pub fn recall(&mut self, file: Result<StateFile>) {
        match file.and_then(|file| Ok((file.read()?, file))) {
            Ok((memory, file)) => {
                self.memory = memory;
                self.state_file = Some(file);
            }
            Err(error) => self.stop_remembering(&error),
        }
    }

    /// Adds `fact` to the memory, and to the state file if it is new.
    pub(super) fn remember(&mut self, fact: Fact) {
        let before = self.memory.clone();
        self.memory.add(&fact);
        if self.memory == before {
            return;
        }
        let Some(file) = self.state_file.clone() else { return };
        let write = move |_: &Monitor| JobResult::Remembered(file.add(&fact));
        self.start(Job::io("Remembering", write).in_background());
    }

    /// Gives up on the state file after `error`, and adds that to any notice on screen.
    pub(super) fn stop_remembering(&mut self, error: &anyhow::Error) {
        self.state_file = None;
        let earlier = self.notice.take().map(|notice| notice + " ").unwrap_or_default();
        self.show_notice(format!("{earlier}Nothing will be remembered: {error:#}."));
    }
}
