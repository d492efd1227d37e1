//! Slow work on the command line: it has a progress bar, and Ctrl-C stops it tidily.

use std::sync::{Arc, Mutex};

use anyhow::Result;

use crate::system::monitor::{CancelToken, Monitor};
use crate::system::progress_bar::Progress;
use crate::system::signals;

/// Runs `work` with a progress bar labelled `doing`, and lets Ctrl-C cancel it. The bar is wiped
/// when `work` returns, even if the monitor lives on in its result.
pub fn with_progress<T>(
    doing: &'static str,
    work: impl FnOnce(&Monitor) -> Result<T>,
) -> Result<T> {
    let bar = Arc::new(Mutex::new(Progress::on_stderr()));
    let while_shown = Arc::downgrade(&bar);
    let monitor = Monitor::new(CancelToken::default(), move |done, total| {
        if let Some(bar) = while_shown.upgrade()
            && let Ok(mut bar) = bar.lock()
        {
            bar.show(doing, done, total);
        }
    });
    signals::set_flag_on_stop(&monitor.stop_flag())?;
    work(&monitor)
}
