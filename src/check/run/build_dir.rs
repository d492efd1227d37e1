//! The temporary folder in which a solution is built and run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::output::Output;
use super::process::{Ending, Process};
use crate::system::files::shown;
use crate::system::monitor::Monitor;

const COMPILING: Duration = Duration::from_secs(120);

/// A command that is run in the temporary folder, and confined to it.
#[derive(Clone, Default)]
pub struct Tool {
    /// The first that starts is used.
    pub programs: Vec<PathBuf>,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    /// One more folder in which it may write.
    pub cache: Option<PathBuf>,
}

impl Tool {
    /// Both are lists of words, separated by spaces.
    pub fn new(programs: &str, arguments: &str) -> Self {
        let programs = programs.split_whitespace().map(PathBuf::from).collect();
        Self { programs, ..Self::default() }.with_words(arguments)
    }

    pub fn with(mut self, argument: impl Into<OsString>) -> Self {
        self.arguments.push(argument.into());
        self
    }

    pub fn with_all(self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        arguments.into_iter().fold(self, Self::with)
    }

    pub fn with_words(self, arguments: &str) -> Self {
        self.with_all(arguments.split_whitespace())
    }

    pub fn setting(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.environment.push((name, value.into()));
        self
    }

    /// `details` are what one of the programs said in place of starting.
    pub fn missing(&self, language: &str, details: &[String]) -> anyhow::Error {
        let programs: Vec<_> = self.programs.iter().map(|program| shown(program)).collect();
        let programs = programs.join(" or ");
        let details: String = details.iter().flat_map(|line| ["\n", line]).collect();
        anyhow::anyhow!(
            "checking {language} needs {programs}, and finds none on the PATH that starts{details}"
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
    /// Stops all that is started here.
    pub monitor: Monitor,
}

impl BuildDir {
    pub fn new(monitor: &Monitor) -> Result<Self> {
        // Tools name files by their real paths, and macOS keeps its temporary folder behind a link.
        let folder = real_path(std::env::temp_dir())
            .and_then(|parent| TempDir::with_prefix_in("dungeon-", parent))
            .context("cannot make a temporary folder")?;
        Ok(Self { folder, monitor: monitor.silent() })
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
        Tool { programs: vec![self.folder().join("solution.exe")], ..Tool::default() }
    }

    /// Starts the user's own command: where they are, and not confined.
    pub fn start_command(&self, words: &[OsString]) -> Result<Process> {
        let (program, arguments) = words.split_first().context("give a command")?;
        let program = Path::new(program);
        let mut command = self.command(&which::which(program).unwrap_or_else(|_| program.into()));
        command.args(arguments);
        Process::start(command, None, self.monitor.silent())
            .with_context(|| format!("cannot run {}", shown(program)))
    }

    /// `None` if `program` is not installed.
    pub fn launch(&self, tool: &Tool, program: &Path) -> Result<Option<Process>> {
        // Unlike `Command`, this finds the `.bat` and `.cmd` shims of Windows.
        let Ok(found) = which::which(program) else { return Ok(None) };
        let mut command = self.command(&found);
        command.args(&tool.arguments).envs(tool.environment.clone()).current_dir(self.folder());
        // We read the messages of tools, and ccache stops where it cannot write to its cache.
        command.env("LANGUAGE", "en").env("CCACHE_DISABLE", "1");
        let writable: Vec<_> = tool.cache.iter().cloned().chain([self.folder().into()]).collect();
        let started = Process::start(command, Some(&writable), self.monitor.silent());
        started.map(Some).with_context(|| format!("cannot run {}", shown(program)))
    }

    /// Its own temporary files go away with ours.
    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.folder())));
        command
    }

    /// Runs a tool of `language` to its end, with no input.
    pub fn run(&self, tool: &Tool, language: &str) -> Result<Finished> {
        for program in &tool.programs {
            let Some(mut process) = self.launch(tool, program)? else { continue };
            let is_success = match process.finish(COMPILING)? {
                Ending::Exited(status) => status.success(),
                Ending::OutOfMemory => bail!("{} ran out of memory", shown(program)),
                _ => bail!("{} was still running after {COMPILING:?}", shown(program)),
            };
            return Ok(Finished { is_success, stdout: process.stdout(), stderr: process.stderr() });
        }
        Err(tool.missing(language, &[]))
    }
}

/// Without links, except on Windows, where such a path starts with `\\?\`, which few tools take.
pub fn real_path(path: PathBuf) -> io::Result<PathBuf> {
    if cfg!(unix) { fs::canonicalize(path) } else { Ok(path) }
}
