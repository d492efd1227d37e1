//! Signals, for the work that must tidy up before it stops.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts;

/// A new flag that a request to stop will set, as with [`set_flag_on_stop`].
pub fn stop_flag() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::default();
    set_flag_on_stop(&flag)?;
    Ok(flag)
}

/// From now on, a request to stop sets this flag and does not kill the process.
pub fn set_flag_on_stop(flag: &Arc<AtomicBool>) -> io::Result<()> {
    #[cfg(unix)]
    signal_hook::flag::register(consts::SIGHUP, Arc::clone(flag))?;
    for &signal in consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(flag))?;
    }
    Ok(())
}

/// Makes a write past `ulimit -f` an error like any other. It would kill the process.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(consts::SIGXFSZ, Arc::default());
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code))]
pub enum Signal {
    Terminate,
    Resize,
}

/// From now on, a thread of its own tells of each signal.
#[cfg(unix)]
pub fn listen(tell: impl Fn(Signal) + Send + 'static) -> io::Result<()> {
    let wanted = consts::TERM_SIGNALS.iter().chain(&[consts::SIGHUP, consts::SIGWINCH]);
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    std::thread::Builder::new().spawn(move || {
        for signal in &mut signals {
            tell(if signal == consts::SIGWINCH { Signal::Resize } else { Signal::Terminate });
        }
    })?;
    Ok(())
}

/// From now on, a thread of its own tells when the window closes. Ctrl-C and a resize come as
/// input. Windows ends the process as soon as the handler returns. Tokio's handler never returns,
/// which leaves five seconds to tidy up.
#[cfg(windows)]
pub fn listen(tell: impl Fn(Signal) + Send + 'static) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let mut closing = tokio::signal::windows::ctrl_close()?;
    std::thread::Builder::new().spawn(move || {
        runtime.block_on(closing.recv());
        tell(Signal::Terminate);
    })?;
    Ok(())
}

/// Stops the whole job as Ctrl-Z would, and returns when it is continued.
pub fn suspend() -> io::Result<()> {
    #[cfg(unix)]
    rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
    Ok(())
}

/// Whether the shell has the terminal, as after `bg` or `kill %1`. Touching it would then stop us.
pub fn is_in_background() -> bool {
    #[cfg(unix)]
    return rustix::termios::tcgetpgrp(io::stdout())
        .is_ok_and(|owner| owner != rustix::process::getpgrp());
    #[cfg(not(unix))]
    false
}
