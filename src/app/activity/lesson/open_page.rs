//! The page that is on screen, and how far the reader has got with its text and its question.

use std::sync::Arc;

use super::readers_answer::{Judgement, ReadersAnswer};
use crate::app::mode::Mode;
use crate::app::{Body, Session, StepDirection, Typed};
use crate::lesson::{Hidden, Lesson, Page};
use crate::scene::Scratch;
use crate::text::Phrase;
use crate::view::{LAST_STEP, Look, Place};

/// Stands for the last screenful, until a frame has counted them.
const LAST_SCREENFUL: usize = usize::MAX;

/// A place in a lesson.
#[derive(Clone, Copy)]
pub struct Bookmark {
    pub(super) index: usize,
    /// A place outside the page's steps stands for the nearest of them.
    pub(super) place: Place,
    pub(super) is_revealed: bool,
}

impl Bookmark {
    /// The start of page `index`, with its question still open.
    pub fn start_of(index: usize) -> Self {
        Self { index, place: Place::whole(0), is_revealed: false }
    }

    /// The end of page `index`, with its answer shown: where going back a page arrives.
    pub fn end_of(index: usize) -> Self {
        Self { index, place: Place::whole(LAST_STEP), is_revealed: true }
    }
}

#[derive(Clone)]
pub struct OpenPage {
    lesson: Arc<Lesson>,
    index: usize,
    /// The settings that the page asks for, but for any that the user has changed on it.
    pub(super) look: Look,
    /// Whether the question was answered rightly at once, on an earlier visit that answered it.
    pub was_right: Option<bool>,
    is_revealed: bool,
    pub(super) answer: ReadersAnswer,
    /// Which screenful of a long text is shown, and how many the last frame made of it.
    screenful: usize,
    screenfuls: usize,
    /// How many of the text's `<details>` are open. They open in order, one at a click.
    open_details_count: usize,
}

impl OpenPage {
    /// Opens the page at `bookmark`. The text comes before the steps, so a bookmark past the first
    /// step opens on the end of the text, with every `<details>` open.
    pub(super) fn new(lesson: Arc<Lesson>, bookmark: Bookmark) -> Self {
        let index = bookmark.index.min(lesson.pages.len() - 1);
        let page = &lesson.pages[index];
        let is_revealed = bookmark.is_revealed && page.question.is_some();
        let is_past_text = bookmark.place > page.setup.first;
        Self {
            index,
            look: page.setup.view.look,
            was_right: None,
            is_revealed,
            answer: ReadersAnswer::default(),
            screenful: if is_past_text { LAST_SCREENFUL } else { 0 },
            screenfuls: 1,
            open_details_count: if is_past_text { page.details_count(is_revealed) } else { 0 },
            lesson,
        }
    }

    pub fn lesson(&self) -> &Arc<Lesson> {
        &self.lesson
    }

    /// The number of the page, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    pub fn content(&self) -> &Page {
        &self.lesson.pages[self.index]
    }

    /// Whether the page has a question whose answer is not shown yet.
    pub fn is_asking(&self) -> bool {
        self.content().question.is_some() && !self.is_revealed
    }

    /// Whether the answer to the page's question is shown.
    pub fn is_revealed(&self) -> bool {
        self.is_revealed
    }

    /// Whether the reader found the answer, and was not just shown it.
    pub fn is_solved(&self) -> bool {
        self.answer.verdict == Some(Judgement::Right)
    }

    /// What the reader has typed in answer to the page's question.
    pub fn typed(&self) -> &Typed {
        &self.answer.typed
    }

    /// The index of the question's choice that the reader has selected, if any.
    pub fn selected(&self) -> Option<usize> {
        self.answer.selected
    }

    /// The reader's last answer if it was wrong, with its index among the question's listed answers
    /// if it is one of them.
    pub fn wrong_guess(&self) -> Option<(&str, Option<usize>)> {
        match &self.answer.verdict {
            Some(Judgement::Wrong { said, listed }) => Some((said, *listed)),
            _ => None,
        }
    }

    /// Which screenful of a long text is shown, from 0. It may be [`LAST_SCREENFUL`].
    pub fn screenful(&self) -> usize {
        self.screenful
    }

    /// Records how many screenfuls the text took when drawn, and stays within them.
    pub fn note_screenfuls(&mut self, screenfuls: usize) {
        self.screenfuls = screenfuls.max(1);
        self.screenful = self.screenful.min(self.screenfuls - 1);
    }

    /// How many of the text's `<details>` the reader has opened.
    pub fn open_details_count(&self) -> usize {
        self.open_details_count
    }

    /// Whether the text has a `<details>` that is yet to be opened.
    pub fn has_closed_details(&self) -> bool {
        self.open_details_count < self.content().details_count(self.is_revealed)
    }

    /// Whether going on, as with `PgDn`, opens a `<details>`. It does not while the reader's answer
    /// waits to be judged.
    pub(super) fn opens_details_next(&self) -> bool {
        self.has_closed_details() && !self.answer.is_pending()
    }

    /// Turns to the next screenful of the text, or else opens its next `<details>`. Going back is
    /// the reverse. Returns false if there is neither.
    pub(super) fn turn_screenful(&mut self, direction: StepDirection) -> bool {
        let now = self.screenful.min(self.screenfuls - 1);
        match direction {
            StepDirection::Forward if now + 1 < self.screenfuls => self.screenful = now + 1,
            StepDirection::Forward if self.opens_details_next() => {
                self.open_details_count += 1;
                self.show_new_text_at(0);
            }
            StepDirection::Back if now > 0 => self.screenful = now - 1,
            StepDirection::Back if self.open_details_count > 0 => {
                self.open_details_count -= 1;
                self.show_new_text_at(LAST_SCREENFUL);
            }
            _ => return false,
        }
        true
    }

    /// Turns to `screenful` after the text has changed. The text counts as one screenful until the
    /// next frame has measured it.
    fn show_new_text_at(&mut self, screenful: usize) {
        self.screenful = screenful;
        self.screenfuls = 1;
    }

    /// Turns to the end of the text, where the question stands.
    pub(super) fn bring_question_into_view(&mut self) {
        self.screenful = LAST_SCREENFUL;
    }

    /// On a guided page, keeps the player to the page's own steps, and to the first of them while
    /// its question is open.
    pub(super) fn fence(&self, session: &mut Session) {
        let page = self.content();
        let last = if self.is_asking() { page.setup.first } else { page.setup.last };
        if page.is_guided() {
            session.player.fence(page.setup.first..=last);
        }
    }

    /// Shows the answer, and takes the page's first step, which is what was to be predicted.
    pub(super) fn reveal(&mut self, session: &mut Session) {
        self.is_revealed = true;
        self.open_details_count = 0;
        self.show_new_text_at(0);
        self.fence(session);
        session.player.nudge(StepDirection::Forward, session.settings.split);
    }

    /// Hides the answer and clears the reader's own, so that the question is open again.
    pub(super) fn ask_again(&mut self, session: &mut Session) {
        self.is_revealed = false;
        self.open_details_count = self.content().details_count(self.is_revealed);
        self.show_new_text_at(LAST_SCREENFUL);
        self.answer = ReadersAnswer::default();
        self.fence(session);
    }

    /// The mode's view, less what the page's author has hidden or its open question would give
    /// away.
    pub fn view<'a>(&'a self, mode: &'a Mode, session: &'a Session) -> Body<'a> {
        let setup = &self.content().setup;
        if self.content().is_only_text() {
            return Body::Page;
        }
        let mut framed = mode.view(session);
        setup.staging.apply_to(&mut framed.scene, self.is_asking());
        // The staging may have changed which lines of the code are current.
        if framed.code.is_some() {
            framed.code = session.code(&framed.scene);
        }
        for hidden in &setup.hidden {
            match hidden {
                Hidden::Table => framed.hides_table = true,
                Hidden::Formula => {
                    framed.scene.formula = Phrase::default();
                    framed.scene.short_formulas.clear();
                    framed.code = None;
                }
                Hidden::Narration => {
                    framed.scene.sentences.clear();
                    if !matches!(framed.scene.scratch, Some(Scratch::Calls(_))) {
                        framed.scene.scratch = None;
                    }
                }
            }
        }
        if let Mode::Watch = mode {
            // The page says what to do.
            framed.advice = Phrase::default();
            // The names of the phases would give the method away.
            if framed.hides_table && setup.hidden.contains(&Hidden::Formula) {
                framed.heading.clear();
                framed.scene.cost = None;
                framed.scene.chart = None;
            }
        }
        framed.into()
    }
}
