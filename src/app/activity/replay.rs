//! Stepping through a run of the learner's own file. The file is run again after each save, on each
//! new dungeon, and in search of a dungeon that breaks it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::Activity;
use crate::app::dialog::{Dialog, Message};
use crate::app::keys::{KeySet, Keymap};
use crate::app::mode::Mode;
use crate::app::{Action, FramedScene, Job, JobResult, Response, Screen, Session, StepDirection};
use crate::check::trace::{OwnSteps, Replayed};
use crate::check::{self, Conditions, Diagnosis};
use crate::dungeon::Dungeon;
use crate::origin::{Loaded, Origin};
use crate::system::files::shown;
use crate::system::monitor::Monitor;
use crate::text::{Ink, Phrase, phrase};
use crate::view::View;

/// How a file is run, as it is now. Tests stand in for it, so as to need no other language.
pub trait LearnersCode: Send + Sync {
    /// Runs the file on `dungeon`, or with none on the smallest dungeon that breaks it.
    fn run(&self, path: &Path, dungeon: Option<&Dungeon>, monitor: &Monitor) -> Result<Replayed>;

    /// Why the file fails, as `dungeon check` tells it.
    fn diagnose(&self, path: &Path, monitor: &Monitor) -> Result<Diagnosis>;
}

impl LearnersCode for Conditions {
    fn run(&self, path: &Path, dungeon: Option<&Dungeon>, monitor: &Monitor) -> Result<Replayed> {
        check::replay(path, dungeon, *self, monitor)
    }

    fn diagnose(&self, path: &Path, monitor: &Monitor) -> Result<Diagnosis> {
        check::diagnose(path, *self, monitor)
    }
}

/// What a replay's job found, unless the file could not be run.
pub struct ReplayResult(Result<Finding>);

enum Finding {
    Run(RunReason, Box<Replayed>),
    Diagnosis(Diagnosis),
}

#[derive(Clone, Copy)]
enum RunReason {
    FileSaved,
    DungeonKept,
    TrapWanted,
}

#[derive(Clone)]
pub struct OpenReplay {
    path: PathBuf,
    code: Arc<dyn LearnersCode>,
    /// The run that the session's player steps through.
    steps: Arc<OwnSteps>,
    /// Whether the file as last saved could not be run, so that the run on show is an earlier one.
    is_broken: bool,
}

impl OpenReplay {
    /// Opens a replay of `run`, which is of the dungeon in `session`. `error` says why the file at
    /// `path` does not run as saved, if it does not, and is shown in a dialog.
    pub fn begin(
        path: PathBuf,
        code: Arc<dyn LearnersCode>,
        run: Replayed,
        error: Option<String>,
        mut session: Session,
    ) -> Response {
        let notes = Response::notice_of(&run.notes);
        let steps = Arc::new(OwnSteps::new(run.replay));
        session.choose_learners_steps(steps.clone());
        let activity = Activity::Replay(Self { path, code, steps, is_broken: error.is_some() });
        let screen = Screen { activity, session, mode: Mode::Watch };
        let remark = error.map_or(notes, |error| ask_to_mend(&error));
        Response::All(vec![Response::Show(Box::new(screen)), remark])
    }

    /// The learner's file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The header's text: the file's name, with a warning if it does not run as saved.
    pub fn header_title(&self) -> Phrase {
        let name = shown(self.path.file_name().map_or(&*self.path, Path::new));
        phrase![name, Ink::Bad.of(if self.is_broken { " (does not run as saved)" } else { "" })]
    }

    /// The arguments of `dungeon` that open this replay again at the step of `view`.
    pub fn arguments(&self, view: &View, dungeon_arguments: Vec<String>) -> Option<Vec<String>> {
        let command = vec!["replay".into(), self.path.to_str()?.into()];
        let options = View { step: view.step, look: view.look, ..View::default() };
        Some([command, dungeon_arguments, options.arguments()].concat())
    }

    pub fn keymap(&self, mode: &Mode) -> Keymap {
        let mut keymap = Keymap::of(mode.key_sets());
        if let Mode::Watch = mode {
            keymap.shown.push(KeySet::OwnCode);
        }
        keymap
    }

    pub fn view<'a>(&self, mode: &'a Mode, session: &'a Session) -> FramedScene<'a> {
        let framed = mode.view(session);
        if let Mode::Watch = mode { framed.advising(self.advice(session)) } else { framed }
    }

    /// The sentence that suggests which key to press at this step of the replay, if any.
    fn advice(&self, session: &Session) -> Phrase {
        let key = |action| session.key(action);
        let run = &self.steps.replay;
        let step = session.player.step();
        let is_at_end = step == session.player.last_step();
        let mut advice = if step == 0 {
            let forward = key(Action::Step(StepDirection::Forward));
            let play = key(Action::PlayPause);
            let until =
                if run.first_wrong_step().is_some() { " up to the first wrong cell" } else { "" };
            phrase!["Press ", forward, " to step, or ", play, " to play", until, "."]
        } else if is_at_end && run.is_answer_right() {
            phrase!["Press ", key(Action::Trap), " to look for a dungeon that breaks it."]
        } else if is_at_end || run.first_wrong_step() == Some(step) {
            phrase![
                "Press ",
                key(Action::Diagnose),
                " to see why, or save the file to run it again."
            ]
        } else {
            Phrase::default()
        };
        if (step == 0 || is_at_end)
            && let Some(name) = self.steps.next_table_name()
        {
            advice.push(phrase![" ", key(Action::NextTable), " shows ", name, "."]);
        }
        advice
    }

    pub fn update(&mut self, action: Action, session: &mut Session) -> Response {
        match action {
            Action::Trap => {
                let dungeon = None; // The job looks for one that breaks the code.
                Response::Start(self.run_job("Checking your code", RunReason::TrapWanted, dungeon))
            }
            Action::Diagnose => Response::Start(self.diagnosis_job()),
            Action::NextTable => self.show_next_table(session),
            Action::ScrollCode(direction) => {
                session.scroll_code(direction);
                Response::Handled
            }
            Action::Language => {
                session.settings.no_code = false;
                Response::Notice("This is your own code, in its own language.".into())
            }
            Action::CopyAsPage => {
                Response::Notice("A lecture page cannot hold a replay, but an export can.".into())
            }
            _ => Self::refuse_other_activities(action),
        }
    }

    /// Refuses to begin a lesson or practice, which would end the replay. Ignores any other action.
    pub fn refuse_other_activities(action: Action) -> Response {
        match action {
            Action::Lesson | Action::Practice => Response::Notice(
                "That would end the replay. Run `dungeon` in another window for it.".into(),
            ),
            _ => Response::Ignored,
        }
    }

    /// Where the learner's code fills several tables, goes over to the steps of the next one.
    fn show_next_table(&mut self, session: &mut Session) -> Response {
        let Some((steps, step)) = self.steps.with_next_table(session.player.step()) else {
            return Response::Notice("Your code has only one table that we could follow.".into());
        };
        self.steps = Arc::new(steps);
        session.choose_learners_steps(self.steps.clone());
        session.player.seek(step);
        Response::Handled
    }

    /// A job that runs the learner's file again on the same dungeon, after it was saved.
    pub fn run_saved_file(&self, session: &Session) -> Job {
        self.run_job("Running it again", RunReason::FileSaved, Some(session.solved.dungeon.clone()))
    }

    /// A job that runs the learner's file on the dungeon of a detour, which the user chose to keep.
    pub fn run_on_kept_dungeon(&self, session: &Session) -> Job {
        self.run_job(
            "Running your code",
            RunReason::DungeonKept,
            Some(session.solved.dungeon.clone()),
        )
    }

    /// A job that runs the learner's file on `dungeon`, or if that is `None`, on the smallest
    /// dungeon found that breaks it.
    fn run_job(&self, label: &'static str, reason: RunReason, dungeon: Option<Dungeon>) -> Job {
        let Self { path, code, .. } = self.clone();
        Job::io(label, move |monitor| {
            let run = code.run(&path, dungeon.as_ref(), monitor);
            JobResult::ForReplay(ReplayResult(run.map(|run| Finding::Run(reason, Box::new(run)))))
        })
    }

    /// A job that finds out why the learner's file fails.
    fn diagnosis_job(&self) -> Job {
        let Self { path, code, .. } = self.clone();
        Job::io("Checking your code", move |monitor| {
            JobResult::ForReplay(ReplayResult(
                code.diagnose(&path, monitor).map(Finding::Diagnosis),
            ))
        })
    }

    /// This replay on a new dungeon, the one in `session`. It runs the learner's file and waits for
    /// it, so it is called from a job.
    pub fn rerun_on(&self, session: &mut Session, monitor: &Monitor) -> Result<Activity, String> {
        let run = self.code.run(&self.path, Some(&session.solved.dungeon), monitor);
        let run = run.map_err(|error| format!("{error:#}"))?;
        Ok(self.showing(run, session))
    }

    /// The same replay with `run` on show, which `session` then steps through.
    fn showing(&self, run: Replayed, session: &mut Session) -> Activity {
        let steps = Arc::new(OwnSteps::new(run.replay));
        session.choose_learners_steps(steps.clone());
        Activity::Replay(Self { steps, is_broken: false, ..self.clone() })
    }

    /// Shows what a job on the learner's file came back with: a run, a diagnosis or an error.
    pub fn receive(&mut self, ReplayResult(result): ReplayResult, on_screen: Screen) -> Response {
        self.is_broken = result.is_err();
        match result {
            Ok(Finding::Run(reason, run)) => self.show_run(reason, *run, on_screen),
            Ok(Finding::Diagnosis(Diagnosis { title, lines })) => {
                open_dialog(Message::new(&title, lines))
            }
            Err(error) => ask_to_mend(&format!("{error:#}")),
        }
    }

    /// Shows a new run of the learner's file. After a save, the user stays at the same step.
    fn show_run(&self, reason: RunReason, run: Replayed, on_screen: Screen) -> Response {
        let Screen { mut session, mode, .. } = on_screen;
        match reason {
            RunReason::FileSaved => {
                let verdict = Response::Notice(format!("Ran it again. {}", run.replay.verdict()));
                let place = session.place();
                let activity = self.showing(run, &mut session);
                session.return_to(place);
                let mode = if let Mode::Inspect(_) = mode { mode } else { Mode::Watch };
                let screen = Screen { activity, session, mode };
                Response::All(vec![Response::Show(Box::new(screen)), verdict])
            }
            RunReason::DungeonKept => {
                let activity = self.showing(run, &mut session);
                Response::Show(Box::new(Screen { activity, session, mode: Mode::Watch }))
            }
            RunReason::TrapWanted => self.show_trap(run, session),
        }
    }

    /// Shows the dungeon that breaks the learner's code as a detour, or says why not.
    fn show_trap(&self, run: Replayed, mut session: Session) -> Response {
        if run.has_passed {
            return Response::Notice(
                "It passes `dungeon check`: no dungeon tried breaks it.".into(),
            );
        }
        let dungeon = &run.replay.solved.dungeon;
        if *dungeon == session.solved.dungeon {
            return Response::Notice("This is the smallest dungeon found that breaks it.".into());
        }
        let notes = Response::notice_of(&run.notes);
        session.load_for_table(Loaded::new(dungeon.clone(), Origin::Check));
        let activity = self.showing(run, &mut session);
        let screen = Screen { activity, session, mode: Mode::Watch };
        Response::All(vec![Response::ShowAsDetour(Box::new(screen)), notes])
    }
}

fn open_dialog(message: Message) -> Response {
    Response::Dialog(Box::new(Dialog::Message(message)))
}

/// Opens a dialog with the `error` that keeps the learner's file from running.
fn ask_to_mend(error: &str) -> Response {
    open_dialog(Message::of_text("Mend this and save, and it runs again", error))
}
