//! Carrying out an [`Intent`]. No edit is lost on the way.

use std::sync::Arc;

use super::dialog::{Picker, Prompt};
use super::mode::Practice;
use super::previous::Earlier;
use super::{App, Departure, Intent, ModeName, Session};
use crate::approach::Approach;
use crate::origin::{Loaded, Origin};
use crate::system::monitor::Monitor;
use crate::view::LAST_STEP;

impl App {
    pub(super) fn carry_out(&mut self, intent: Intent) {
        match intent {
            Intent::Nothing => {}
            Intent::Tell(notice) => self.show_notice(notice),
            Intent::Act(action) => self.act(action),
            Intent::LeaveAnd(action) => {
                self.enter(ModeName::Watch, None);
                self.act(action);
            }
            Intent::Choose(approach) => self.choose(approach),
            Intent::Seek(step) => {
                self.session.player.seek(step);
                self.session.scroll = None;
                self.enter(ModeName::Watch, None);
            }
            Intent::Inspect(pos) => self.enter(ModeName::Inspect, Some(pos)),
            Intent::Visit(pos) => {
                self.session.scroll = None;
                let mode =
                    if self.mode.cursor().is_some() { self.mode.name() } else { ModeName::Inspect };
                self.enter(mode, Some(pos));
            }
            Intent::Revise(revision) => self.revise(revision),
            Intent::TurnTo(index) => self.turn_to(index),
            Intent::Remember(fact) => self.remember(fact),
            Intent::Open(path) => self.open_file(path),
            Intent::OpenTyped(text) => self.open_text(text, Origin::Typed),
            Intent::Write(order) => self.write(order),
            Intent::Depart(departure) if self.session.history.is_unsaved() => {
                self.show(Picker::unsaved(departure))
            }
            Intent::SaveAnd(departure) => self.show(Prompt::save(&self.session, Some(departure))),
            Intent::Depart(departure) | Intent::DiscardAnd(departure) => self.depart(departure),
        }
    }

    fn choose(&mut self, approach: &'static Approach) {
        let effort = effort_of_solving(self.session.solved.size().rooms());
        let choose = move |session: &mut Session, _: &Monitor| session.turn_to(approach);
        self.rework("Preparing", effort, choose, |app, chosen| match chosen {
            Ok(()) => {
                app.close_lesson();
                app.leave_replay();
                app.enter(ModeName::Watch, None);
            }
            Err(declined) => app.show_error("Too large for this approach", &declined.why),
        });
    }

    pub(super) fn depart(&mut self, departure: Departure) {
        match departure {
            Departure::Load(loaded) => {
                let rooms = loaded.dungeon.size().rooms();
                self.load("Solving", rooms, Way::Onward, || Ok(Arc::unwrap_or_clone(loaded)));
            }
            Departure::Generate(recipe) => {
                self.load("Generating", recipe.most_rooms(), Way::Onward, move || {
                    Loaded::random(recipe)
                });
            }
            Departure::Browse(recipe) => {
                let make = move || Loaded::random(recipe.with_telling_seed());
                self.load("Generating", recipe.most_rooms(), Way::Onward, make);
            }
            Departure::Previous => {
                if let Some(earlier) = self.previous.latest().cloned() {
                    self.load("Going back", earlier.rooms(), Way::Back, move || earlier.loaded());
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

    pub fn begin_practice(&mut self) {
        self.close_lesson();
        self.enter(ModeName::Watch, None);
        let notes = self.previous.remember(Earlier::of(&self.session));
        self.show_notes(&notes);
        let (record, seed) = (self.memory.practice.clone(), self.seeds.below(usize::MAX) as u64);
        let mut session = self.session.clone();
        self.mode = Box::new(Practice::new(record, seed, &mut session));
        self.replace_session(session);
    }

    /// Makes a dungeon of so many rooms and solves it. The mode stays, and starts afresh on it.
    fn load(
        &mut self,
        label: &'static str,
        rooms: usize,
        way: Way,
        make: impl FnOnce() -> Result<Loaded, String> + Send + 'static,
    ) {
        let load = move |session: &mut Session, monitor: &Monitor| {
            let loaded = make()?;
            monitor.check().map_err(|cancelled| cancelled.to_string())?;
            let left =
                (way == Way::Onward).then(|| Earlier::of(session)).inspect(Earlier::slim_down);
            let mut notes = loaded.notes.clone();
            let is_browsing = way == Way::Back || matches!(loaded.origin, Origin::Random(_));
            let opens_finished = is_browsing && session.is_finished();
            if let Err(declined) = session.load(loaded) {
                notes.push(format!("back to the table, since {declined}"));
            }
            if opens_finished {
                session.player.seek(LAST_STEP);
            }
            Ok((left, notes))
        };
        // The dungeon at hand may have to be copied, to be remembered.
        let effort = effort_of_solving(rooms) + self.session.solved.size().rooms() / 10;
        self.rework(label, effort, load, |app, loaded: Result<_, String>| match loaded {
            Ok((left, mut notes)) => {
                match left {
                    Some(left) => notes.extend(app.previous.remember(left)),
                    None => app.previous.forget_latest(),
                }
                app.close_lesson();
                app.show_notes(&notes);
                app.enter(app.mode(), None);
            }
            Err(why) => app.show_notice(why),
        });
    }
}

/// Through the list of the dungeons visited.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Onward,
    Back,
}

/// Some approaches, and the search for a trap, go over each room dozens of times.
pub(super) fn effort_of_solving(rooms: usize) -> usize {
    rooms * 40
}
