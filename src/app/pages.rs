//! Opening and leaving the lesson's pages.

use super::previous::Earlier;
use super::{Action, App, ModeName, Page};
use crate::approach::TABLE;
use crate::origin::Loaded;

impl App {
    pub(super) fn open_page(&mut self, page: Page) {
        if self.take_page().is_none() {
            self.previous.remember(Earlier::of(&self.session));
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
}
