//! The real terminal. [`event_loop`] runs the app in it.

mod arrival;
mod colours;
mod event_loop;
mod input;
mod jobs;
mod paste;
mod reader;
mod rescue;
mod screen;
mod watcher;

pub use event_loop::{require, run};
pub use paste::ask_for_paste;
pub use rescue::{rescue, rescues_to_offer};
