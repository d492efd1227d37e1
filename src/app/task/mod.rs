//! Work that is slow or touches a file.

mod job;
mod queue;

pub use job::{Job, JobId, JobResult, Loading, NewDungeon};
pub use queue::{JobQueue, RunningJob};
