//! Changing the dungeon or the approach. Each is a job, since either can be slow.

use std::sync::Arc;

use super::activity::Activity;
use super::history::Revision;
use super::mode::Mode;
use super::task::Loading;
use super::{App, Departure, Job, JobResult, Session};
use crate::approach::Approach;
use crate::generate::MAX_SEARCHED_ROOMS;
use crate::origin::{Loaded, Origin};
use crate::system::monitor::Monitor;
use crate::view::LAST_STEP;

/// Some approaches, and the search for a trap, go over each room dozens of times.
const EFFORT_A_ROOM: usize = 40;

impl App {
    fn session_to_change(&mut self) -> (Box<Session>, usize) {
        self.session.player.pause();
        (Box::new(self.session.clone()), self.session.solved.size().rooms() * EFFORT_A_ROOM)
    }

    pub(super) fn step_through(&mut self, approach: &'static Approach) {
        let (mut session, effort) = self.session_to_change();
        let choose =
            move |_: &Monitor| JobResult::Chosen(session.turn_to(approach).map(|()| session));
        self.start(Job::computing("Preparing", effort, choose));
    }

    pub(super) fn revise(&mut self, revision: Revision) {
        let (mut session, effort) = self.session_to_change();
        self.start(Job::computing("Solving", effort, move |_| {
            let (ripple, declined) = session.revise(revision);
            JobResult::Revised(session, ripple, declined)
        }));
    }

    pub(super) fn depart(&mut self, departure: Departure) {
        match departure {
            Departure::Load(loaded) => {
                let rooms = Some(loaded.dungeon.size().rooms());
                self.load("Solving", rooms, Loading::Next, || Ok(Arc::unwrap_or_clone(loaded)));
            }
            Departure::Generate(recipe) | Departure::Trap(recipe) => {
                let trap = recipe.trap.filter(|_| matches!(departure, Departure::Trap(_)));
                let loading = trap.map_or(Loading::Next, Loading::Trap);
                self.load("Generating", Some(recipe.rooms_to_roll()), loading, move || {
                    Loaded::random(recipe)
                });
            }
            Departure::Browse(recipe) => {
                let make = move || Loaded::random(recipe.with_telling_seed());
                let rooms = Some(recipe.rooms_to_roll())
                    .filter(|_| recipe.size.rooms() > MAX_SEARCHED_ROOMS);
                self.load("Generating", rooms, Loading::Next, make);
            }
            Departure::Previous => {
                if let Some(earlier) = self.previous.latest().cloned() {
                    self.load("Going back", Some(earlier.rooms()), Loading::Previous, || {
                        earlier.loaded()
                    });
                }
            }
            Departure::Lesson => self.resume_lesson(),
            Departure::Practice => self.begin_practice(),
            Departure::Quit => {
                self.session.history.mark_saved();
                self.quit();
            }
        }
    }

    /// Makes a dungeon and solves it, with the work that `rooms` suggests if that can be told.
    /// A replay runs the learner's code on it.
    fn load(
        &mut self,
        label: &'static str,
        rooms: Option<usize>,
        loading: Loading,
        make: impl FnOnce() -> Result<Loaded, String> + Send + 'static,
    ) {
        let (mut session, _) = self.session_to_change();
        let replay = match (&self.activity, loading) {
            (Activity::Replay(replay), Loading::Next | Loading::Previous) => Some(replay.clone()),
            _ => None,
        };
        let (label, rooms) =
            if replay.is_some() { ("Running your code", None) } else { (label, rooms) };
        let load = move |monitor: &Monitor| {
            let loaded = make()?;
            monitor.check().map_err(|cancelled| cancelled.to_string())?;
            let mut notes = loaded.notes.clone();
            let is_browsing =
                loading == Loading::Previous || matches!(loaded.origin, Origin::Random(_));
            let opens_finished = is_browsing && session.is_finished();
            if let Err(declined) = session.load(loaded) {
                notes.push(format!("back to the table, since {declined}"));
            }
            if let Some(replay) = replay {
                let run = replay.code.run(&replay.path, Some(&session.solved.dungeon), monitor);
                session.show_own_run(run.map_err(|error| format!("{error:#}"))?.replay);
            } else if opens_finished {
                session.player.seek(LAST_STEP);
            }
            Ok((session, notes))
        };
        let work = move |monitor: &Monitor| JobResult::Loaded(loading, load(monitor));
        self.start(match rooms {
            Some(rooms) => Job::computing(label, rooms * EFFORT_A_ROOM, work),
            None => Job::io(label, work),
        });
    }

    /// A trap is a detour. Any other dungeon ends a lesson or practice, and a replay moves to it.
    pub(super) fn arrive(
        &mut self,
        loading: Loading,
        mut session: Session,
        mut notes: Vec<String>,
    ) {
        let mode = match (loading, &self.activity) {
            (Loading::Trap(trap), _) => {
                self.begin_detour();
                Mode::why_not(trap.approach())
            }
            (_, Activity::Replay(_)) => {
                self.detour_from = None;
                Mode::Watch
            }
            _ => {
                self.explore();
                self.mode.afresh(&mut session)
            }
        };
        match loading {
            Loading::Previous => self.previous.forget_latest(),
            _ if self.detour_from.is_some() => {}
            _ => notes.extend(self.previous.remember(&self.session)),
        }
        self.session.replace_with(session);
        self.set_mode(mode);
        self.show_notes(&notes);
    }
}
