//! Where a timeline stands.

use crate::scene::Part;

/// Stands for the last step of any timeline.
pub const LAST_STEP: usize = usize::MAX;

/// A place in a timeline. A step that is not split is at its last part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub step: usize,
    pub part: Part,
}

impl Place {
    /// The place at which all of `step` is done, which is its last part.
    pub fn whole(step: usize) -> Self {
        Self { step, part: Part::Clamp }
    }
}
