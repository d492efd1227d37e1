//! Dungeon Game: step through the dynamic program of LeetCode 174.
//!
//! `docs/architecture.md` lists the layers, and follows a key through them.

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
