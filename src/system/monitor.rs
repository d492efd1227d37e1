//! Connects slow work with whoever waits for it: the work reports its progress, and can be
//! cancelled.

use std::fmt::{self, Display};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

/// What work returns when it was asked to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

impl Display for Cancelled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Cancelled {}

/// Lets whoever waits for the work cancel it.
#[derive(Clone, Default)]
pub struct CancelToken {
    is_cancelled: Arc<AtomicBool>,
    is_too_late: Arc<Mutex<bool>>,
}

impl CancelToken {
    /// Asks the work to stop. Returns false if it is too late, as the work has passed
    /// [`Monitor::commit`].
    pub fn cancel(&self) -> bool {
        let is_too_late = self.is_too_late.lock().unwrap_or_else(PoisonError::into_inner);
        self.is_cancelled.store(!*is_too_late, Ordering::Relaxed);
        !*is_too_late
    }
}

/// Held by the work, to report its progress and to learn that it was cancelled.
pub struct Monitor {
    cancel_token: CancelToken,
    listener: Box<dyn Fn(usize, usize) + Send + Sync>,
}

impl Monitor {
    pub fn new(
        cancel_token: CancelToken,
        listener: impl Fn(usize, usize) + Send + Sync + 'static,
    ) -> Self {
        Self { cancel_token, listener: Box::new(listener) }
    }

    /// A monitor for work that nobody watches, and nobody stops.
    pub fn unwatched() -> Self {
        Self::new(CancelToken::default(), |_, _| {})
    }

    /// A monitor for a part of the work. It is cancelled with this one, and reports no progress.
    pub fn silent(&self) -> Self {
        Self::new(self.cancel_token.clone(), |_, _| {})
    }

    /// Fails if the work has been cancelled.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.cancel_token.is_cancelled.load(Ordering::Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// Tells how far the work has got, and fails if it has been cancelled.
    pub fn report(&self, done: usize, total: usize) -> Result<(), Cancelled> {
        (self.listener)(done, total);
        self.check()
    }

    /// Fails if the work has been cancelled, and otherwise rules that out from now on. Called
    /// before a step that cannot be undone, so the user is never told "cancelled" about a replaced
    /// file.
    pub fn commit(&self) -> Result<(), Cancelled> {
        let mut is_too_late =
            self.cancel_token.is_too_late.lock().unwrap_or_else(PoisonError::into_inner);
        self.check()?;
        *is_too_late = true;
        Ok(())
    }

    /// The flag that cancels the work, for a signal handler to set.
    pub fn stop_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.cancel_token.is_cancelled)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_is_either_cancelled_or_committed() {
        let pair = || {
            let cancel_token = CancelToken::default();
            (cancel_token.clone(), Monitor::new(cancel_token, |_, _| {}))
        };
        let (cancel_token, monitor) = pair();
        assert!(cancel_token.cancel() && monitor.commit().is_err());
        let (cancel_token, monitor) = pair();
        assert!(monitor.commit().is_ok() && !cancel_token.cancel() && monitor.check().is_ok());
    }
}
