//! Carrying out an [`Intent`], and hearing how a [`Request`] went. No edit is lost on the way.

use std::path::{Path, PathBuf};

use super::dialog::{Menu, Message, Prompt};
use super::{Action, App, Departure, Document, Intent, ModeName, Page, Request};
use crate::approach::TABLE;
use crate::dungeon::read::Choices;
use crate::files::shown;
use crate::origin::{Loaded, Origin};
use crate::text::Phrase;

impl App {
    pub(super) fn carry_out(&mut self, intent: Intent) {
        match intent {
            Intent::Nothing => {}
            Intent::Tell(notice) => self.notice = Some(notice),
            Intent::Choose(approach) => match self.session.choose(approach) {
                Ok(()) => {
                    self.close_lesson();
                    self.enter(ModeName::Watch, None);
                }
                Err(declined) => self.report("Too large for this approach", &declined.why),
            },
            Intent::Seek(step) => {
                self.session.player.seek(step);
                self.session.scroll = None;
                self.enter(ModeName::Watch, None);
            }
            Intent::Inspect(pos) => self.enter(ModeName::Inspect, Some(pos)),
            Intent::Visit(pos) => {
                self.session.scroll = None;
                let mode =
                    if self.mode.cursor().is_some() { self.mode.name() } else { ModeName::Inspect };
                self.enter(mode, Some(pos));
            }
            Intent::Request(request) => self.request = Some(request),
            Intent::Depart(departure) if self.session.history.is_unsaved() => {
                self.show(Menu::unsaved(departure))
            }
            Intent::SaveAnd(departure) => self.show(Prompt::save(&self.session, Some(departure))),
            Intent::Depart(departure) | Intent::DiscardAnd(departure) => self.depart(departure),
        }
    }

    fn depart(&mut self, departure: Departure) {
        match departure {
            Departure::Load(loaded) => {
                self.remember();
                self.load(*loaded);
            }
            Departure::Previous => {
                let earlier = self.previous.pop().and_then(|(origin, dungeon)| match dungeon {
                    Some(dungeon) => Some(Loaded::new(dungeon, origin)),
                    None => origin.remade(),
                });
                earlier.into_iter().for_each(|loaded| self.load(loaded));
                // The file may have changed since it was read.
                self.session.own_file = None;
            }
            Departure::Page(index) => {
                Page::at(index).into_iter().for_each(|page| self.open_page(page))
            }
            Departure::Quit => {
                self.session.history.mark_saved();
                self.request = Some(Request::Quit);
            }
        }
    }

    fn remember(&mut self) {
        /// Larger than this, a dungeon that only memory holds is kept only while it is the latest.
        const SMALL: usize = 100_000;
        let session = &self.session;
        self.previous.retain(|(_, kept)| {
            kept.as_ref().is_none_or(|dungeon| dungeon.size().rooms() <= SMALL)
        });
        self.previous.push(match session.origin {
            Origin::Example(_) | Origin::Random(_) => (session.origin.clone(), None),
            _ if session.history.is_unsaved() => {
                (Origin::Typed, Some(session.solved.dungeon.clone()))
            }
            _ => (session.origin.clone(), Some(session.solved.dungeon.clone())),
        });
    }

    /// The mode stays, and starts afresh on the new dungeon.
    fn load(&mut self, loaded: Loaded) {
        self.close_lesson();
        let mut notes = loaded.notes.clone();
        if let Err(declined) = self.session.load(loaded) {
            notes.push(format!("back to the table, since {declined}"));
        }
        self.tell(&notes);
        self.enter(self.mode.name(), None);
    }

    fn open_page(&mut self, page: Page) {
        if self.take_page().is_none() {
            self.remember();
        }
        // The examples are small enough for every approach.
        self.session.approach = &TABLE;
        let _ = self
            .session
            .load(Loaded::example(page.example))
            .and_then(|()| self.session.choose(page.approach));
        self.session.player.seek(if page.mode == ModeName::Quiz {
            self.quiz_step
        } else {
            page.step
        });
        self.session.settings.overview = false;
        self.enter(page.mode, None);
        (self.bookmark, self.page) = (page.index, Some(page));
    }

    fn take_page(&mut self) -> Option<Page> {
        let page = self.page.take()?;
        if page.mode == ModeName::Quiz {
            self.quiz_step = self.session.player.step();
        }
        Some(page)
    }

    pub(super) fn close_lesson(&mut self) {
        if self.take_page().is_some() {
            let key = self.session.key(Action::Lesson, ModeName::Watch);
            self.notice = Some(format!("Press {key} to return to the lesson, at the same page."));
        }
    }

    /// Shows the notes of a reader or of an export.
    pub fn tell(&mut self, notes: &[String]) {
        if !notes.is_empty() {
            self.notice = Some(format!("Note: {}.", notes.join("; ")));
        }
    }

    pub(super) fn report(&mut self, title: &str, error: &str) {
        self.show(Message::new(title, error.lines().map(Phrase::from)));
    }

    /// Loads what `read` gives, and asks the user where it can be read in several ways.
    pub fn open<E>(&mut self, read: impl Fn(Choices) -> Result<Loaded, E>) -> Result<(), E> {
        match read(Choices::default()) {
            Ok(loaded) => {
                self.dialog = None;
                self.carry_out(Intent::load(loaded));
            }
            Err(error) => self.show(Menu::readings(|choices| read(choices).ok()).ok_or(error)?),
        }
        Ok(())
    }

    /// Asks again for the name of a file that could not be read, or written as `document`.
    pub fn ask_again(&mut self, path: &Path, document: Option<Document>, error: String) {
        let prompt = match document {
            None => Prompt::open(),
            Some(Document::Dungeon(then)) => Prompt::save(&self.session, then),
            Some(Document::Export) => Prompt::export(&self.session),
        };
        self.show(prompt.failed(path, error));
    }

    pub fn ask_to_replace(&mut self, path: PathBuf, document: Document) {
        self.show(Menu::replace(
            &path.clone(),
            Request::Write { path, document, may_replace: true },
        ));
    }

    pub fn saved(&mut self, path: PathBuf, then: Option<Departure>) {
        self.notice = Some(format!("Saved {}", shown(&path)));
        self.session.history.mark_saved();
        self.session.origin = Origin::File(path.clone(), Choices::default());
        self.session.own_file = Some(path);
        then.into_iter().for_each(|departure| self.depart(departure));
    }
}
