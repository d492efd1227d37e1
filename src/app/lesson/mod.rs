//! Running a lesson: opening its pages, leaving them to explore, and coming back.

mod contents;
mod copying;
mod open_page;
mod reading;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;

use super::previous::Earlier;
use super::{Action, App, Departure, Intent, ModeName, Session, Settings, Task};
use crate::lesson::Lesson;
use crate::memory::Fact;
use crate::origin::Origin;
use crate::system::files::shown;
use crate::view::{LAST_STEP, Look, Place};
pub use open_page::OpenPage;

/// A lesson that has been begun, whether or not a page of it is open.
pub struct Course {
    lesson: Arc<Lesson>,
    /// The built-in lesson has none.
    file: Option<PathBuf>,
    /// Where the reader left it to explore.
    bookmark: Option<Bookmark>,
    /// The page that an earlier run had reached. The offer stands until the next key.
    offer: Option<usize>,
    /// A quiz's page and step, so that turning back to reread loses nothing.
    quiz: Option<(usize, usize)>,
}

/// A place in a lesson.
#[derive(Clone, Copy)]
struct Bookmark {
    index: usize,
    /// One beyond the page's stretch stands for its nearer end.
    place: Place,
    is_revealed: bool,
}

impl Bookmark {
    fn start_of(index: usize) -> Self {
        Self { index, place: Place::whole(0), is_revealed: false }
    }

    fn end_of(index: usize) -> Self {
        Self { index, place: Place::whole(LAST_STEP), is_revealed: true }
    }
}

impl Course {
    fn new(lesson: Arc<Lesson>, file: Option<PathBuf>) -> Self {
        Self { lesson, file, bookmark: None, offer: None, quiz: None }
    }

    /// Its name in the app's memory.
    fn key(&self) -> String {
        self.file.as_ref().map_or("built-in".into(), |file| file.to_string_lossy().into())
    }
}

impl App {
    /// Begins `lesson` at a page, or else at the first with an offer to go on from an earlier run.
    /// A lesson from a `file` is read again whenever that is saved.
    pub fn begin_lesson(
        &mut self,
        lesson: Arc<Lesson>,
        file: Option<PathBuf>,
        page: Option<usize>,
    ) {
        if let Some(file) = &file {
            self.watch(file.clone(), Self::reload);
        }
        let mut course = Course::new(lesson, file);
        let record = self.memory.lesson(&course.key()).filter(|_| page.is_none());
        let reached = record.and_then(|record| course.lesson.page_named(&record.page));
        course.offer = reached.filter(|&index| index > 0);
        if let Some(index) = course.offer {
            let title = &course.lesson.pages[index].title;
            self.show_notice(format!(
                "Last time you reached page {}, \"{title}\". Press Enter to continue there.",
                index + 1
            ));
        }
        self.course = Some(course);
        self.open_page(Bookmark::start_of(page.unwrap_or(0)));
    }

    /// Edits made while exploring are what-ifs, and are let go. The user's own dungeon is guarded.
    pub(super) fn go_to_lesson(&mut self) {
        let is_ours =
            matches!(self.session.origin, Origin::Example(_) | Origin::Random(_) | Origin::Lesson);
        match self.course {
            Some(_) if is_ours => self.resume_lesson(),
            _ => self.carry_out(Intent::Depart(Departure::Lesson)),
        }
    }

    pub(super) fn resume_lesson(&mut self) {
        let Some(course) = &self.course else {
            return self.begin_lesson(Lesson::built_in(), None, None);
        };
        if let Some(bookmark) = self.page.as_ref().map(OpenPage::bookmark).or(course.bookmark) {
            self.open_page(bookmark);
        }
    }

    pub fn turn_to(&mut self, index: usize) {
        self.open_page(Bookmark::start_of(index));
    }

    fn open_page(&mut self, bookmark: Bookmark) {
        if !self.put_page_away() {
            let notes = self.previous.remember(Earlier::of(&self.session));
            self.show_notes(&notes);
        }
        self.show_page(bookmark);
    }

    fn show_page(&mut self, bookmark: Bookmark) {
        let Some(course) = &self.course else { return };
        let lesson = course.lesson.clone();
        let index = bookmark.index.min(lesson.pages.len() - 1);
        let (content, old) = (&lesson.pages[index], &self.session);
        let (setup, view) = (&content.setup, &content.setup.view);

        // The overview would hide the numbers that a page speaks of.
        let look = Look { overview: view.look.overview.or(Some(false)), ..view.look };
        let own_look = look.beneath(old.settings);
        let mut page = OpenPage::new(lesson.clone(), Bookmark { index, ..bookmark }, own_look);
        let answers = self.memory.lesson(&course.key()).map(|record| &record.answers);
        let earlier = answers.and_then(|answers| answers.get(&content.name));
        page.was_right = earlier.map(|answer| answer.is_right);
        let (solved, origin) = (setup.exhibit.solved.clone(), setup.exhibit.origin.clone());
        let mut session = Session::on(solved, origin, look.over(old.settings));
        session.screen = old.screen;
        session.approach = setup.approach();
        session.player.switch_to(setup.timeline.clone());
        session.player.chosen_speed = view.speed;
        session.scroll = view.scroll;
        match course.quiz {
            Some((quiz, step)) if quiz == index => session.player.seek(step),
            _ => session.return_to(page.place),
        }

        let reached = Fact::Reached { lesson: course.key(), page: content.name.clone() };
        if course.offer.is_none() {
            self.remember(reached);
        }
        self.replace_session(session);
        self.page = Some(page);
        self.enter(setup.mode(), view.cell);
        self.show_notes(&setup.exhibit.notes);
        self.keep_to_page();
    }

    /// Notes the place, and gives the reader's own settings back. Says whether a page was open.
    fn put_page_away(&mut self) -> bool {
        let (Some(page), Some(course)) = (self.page.take(), &mut self.course) else { return false };
        course.bookmark = Some(page.bookmark());
        if self.mode.name() == ModeName::Quiz {
            course.quiz = Some((page.index(), self.session.player.step()));
        }
        self.session.settings = page.own_look.over(self.session.settings);
        true
    }

    pub(super) fn close_lesson(&mut self) {
        if self.put_page_away() {
            let key = self.session.key(Action::Lesson, ModeName::Watch);
            self.show_notice(format!("Press {key} to return to the lesson, at the same place."));
        }
    }

    fn reload(&mut self, bytes: Vec<u8>) {
        let Some(file) = self.course.as_ref().and_then(|course| course.file.clone()) else {
            return;
        };
        let name = PathBuf::from(file.file_name().unwrap_or_default());
        let read = move |_: &_| Lesson::read(&name, &bytes);
        // A few bytes can ask for a huge dungeon.
        let task = Task::computing("Reloading", usize::MAX, read, |app, lesson| match lesson {
            Ok(lesson) => app.replace_lesson(lesson),
            Err(error) => {
                let error = error.to_string();
                let cause = error.lines().next().unwrap_or_default();
                app.show_notice(format!("Not reloaded. {cause}"));
            }
        });
        self.start(task.in_background());
    }

    /// Stays on the page of the same name, or else on the page of the same number.
    fn replace_lesson(&mut self, lesson: Lesson) {
        let Some(course) = &mut self.course else { return };
        let old = std::mem::replace(&mut course.lesson, Arc::new(lesson));
        let moved = |bookmark: Bookmark| {
            let before = &old.pages[bookmark.index];
            let last = course.lesson.pages.len() - 1;
            let index = course.lesson.page_named(&before.name).unwrap_or(bookmark.index.min(last));
            // At the start of a stretch, the author wants to see the new start.
            let is_at_start = bookmark.place == before.setup.first;
            let place = if is_at_start { Place::whole(0) } else { bookmark.place };
            Bookmark { index, place, ..bookmark }
        };
        let bookmark = self.page.as_ref().map(OpenPage::bookmark).or(course.bookmark).map(moved);
        let was_open = self.put_page_away();
        if let Some(course) = &mut self.course {
            (course.bookmark, course.offer, course.quiz) = (bookmark, None, None);
        }
        self.show_notice("Reloaded.");
        if let Some(bookmark) = bookmark.filter(|_| was_open) {
            self.show_page(bookmark);
        }
    }

    /// The settings as the reader has them, under those of any open page.
    pub(super) fn own_settings(&self) -> Settings {
        let own_look = self.page.as_ref().map(|page| page.own_look).unwrap_or_default();
        own_look.over(self.session.settings)
    }

    /// The words after `dungeon` that open the page which is open.
    pub(super) fn lesson_arguments(&self) -> Option<Vec<String>> {
        let (page, course) = self.page.as_ref().zip(self.course.as_ref())?;
        let mut words = vec!["lesson".to_owned()];
        words.extend(course.file.as_deref().map(shown));
        words.extend(["--page".into(), (page.index() + 1).to_string()]);
        Some(words)
    }
}
