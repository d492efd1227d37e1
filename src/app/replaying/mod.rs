//! Keeping a learner's own code on show: through each save, and from one dungeon to the next.

use std::path::PathBuf;
use std::sync::Arc;

use super::dialog::Message;
use super::{Action, App, Intent, ModeName, StepDirection, Task};
use crate::approach::TABLE;
use crate::check::trace::{OwnSteps, Replayed};
use crate::dungeon::Dungeon;
use crate::origin::{Loaded, Origin};
use crate::system::monitor::Monitor;
use crate::text::{Ink, Phrase, phrase};
use crate::view::Place;

/// Runs the file as it is now on a dungeon, or with none on the smallest that breaks it.
/// The app starts no program itself, so it is handed this.
pub type Rerun = Arc<dyn Fn(Option<&Dungeon>, &Monitor) -> Result<Replayed, String> + Send + Sync>;

#[derive(Clone)]
pub struct Replaying {
    pub path: PathBuf,
    rerun: Rerun,
    steps: Arc<OwnSteps>,
    /// Where the user was when something else took the screen.
    place: Place,
    /// False while the user looks at one of our approaches, the lesson or practice.
    is_wanted: bool,
    /// Whether the file as last saved could not be run, so that `steps` are of an earlier one.
    is_broken: bool,
}

impl App {
    /// Shows `run`, of the dungeon at hand, and watches the file. An `error` is shown over it.
    pub fn begin_replay(
        &mut self,
        path: PathBuf,
        rerun: Rerun,
        run: Replayed,
        error: Option<String>,
    ) {
        let (steps, place) = (Arc::new(OwnSteps::new(run.replay)), self.session.place());
        self.watch(path.clone(), |app, _| app.rerun_saved());
        self.replaying =
            Some(Replaying { path, rerun, steps, place, is_wanted: true, is_broken: false });
        self.keep_to_replay();
        if !run.notes.is_empty() {
            self.show_notice(run.notes.join(" "));
        }
        if let Some(error) = error {
            self.show_broken(&error);
        }
    }

    /// The replay, while it is what the player steps through.
    pub(super) fn replay_on_show(&self) -> Option<&Replaying> {
        let playing = Arc::as_ptr(&self.session.player.timeline);
        self.replaying.as_ref().filter(|it| std::ptr::addr_eq(playing, Arc::as_ptr(&it.steps)))
    }

    /// Brings the replay back after another mode, and runs it on a dungeon that is new.
    pub(super) fn keep_to_replay(&mut self) {
        let (mode, is_on_show) = (self.mode(), self.replay_on_show().is_some());
        let Some(replaying) = &mut self.replaying else { return };
        replaying.is_wanted &= self.page.is_none() && mode != ModeName::Practice;
        if is_on_show {
            replaying.place = self.session.place();
        }
        if is_on_show || !replaying.is_wanted || !shows_steps(mode) || self.work.holds_keys() {
            return;
        }
        let dungeon = &self.session.solved.dungeon;
        if replaying.steps.replay.solved.dungeon == *dungeon {
            self.session.approach = &TABLE;
            self.session.player.switch_to(replaying.steps.clone());
            return self.session.return_to(replaying.place);
        }
        // If the run fails or is cancelled, our table stays.
        replaying.is_wanted = false;
        let (rerun, dungeon) = (replaying.rerun.clone(), dungeon.clone());
        let work = move |monitor: &Monitor| rerun(Some(&dungeon), monitor);
        self.start(Task::io("Running your code", work, |app, run| match run {
            Ok(run) => app.take_run(run, Some(0)),
            Err(error) => app.show_error("Your code was not run on this dungeon", &error),
        }));
    }

    /// The other modes work on our table.
    pub(super) fn set_replay_aside_for(&mut self, mode: ModeName) {
        if self.replay_on_show().is_some() && !shows_steps(mode) {
            self.session
                .player
                .switch_to(crate::approach::table::timeline(self.session.solved.clone()));
        }
    }

    pub(super) fn leave_replay(&mut self) {
        if let Some(replaying) = &mut self.replaying {
            replaying.is_wanted = false;
            let key = self.session.key(Action::Leave, ModeName::Watch);
            self.show_notice(format!("{key} goes back to your own code."));
        }
    }

    pub(super) fn return_to_replay(&mut self) {
        if let Some(replaying) = &mut self.replaying {
            replaying.is_wanted = true;
        }
    }

    /// With a `step`, the run is shown from there. With none, it takes the last one's place.
    fn take_run(&mut self, run: Replayed, step: Option<usize>) {
        let Some(replaying) = &mut self.replaying else { return };
        replaying.steps = Arc::new(OwnSteps::new(run.replay));
        if let Some(step) = step {
            (replaying.place.step, replaying.is_wanted) = (step, true);
        }
        if std::mem::take(&mut replaying.is_broken) && self.dialog_as::<Message>().is_some() {
            self.dialog = None;
        }
    }

    fn rerun_saved(&mut self) {
        let Some(replaying) = &self.replaying else { return };
        let (rerun, old) = (replaying.rerun.clone(), replaying.steps.clone());
        let dungeon = old.replay.solved.dungeon.clone();
        let work = move |monitor: &Monitor| rerun(Some(&dungeon), monitor);
        let then = move |app: &mut App, run: Result<Replayed, String>| match run {
            // The user has moved on to another dungeon, whose run may be of the older file.
            _ if app.replaying.as_ref().is_some_and(|now| !Arc::ptr_eq(&now.steps, &old)) => {
                app.rerun_saved()
            }
            Ok(run) => {
                app.show_notice(format!("Ran it again. {}", run.replay.verdict()));
                app.take_run(run, None);
            }
            Err(error) => app.show_broken(&error),
        };
        self.show_notice("Running it again…");
        self.start(Task::io("Running it again", work, then).in_background());
    }

    fn show_broken(&mut self, error: &str) {
        if let Some(replaying) = &mut self.replaying {
            replaying.is_broken = true;
        }
        self.notice = None;
        self.show_error("Mend this and save, and it runs again", error);
    }

    /// Loads the smallest dungeon that breaks the file as it is now.
    pub(super) fn trap_own_code(&mut self) {
        let Some(rerun) = self.replaying.as_ref().map(|it| it.rerun.clone()) else { return };
        let work = move |monitor: &Monitor| rerun(None, monitor);
        self.start(Task::io("Checking your code", work, |app, run| match run {
            Ok(run) if run.has_passed => {
                app.show_notice("It passes `dungeon check`: no dungeon tried breaks it.")
            }
            Ok(run) if run.replay.solved.dungeon == app.session.solved.dungeon => {
                app.show_notice("This is the smallest dungeon found that breaks it.")
            }
            Ok(Replayed { replay, notes, .. }) => {
                let notes = notes.iter().map(|note| note.trim_end_matches('.').into()).collect();
                app.carry_out(Intent::load(Loaded {
                    notes,
                    ..Loaded::new(replay.solved.dungeon, Origin::Check)
                }));
            }
            Err(error) => app.show_broken(&error),
        }));
    }
}

fn shows_steps(mode: ModeName) -> bool {
    matches!(mode, ModeName::Watch | ModeName::Inspect)
}

impl Replaying {
    pub(super) fn subject(&self) -> Phrase {
        let state = if self.is_broken { " (does not run as saved)" } else { "" };
        phrase![self.steps.replay.file_name(), Ink::Bad.of(state)]
    }

    pub(super) fn advice(&self, session: &super::Session) -> Phrase {
        let (player, replay) = (&session.player, &self.steps.replay);
        let key = |action| session.key(action, ModeName::Watch);
        let is_at_wrong_cell =
            replay.first_wrong().is_some_and(|it| it.writes_before + 1 == player.step());
        if player.step() == 0 {
            let until =
                if replay.first_wrong().is_some() { " up to the first wrong cell" } else { "" };
            phrase![
                "Press ",
                key(Action::Step(StepDirection::Forward)),
                " to step, or ",
                key(Action::PlayPause),
                " to play",
                until,
                "."
            ]
        } else if player.step() == player.last_step() && replay.is_answer_right() {
            phrase!["Press ", key(Action::Trap), " to look for a dungeon that breaks it."]
        } else if is_at_wrong_cell || player.step() == player.last_step() {
            "Save the file, and it runs again.".into()
        } else {
            phrase![]
        }
    }
}

#[cfg(test)]
mod tests;
