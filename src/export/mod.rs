//! Files for slides and handouts. Each format is a file with a `write`, listed in `format.rs`.

mod animation;
mod cast;
mod format;
mod gif;
mod job;
mod lesson_slides;
mod markup;
mod page;
mod pattern;
mod picture;
mod png;
mod series;
mod shown_steps;
mod svg;
#[cfg(test)]
mod tests;
pub mod worksheet;
mod writing;

pub use format::{Format, Medium};
pub use job::{DEFAULT_FRAMES, ExportJob};
pub use pattern::Pattern;
pub use writing::{PendingExport, export_view};
