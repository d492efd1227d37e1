//! Gets the solution's answer to a dungeon.

use std::ffi::{OsStr, OsString};
use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::Subject;
use super::interrupt::Interrupt;
use super::language::{Language, Tool};
use super::process::{Event, Process};
use crate::dungeon::Dungeon;
use crate::files::shown;
use crate::text::excerpt;

const COMPILING: Duration = Duration::from_secs(120);
const STARTING: Duration = Duration::from_secs(30);
const COMPILER_LINES: usize = 30;
const ERROR_LINES: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Wide enough for a 64-bit "infinity" that has had rooms added to it.
    Number(i128),
    /// What came instead, safe to show.
    NotANumber(String),
    /// How it ended.
    Crashed(String),
    TimedOut,
}

impl Reply {
    fn read(text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').trim();
        text.parse().map_or_else(|_| Self::NotANumber(excerpt(text, 60)), Self::Number)
    }
}

enum Program {
    /// One process answers dungeon after dungeon. `name` is the solution's file.
    Driven { language: &'static Language, name: String },
    /// A process for each dungeon.
    Judged(OsString, Vec<OsString>),
}

pub struct Runner {
    /// The latest process. It comes before `folder`, so that it is killed first.
    process: Option<Process>,
    /// Whether that process is a driver waiting for another dungeon.
    is_ready: bool,
    program: Program,
    folder: TempDir,
    interrupt: Interrupt,
}

impl Runner {
    pub fn new(subject: Subject, interrupt: Interrupt) -> Result<Self> {
        let folder = TempDir::with_prefix("dungeon-").context("cannot make a temporary folder")?;
        let program = match subject {
            Subject::Command(program, arguments) => Program::Judged(program, arguments),
            Subject::File(path) => {
                let language = Language::of(&path)?;
                language.lay_out(&path, folder.path())?;
                Program::Driven { language, name: shown(&path) }
            }
        };
        let runner = Self { process: None, is_ready: false, program, folder, interrupt };
        runner.compile()?;
        Ok(runner)
    }

    /// Whether one dungeon can leave something behind in memory for the next.
    pub fn shares_a_process(&self) -> bool {
        matches!(self.program, Program::Driven { .. })
    }

    pub fn ask(&mut self, dungeon: &Dungeon, limit: Duration) -> Result<Reply> {
        let mut process = match self.process.take() {
            Some(process) if self.is_ready => process,
            _ => self.start()?,
        };
        process.send(judge_input(dungeon));
        self.is_ready = false;
        let reply = match self.program {
            Program::Judged(..) => match process.finish(limit)? {
                Some(status) if status.success() => Reply::read(&process.stdout().start()),
                Some(status) => Reply::Crashed(status.to_string()),
                None => Reply::TimedOut,
            },
            Program::Driven { .. } => match process.next(limit)? {
                Event::Said(said) => {
                    self.is_ready = true;
                    let raised = || Reply::Crashed("an uncaught error".into());
                    said.strip_prefix("answer").map_or_else(raised, Reply::read)
                }
                Event::Exited(status) => Reply::Crashed(status.to_string()),
                Event::TimedOut => Reply::TimedOut,
            },
        };
        if !self.is_ready {
            process.stop();
        }
        self.process = Some(process);
        Ok(reply)
    }

    /// Ends the process, so that the next dungeon gets a new one. Gives its last error output.
    pub fn retire(&mut self) -> Vec<String> {
        let Some(mut process) = self.process.take() else { return Vec::new() };
        process.stop();
        self.renamed(process.stderr().last_lines(ERROR_LINES))
    }

    fn compile(&self) -> Result<()> {
        let Program::Driven { language, name } = &self.program else { return Ok(()) };
        let Some(compiler) = &language.compile else { return Ok(()) };
        let mut process = self.launch(language, compiler)?;
        match process.finish(COMPILING)? {
            Some(status) if status.success() => Ok(()),
            Some(_) => {
                let errors = self.renamed(process.stderr().first_lines(COMPILER_LINES));
                bail!("{name} does not compile:\n{}", errors.join("\n"))
            }
            None => bail!("{name} was still compiling after {COMPILING:?}"),
        }
    }

    fn start(&self) -> Result<Process> {
        let (language, name) = match &self.program {
            Program::Driven { language, name } => (language, name),
            Program::Judged(program, arguments) => {
                return Process::start(self.command(program).args(arguments), &self.interrupt)
                    .with_context(|| format!("cannot run {}", shown(Path::new(program))));
            }
        };
        let mut process = self.launch(language, &language.run)?;
        match process.next(STARTING)? {
            Event::Said(_) => Ok(process),
            Event::Exited(status) => {
                process.stop();
                let errors = self.renamed(process.stderr().last_lines(ERROR_LINES));
                let cause = if errors.is_empty() { status.to_string() } else { errors.join("\n") };
                bail!("{name} cannot be loaded:\n{cause}")
            }
            Event::TimedOut => bail!("{name} was still loading after {STARTING:?}"),
        }
    }

    fn launch(&self, language: &Language, tool: &Tool) -> Result<Process> {
        let folder = self.folder.path();
        for program in tool.programs {
            let path = program.strip_prefix("./").map_or(program.into(), |made| folder.join(made));
            let mut command = self.command(path.as_os_str());
            command.args(tool.arguments.split_whitespace()).current_dir(folder);
            match Process::start(&mut command, &self.interrupt) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                started => return started.with_context(|| format!("cannot run {program}")),
            }
        }
        let programs = tool.programs.join(" or ");
        bail!("checking {} needs {programs}, which is not on the PATH", language.title)
    }

    /// A command whose own temporary files go away with ours.
    fn command(&self, program: &OsStr) -> Command {
        let mut command = Command::new(program);
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.folder.path())));
        command
    }

    /// Messages about our copy of the solution, as messages about the author's file.
    fn renamed(&self, lines: Vec<String>) -> Vec<String> {
        let Program::Driven { language, name } = &self.program else { return lines };
        let own = lines.iter().filter(|line| !line.starts_with("In file included from driver"));
        own.map(|line| line.replace(language.saved_as, name)).collect()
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
