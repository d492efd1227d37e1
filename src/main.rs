mod approach;
mod check;
mod cli;
mod dungeon;
mod files;
mod generate;
mod origin;
mod progress;
mod text;

fn main() -> std::process::ExitCode {
    cli::main()
}
