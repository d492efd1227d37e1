//! Turns a signal into an error, so that children and temporary files are cleared on the way out.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use signal_hook::consts::TERM_SIGNALS;

#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn watch() -> Result<Self> {
        let interrupt = Self::default();
        let signals = TERM_SIGNALS.iter().copied();
        #[cfg(unix)]
        let signals = signals.chain([signal_hook::consts::SIGHUP]);
        for signal in signals {
            signal_hook::flag::register(signal, Arc::clone(&interrupt.0))?;
        }
        Ok(interrupt)
    }

    pub fn check(&self) -> Result<()> {
        ensure!(!self.0.load(Ordering::Relaxed), "interrupted");
        Ok(())
    }
}
