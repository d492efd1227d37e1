//! The command line. Results go to standard output, notes and errors to standard error.

mod check;
mod solve;
mod source;

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand};

use crate::approach::{self, APPROACHES, Approach};
use crate::dungeon::Size;
use crate::origin::Loaded;

/// Step through the dynamic program of LeetCode 174, Dungeon Game
#[derive(Parser)]
#[command(name = "dungeon", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print the minimum starting health
    Solve(solve::Solve),
    /// Print a random dungeon as JSON
    Generate {
        #[arg(value_name = "ROWSxCOLS")]
        size: Size,
        #[command(flatten)]
        mix: source::Mix,
    },
    /// Find a small dungeon that breaks your own solution
    Check(check::Check),
}

pub fn main() -> ExitCode {
    run(Cli::parse()).unwrap_or_else(|error| {
        note(format!("error: {error:#}"));
        ExitCode::from(2)
    })
}

fn run(cli: Cli) -> Result<ExitCode> {
    match cli.command {
        Command::Solve(solve) => solve.run()?,
        Command::Generate { size, mix } => {
            let dungeon = mix.generate(size)?.dungeon;
            print(|out| writeln!(out, "{dungeon}"))?;
        }
        Command::Check(check) => return check.run(),
    }
    Ok(ExitCode::SUCCESS)
}

/// Opens the app on a dungeon.
fn open(_loaded: Loaded) -> Result<()> {
    Ok(())
}

fn approach_names() -> impl TypedValueParser<Value = &'static Approach> {
    let described = |approach: &&Approach| {
        let label = if approach.flaw.is_some() { " (flawed)" } else { "" };
        PossibleValue::new(approach.name).help(format!("{}{label}", approach.method))
    };
    let names = PossibleValuesParser::new(APPROACHES.iter().map(described));
    names.try_map(|name| approach::named(&name).ok_or("no such approach"))
}

/// Writes a result. A reader that has gone away, as `head` does, is no error.
fn print(write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Unlike `eprintln!`, this does not panic when standard error is closed.
fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
