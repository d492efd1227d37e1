//! How a solution is checked.

use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Conditions {
    pub seed: u64,
    /// The time allowed for one dungeon.
    pub timeout: Duration,
    /// Whether to go on past the first failure, so as to count the dungeons that it gets right.
    pub tries_all: bool,
    /// Whether to look for the edit that mends a failure.
    pub seeks_fix: bool,
}

impl Conditions {
    pub const USUAL: Self =
        Self { seed: 174, timeout: Duration::from_secs(5), tries_all: false, seeks_fix: false };
}
