//! What the operating system provides: files, signals, the shell, and a way to follow slow work.

pub mod file_name;
pub mod files;
pub mod monitor;
pub mod progress_bar;
pub mod saving;
pub mod shell;
pub mod signals;
