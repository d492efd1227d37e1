mod app;
mod approach;
mod cli;
mod dungeon;
mod export;
mod files;
mod generate;
mod origin;
mod progress;
mod signals;
mod terminal;
mod text;
mod ui;

fn main() -> std::process::ExitCode {
    cli::main()
}
