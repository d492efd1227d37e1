mod app;
mod approach;
mod cli;
mod dungeon;
mod files;
mod generate;
mod origin;
mod progress;
mod terminal;
mod text;
mod ui;
mod export;

fn main() -> std::process::ExitCode {
    cli::main()
}
