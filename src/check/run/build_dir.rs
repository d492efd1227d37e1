//! The temporary folder in which a solution is built and run.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::interrupt::Interrupt;
use super::output::Output;
use super::process::{Ending, Process};

const COMPILING: Duration = Duration::from_secs(120);

/// A command that is run in the build_dir.
#[derive(Clone)]
pub struct Tool {
    /// The first that starts is used.
    pub programs: Vec<PathBuf>,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
}

impl Tool {
    /// Both are lists of words, separated by spaces.
    pub fn new(programs: &str, arguments: &str) -> Self {
        Self {
            programs: programs.split_whitespace().map(PathBuf::from).collect(),
            arguments: arguments.split_whitespace().map(OsString::from).collect(),
            environment: Vec::new(),
        }
    }

    pub fn with(mut self, argument: impl Into<OsString>) -> Self {
        self.arguments.push(argument.into());
        self
    }

    pub fn with_all(self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        arguments.into_iter().fold(self, Self::with)
    }

    pub fn setting(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.environment.push((name, value.into()));
        self
    }

    pub fn missing(&self, language: &str) -> anyhow::Error {
        let programs: Vec<_> = self.programs.iter().map(|it| it.to_string_lossy()).collect();
        let programs = programs.join(" or ");
        anyhow::anyhow!(
            "checking {language} needs {programs}, and finds none on the PATH that starts"
        )
    }
}

/// What a compiler, or another tool that runs to its end, had to say.
pub struct Finished {
    pub is_success: bool,
    pub stdout: Output,
    pub stderr: Output,
}

pub struct BuildDir {
    folder: TempDir,
    interrupt: Interrupt,
}

impl BuildDir {
    pub fn new(interrupt: &Interrupt) -> Result<Self> {
        let folder = TempDir::with_prefix("dungeon-").context("cannot make a temporary folder")?;
        Ok(Self { folder, interrupt: interrupt.clone() })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.folder().join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.folder()))
            .and_then(|()| fs::write(&path, text))
            .context("cannot write to the temporary folder")
    }

    /// The program that a compiler has been told to call `solution.exe`.
    pub fn compiled(&self) -> Tool {
        Tool { programs: vec![self.folder().join("solution.exe")], ..Tool::new("", "") }
    }

    /// Starts a command whose own temporary files go away with ours.
    pub fn start(&self, command: &mut Command) -> std::io::Result<Process> {
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.folder())));
        Process::start(command, &self.interrupt)
    }

    /// `None` if `program` is not installed.
    pub fn launch(&self, tool: &Tool, program: &OsStr) -> Result<Option<Process>> {
        let mut command = Command::new(program);
        command.args(&tool.arguments).envs(tool.environment.clone()).current_dir(self.folder());
        match self.start(&mut command) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            started => {
                started.map(Some).with_context(|| format!("cannot run {}", program.display()))
            }
        }
    }

    /// Runs a tool of `language` to its end, with no input.
    pub fn run(&self, tool: &Tool, language: &str) -> Result<Finished> {
        for program in &tool.programs {
            let Some(mut process) = self.launch(tool, program.as_os_str())? else { continue };
            let is_success = match process.finish(COMPILING)? {
                Ending::Exited(status) => status.success(),
                Ending::OutOfMemory => bail!("{} ran out of memory", program.display()),
                _ => bail!("{} was still running after {COMPILING:?}", program.display()),
            };
            return Ok(Finished { is_success, stdout: process.stdout(), stderr: process.stderr() });
        }
        Err(tool.missing(language))
    }
}
