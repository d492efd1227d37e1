//! The tasks under way, and the keys that wait for them.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::previous::Earlier;
use super::task::{ExportOrder, Exporter, JobId, TaskKind, TaskReply, Watched};
use super::{App, Effect, Event, Job, Session, Task};
use crate::system::monitor::{CancelToken, Monitor};

/// How often the bar moves. A file that is written within one beat shows no bar at all.
const BEAT: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Work {
    running: Vec<Running>,
    started: u64,
    /// The task that the open mode asked for.
    of_mode: Option<JobId>,
    /// Input that came while a task held the keys, oldest first.
    pub(super) waiting: VecDeque<Event>,
    watched: Option<Watched>,
}

struct Running {
    id: JobId,
    label: &'static str,
    kind: TaskKind,
    holds_keys: bool,
    cancel_token: CancelToken,
    age: Duration,
    share: Option<f64>,
}

/// The work that the user is waiting for.
#[derive(Clone, Copy, PartialEq)]
pub struct JobProgress {
    pub label: &'static str,
    /// From 0 to 1, if the work can tell.
    pub share: Option<f64>,
    /// Counts up for as long as it lasts.
    pub beats: usize,
}

impl Work {
    fn holder(&self) -> Option<&Running> {
        self.running.iter().find(|running| running.holds_keys)
    }

    pub fn holds_keys(&self) -> bool {
        self.holder().is_some()
    }

    /// Books a task in, and gives what makes a job of it.
    fn book(
        &mut self,
        label: &'static str,
        kind: TaskKind,
        holds_keys: bool,
    ) -> (JobId, CancelToken) {
        self.cancel(|running| running.label == label);
        self.started += 1;
        let (id, cancel_token) = (JobId(self.started), CancelToken::default());
        let (age, share) = (Duration::ZERO, None);
        self.running.push(Running {
            id,
            label,
            kind,
            holds_keys,
            cancel_token: cancel_token.clone(),
            age,
            share,
        });
        (id, cancel_token)
    }

    /// A task that is past its last chance stays, and is heard when it ends.
    fn cancel(&mut self, is_meant: impl Fn(&Running) -> bool) {
        self.running.retain(|running| !(is_meant(running) && running.cancel_token.pull()));
    }

    pub fn cancel_holder(&mut self) {
        self.cancel(|running| running.holds_keys);
    }

    pub fn cancel_modes_task(&mut self) {
        let id = self.of_mode.take();
        self.cancel(|running| Some(running.id) == id);
    }

    /// Work that must be finished even so, such as a last write, pays no heed to its monitor.
    pub fn cancel_for_quitting(&mut self) {
        self.cancel(|_| true);
        self.waiting.clear();
    }

    pub fn note_progress(&mut self, id: JobId, share: f64) {
        if let Some(running) = self.running.iter_mut().find(|running| running.id == id) {
            // Each new value costs a frame.
            running.share = Some((share.clamp(0.0, 1.0) * 50.0).round() / 50.0);
        }
    }

    pub fn tick(&mut self, elapsed: Duration) {
        for running in &mut self.running {
            running.age += elapsed;
        }
    }

    pub fn next_tick(&self) -> Option<Duration> {
        let into_beat = self.holder()?.age.as_millis() % BEAT.as_millis();
        Some(BEAT - Duration::from_millis(into_beat as u64))
    }
}

impl App {
    pub fn job_progress(&self) -> Option<JobProgress> {
        let Running { label, kind, age, share, .. } = *self.work.holder()?;
        let beats = age.div_duration_f64(BEAT) as usize;
        (kind == TaskKind::Computing || beats > 0).then_some(JobProgress { label, share, beats })
    }

    pub fn start(&mut self, task: Task) {
        self.launch(task);
    }

    fn launch(&mut self, Task { label, kind, holds_keys, labour }: Task) -> Option<JobId> {
        if kind == TaskKind::Quick {
            self.work.cancel(|running| running.label == label);
            labour(&Monitor::unwatched())(self);
            return None;
        }
        let (id, cancel_token) = self.work.book(label, kind, holds_keys);
        let must_tidy_up = kind == TaskKind::Io;
        self.effects.push(Effect::Run(Job { id, label, must_tidy_up, cancel_token, labour }));
        Some(id)
    }

    /// Starts a task that can be made only once the exporter is at hand.
    pub(super) fn start_export(&mut self, task: impl FnOnce(Exporter) -> Task + Send + 'static) {
        const LABEL: &str = "Exporting";
        let (id, cancel_token) = self.work.book(LABEL, TaskKind::Io, true);
        let job = move |exporter| {
            let labour = task(exporter).labour;
            Job { id, label: LABEL, must_tidy_up: true, cancel_token, labour }
        };
        self.effects.push(Effect::Export(ExportOrder(Box::new(job))));
    }

    /// Changes a copy of the session, which takes the session's place unless the user cancels or
    /// `change` fails. `then` hears how it went.
    pub fn rework<T: Send + 'static, E: Send + 'static>(
        &mut self,
        label: &'static str,
        effort: usize,
        change: impl FnOnce(&mut Session, &Monitor) -> Result<T, E> + Send + 'static,
        then: impl FnOnce(&mut App, Result<T, E>) + Send + 'static,
    ) {
        self.session.player.pause();
        let mut copy = self.session.clone();
        let work = move |monitor: &Monitor| change(&mut copy, monitor).map(|made| (copy, made));
        self.start(Task::computing(label, effort, work, |app, outcome| {
            let outcome = outcome.map(|(session, made)| {
                app.replace_session(session);
                made
            });
            then(app, outcome);
        }));
    }

    /// Remember the old dungeon first, if `b` is to come back to it.
    pub(super) fn replace_session(&mut self, session: Session) {
        let old = std::mem::replace(&mut self.session, session);
        // The terminal may have told us of these meanwhile.
        self.session.screen = old.screen;
        self.session.settings.background = old.settings.background;
        // Giving a large table back to the system takes longer than a frame.
        let left = self.previous.latest().cloned();
        let effort = old.solved.size().rooms().max(left.as_ref().map_or(0, Earlier::rooms)) / 10;
        let free = move |_: &Monitor| {
            if let Some(left) = left {
                left.slim_down();
            }
            drop(old);
        };
        self.start(Task::computing("Freeing", effort, free, |_, ()| {}).in_background());
    }

    pub(super) fn finish(&mut self, id: JobId, reply: TaskReply) {
        if let Some(index) = self.work.running.iter().position(|running| running.id == id) {
            self.work.running.remove(index);
            self.work.of_mode.take_if(|&mut of_mode| of_mode == id);
            reply(self);
        }
    }

    /// Starts what the dialog and the mode want done. The mode is asked until a task takes time.
    pub(super) fn start_wanted_work(&mut self) {
        if let Some(task) = self.dialog.as_mut().and_then(|dialog| dialog.work()) {
            self.start(task);
        }
        while self.work.of_mode.is_none()
            && let Some(task) = self.mode.work(&self.session)
        {
            self.work.of_mode = self.launch(task.in_background());
        }
    }

    /// Calls `on_save` with the file's bytes each time it is saved. One file is watched at a time.
    pub fn watch(
        &mut self,
        path: PathBuf,
        on_save: impl Fn(&mut App, Vec<u8>) + Send + Sync + 'static,
    ) {
        self.effects.push(Effect::Watch(path.clone()));
        self.work.watched = Some(Watched { path, on_save: Arc::new(on_save) });
    }

    pub(super) fn file_changed(&mut self, path: &PathBuf, bytes: Vec<u8>) {
        if let Some(watched) = self.work.watched.as_ref().filter(|watched| watched.path == *path) {
            Arc::clone(&watched.on_save)(self, bytes);
        }
    }

    /// Does all the work that is due on this thread, for a caller with no screen to keep alive.
    /// Gives the effects that are left over.
    pub fn settle(&mut self) -> Vec<Effect> {
        let mut effects = VecDeque::from(self.update(Event::Tick(Duration::ZERO)));
        let mut others = Vec::new();
        while let Some(effect) = effects.pop_front() {
            match effect {
                Effect::Run(job) => effects.extend(self.update(job.run(|_| {}))),
                other => others.push(other),
            }
        }
        others
    }
}

impl Job {
    /// Does the work on this thread, and gives the event that ends it.
    pub fn run(self, tell: impl Fn(Event) + Send + Sync + 'static) -> Event {
        let Self { id, cancel_token, labour, .. } = self;
        let listener = move |done: usize, total: usize| {
            tell(Event::Progress(id, done as f64 / total.max(1) as f64));
        };
        let monitor = Monitor::new(cancel_token, listener);
        let reply = labour(&monitor);
        // A result that nobody wants may be large, and is better freed on this thread.
        Event::Done(id, if monitor.check().is_ok() { reply } else { Box::new(|_| {}) })
    }
}
