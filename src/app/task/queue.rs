//! The jobs under way.

use std::time::Duration;

use super::job::{Job, JobId, JobKind};
use crate::system::monitor::CancelToken;

/// How often the bar moves. A file that is written within one beat shows no bar at all.
const BEAT: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct JobQueue {
    running: Vec<RunningJob>,
    started: u64,
}

pub struct RunningJob {
    id: JobId,
    pub label: &'static str,
    kind: JobKind,
    holds_keys: bool,
    cancel_token: CancelToken,
    age: Duration,
    /// How much is done, from 0 to 1, if the work can tell.
    pub share: Option<f64>,
}

impl RunningJob {
    /// How many times the bar has moved since the job began.
    pub fn beats(&self) -> usize {
        self.age.div_duration_f64(BEAT) as usize
    }
}

impl JobQueue {
    /// Tracks `job` as running, gives it its id, and cancels any older job with the same label.
    pub fn add(&mut self, job: &mut Job) {
        self.cancel_labelled(job.label);
        self.started += 1;
        job.id = JobId(self.started);
        self.running.push(RunningJob {
            id: job.id,
            label: job.label,
            kind: job.kind,
            holds_keys: job.holds_keys,
            cancel_token: job.cancel_token.clone(),
            age: Duration::ZERO,
            share: None,
        });
    }

    /// Forgets a job that has ended. Returns false if it had been cancelled.
    pub fn remove(&mut self, id: JobId) -> bool {
        let index = self.running.iter().position(|job| job.id == id);
        if let Some(index) = index {
            self.running.remove(index);
        }
        index.is_some()
    }

    pub fn is_running(&self, label: &str) -> bool {
        self.running.iter().any(|job| job.label == label)
    }

    /// The job that the keys are waiting for.
    fn blocking_job(&self) -> Option<&RunningJob> {
        self.running.iter().find(|job| job.holds_keys)
    }

    /// Whether input must wait for a job to end.
    pub fn holds_keys(&self) -> bool {
        self.blocking_job().is_some()
    }

    /// The job whose progress bar is on screen: the one that blocks input. File work shows none
    /// until its first beat, so that a quick save does not flicker.
    pub fn awaited(&self) -> Option<&RunningJob> {
        self.blocking_job().filter(|job| job.kind == JobKind::Computing || job.beats() > 0)
    }

    /// Cancels and forgets the jobs that are meant. One that is too far on to be cancelled, such as
    /// a save that is replacing its file, stays, and its result is used.
    fn cancel(&mut self, is_meant: impl Fn(&RunningJob) -> bool) {
        self.running.retain(|job| {
            if !is_meant(job) {
                return true;
            }
            let is_cancelled = job.cancel_token.cancel();
            !is_cancelled
        });
    }

    pub fn cancel_labelled(&mut self, label: &str) {
        self.cancel(|job| job.label == label);
    }

    /// Cancels the jobs that keep the user's keys waiting, unless they are too far on.
    pub fn cancel_blocking(&mut self) {
        self.cancel(|job| job.holds_keys);
    }

    /// Cancels every job that still can be, though one that ignores its monitor runs to its end.
    pub fn cancel_all(&mut self) {
        self.cancel(|_| true);
    }

    pub fn note_progress(&mut self, id: JobId, share: f64) {
        if let Some(job) = self.running.iter_mut().find(|job| job.id == id) {
            // Each new value costs a frame, so the share is rounded to a fiftieth.
            const NOTCHES: f64 = 50.0;
            job.share = Some((share.clamp(0.0, 1.0) * NOTCHES).round() / NOTCHES);
        }
    }

    pub fn tick(&mut self, elapsed: Duration) {
        for job in &mut self.running {
            job.age += elapsed;
        }
    }

    /// How long until the progress bar next moves, if a job is keeping the keys waiting.
    pub fn next_tick(&self) -> Option<Duration> {
        let into_beat = self.blocking_job()?.age.as_millis() % BEAT.as_millis();
        Some(BEAT - Duration::from_millis(into_beat as u64))
    }
}
