//! Running the learner's code for a replay: again after a save, on a trap, and in search of a fix.

use std::path::PathBuf;
use std::sync::Arc;

use super::activity::{Activity, LearnersCode, Replay};
use super::dialog::Dialog;
use super::task::ReplayRun;
use super::{App, Effect, Job, JobResult, ModeName};
use crate::check::Fix;
use crate::check::trace::Replayed;
use crate::dungeon::Dungeon;
use crate::origin::{Loaded, Origin};
use crate::text::{Ink, Phrase, harmless};

impl App {
    /// Shows `run`, of the dungeon at hand, and watches the file. An `error` is shown over it.
    pub fn begin_replay(
        &mut self,
        path: PathBuf,
        code: impl LearnersCode + 'static,
        run: Replayed,
        error: Option<String>,
    ) {
        self.effects.push(Effect::WatchFile(path.clone()));
        self.activity = Activity::Replay(Replay { path, code: Arc::new(code), is_broken: false });
        self.session.show_own_run(run.replay);
        if !run.notes.is_empty() {
            self.show_notice(run.notes.join(" "));
        }
        if let Some(error) = error {
            self.show_broken(&error);
        }
    }

    /// With no `dungeon`, it runs on the smallest that breaks it.
    fn run_own_code(&mut self, label: &'static str, why: ReplayRun, dungeon: Option<Dungeon>) {
        let Activity::Replay(Replay { path, code, .. }) = self.activity.clone() else { return };
        self.start(Job::io(label, move |monitor| {
            JobResult::Ran(why, code.run(&path, dungeon.as_ref(), monitor).map(Box::new))
        }));
    }

    /// The learner is back at their code, so a detour ends. One that shows their code stays.
    pub(super) fn rerun_saved(&mut self) {
        match self.session.own_run {
            Some(_) => self.detour_from = None,
            None => self.end_detour(),
        }
        let dungeon = self.session.solved.dungeon.clone();
        self.run_own_code("Running it again", ReplayRun::Saved, Some(dungeon));
    }

    pub(super) fn trap_own_code(&mut self) {
        self.run_own_code("Checking your code", ReplayRun::Trap, None);
    }

    pub(super) fn seek_fix(&mut self) {
        let Activity::Replay(Replay { path, code, .. }) = self.activity.clone() else { return };
        let seek = move |monitor: &_| JobResult::FixSought(code.find_fix(&path, monitor));
        self.start(Job::io("Trying small edits", seek));
    }

    pub(super) fn show_fix(&mut self, Fix { name, hint, lines }: Fix) {
        let mut words = vec![hint.into()];
        for edited in lines {
            words.push(Phrase::default());
            words.push(Ink::Strong.of(format!("Line {}", edited.line)));
            words.push(Ink::Bad.of(format!("- {}", harmless(edited.was.trim()))));
            words.push(Ink::Good.of(format!("+ {}", harmless(edited.becomes.trim()))));
        }
        words.push(Phrase::default());
        words.push("With that edit, a copy passes every dungeon. Your file is unchanged.".into());
        self.show_message(&format!("The slip: {name}"), words);
    }

    pub(super) fn show_run(&mut self, why: ReplayRun, run: Replayed) {
        if let Activity::Replay(replay) = &mut self.activity
            && std::mem::take(&mut replay.is_broken)
        {
            self.dialog.take_if(|dialog| matches!(dialog, Dialog::Message(_)));
        }
        let dungeon = &run.replay.solved.dungeon;
        match why {
            ReplayRun::Saved => {
                self.show_notice(format!("Ran it again. {}", run.replay.verdict()));
                let place = self.session.place();
                self.session.show_own_run(run.replay);
                self.session.return_to(place);
            }
            ReplayRun::Trap if run.has_passed => {
                self.show_notice("It passes `dungeon check`: no dungeon tried breaks it.")
            }
            ReplayRun::Trap if *dungeon == self.session.solved.dungeon => {
                self.show_notice("This is the smallest dungeon found that breaks it.")
            }
            ReplayRun::Trap => {
                self.enter(ModeName::Watch, None);
                self.session.load_for_table(Loaded::new(dungeon.clone(), Origin::Check));
                self.session.show_own_run(run.replay);
                self.notice = Some(run.notes.join(" ")).filter(|notes| !notes.is_empty());
            }
        }
    }

    pub(super) fn show_broken(&mut self, error: &str) {
        if let Activity::Replay(replay) = &mut self.activity {
            replay.is_broken = true;
        }
        self.notice = None;
        self.show_error("Mend this and save, and it runs again", error);
    }
}
