//! Dungeon Game: step through the dynamic program of LeetCode 174.
//!
//! Data flows one way, and each layer knows only those before it:
//!
//! [`dungeon`] → [`scene`] → [`approach`] → [`generate`] → [`app`] → [`ui`] → [`export`] → [`terminal`] → [`cli`]
//!
//! `check` stands beside `app`, and runs a learner's own solution. `docs/architecture.md` has more.

mod app;
mod approach;
mod check;
mod cli;
mod dungeon;
mod export;
mod files;
mod generate;
mod lesson;
mod memory;
mod monitor;
mod named;
mod origin;
mod progress;
mod replay;
mod scene;
mod shell;
mod signals;
mod terminal;
mod text;
mod ui;
mod view;

fn main() -> std::process::ExitCode {
    cli::main()
}
