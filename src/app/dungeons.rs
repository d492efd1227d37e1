//! Changing the dungeon or the approach. Each is a job, since either can be slow.

use std::sync::Arc;

use super::activity::Activity;
use super::mode::Mode;
use super::task::{Loading, NewDungeon};
use super::{App, Departure, Job, JobResult, Screen, Session};
use crate::approach::Approach;
use crate::generate::{MAX_SEARCHED_ROOMS, Recipe};
use crate::origin::{Loaded, Origin};
use crate::system::monitor::Monitor;
use crate::view::LAST_STEP;

/// Some approaches, and the search for a trap, go over each room dozens of times.
const EFFORT_PER_ROOM: usize = 40;

impl App {
    /// Pauses the player. Gives a copy of the session for a job to change, and the effort of
    /// solving its dungeon again, for [`Job::computing`].
    pub(super) fn session_to_change(&mut self) -> (Box<Session>, usize) {
        self.session.player.pause();
        (Box::new(self.session.clone()), self.session.solved.size().rooms() * EFFORT_PER_ROOM)
    }

    /// Starts a job that prepares the steps of `approach` on this dungeon, to be shown next.
    pub(super) fn step_through(&mut self, approach: &'static Approach) {
        let (mut session, effort) = self.session_to_change();
        let choose =
            move |_: &Monitor| JobResult::Chosen(session.turn_to(approach).map(|()| session));
        self.start(Job::computing("Preparing", effort, choose));
    }

    /// Carries out a departure, once [`Self::ask_and_depart`] has settled any unsaved edits.
    pub(super) fn depart(&mut self, departure: Departure) {
        match departure {
            Departure::Load(loaded) => {
                let rooms = Some(loaded.dungeon.size().rooms());
                self.load("Solving", rooms, Loading::Next, || Ok(Arc::unwrap_or_clone(loaded)));
            }
            Departure::Generate(recipe) => self.generate(recipe, Loading::Next),
            Departure::Trap(recipe) => {
                self.generate(recipe, recipe.trap.map_or(Loading::Next, Loading::Trap))
            }
            // `Browse` searches for the seed of an instructive dungeon, unless it is too large.
            Departure::Browse(recipe) if recipe.size.rooms() > MAX_SEARCHED_ROOMS => {
                self.generate(recipe, Loading::Next)
            }
            Departure::Browse(recipe) => {
                let make = move || Loaded::random(recipe.with_instructive_seed());
                let unknown_rooms = None;
                self.load("Generating", unknown_rooms, Loading::Next, make);
            }
            Departure::Previous => {
                if let Some(earlier) = self.previous.latest().cloned() {
                    let rooms = Some(earlier.rooms());
                    self.load("Going back", rooms, Loading::Previous, || earlier.loaded());
                }
            }
            Departure::KeepDetour => match self.main_activity().replay() {
                Some(replay) => self.start(replay.run_on_kept_dungeon(&self.session)),
                None => self.explore(),
            },
            Departure::Lesson => self.go_to_lesson(),
            Departure::Practice => self.begin_practice(),
            Departure::Quit => self.quit(),
        }
    }

    fn generate(&mut self, recipe: Recipe, loading: Loading) {
        let rooms = Some(recipe.rooms_to_roll());
        self.load("Generating", rooms, loading, move || Loaded::random(recipe));
    }

    /// Starts a job that makes a dungeon and solves it. `rooms` measures the work, where that can be
    /// told. In a replay, the job also runs the learner's code on the dungeon.
    fn load(
        &mut self,
        label: &'static str,
        rooms: Option<usize>,
        loading: Loading,
        make: impl FnOnce() -> Result<Loaded, String> + Send + 'static,
    ) {
        let (mut session, _) = self.session_to_change();
        let replay = match loading {
            Loading::Next | Loading::Previous => self.main_activity().replay().cloned(),
            Loading::Trap(_) => None,
        };
        let runs_code = replay.is_some();
        let load = move |monitor: &Monitor| {
            let loaded = make()?;
            monitor.check().map_err(|cancelled| cancelled.to_string())?;
            let mut notes = loaded.notes.clone();
            // A user who flips through dungeons with the answer on show sees each one's answer.
            let is_browsing =
                loading == Loading::Previous || matches!(loaded.origin, Origin::Random(_));
            let opens_finished = is_browsing && session.is_finished();
            if let Err(declined) = session.load(loaded) {
                notes.push(format!("back to the table, since {declined}"));
            }
            if opens_finished {
                session.player.seek(LAST_STEP);
            }
            let activity = match replay {
                Some(replay) => replay.rerun_on(&mut session, monitor)?,
                None => Activity::Exploring,
            };
            Ok(Box::new(NewDungeon { activity, session: *session, notes }))
        };
        let work = move |monitor: &Monitor| JobResult::Loaded(loading, load(monitor));
        self.start(match rooms {
            _ if runs_code => Job::io("Running your code", work),
            Some(rooms) => Job::computing(label, rooms * EFFORT_PER_ROOM, work),
            None => Job::io(label, work),
        });
    }

    /// Puts a dungeon that a job has loaded on screen. A trap, which is a dungeon made to defeat a
    /// flawed approach, may be a detour. Any other dungeon ends the detour, and a lesson or
    /// practice too.
    pub(super) fn show_new_dungeon(&mut self, loading: Loading, new: NewDungeon) {
        let NewDungeon { activity, mut session, mut notes } = new;
        if loading == Loading::Previous {
            self.previous.forget_latest();
        }
        match loading {
            Loading::Trap(_) => self.begin_detour(),
            Loading::Next | Loading::Previous => self.explore(),
        }
        if loading != Loading::Previous && self.before_detour.is_none() {
            notes.extend(self.previous.remember(&self.session));
        }
        // The job's copy may have the settings of a lesson's page that has now been left.
        session.settings = self.session.settings;
        let mode = match loading {
            Loading::Trap(trap) => Mode::why_not(trap.approach()),
            _ if activity.is_exploring() => self.mode.afresh(&mut session),
            _ => Mode::Watch,
        };
        self.show_screen(Screen { activity, session, mode });
        self.show_notes(&notes);
    }
}
