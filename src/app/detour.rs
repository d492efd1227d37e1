//! Questions, and the way back from them.
//!
//! In a lesson, in practice, in a replay and on the projector, a question is a detour: the screen
//! is put aside whole, the question works on a copy, and Esc shows the first screen again. An edit
//! that is made during a detour is a what-if, and is undone on the way back.

use super::activity::Activity;
use super::mode::Mode;
use super::{Action, App, ModeName, Response, Screen, Session, StepDirection};
use crate::dungeon::Pos;

impl App {
    /// The activity that the user is in, even while a detour has the screen.
    pub(super) fn main_activity(&self) -> &Activity {
        self.before_detour.as_ref().map_or(&self.activity, |screen| &screen.activity)
    }

    pub(super) fn main_activity_mut(&mut self) -> &mut Activity {
        match &mut self.before_detour {
            Some(screen) => &mut screen.activity,
            None => &mut self.activity,
        }
    }

    /// Whether a class may be watching: the projector view is on, or a lesson is open.
    pub(super) fn may_have_audience(&self) -> bool {
        self.session.settings.present || self.main_activity().page().is_some()
    }

    /// Whether opening a mode should put the screen aside, for Esc to bring back. It should on the
    /// projector, and in a lesson, practice or a replay.
    pub(super) fn questions_are_detours(&self) -> bool {
        self.session.settings.present || !self.main_activity().is_exploring()
    }

    /// Puts the screen aside, if a question is a detour here. A second question is part of the
    /// same detour.
    pub(super) fn begin_detour(&mut self) {
        if self.before_detour.is_none() && self.questions_are_detours() {
            self.before_detour = Some(self.paused_screen());
            self.session.player.unfence();
        }
    }

    /// Opens the mode `name`, as a detour where questions are detours, with any cursor that it has
    /// on the given cell. If the user is still working the answer out, the mode hides it.
    pub(super) fn enter(&mut self, name: ModeName, cursor: Option<Pos>) {
        // Pressing the open mode's key again reveals the answer.
        let holds_answer_back = self.is_answer_secret() && name != self.mode.name();
        self.begin_detour();
        self.activity.step_aside_for_detour(name, &mut self.session);
        let mut mode = Mode::open(name, &mut self.session, cursor);
        if holds_answer_back {
            mode.hold_answer_back();
        }
        self.set_mode(mode);
    }

    /// Whether somebody is still working the answer out, and has not been shown it.
    fn is_answer_secret(&self) -> bool {
        let activity_asks = match &self.before_detour {
            Some(screen) => screen.activity.has_open_question(&screen.session),
            None => self.activity.has_open_question(&self.session),
        };
        let class_is_working = self.may_have_audience() && !self.session.is_finished();
        let is_open = activity_asks || self.mode.has_open_question() || class_is_working;
        is_open && !self.mode.has_revealed_answer()
    }

    /// Leaves the current mode for watching the steps. Outside exploring, that is a detour.
    pub(super) fn show_steps(&mut self) {
        if self.activity.is_exploring() {
            self.set_mode(Mode::Watch);
        } else {
            self.enter(ModeName::Watch, None);
        }
    }

    /// Steps through `session`, which is the same dungeon under another approach.
    pub(super) fn show_approach(&mut self, session: Session) {
        self.begin_detour();
        self.show_screen(Screen { activity: Activity::Exploring, session, mode: Mode::Watch });
    }

    /// Returns to the screen that was put aside.
    pub(super) fn end_detour(&mut self) {
        if let Some(screen) = self.before_detour.take() {
            self.unsaved.undo_what_ifs();
            self.show_screen(screen);
        }
    }

    /// Ends the detour where it is: its screen stays, and its what-if becomes an ordinary edit.
    pub(super) fn keep_detour(&mut self) {
        if let Some(screen) = self.before_detour.take() {
            self.unsaved.keep_what_ifs();
            self.leave_behind(screen);
        }
    }

    /// The action that returns to what the user was doing, and the footer's words for it.
    pub fn way_back(&self) -> Option<(Action, String)> {
        if let Some(screen) = &self.before_detour {
            let warning = if self.unsaved.has_what_if() { ", undoing this" } else { "" };
            return Some((Action::Leave, screen.activity.way_back(&screen.session) + warning));
        }
        let lesson = self.paused_lesson.as_ref().filter(|_| self.activity.is_exploring())?;
        Some((Action::Lesson, lesson.activity.way_back(&lesson.session)))
    }

    /// Whether a what-if's last step is on screen, so that the footer should warn that going on
    /// means undoing the edit.
    pub(super) fn is_at_end_of_what_if(&self) -> bool {
        let Session { player, settings, .. } = &self.session;
        let has_next_step = player.can_go(StepDirection::Forward, settings.split);
        self.unsaved.has_what_if() && self.shows_steps() && !has_next_step
    }

    /// Answers PgDn or PgUp, which a presentation clicker sends, when there is no step left that
    /// way: it returns from the detour, or to the paused lesson.
    pub(super) fn page_past_the_end(&self) -> Response {
        match self.way_back() {
            // Going back would undo the what-if, so this only names the key that does it.
            Some((action, words)) if self.unsaved.has_what_if() => {
                Response::Notice(format!("{} goes {words}.", self.session.key(action)))
            }
            Some((action, _)) => Response::Act(action),
            None => Response::Handled,
        }
    }
}
