//! Turns a signal into an error, so that children and temporary files are cleared on the way out.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};

use crate::system::monitor::{Cancelled, Monitor};

#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl From<Arc<AtomicBool>> for Interrupt {
    fn from(stop_flag: Arc<AtomicBool>) -> Self {
        Self(stop_flag)
    }
}

impl From<&Monitor> for Interrupt {
    fn from(monitor: &Monitor) -> Self {
        Self(monitor.stop_flag())
    }
}

impl From<&Self> for Interrupt {
    fn from(other: &Self) -> Self {
        other.clone()
    }
}

impl Interrupt {
    pub fn watch() -> Result<Self> {
        Ok(Self(crate::system::signals::stop_flag()?))
    }

    pub fn check(&self) -> Result<()> {
        ensure!(!self.0.load(Ordering::Relaxed), Cancelled);
        Ok(())
    }
}
