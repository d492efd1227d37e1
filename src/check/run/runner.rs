//! Gets the answer to a dungeon, from a solution's file or from a command.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;

use super::build_dir::BuildDir;
use super::cpu_limit::CpuLimit;
use super::driver::Driver;
use super::output::Output;
use super::reply::{ProcessOutput, Reply, judge_input};
use super::stopwatch::Ending;
use crate::dungeon::Dungeon;
use crate::system::monitor::Monitor;

pub enum Runner {
    /// One process answers dungeon after dungeon, and may keep things in memory.
    File(Box<Driver>),
    /// A process for each dungeon.
    Command(JudgeProgram),
}

impl Runner {
    pub fn driver(&self) -> Option<&Driver> {
        if let Self::File(driver) = self { Some(driver) } else { None }
    }

    pub fn ask(&mut self, dungeon: &Dungeon, limit: Duration) -> Result<Reply> {
        match self {
            Self::File(driver) => driver.ask(dungeon, limit),
            Self::Command(program) => program.ask(dungeon, limit),
        }
    }

    /// Asks a fresh process, so that nothing kept from earlier dungeons can affect the reply.
    pub fn ask_new_process(&mut self, dungeon: &Dungeon, limit: Duration) -> Result<Reply> {
        self.end_process();
        self.ask(dungeon, limit)
    }

    /// Ends the process, so that the next dungeon gets a new one, and returns what it printed.
    pub fn end_process(&mut self) -> ProcessOutput {
        match self {
            Self::File(driver) => driver.end_process(),
            Self::Command(program) => {
                let stderr = std::mem::take(&mut program.stderr);
                ProcessOutput::from_stderr(&stderr)
            }
        }
    }

    /// What the author should know about how the program is run.
    pub fn notes(&self) -> Vec<String> {
        match self {
            Self::File(driver) => driver.program.notes.clone(),
            Self::Command(program) if program.sends_count => {
                vec!["It reads a count of cases first, so it was given a 1.".into()]
            }
            Self::Command(_) => Vec::new(),
        }
    }
}

/// The user's own command, which reads a dungeon and prints its answer.
pub struct JudgeProgram {
    words: Vec<OsString>,
    build_dir: BuildDir,
    /// The error output of the latest process.
    stderr: Output,
    /// Whether a dungeon is sent with a count of cases, 1, before it.
    pub sends_count: bool,
}

impl JudgeProgram {
    pub fn new(words: Vec<OsString>, monitor: &Monitor) -> Result<Self> {
        let build_dir = BuildDir::new(None, monitor)?;
        Ok(Self { words, build_dir, stderr: Output::default(), sends_count: false })
    }

    /// Runs the command once, with `dungeon` on its standard input, and reads the answer it prints.
    pub fn ask(&mut self, dungeon: &Dungeon, limit: Duration) -> Result<Reply> {
        let mut process = self.build_dir.start_command(&self.words, CpuLimit::above(limit))?;
        let count_of_cases = if self.sends_count { "1\n" } else { "" };
        process.send(format!("{count_of_cases}{}", judge_input(dungeon)));
        let ending = process.finish(limit)?;
        self.stderr = process.stderr();
        Ok(match ending {
            Ending::Exited(status) if status.success() => {
                Reply::read(&process.stdout().raw_start())
            }
            ending => Reply::of_ending(ending),
        })
    }
}
