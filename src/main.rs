//! Dungeon Game: step through the dynamic program of LeetCode 174.
//!
//! `docs/architecture.md` lists the layers, and follows a key through them.

mod app;
mod approach;
mod check;
mod cli;
mod dungeon;
mod export;
mod generate;
mod lesson;
mod memory;
mod named;
mod origin;
mod scene;
mod solution;
mod system;
mod terminal;
mod text;
mod ui;
mod view;

fn main() -> std::process::ExitCode {
    cli::main()
}
