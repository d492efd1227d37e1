//! The work done and the memory held.

use std::fmt::{self, Display};

use crate::text::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    pub work: usize,
    /// What `work` counts, in the singular: `update` or `call`.
    pub unit: &'static str,
    /// The most cells or stack frames held at once.
    pub stored: usize,
}

impl Cost {
    /// The cost of a loop that writes `work` values, and holds `stored` in memory at once.
    pub fn updates(work: usize, stored: usize) -> Self {
        Self { work, unit: "update", stored }
    }

    /// The cost of a recursion that makes `work` calls, and holds `stored` values at once.
    pub fn calls(work: usize, stored: usize) -> Self {
        Self { work, unit: "call", stored }
    }

    /// The work in words, such as `19 calls`.
    pub fn work_done(self) -> String {
        counted(self.work, self.unit)
    }
}

impl Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} · {} in memory", self.work_done(), counted(self.stored, "value"))
    }
}
