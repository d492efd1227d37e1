//! A lesson that has been begun. Going on passes through the screenfuls of a page's text, the answer
//! to its question and the steps of its stretch, and then turns it. Going back is the exact reverse.

use std::path::PathBuf;
use std::sync::Arc;

use super::guess::GuessEvent;
use super::open_page::{Bookmark, OpenPage};
use crate::app::keys::{Context, Keymap};
use crate::app::mode::{Mode, Screen};
use crate::app::{Action, Direction, ModeName, Response, Session, StepDirection};
use crate::lesson::{Lesson, built_in};
use crate::memory::{Fact, Memory};
use crate::view::{Look, Place};

#[derive(Clone)]
pub struct OpenLesson {
    pub page: OpenPage,
    /// The built-in lesson has none.
    pub file: Option<PathBuf>,
    /// The page that an earlier run had reached. The offer stands until the next key.
    offer: Option<usize>,
    /// A quiz's page and step, so that turning back to reread loses nothing.
    quiz: Option<(usize, usize)>,
}

impl OpenLesson {
    pub fn new(lesson: Arc<Lesson>, file: Option<PathBuf>) -> Self {
        Self { page: OpenPage::new(lesson, Bookmark::start_of(0)), file, offer: None, quiz: None }
    }

    /// Its name in the app's memory.
    pub fn key(&self) -> String {
        self.file.as_ref().map_or("built-in".into(), |file| file.to_string_lossy().into())
    }

    /// The words of the offer, if an earlier run got past the first page.
    pub fn offer_to_continue(&mut self, memory: &Memory) -> Option<String> {
        let lesson = self.page.lesson();
        let name = &memory.lesson(&self.key())?.page;
        let name = if self.file.is_none() { built_in::nearest_page(name) } else { name };
        let index = lesson.page_named(name).filter(|&index| index > 0)?;
        let number = index + 1;
        let title = &lesson.pages[index].title;
        self.offer = Some(index);
        Some(format!(
            "Last time you reached page {number}, \"{title}\". Press Enter to continue there."
        ))
    }

    /// An open offer must not be overwritten by the first page.
    pub fn page_reached(&self) -> Option<Fact> {
        let page = self.page.content().name.clone();
        self.offer.is_none().then(|| Fact::Reached { lesson: self.key(), page })
    }

    pub fn way_back(&self) -> String {
        format!("back to page {}", self.page.index() + 1)
    }

    /// Opens a page in place of the one whose session is `old`, and gives its screen.
    pub fn open(&mut self, bookmark: Bookmark, old: &Session, memory: &Memory) -> Screen {
        if self.page.content().setup.mode() == ModeName::Quiz && bookmark.index != self.page.index()
        {
            self.quiz = Some((self.page.index(), old.player.step()));
        }
        self.open_in(self.page.lesson().clone(), bookmark, old, memory)
    }

    fn open_in(
        &mut self,
        lesson: Arc<Lesson>,
        bookmark: Bookmark,
        old: &Session,
        memory: &Memory,
    ) -> Screen {
        let own_settings = self.page.own_look.over(old.settings);
        self.page = OpenPage::new(lesson.clone(), bookmark);
        let content = &lesson.pages[self.page.index()];
        let setup = &content.setup;
        let view = &content.setup.view;

        // The overview would hide the numbers that a page speaks of.
        let look = Look { overview: view.look.overview.or(Some(false)), ..view.look };
        self.page.own_look = look.beneath(own_settings);
        let earlier =
            memory.lesson(&self.key()).and_then(|record| record.answers.get(&content.name));
        self.page.was_right = earlier.map(|answer| answer.is_right);

        let dungeon = &setup.dungeon;
        let mut session =
            Session::on(dungeon.solved.clone(), dungeon.origin.clone(), look.over(own_settings));
        session.approach = setup.approach();
        session.player.switch_to(setup.timeline.clone());
        session.player.chosen_speed = view.speed;
        session.scroll = view.scroll;
        match self.quiz {
            Some((index, step)) if index == self.page.index() => session.player.seek(step),
            _ => session.return_to(bookmark.place.clamp(setup.first, setup.last)),
        }
        if setup.has_steps() {
            self.page.fence(&mut session);
        }
        let mode = Mode::open(setup.mode(), &mut session, view.cell);
        Screen { session, mode }
    }

    /// Stays on the page of the same name, or else on the page of the same number.
    pub fn reload(&mut self, newer: Lesson, old: &Session, memory: &Memory) -> Screen {
        let before = self.page.content();
        let place = self.place(old);
        let bookmark = Bookmark {
            index: newer.page_named(&before.name).unwrap_or(self.page.index()),
            // At the start of a stretch, the author wants to see the new start.
            place: if place == before.setup.first { Place::whole(0) } else { place },
            is_revealed: self.page.is_revealed(),
        };
        self.offer = None;
        self.quiz = None;
        self.open_in(Arc::new(newer), bookmark, old, memory)
    }

    /// A page's own keys lie over the mode's, which reach the footer only if the page is about them.
    pub fn keymap(&self, mode: &Mode) -> Keymap {
        let page = self.page.content();
        let mut keymap = Keymap::of([]);
        keymap.shown.extend(self.offer.map(|_| Context::Offer));
        if self.page.is_asking() {
            keymap.shown.push(Context::Question);
        }
        keymap.shown.push(Context::Lesson);
        match mode {
            Mode::Watch if page.is_guided() => {
                keymap.others.extend([Context::Guided, Context::Watch])
            }
            _ => keymap.shown.push(mode.context()),
        }
        if page.has_listing() {
            keymap.shown.push(Context::Listing);
        }
        keymap
    }

    pub fn update(&mut self, action: Action, session: &mut Session) -> Response {
        let content = self.page.content();
        let has_steps_to_play = !self.page.is_asking() && self.place(session) < content.setup.last;
        let goes_on_by_space =
            content.is_guided() && !has_steps_to_play && !session.player.is_playing();
        match (action, self.offer.take()) {
            (Action::Lesson, Some(index)) => Response::TurnTo(index),
            (Action::Page(StepDirection::Forward), _) => self.go_on(session),
            (Action::PlayPause, _) if goes_on_by_space => self.go_on(session),
            (Action::Page(StepDirection::Back), _) => self.go_back(session),
            (Action::Pan(to) | Action::Wheel(to), _) if content.is_only_text() => {
                let is_up = to == Direction::Up;
                self.page.turn_screenful(if is_up {
                    StepDirection::Back
                } else {
                    StepDirection::Forward
                });
                Response::Handled
            }
            _ => self.answer(action, session),
        }
    }

    /// How far the reader is through the page's stretch.
    fn place(&self, session: &Session) -> Place {
        let setup = &self.page.content().setup;
        if setup.has_steps() { session.player.place(session.settings.split) } else { setup.first }
    }

    fn answer(&mut self, action: Action, session: &mut Session) -> Response {
        let lesson = self.page.lesson().clone();
        let content = &lesson.pages[self.page.index()];
        let question = content.question.as_ref().filter(|_| self.page.is_asking());
        let Some(event) = question.and_then(|question| self.page.guess.update(action, question))
        else {
            return Response::Ignored;
        };
        self.page.bring_question_into_view();
        match event {
            GuessEvent::Changed => Response::Handled,
            GuessEvent::Missing(what) => Response::Notice(what.into()),
            GuessEvent::Judged { answer, is_first } => {
                if answer.is_right {
                    self.page.reveal(session);
                }
                let fact =
                    Fact::Answered { lesson: self.key(), page: content.name.clone(), answer };
                if is_first { Response::Remember(fact) } else { Response::Handled }
            }
        }
    }

    fn go_on(&mut self, session: &mut Session) -> Response {
        let next = self.page.index() + 1;
        if self.page.turn_screenful(StepDirection::Forward) {
            return Response::Handled;
        }
        if self.page.is_asking() && self.page.guess.is_pending() {
            return self.answer(Action::Confirm, session);
        }
        if self.page.is_asking() {
            self.page.reveal(session);
        } else if self.place(session) < self.page.content().setup.last {
            session.player.nudge(StepDirection::Forward, session.settings.split);
        } else if next < self.page.lesson().pages.len() {
            return Response::TurnTo(next);
        } else {
            return Response::Notice("This is the last page.".into());
        }
        Response::Handled
    }

    fn go_back(&mut self, session: &mut Session) -> Response {
        if self.place(session) > self.where_text_appears(session) {
            session.player.nudge(StepDirection::Back, session.settings.split);
        } else if self.page.turn_screenful(StepDirection::Back) {
            return Response::Handled;
        } else if self.page.is_revealed() {
            self.page.ask_again(session);
        } else if let Some(previous) = self.page.index().checked_sub(1) {
            return Response::TurnBackTo(previous);
        }
        Response::Handled
    }

    /// The place at which the text that is now shown first came up.
    fn where_text_appears(&self, session: &Session) -> Place {
        let split = session.settings.split;
        let first = self.page.content().setup.first;
        let mut player = session.player.clone();
        player.seek_part(first.step, first.part);
        if self.page.is_revealed() {
            player.nudge(StepDirection::Forward, split);
        }
        player.place(split)
    }
}
