//! Gets the solution's answer to a dungeon.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};

use super::build_dir::BuildDir;
use super::driver::{Driver, ERROR_LINES};
use super::process::{Ending, Heard, Process};
use super::source::Solution;
use super::toolchain::{Crash, Purpose, Recording, Toolchain};
use super::unfit::Unfit;
use crate::dungeon::Dungeon;
use crate::system::monitor::Monitor;
use crate::text::excerpt;

const PRINTED_LINES: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Wide enough for a 64-bit "infinity" that has had rooms added to it.
    Number(i128),
    /// What came instead, safe to show.
    NotANumber(String),
    /// How it ended.
    Crashed(String),
    TimedOut,
    OutOfMemory,
}

impl Reply {
    fn read(text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').trim();
        text.parse().map_or_else(|_| Self::NotANumber(excerpt(text, 60)), Self::Number)
    }

    fn to(ending: Ending) -> Self {
        match ending {
            Ending::Exited(status) => Self::Crashed(status.to_string()),
            Ending::TimedOut | Ending::Stalled => Self::TimedOut,
            Ending::OutOfMemory => Self::OutOfMemory,
        }
    }

    pub fn number(&self) -> Option<i128> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }
}

/// What a process left behind. All of it is safe to show.
#[derive(Clone, Default)]
pub struct ProcessOutput {
    pub printed: Vec<String>,
    /// The end of its error output, unless `crash` says it better.
    pub errors: Vec<String>,
    pub crash: Option<Crash>,
    /// The solution's innermost line in that output.
    pub line: Option<usize>,
    /// Whether it died of a request for memory that was refused.
    pub wanted_memory: bool,
}

enum Program {
    /// One process answers dungeon after dungeon.
    Driven(Box<Driver>),
    /// A process for each dungeon.
    Judged(PathBuf, Vec<OsString>),
}

pub struct Runner {
    /// The latest process. It comes before `build_dir`, so that it is killed first.
    process: Option<Process>,
    /// Whether that process is a driver waiting for another dungeon.
    is_ready: bool,
    /// Whether its last reply was a crash.
    has_crashed: bool,
    program: Program,
    build_dir: BuildDir,
    /// What the author should know about how the program is run.
    pub notes: Vec<String>,
    /// Whether a dungeon is sent with a count of cases, 1, before it.
    pub sends_count: bool,
    /// Whether the next process is to print in earnest. That can be slow, so drivers avoid it.
    pub keeps_prints: bool,
    /// What `dungeon_edit()` gives the solution, where one build holds many edits.
    pub edit: Option<usize>,
}

impl Runner {
    pub fn of_command(
        program: OsString,
        arguments: Vec<OsString>,
        monitor: &Monitor,
    ) -> Result<Self> {
        Ok(Self::new(Program::Judged(program.into(), arguments), BuildDir::new(monitor)?))
    }

    pub fn of_file(path: &Path, monitor: &Monitor) -> Result<Self> {
        let build_dir = BuildDir::new(monitor)?;
        let driver = Driver::build(Toolchain::of(path)?, Solution::read(path)?, &build_dir)?;
        Ok(Self::new(Program::Driven(Box::new(driver)), build_dir))
    }

    /// The same solution, built to note down its subscripts. `None` if its language cannot.
    pub fn recording(&self, recording: Recording, monitor: &Monitor) -> Option<Result<Self>> {
        let driver = self.driver().filter(|driver| driver.toolchain.can_trace)?;
        Some(self.rebuilt(driver.solution.text.clone(), Purpose::Trace(recording), monitor))
    }

    /// The same file with other text, built and run under the same bounds.
    pub fn edited(&self, text: String, monitor: &Monitor) -> Result<Self> {
        self.rebuilt(text, Purpose::Verdict, monitor)
    }

    /// As [`Self::edited`], but quick to build. The inner error lists the lines that do not compile.
    pub fn draft(&self, text: String, monitor: &Monitor) -> Result<Result<Self, Vec<usize>>> {
        match self.rebuilt(text, Purpose::Draft, monitor) {
            Ok(runner) => Ok(Ok(runner)),
            Err(error) => Unfit::error_lines_of(&error).map(|it| Err(it.to_vec())).ok_or(error),
        }
    }

    fn rebuilt(&self, text: String, purpose: Purpose, monitor: &Monitor) -> Result<Self> {
        let Some(driver) = self.driver() else { bail!("a command has no source to build") };
        let build_dir = BuildDir::new(monitor)?;
        let driver = driver.rebuilt(text, purpose, &build_dir)?;
        Ok(Self::new(Program::Driven(Box::new(driver)), build_dir))
    }

    fn new(program: Program, build_dir: BuildDir) -> Self {
        Self {
            process: None,
            is_ready: false,
            has_crashed: false,
            program,
            build_dir,
            notes: Vec::new(),
            sends_count: false,
            keeps_prints: false,
            edit: None,
        }
    }

    fn driver(&self) -> Option<&Driver> {
        if let Program::Driven(driver) = &self.program { Some(driver) } else { None }
    }

    /// `None` for a command. A file's dungeons share a process, and whatever it keeps in memory.
    pub fn solution(&self) -> Option<&Solution> {
        self.driver().map(|driver| &driver.solution)
    }

    /// Such as `C++`. `None` for a command.
    pub fn language(&self) -> Option<&'static str> {
        self.driver().map(|driver| driver.toolchain.title)
    }

    pub fn folder(&self) -> &Path {
        self.build_dir.folder()
    }

    /// A new process also has `limit` for what the solution does as it loads.
    pub fn ask(&mut self, dungeon: &Dungeon, limit: Duration) -> Result<Reply> {
        let mut process = match self.process.take() {
            Some(process) if self.is_ready => process,
            _ => self.start(limit)?,
        };
        if let Some(edit) = self.edit {
            process.send(format!("0 {edit}\n"));
        }
        process.send(if self.sends_count { "1\n" } else { "" }.to_owned() + &judge_input(dungeon));
        self.is_ready = false;
        let reply = match &self.program {
            Program::Judged(..) => match process.finish(limit)? {
                Ending::Exited(status) if status.success() => {
                    Reply::read(&process.stdout().start())
                }
                ending => Reply::to(ending),
            },
            Program::Driven(driver) => match driver.hear(&mut process, limit)? {
                Heard::Said(said) => {
                    self.is_ready = true;
                    let raised = || Reply::Crashed("an uncaught error".into());
                    said.strip_prefix("answer").map_or_else(raised, Reply::read)
                }
                Heard::Ended(ending) => Reply::to(ending),
            },
        };
        if !self.is_ready {
            process.stop();
        }
        self.process = Some(process);
        self.has_crashed = matches!(reply, Reply::Crashed(_));
        Ok(reply)
    }

    /// Ends the process, so that the next dungeon gets a new one.
    pub fn retire(&mut self) -> ProcessOutput {
        const REFUSALS: &[&str] = &[
            "MemoryError",
            "bad_alloc",
            "out of memory",
            "out-of-memory",
            "allocation-size-too-big",
            "memory allocation of",
        ];
        let Some(mut process) = self.process.take() else { return ProcessOutput::default() };
        process.stop();
        let stderr = process.stderr();
        let is_refusal = |line: &String| REFUSALS.iter().any(|words| line.contains(words));
        let wanted_memory = stderr.all_lines().iter().any(is_refusal);
        let mut remains = ProcessOutput {
            errors: stderr.last_lines(ERROR_LINES),
            wanted_memory,
            ..ProcessOutput::default()
        };
        if let Some(Driver { toolchain, solution, .. }) = self.driver() {
            remains.printed = process.stdout().first_lines(PRINTED_LINES + 1);
            if let Some(extra) = remains.printed.get_mut(PRINTED_LINES) {
                *extra = "...".into();
            }
            remains.line = toolchain.line_in(&stderr.all_lines());
            let errors = toolchain.renamed(remains.errors, solution, &self.build_dir);
            let refusal = || Crash::of_refusal(&errors).filter(|_| self.has_crashed);
            remains.crash = (toolchain.explain)(toolchain, &stderr).or_else(refusal);
            remains.errors = if remains.crash.is_some() { Vec::new() } else { errors };
        }
        remains
    }

    fn start(&mut self, limit: Duration) -> Result<Process> {
        match &mut self.program {
            Program::Driven(driver) => {
                let process = driver.start(&self.build_dir, self.keeps_prints, limit)?;
                self.notes.clone_from(&driver.notes);
                Ok(process)
            }
            Program::Judged(program, arguments) => self.build_dir.start_command(program, arguments),
        }
    }
}

/// `ROWS COLS`, then the rows.
fn judge_input(dungeon: &Dungeon) -> String {
    let mut text = format!("{} {}\n", dungeon.size().rows, dungeon.size().cols);
    for row in dungeon.rows() {
        text += &row.iter().map(i32::to_string).collect::<Vec<_>>().join(" ");
        text.push('\n');
    }
    text
}
