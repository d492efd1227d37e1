//! A lesson that has been begun. Going on passes through the screenfuls of a page's text, the answer
//! to its question and its steps, and then turns it. Going back is the exact reverse.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::open_page::{Bookmark, OpenPage};
use super::readers_answer::AnswerEvent;
use crate::app::activity::Activity;
use crate::app::dialog::{Dialog, Picker};
use crate::app::keys::{KeySet, Keymap};
use crate::app::mode::Mode;
use crate::app::{Action, Direction, ModeName, Response, Screen, Session, Settings, StepDirection};
use crate::lesson::{Lesson, built_in};
use crate::memory::{Fact, Memory};
use crate::system::files::shown;
use crate::view::{Look, Place, View};

#[derive(Clone)]
pub struct OpenLesson {
    pub page: OpenPage,
    /// The built-in lesson has none.
    file: Option<PathBuf>,
    /// The screen is drawn with the page's look laid over these.
    users_settings: Settings,
    /// The page that an earlier run had reached. The offer stands until the next key.
    offer: Option<usize>,
    /// Where the last quiz was left, so that turning back to reread loses nothing.
    quiz: Option<QuizProgress>,
    /// By name, the pages that were left with unsaved edits, which they show again.
    edited_pages: HashMap<String, Session>,
}

#[derive(Clone, Copy)]
struct QuizProgress {
    page: usize,
    step: usize,
}

impl OpenLesson {
    /// Opens the page that has this `index`, or else the first, with an offer to go on from where an
    /// earlier run stopped. `old` is the session that was on screen.
    pub fn begin(
        lesson: Arc<Lesson>,
        file: Option<PathBuf>,
        index: Option<usize>,
        old: &Session,
        memory: &Memory,
    ) -> Response {
        let mut responses = Vec::new();
        // The notes are for the author, and not for the class.
        if !old.settings.present {
            responses.push(Response::notes(&lesson.warnings));
        }
        let mut open = Self {
            page: OpenPage::new(lesson, Bookmark::start_of(index.unwrap_or(0))),
            file,
            users_settings: old.settings,
            offer: None,
            quiz: None,
            edited_pages: HashMap::new(),
        };
        if index.is_none() {
            responses.extend(open.offer_to_continue(memory).map(Response::Notice));
        }
        responses.push(open.show_page(Place::whole(0), memory));
        Response::All(responses)
    }

    /// The file that the lesson was read from. The built-in lesson has none.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The name under which the reader's progress in this lesson is remembered between runs.
    fn name_in_memory(&self) -> String {
        self.file.as_ref().map_or("built-in".into(), |file| file.to_string_lossy().into())
    }

    pub fn users_settings(&self) -> Settings {
        self.users_settings
    }

    fn settings_to_draw_with(&self) -> Settings {
        self.page.look.over(self.users_settings)
    }

    /// Takes in a setting that the user has just changed. It holds on later pages too, and
    /// overrides what the open page asks for.
    pub fn note_setting_change(&mut self, choice: Look) {
        self.users_settings = choice.over(self.users_settings);
        self.page.look = self.page.look.without(choice);
    }

    /// Takes the user's present settings, except `overview`, on return to this paused lesson.
    /// Returns the settings to draw the open page with.
    pub fn resume_with(&mut self, users_settings: Settings) -> Settings {
        self.users_settings = Settings { overview: self.users_settings.overview, ..users_settings };
        self.settings_to_draw_with()
    }

    /// The arguments of `dungeon` that open this page.
    pub fn arguments(&self) -> Vec<String> {
        let mut words = vec!["lesson".to_owned()];
        words.extend(self.file().map(shown));
        words.extend(["--page".into(), (self.page.index() + 1).to_string()]);
        words.extend(View { look: Look::of(self.users_settings), ..View::default() }.arguments());
        words
    }

    /// Offers the page that an earlier run reached, if that was past the first. Gives the words to show.
    fn offer_to_continue(&mut self, memory: &Memory) -> Option<String> {
        let lesson = self.page.lesson();
        let name = &memory.lesson(&self.name_in_memory())?.page;
        let name = if self.file.is_none() { built_in::nearest_page(name) } else { name };
        let index = lesson.page_named(name).filter(|&index| index > 0)?;
        let number = index + 1;
        let title = &lesson.pages[index].title;
        self.offer = Some(index);
        Some(format!(
            "Last time you reached page {number}, \"{title}\". Press Enter to continue there."
        ))
    }

    /// Leaves the open page, whose session is `old`, for the one at `bookmark`.
    fn turn_to(&mut self, bookmark: Bookmark, old: &Session, memory: &Memory) -> Response {
        let is_quiz = self.page.content().setup.mode() == ModeName::Quiz;
        if is_quiz && bookmark.index != self.page.index() {
            self.quiz = Some(QuizProgress { page: self.page.index(), step: old.player.step() });
        }
        self.keep_edits_with_page(old);
        self.page = OpenPage::new(self.page.lesson().clone(), bookmark);
        self.show_page(bookmark.place, memory)
    }

    /// If `session` has unsaved edits, keeps it to be shown when the open page is next opened.
    fn keep_edits_with_page(&mut self, session: &Session) {
        if session.history.is_unsaved() {
            self.edited_pages.insert(self.page.content().name.clone(), session.clone());
        }
    }

    /// Shows the page that has just been opened, and remembers that the reader has reached it.
    fn show_page(&self, place: Place, memory: &Memory) -> Response {
        let content = self.page.content();
        let screen = self.clone().into_screen(place, memory);
        let mut responses =
            vec![Response::Show(Box::new(screen)), Response::notes(&content.setup.dungeon.notes)];
        // While the offer to continue stands, the page that an earlier run reached stays on record.
        if self.offer.is_none() {
            let reached =
                Fact::Reached { lesson: self.name_in_memory(), page: content.name.clone() };
            responses.push(Response::Remember(reached));
        }
        Response::All(responses)
    }

    /// The screen of the page that has just been opened, at `place` in its steps.
    fn into_screen(mut self, place: Place, memory: &Memory) -> Screen {
        let lesson = self.page.lesson().clone();
        let content = &lesson.pages[self.page.index()];
        let record = memory.lesson(&self.name_in_memory());
        let first_answer = record.and_then(|record| record.answers.get(&content.name));
        self.page.was_right = first_answer.map(|answer| answer.is_right);
        // The overview would hide the numbers that a page speaks of.
        self.users_settings.overview = false;

        let edited = self.edited_pages.remove(&content.name);
        let mut session = edited.unwrap_or_else(|| self.session_as_written(place));
        session.settings = self.settings_to_draw_with();
        let mode = Mode::open(content.setup.mode(), &mut session, content.setup.view.cell);
        Screen { activity: Activity::Lesson(Box::new(self)), session, mode }
    }

    /// A new session with the open page's dungeon and steps as its author set them up, at `place`,
    /// or where the reader left the page's quiz.
    fn session_as_written(&self, place: Place) -> Session {
        let setup = &self.page.content().setup;
        let dungeon = &setup.dungeon;
        let mut session =
            Session::on(dungeon.solved.clone(), dungeon.origin.clone(), self.users_settings);
        session.approach = setup.approach();
        session.player.switch_to(setup.timeline.clone());
        session.player.chosen_speed = setup.view.speed;
        session.scroll = setup.view.scroll;
        match self.quiz {
            Some(quiz) if quiz.page == self.page.index() => session.player.seek(quiz.step),
            _ => session.return_to(place.clamp(setup.first, setup.last)),
        }
        if setup.has_steps() {
            self.page.fence(&mut session);
        }
        session
    }

    /// The screen of the same place in a `newer` version of the lesson: on the page of the same
    /// name, or else on the page of the same number.
    pub fn reloaded(mut self, newer: Lesson, old: &Session, memory: &Memory) -> Screen {
        let before = self.page.content();
        let place = self.place(old);
        let bookmark = Bookmark {
            index: newer.page_named(&before.name).unwrap_or(self.page.index()),
            // At a page's first step, the author wants to see the new first step.
            place: if place == before.setup.first { Place::whole(0) } else { place },
            is_revealed: self.page.is_revealed(),
        };
        self.offer = None;
        self.quiz = None;
        self.page = OpenPage::new(Arc::new(newer), bookmark);
        self.keep_edits_with_page(old);
        self.into_screen(bookmark.place, memory)
    }

    /// The keys in force on the open page. The lesson's keys come before the mode's. On a guided
    /// page the keys for watching still work, but are left out of the footer.
    pub fn keymap(&self, mode: &Mode) -> Keymap {
        let page = self.page.content();
        let mut keymap = Keymap::of([]);
        if self.offer.is_some() {
            keymap.shown.push(KeySet::Offer);
        }
        // The first set that binds PgDn names it in the footer: "next" or "show answer".
        if !self.page.is_asking() {
            keymap.shown.push(KeySet::Lesson);
        } else if self.page.opens_details_next() {
            keymap.shown.extend([KeySet::Lesson, KeySet::Question]);
        } else {
            keymap.shown.extend([KeySet::Question, KeySet::Lesson]);
        }
        match mode {
            Mode::Watch if page.is_guided() => {
                keymap.others.extend([KeySet::Guided, KeySet::Watch])
            }
            _ => keymap.shown.extend(mode.key_sets()),
        }
        if page.has_listing() {
            keymap.shown.push(KeySet::Listing);
        }
        keymap
    }

    /// Handles the actions that move through the lesson, and offers any other to the question.
    pub fn update(&mut self, action: Action, session: &mut Session, memory: &Memory) -> Response {
        let content = self.page.content();
        let has_steps_to_play = !self.page.is_asking() && self.place(session) < content.setup.last;
        let goes_on_by_space =
            content.is_guided() && !has_steps_to_play && !session.player.is_playing();
        // The offer to continue where an earlier run stopped lasts for one action.
        let offered_page = self.offer.take();
        match (action, offered_page) {
            (Action::Lesson, Some(index)) | (Action::TurnTo(index), _) => {
                self.turn_to(Bookmark::start_of(index), session, memory)
            }
            (Action::Contents, _) => {
                let contents = Picker::contents(&self.page, memory.lesson(&self.name_in_memory()));
                Response::Dialog(Box::new(Dialog::Picker(contents)))
            }
            (Action::Page(StepDirection::Forward), _) => self.go_on(session, memory),
            (Action::PlayPause, _) if goes_on_by_space => self.go_on(session, memory),
            (Action::Page(StepDirection::Back), _) => self.go_back(session, memory),
            (Action::Pan(to) | Action::Wheel(to), _) if content.is_only_text() => {
                let direction =
                    if to == Direction::Up { StepDirection::Back } else { StepDirection::Forward };
                self.page.turn_screenful(direction);
                Response::Handled
            }
            _ => self.update_question(action, session),
        }
    }

    /// How far the reader is through the page's steps. A page whose mode does not step, such as a
    /// quiz, stays at its first.
    fn place(&self, session: &Session) -> Place {
        let setup = &self.page.content().setup;
        if setup.has_steps() { session.player.place(session.settings.split) } else { setup.first }
    }

    /// Gives `action` to the open question, if there is one. A right answer is revealed, and the
    /// reader's first try is remembered.
    fn update_question(&mut self, action: Action, session: &mut Session) -> Response {
        let lesson = self.page.lesson().clone();
        let content = &lesson.pages[self.page.index()];
        let Some(question) = &content.question else { return Response::Ignored };
        if !self.page.is_asking() {
            return Response::Ignored;
        }
        let Some(event) = self.page.answer.update(action, question) else {
            return Response::Ignored;
        };
        self.page.bring_question_into_view();
        match event {
            AnswerEvent::Changed => Response::Handled,
            AnswerEvent::Missing(what) => Response::Notice(what.into()),
            AnswerEvent::Judged { answer, is_first } => {
                if answer.is_right {
                    self.page.reveal(session);
                }
                let fact = Fact::Answered {
                    lesson: self.name_in_memory(),
                    page: content.name.clone(),
                    answer,
                };
                if is_first { Response::Remember(fact) } else { Response::Handled }
            }
        }
    }

    /// Goes on by one: more text, else the answer, else the next step, else the next page.
    fn go_on(&mut self, session: &mut Session, memory: &Memory) -> Response {
        let next_page = self.page.index() + 1;
        let has_turned = self.page.turn_screenful(StepDirection::Forward);
        if has_turned {
            return Response::Handled;
        }
        if self.page.is_asking() && self.page.answer.is_pending() {
            return self.update_question(Action::Confirm, session);
        }
        if self.page.is_asking() {
            self.page.reveal(session);
        } else if self.place(session) < self.page.content().setup.last {
            session.player.nudge(StepDirection::Forward, session.settings.split);
        } else if next_page < self.page.lesson().pages.len() {
            return self.turn_to(Bookmark::start_of(next_page), session, memory);
        } else {
            return Response::Notice("This is the last page.".into());
        }
        Response::Handled
    }

    /// Goes back by one: a step, else earlier text, else the question, else the page before.
    fn go_back(&mut self, session: &mut Session, memory: &Memory) -> Response {
        if self.place(session) > self.first_place_with_this_text(session) {
            session.player.nudge(StepDirection::Back, session.settings.split);
            return Response::Handled;
        }
        let has_turned = self.page.turn_screenful(StepDirection::Back);
        if has_turned {
            return Response::Handled;
        }
        if self.page.is_revealed() {
            self.page.ask_again(session);
        } else if let Some(previous) = self.page.index().checked_sub(1) {
            return self.turn_to(Bookmark::end_of(previous), session, memory);
        }
        Response::Handled
    }

    /// The earliest place in the page's steps that goes with the text on show: the first, or the
    /// one after it once the answer is revealed. Going back steps no further than this.
    fn first_place_with_this_text(&self, session: &Session) -> Place {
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
