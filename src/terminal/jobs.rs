//! A thread for each job.

use std::collections::HashMap;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::arrival::Arrival;
use crate::app::Job;

/// How long quitting waits for cancelled jobs to clear their files and children away.
const TIME_TO_TIDY_UP: Duration = Duration::from_secs(3);

pub struct Jobs {
    arrivals: Sender<Arrival>,
    /// The newest job of each label.
    newest: HashMap<&'static str, JoinHandle<()>>,
    /// Each job that must tidy up holds a copy. Nothing is sent: the last one to go hangs up.
    untidy: Sender<()>,
    all_tidy: Receiver<()>,
}

impl Jobs {
    pub fn new(arrivals: Sender<Arrival>) -> Self {
        let (untidy, all_tidy) = channel();
        Self { arrivals, newest: HashMap::new(), untidy, all_tidy }
    }

    /// Runs `job` on a new thread, which sends its progress and its result to the event loop.
    /// Jobs of one label run in turn, so that writes keep their order, and work that is slow to
    /// notice a cancel cannot pile up.
    pub fn start(&mut self, job: Job) -> io::Result<()> {
        let label = job.label;
        let older = self.newest.remove(label);
        // While the thread holds this, `wait_until_tidy` waits for it.
        let untidy = job.must_tidy_up().then(|| self.untidy.clone());
        let arrivals = self.arrivals.clone();
        let progress = self.arrivals.clone();
        let thread = thread::Builder::new().name(label.into()).spawn(move || {
            if let Some(older) = older {
                let _ = older.join();
            }
            let tell = move |event| drop(progress.send(Arrival::Event(event)));
            let done = catch_unwind(AssertUnwindSafe(|| job.run(tell)));
            let failure = |_| Arrival::Failure(io::Error::other(format!("{label} broke down")));
            let _ = arrivals.send(done.map_or_else(failure, Arrival::Event));
            drop(untidy);
        })?;
        self.newest.insert(label, thread);
        Ok(())
    }

    /// Waits, for a few seconds at most, until the jobs that must tidy up before we quit have
    /// ended.
    pub fn wait_until_tidy(self) {
        // Each such job holds a copy of this sender, so the channel closes when the last one ends.
        drop(self.untidy);
        let _ = self.all_tidy.recv_timeout(TIME_TO_TIDY_UP);
    }
}
