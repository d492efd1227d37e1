//! Going from one activity to another.

use std::path::PathBuf;
use std::sync::Arc;

use super::activity::{Activity, LearnersCode, OpenLesson, OpenReplay, Practice};
use super::mode::Mode;
use super::{App, Effect, Screen, Settings};
use crate::check::trace::Replayed;
use crate::lesson::Lesson;
use crate::view::Look;

impl App {
    /// Answers Esc, by closing the first of these that is open: the detour, the mode, the overview.
    /// It never leaves the projector view, since a presentation clicker's start button sends Esc.
    pub(super) fn leave(&mut self) {
        if self.before_detour.is_some() {
            self.end_detour();
        } else if matches!(self.mode, Mode::Watch) {
            self.choose_look(Look { overview: Some(false), ..Look::default() });
        } else {
            self.session.follow_the_step();
            self.set_mode(Mode::Watch);
        }
    }

    /// Ends the activity and any detour, and leaves the dungeon on screen.
    pub(super) fn explore(&mut self) {
        if self.before_detour.is_some() {
            self.keep_detour();
        } else {
            let screen = self.paused_screen();
            self.leave_behind(screen);
        }
        self.activity = Activity::Exploring;
        self.session.player.unfence();
    }

    /// Keeps a `screen` that the user is leaving, so that they can return: a lesson is paused, for
    /// the key `l`, and any other screen's dungeon, if not the current one, is kept for the key
    /// `b`.
    pub(super) fn leave_behind(&mut self, screen: Screen) {
        if let Some(users_settings) = screen.activity.users_settings() {
            // Leaving a lesson brings the user's own settings back, but the projector stays on.
            let present = users_settings.present || self.session.settings.present;
            self.session.set_settings(Settings { present, ..users_settings });
            self.paused_lesson = Some(screen);
        } else if screen.session.dungeon_id != self.session.dungeon_id {
            let notes_on_forgotten = self.previous.remember(&screen.session);
            self.show_notes(&notes_on_forgotten);
        }
    }

    /// Ends the activity, and keeps its dungeon for the key that goes back to the previous one.
    fn prepare_for_new_activity(&mut self) {
        self.explore();
        let notes_on_forgotten = self.previous.remember(&self.session);
        self.show_notes(&notes_on_forgotten);
    }

    pub fn begin_practice(&mut self) {
        self.prepare_for_new_activity();
        let seed = self.seeds.below(usize::MAX) as u64;
        let screen = Practice::begin(self.memory.practice.clone(), seed, self.session.clone());
        self.show_screen(screen);
    }

    /// Begins `lesson` at `page`. With none it opens the first, and offers to go on from where an
    /// earlier run stopped. A lesson from a `file` is read again whenever that is saved.
    pub fn begin_lesson(
        &mut self,
        lesson: Arc<Lesson>,
        file: Option<PathBuf>,
        page: Option<usize>,
    ) {
        self.prepare_for_new_activity();
        self.effects.extend(file.clone().map(Effect::WatchFile));
        self.carry_out(OpenLesson::begin(lesson, file, page, &self.session, &self.memory));
    }

    /// Returns to the lesson that was left, or else begins the built-in one.
    pub(super) fn go_to_lesson(&mut self) {
        if self.main_activity().page().is_some() {
            return self.end_detour();
        }
        let Some(mut screen) = self.paused_lesson.take() else {
            let (file, page) = (None, None);
            return self.begin_lesson(Lesson::built_in(), file, page);
        };
        self.prepare_for_new_activity();
        screen.session.settings = screen.activity.resume_with(self.session.settings);
        self.show_screen(screen);
    }

    /// Puts a newer version in the lesson's place, whether that is on screen or waiting.
    pub(super) fn reload_lesson(&mut self, newer: Lesson) {
        let warnings = newer.warnings.clone();
        match self.paused_lesson.as_mut().or(self.before_detour.as_mut()) {
            Some(waiting) => *waiting = waiting.clone().with_lesson(newer, &self.memory),
            None => {
                let screen = self.paused_screen().with_lesson(newer, &self.memory);
                self.show_screen(screen);
            }
        }
        self.show_notice("Reloaded.");
        self.show_notes(&warnings);
    }

    /// Begins a replay of `run`, which is what the learner's `code` did on the current dungeon, and
    /// watches its file at `path` for saves. An `error` is shown over it.
    pub fn begin_replay(
        &mut self,
        path: PathBuf,
        code: impl LearnersCode + 'static,
        run: Replayed,
        error: Option<String>,
    ) {
        self.effects.push(Effect::WatchFile(path.clone()));
        self.carry_out(OpenReplay::begin(path, Arc::new(code), run, error, self.session.clone()));
    }
}
