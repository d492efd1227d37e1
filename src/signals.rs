//! Signals, for the work that must tidy up before it stops.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// From now on, a request to stop sets this flag and does not kill the process.
pub fn stop_flag() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::default();
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&flag))?;
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&flag))?;
    }
    Ok(flag)
}

/// Stops the whole job as Ctrl-Z would, and returns when the shell resumes it.
pub fn suspend() -> io::Result<()> {
    #[cfg(unix)]
    rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
    Ok(())
}
