//! Gets the solution's answer to a dungeon.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::build_dir::{BuildDir, Tool};
use super::interrupt::Interrupt;
use super::process::{Ending, Heard, Process};
use super::source::Solution;
use super::toolchain::{Built, Crash, Recording, Toolchain};
use crate::dungeon::Dungeon;
use crate::system::files::shown;
use crate::system::monitor::Monitor;
use crate::text::excerpt;

/// After the first of these, a program that is idle is taken to be waiting for input.
const STARTING: [Duration; 2] = [Duration::from_secs(3), Duration::from_secs(30)];
const ERROR_LINES: usize = 12;
const PRINTED_LINES: usize = 12;
const WAITS: &str = "waits on standard input";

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

/// One process answers dungeon after dungeon.
struct Driven {
    toolchain: &'static Toolchain,
    solution: Solution,
    run: Tool,
}

enum Program {
    Driven(Driven),
    /// A process for each dungeon.
    Judged(OsString, Vec<OsString>),
}

pub struct Runner {
    /// The latest process. It comes before `build_dir`, so that it is killed first.
    process: Option<Process>,
    /// Whether that process is a driver waiting for another dungeon.
    is_ready: bool,
    program: Program,
    build_dir: BuildDir,
    /// What the author should know about how the program is run.
    pub notes: Vec<String>,
    /// Whether a dungeon is sent with a count of cases, 1, before it.
    pub sends_count: bool,
    /// Whether the next process is to print in earnest. That can be slow, so drivers avoid it.
    pub keeps_prints: bool,
}

impl Runner {
    pub fn of_command(
        program: OsString,
        arguments: Vec<OsString>,
        monitor: impl Into<Interrupt>,
    ) -> Result<Self> {
        Ok(Self::new(
            Program::Judged(program, arguments),
            BuildDir::new(&monitor.into())?,
            Vec::new(),
        ))
    }

    pub fn of_file(path: &Path, monitor: impl Into<Interrupt>) -> Result<Self> {
        Self::build(
            Toolchain::of(path)?,
            Solution::read(path)?,
            Recording::Nothing,
            &monitor.into(),
        )
    }

    /// The same solution, built to note down its subscripts. `None` if its language cannot.
    pub fn recording(
        &self,
        recording: Recording,
        monitor: impl Into<Interrupt>,
    ) -> Option<Result<Self>> {
        let Program::Driven(Driven { toolchain, solution, .. }) = &self.program else {
            return None;
        };
        toolchain
            .can_trace
            .then(|| Self::build(toolchain, solution.clone(), recording, &monitor.into()))
    }

    /// The same file with other text, built and run under the same bounds.
    pub fn edited(&self, text: String, monitor: &Monitor) -> Result<Self> {
        let Program::Driven(Driven { toolchain, solution, .. }) = &self.program else {
            bail!("a command has no source to edit")
        };
        let solution = Solution { text, ..solution.clone() };
        Self::build(toolchain, solution, Recording::Nothing, &monitor.into())
    }

    /// Sets a variable in the environment of a file's later processes.
    pub fn set_variable(&mut self, name: &'static str, value: String) {
        if let Program::Driven(driven) = &mut self.program {
            driven.run.environment.retain(|(other, _)| *other != name);
            driven.run.environment.push((name, value.into()));
        }
    }

    fn build(
        toolchain: &'static Toolchain,
        solution: Solution,
        recording: Recording,
        interrupt: &Interrupt,
    ) -> Result<Self> {
        let build_dir = BuildDir::new(interrupt)?;
        let Built { run, notes } = (toolchain.build)(&solution, &build_dir, recording)?;
        Ok(Self::new(Program::Driven(Driven { toolchain, solution, run }), build_dir, notes))
    }

    fn new(program: Program, build_dir: BuildDir, notes: Vec<String>) -> Self {
        let (is_ready, sends_count, keeps_prints) = (false, false, false);
        Self { process: None, is_ready, program, build_dir, notes, sends_count, keeps_prints }
    }

    /// `None` for a command. A file's dungeons share a process, and whatever it keeps in memory.
    pub fn solution(&self) -> Option<&Solution> {
        if let Program::Driven(driven) = &self.program { Some(&driven.solution) } else { None }
    }

    pub fn folder(&self) -> &Path {
        self.build_dir.folder()
    }

    pub fn ask(&mut self, dungeon: &Dungeon, limit: Duration) -> Result<Reply> {
        let mut process = match self.process.take() {
            Some(process) if self.is_ready => process,
            _ => self.start()?,
        };
        process.send(if self.sends_count { "1\n" } else { "" }.to_owned() + &judge_input(dungeon));
        self.is_ready = false;
        let reply = match &self.program {
            Program::Judged(..) => match process.finish(limit)? {
                Ending::Exited(status) if status.success() => {
                    Reply::read(&process.stdout().start())
                }
                ending => Reply::to(ending),
            },
            Program::Driven(driven) => match driven.hear(&mut process, limit)? {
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
        if let Program::Driven(Driven { toolchain, solution, .. }) = &self.program {
            remains.printed = process.stdout().first_lines(PRINTED_LINES + 1);
            if let Some(extra) = remains.printed.get_mut(PRINTED_LINES) {
                *extra = "...".into();
            }
            remains.line = toolchain.line_in(&stderr.all_lines());
            remains.crash = (toolchain.explain)(&stderr);
            remains.errors = match remains.crash {
                Some(_) => Vec::new(),
                None => toolchain.renamed(remains.errors, solution, &self.build_dir),
            };
        }
        remains
    }

    fn start(&mut self) -> Result<Process> {
        match &mut self.program {
            Program::Driven(driven) => {
                driven.start(&self.build_dir, self.keeps_prints, &mut self.notes)
            }
            Program::Judged(program, arguments) => (self.build_dir)
                .start(Command::new(&*program).args(arguments))
                .with_context(|| format!("cannot run {}", shown(Path::new(program)))),
        }
    }
}

impl Driven {
    /// The driver's next line, unless that or its silence means that there can be no verdict.
    fn hear(&self, process: &mut Process, limit: Duration) -> Result<Heard> {
        let event = process.next(limit)?;
        let cause = match &event {
            Heard::Said(said) => said.strip_prefix("unfit "),
            Heard::Ended(Ending::Stalled) if self.solution.mentions_standard_input() => Some(WAITS),
            Heard::Ended(_) => None,
        };
        let name = &self.solution.name;
        match cause {
            Some(WAITS) => bail!(
                "{name} {WAITS}, but the dungeon is passed to its method. \
                 To check a program that reads its own input, use `dungeon check -- COMMAND`"
            ),
            Some(cause) => bail!("{name} {}", excerpt(cause, 300)),
            None => Ok(event),
        }
    }

    fn start(
        &mut self,
        build_dir: &BuildDir,
        keeps_prints: bool,
        notes: &mut Vec<String>,
    ) -> Result<Process> {
        let run = self.run.clone();
        let run = if keeps_prints { run.setting("DUNGEON_PRINTS", "1") } else { run };
        for (index, program) in run.programs.iter().enumerate() {
            let launched = build_dir.launch(&run, program.as_os_str());
            let launched = if run.programs.len() > 1 { launched.ok().flatten() } else { launched? };
            if let Some(mut process) = launched
                && self.load(&mut process, build_dir, notes)?
            {
                self.run.programs.drain(..index);
                return Ok(process);
            }
        }
        Err(run.missing(self.toolchain.title))
    }

    /// Waits until the driver is ready. False for an interpreter that never got as far as it.
    fn load(
        &self,
        process: &mut Process,
        build_dir: &BuildDir,
        notes: &mut Vec<String>,
    ) -> Result<bool> {
        let name = &self.solution.name;
        let (mut has_started, mut limit) = (self.run.programs.len() == 1, STARTING[0]);
        loop {
            match self.hear(process, limit)? {
                Heard::Said(said) if said == "ready" => return Ok(true),
                Heard::Said(said) => {
                    has_started = true;
                    let note = said.strip_prefix("note ").map(|note| excerpt(note, 300));
                    notes.extend(note.filter(|note| !notes.contains(note)));
                }
                Heard::Ended(Ending::Exited(_)) if !has_started => return Ok(false),
                Heard::Ended(Ending::Exited(status)) => {
                    let errors = process.stderr().last_lines(ERROR_LINES);
                    let errors = self.toolchain.renamed(errors, &self.solution, build_dir);
                    let cause =
                        if errors.is_empty() { status.to_string() } else { errors.join("\n") };
                    bail!("{name} cannot be loaded:\n{cause}")
                }
                Heard::Ended(Ending::OutOfMemory) => {
                    bail!("{name} ran out of memory while loading")
                }
                Heard::Ended(_) if limit == STARTING[0] => limit = STARTING[1],
                Heard::Ended(_) => bail!("{name} was still loading after {limit:?}"),
            }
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
