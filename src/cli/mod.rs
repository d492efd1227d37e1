//! The command line. Results go to standard output, notes and errors to standard error.

mod check;
mod export;
mod launch;
mod lesson;
mod manual;
mod output;
mod replay;
mod solve;
mod source;
mod start;
mod view;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{CommandFactory, Parser, Subcommand};

use crate::app::ModeName;
use crate::dungeon::Size;
use crate::system::signals;
use crate::terminal;
use crate::view::{Look, Mix};
use launch::visualize;
use output::{note, print};
use view::DefaultStep;

/// The exit status when `check` finds a fault, or cannot run one of the files that it marks.
const EXIT_FAULT: u8 = 1;
/// The exit status for bad input, or for work that could not be done.
const EXIT_ERROR: u8 = 2;

/// No line is wider than 71 columns, or the man page would wrap it.
const EXAMPLES: &str = "\
Examples:
  dungeon                               Step through the classic
  dungeon lesson                        Learn why the table works
  dungeon '[[-2,3],[1,-5]]'             Step through your own
  dungeon --random 200x200 --overview   Watch a large one as heat maps
  dungeon --approach dfs                Watch another approach
  dungeon solve rooms.csv --json        Print answer, table and path
  dungeon generate 4x4 --trap greedy    Make one that greedy gets wrong
  dungeon export -o slide.png --step 6  Draw a step for a slide
  dungeon export -o steps.html          Make a page for any browser
  dungeon check solution.py             Test your LeetCode solution
  dungeon replay solution.py            Watch it fill its table

Exit status:
  0 done; 1 check found a fault; 2 bad input, or it could not be done";

/// Step through the dynamic program of LeetCode 174, Dungeon Game
#[derive(Parser)]
#[command(name = "dungeon", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Start playing at once
    #[arg(long)]
    play: bool,
    /// When playing, start again after the last step
    #[arg(long = "loop")]
    looping: bool,
    #[command(flatten)]
    view: view::ViewOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Print the minimum starting health
    Solve(solve::Solve),
    /// Print a random dungeon as JSON
    Generate {
        /// Its size, such as 5x8
        #[arg(value_name = "ROWSxCOLS")]
        size: Size,
        #[command(flatten)]
        mix: Mix,
    },
    /// Learn why the table works in fifteen minutes, or give a lecture
    Lesson(lesson::LessonOptions),
    /// Five minutes of exercises on fresh dungeons
    Practice(Look),
    /// Write an animation, a slide or a worksheet
    Export(Box<export::Export>),
    /// Find a small dungeon that breaks your own solution
    Check(check::Check),
    /// Watch your own solution fill its table, up to its first wrong cell
    Replay(replay::ReplayOptions),
    /// Write an empty solution, with the problem in a comment
    Start(start::Start),
    /// Print the completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man(manual::Man),
}

pub fn main() -> ExitCode {
    signals::survive_file_size_limit();
    run(Cli::parse_from(arguments())).unwrap_or_else(|error| {
        note(format!("error: {error:#}"));
        ExitCode::from(EXIT_ERROR)
    })
}

/// The program's arguments, with a space before a typed grid such as `-2,3`, which would otherwise
/// be taken for an option. Those after `--` are left alone.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    for argument in arguments.iter_mut().take_while(|argument| *argument != "--") {
        if let Some(rest) = argument.to_str().and_then(|text| text.strip_prefix('-'))
            && rest.starts_with(|c: char| c.is_ascii_digit())
            && rest.contains([' ', ',', '\n'])
        {
            *argument = format!(" -{rest}").into();
        }
    }
    arguments
}

fn run(cli: Cli) -> Result<ExitCode> {
    match cli.command {
        None => {
            terminal::require()?;
            let mut app = cli.view.app(cli.view.look.terminal_settings(), DefaultStep::First)?;
            app.session.player.looping = cli.looping;
            if cli.play {
                ensure!(app.mode() == ModeName::Watch, "--play goes only with --mode watch");
                app.session.player.play(app.session.settings.split);
            }
            visualize(app)?;
        }
        Some(Command::Solve(solve)) => solve.run()?,
        Some(Command::Generate { size, mix }) => {
            let dungeon = mix.generate(size)?.dungeon;
            print(|out| writeln!(out, "{dungeon}"))?;
        }
        Some(Command::Lesson(lesson)) => lesson.run()?,
        Some(Command::Practice(look)) => lesson::practice(&look)?,
        Some(Command::Export(export)) => export.run()?,
        Some(Command::Check(check)) => return check.run(),
        Some(Command::Replay(replay)) => replay.run()?,
        Some(Command::Start(start)) => start.run()?,
        Some(Command::Completions { shell }) => {
            print(|out| out.write_all(manual::completions(shell, Cli::command()).as_bytes()))?;
        }
        Some(Command::Man(man)) => man.run(Cli::command())?,
    }
    Ok(ExitCode::SUCCESS)
}
