//! The keys on an open page. Going on passes through the screenfuls of its text, the answer to its
//! question and the steps of its stretch, and then turns it. Going back is the exact reverse.

use std::sync::Arc;

use super::open_page::Response;
use super::{Bookmark, OpenPage};
use crate::app::keys::Context;
use crate::app::{Action, App, Direction, ModeName, Session, StepDirection};
use crate::memory::Fact;
use crate::named::Named;
use crate::scene::{Language, Part};
use crate::view::Place;

fn place_of(session: &Session) -> Place {
    let part = session.player.part(session.settings.split).unwrap_or(Part::Clamp);
    Place { step: session.player.step(), part }
}

impl App {
    /// The keys that an open page lays over the mode's.
    pub(in crate::app) fn page_contexts(&self) -> Vec<Context> {
        let Some(page) = &self.page else { return Vec::new() };
        if self.is_in_what_if() {
            return vec![Context::WhatIf];
        }
        let has_offer = self.course.as_ref().is_some_and(|course| course.offer.is_some());
        let is_watching = self.mode() == ModeName::Watch;
        let contexts = [
            (Context::Offer, has_offer),
            (Context::Question, page.is_asking()),
            (Context::Lesson, true),
            (Context::Guided, page.content().is_guided() && is_watching),
        ];
        contexts.into_iter().filter(|context| context.1).map(|context| context.0).collect()
    }

    /// Whether the reader has stepped aside from the page to change its dungeon.
    fn is_in_what_if(&self) -> bool {
        self.page.as_ref().is_some_and(|page| {
            let setup = &page.content().setup;
            let is_changed = !Arc::ptr_eq(&self.session.solved, &setup.exhibit.solved);
            setup.mode() != ModeName::Edit && (self.mode() == ModeName::Edit || is_changed)
        })
    }

    /// Gives an open page the first say on `action`, and says whether it took it.
    pub(in crate::app) fn read_on(&mut self, action: Action) -> bool {
        self.keep_to_page();
        let offer = self.course.as_mut().and_then(|course| course.offer.take());
        let (is_in_what_if, mode) = (self.is_in_what_if(), self.mode());
        let Some(page) = &mut self.page else { return false };
        let (content, is_playing) = (page.content(), self.session.player.is_playing());
        let has_steps_to_play = !page.is_asking() && page.place < content.setup.last;
        match (action, offer) {
            (Action::Lesson, Some(index)) => self.turn_to(index),
            (Action::Leave, _) if is_in_what_if || mode != content.setup.mode() => {
                self.resume_lesson()
            }
            (Action::Page(StepDirection::Forward), _) => self.go_on(),
            (Action::Page(StepDirection::Back), _) => self.go_back(),
            (Action::PlayPause, _) if content.is_guided() && !has_steps_to_play && !is_playing => {
                self.go_on()
            }
            (Action::Pan(to) | Action::Wheel(to), _) if content.is_only_text() => {
                let is_up = to == Direction::Up;
                page.turn_screenful(if is_up {
                    StepDirection::Back
                } else {
                    StepDirection::Forward
                });
            }
            (Action::Language, _) if content.is_only_text() => {
                self.next_language_among(Language::ALL)
            }
            _ if is_in_what_if => return false,
            _ => match page.respond(action) {
                Some(response) => self.answer(response),
                None => return false,
            },
        }
        self.keep_to_page();
        true
    }

    /// Whether the page stays open while the reader is in `mode`.
    pub(in crate::app) fn page_allows(&self, mode: ModeName) -> bool {
        let has_boards = self.page.as_ref().is_some_and(|page| !page.content().is_only_text());
        has_boards && matches!(mode, ModeName::Inspect | ModeName::Edit)
    }

    /// Holds the player within a guided page's steps, and notes where it is.
    pub(in crate::app) fn keep_to_page(&mut self) {
        let is_in_what_if = self.is_in_what_if();
        let Some(page) = &mut self.page else { return };
        (page.language, page.is_set_aside) = (self.session.settings.language, is_in_what_if);
        let (setup, now) = (&page.content().setup, place_of(&self.session));
        if is_in_what_if || !setup.has_steps() {
            return;
        }
        let last = if page.is_asking() { setup.first } else { setup.last };
        let allowed = if page.content().is_guided() { now.clamp(setup.first, last) } else { now };
        if allowed != now {
            self.session.return_to(allowed);
        }
        page.place = allowed;
    }

    fn answer(&mut self, response: Response) {
        let (answer, is_first) = match response {
            Response::Noted => return,
            Response::Missing(what) => return self.show_notice(what),
            Response::Judged { answer, is_first } => (answer, is_first),
        };
        if answer.is_right {
            self.reveal();
        }
        if let (Some(page), Some(course), true) = (&self.page, &self.course, is_first) {
            let (lesson, page) = (course.key(), page.content().name.clone());
            self.remember(Fact::Answered { lesson, page, answer });
        }
    }

    /// The answer comes with the first step of the stretch, which is what was to be predicted.
    fn reveal(&mut self) {
        let Some(page) = &mut self.page else { return };
        page.reveal();
        if page.place < page.content().setup.last {
            self.nudge(StepDirection::Forward);
        }
    }

    fn nudge(&mut self, sense: StepDirection) {
        self.session.player.nudge(sense, self.session.settings.split);
    }

    fn go_on(&mut self) {
        let Some(page) = &mut self.page else { return };
        let next = page.index() + 1;
        if page.turn_screenful(StepDirection::Forward) {
            return;
        }
        if page.is_asking() {
            self.reveal();
        } else if page.place < page.content().setup.last {
            self.nudge(StepDirection::Forward);
        } else if next < page.lesson().pages.len() {
            self.turn_to(next);
        } else {
            self.show_notice("This is the last page.");
        }
    }

    fn go_back(&mut self) {
        let Some(page) = &mut self.page else { return };
        let first = page.content().setup.first;
        if page.place > where_text_appears(page, &self.session) {
            return self.nudge(StepDirection::Back);
        }
        if page.turn_screenful(StepDirection::Back) {
            return;
        }
        if page.is_revealed {
            page.ask_again();
            self.session.return_to(first);
        } else if let Some(previous) = page.index().checked_sub(1) {
            self.open_page(Bookmark::end_of(previous));
        }
    }

    /// Whether going on would do nothing more.
    #[cfg(test)]
    pub fn is_at_lessons_end(&self) -> bool {
        self.page.as_ref().is_none_or(|page| {
            let is_done = !page.is_asking() && page.place >= page.content().setup.last;
            is_done && page.index() + 1 == page.lesson().pages.len()
        })
    }
}

/// The place at which the text that is now shown first came up.
fn where_text_appears(page: &OpenPage, session: &Session) -> Place {
    let setup = &page.content().setup;
    if !page.is_revealed || setup.first == setup.last {
        return setup.first;
    }
    let mut revealing = session.clone();
    revealing.return_to(setup.first);
    revealing.player.nudge(StepDirection::Forward, session.settings.split);
    place_of(&revealing)
}
