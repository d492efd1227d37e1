//! Going from one activity to another, and out on a detour and back.

use std::path::PathBuf;
use std::sync::Arc;

use super::activity::{Activity, Bookmark, OpenLesson, Practice};
use super::mode::{MODE_JOB, Mode, Screen};
use super::{App, Effect, ModeName, Session};
use crate::dungeon::Pos;
use crate::lesson::Lesson;

impl App {
    /// Opens a mode. Unless the user is exploring, that is a detour.
    pub(super) fn enter(&mut self, name: ModeName, cursor: Option<Pos>) {
        self.begin_detour();
        let mode = Mode::open(name, &mut self.session, cursor);
        self.set_mode(mode);
    }

    pub(super) fn set_mode(&mut self, mode: Mode) {
        self.jobs.cancel_labelled(MODE_JOB);
        self.mode = mode;
    }

    /// Steps through `session`, which is the same dungeon under another approach.
    pub(super) fn watch_in(&mut self, session: Session) {
        self.enter(ModeName::Watch, None);
        self.session.replace_with(session);
    }

    fn screen(&mut self) -> Screen {
        self.session.player.pause();
        Screen { session: self.session.clone(), mode: self.mode.clone() }
    }

    fn show_screen(&mut self, Screen { session, mode }: Screen) {
        let settings = session.settings;
        self.session.replace_with(session);
        self.session.take_look_of(settings);
        self.set_mode(mode);
    }

    /// Keeps the activity's screen for later. A second question is part of the same detour.
    pub(super) fn begin_detour(&mut self) {
        if !matches!(self.activity_on_screen(), Activity::Exploring) {
            self.detour_from = Some(self.screen());
            self.session.player.unfence();
        }
    }

    pub(super) fn end_detour(&mut self) {
        if let Some(screen) = self.detour_from.take() {
            self.show_screen(screen);
        }
    }

    /// Backs out of one thing at a time.
    pub(super) fn leave(&mut self) {
        let settings = &mut self.session.settings;
        match (&self.activity, &self.mode) {
            _ if self.detour_from.is_some() => self.end_detour(),
            (Activity::Lesson(_) | Activity::Practice(_), _) => {
                self.explore();
                self.set_mode(Mode::Watch);
            }
            (_, Mode::Watch) if settings.overview => settings.overview = false,
            // A clicker sends Esc, and must not change the view of a lecture that will go on.
            (_, Mode::Watch) => settings.present &= self.bookmark.is_some(),
            _ => {
                self.session.follow_the_step();
                self.set_mode(Mode::Watch);
            }
        }
    }

    /// Ends the activity, and leaves its dungeon on screen. A lesson can be resumed.
    pub(super) fn explore(&mut self) {
        let screen = self.detour_from.take().unwrap_or_else(|| self.screen());
        if let Activity::Lesson(lesson) = std::mem::replace(&mut self.activity, Activity::Exploring)
        {
            self.session.settings = lesson.page.own_look.over(self.session.settings);
            self.bookmark = Some((*lesson, screen));
        }
        self.session.player.unfence();
    }

    /// Ends the activity, and keeps its dungeon for `b`.
    fn make_way(&mut self) {
        self.explore();
        let notes = self.previous.remember(&self.session);
        self.show_notes(&notes);
    }

    pub fn begin_practice(&mut self) {
        self.make_way();
        self.set_mode(Mode::Watch);
        let seed = self.seeds.below(usize::MAX) as u64;
        let practice = Practice::new(self.memory.practice.clone(), seed, &mut self.session);
        self.activity = Activity::Practice(Box::new(practice));
    }

    /// Begins `lesson` at a page, or else at the first with an offer to go on from an earlier run.
    /// A lesson from a `file` is read again whenever that is saved.
    pub fn begin_lesson(
        &mut self,
        lesson: Arc<Lesson>,
        file: Option<PathBuf>,
        page: Option<usize>,
    ) {
        self.make_way();
        self.effects.extend(file.clone().map(Effect::WatchFile));
        // The notes are for the author, and not for the class.
        if !self.session.settings.present {
            self.show_notes(&lesson.notes);
        }
        let mut lesson = OpenLesson::new(lesson, file);
        if page.is_none()
            && let Some(offer) = lesson.offer_to_continue(&self.memory)
        {
            self.show_notice(offer);
        }
        self.activity = Activity::Lesson(Box::new(lesson));
        self.turn_to(Bookmark::start_of(page.unwrap_or(0)));
    }

    pub(super) fn resume_lesson(&mut self) {
        self.make_way();
        let Some((mut lesson, mut screen)) = self.bookmark.take() else {
            return self.begin_lesson(Lesson::built_in(), None, None);
        };
        // What the user has chosen meanwhile stays, but for the settings that the page decides.
        let pages_look = lesson.page.own_look.beneath(screen.session.settings);
        lesson.page.own_look = pages_look.beneath(self.session.settings);
        screen.session.settings = pages_look.over(self.session.settings);
        self.activity = Activity::Lesson(Box::new(lesson));
        self.show_screen(screen);
    }

    pub(super) fn turn_to(&mut self, bookmark: Bookmark) {
        let Activity::Lesson(lesson) = &mut self.activity else { return };
        let screen = lesson.open(bookmark, &self.session, &self.memory);
        let notes = lesson.page.content().setup.dungeon.notes.clone();
        let reached = lesson.page_reached();
        self.show_screen(screen);
        self.show_notes(&notes);
        if let Some(reached) = reached {
            self.remember(reached);
        }
    }

    /// Puts a newer version in the lesson's place, whether it is on screen or waiting.
    pub(super) fn reload(&mut self, newer: Lesson) {
        let notes = newer.notes.clone();
        match (&mut self.activity, &mut self.detour_from, &mut self.bookmark) {
            (Activity::Lesson(lesson), None, _) => {
                let screen = lesson.reload(newer, &self.session, &self.memory);
                self.show_screen(screen);
            }
            (Activity::Lesson(lesson), Some(screen), _) => {
                *screen = lesson.reload(newer, &screen.session, &self.memory)
            }
            (_, _, Some((lesson, screen))) => {
                *screen = lesson.reload(newer, &screen.session, &self.memory)
            }
            _ => return,
        }
        self.show_notice("Reloaded.");
        self.show_notes(&notes);
    }
}
