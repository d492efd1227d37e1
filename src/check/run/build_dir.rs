//! The temporary folder in which a solution is built and run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::confinement::{Confinement, Role, hide_environment};
use super::cpu_limit::CpuLimit;
use super::output::Output;
use super::process::Process;
use super::stopwatch::Ending;
use super::tool::Tool;
use crate::system::files::shown;
use crate::system::monitor::Monitor;

const COMPILER_TIMEOUT: Duration = Duration::from_secs(120);

/// What a compiler, or another tool that runs to its end, had to say.
pub struct Finished {
    pub is_success: bool,
    pub stdout: Output,
    pub stderr: Output,
}

pub struct BuildDir {
    folder: TempDir,
    /// The folder of the solution's own file. A command has none.
    solution_folder: Option<PathBuf>,
    /// Stops all that is started here.
    pub monitor: Monitor,
}

impl BuildDir {
    pub fn new(solution_folder: Option<&Path>, monitor: &Monitor) -> Result<Self> {
        // Tools name files by their real paths, and macOS keeps its temporary folder behind a link.
        let folder = real_path(std::env::temp_dir())
            .and_then(|parent| TempDir::with_prefix_in("dungeon-", parent))
            .context("cannot make a temporary folder")?;
        let solution_folder = solution_folder.map(PathBuf::from);
        Ok(Self { folder, solution_folder, monitor: monitor.silent() })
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

    /// The tool that runs the compiled solution, which each compiler is told to call
    /// `solution.exe`.
    pub fn compiled(&self) -> Tool {
        Tool { programs: vec![self.folder().join("solution.exe")], ..Tool::default() }
    }

    /// Starts the user's own command: in their working folder, and not confined.
    pub fn start_command(&self, words: &[OsString], limit: CpuLimit) -> Result<Process> {
        let (program, arguments) = words.split_first().context("give a command")?;
        let name = shown(Path::new(program));
        let Ok(found) = which::which(program) else {
            bail!("cannot run {name}: it is not found, or is not executable");
        };
        let mut command = limit.command(&found);
        command.args(arguments);
        self.start(command, None).with_context(|| format!("cannot run {name}"))
    }

    /// Starts `program`, one of those of `tool`, to run the solution. `None` if it is not
    /// installed.
    pub fn start_solution(
        &self,
        tool: &Tool,
        program: &Path,
        limit: CpuLimit,
    ) -> Result<Option<Process>> {
        self.start_tool(tool, program, Role::Solution, limit)
    }

    /// Runs the first installed program of `tool` to its end, with no input. `language` is for the
    /// error if there is none.
    pub fn run_compiler(&self, tool: &Tool, language: &str) -> Result<Finished> {
        let limit = CpuLimit::above(COMPILER_TIMEOUT);
        for program in &tool.programs {
            if let Some(process) = self.start_tool(tool, program, Role::Compiler, limit)? {
                return wait_for_end(process, program);
            }
        }
        Err(tool.missing(language, &[]))
    }

    /// Runs `program` to ask where a toolchain is, as the user's shell would: in their working
    /// folder, with their environment, and free to read. So it must not be given the solution.
    /// `None` if it is not installed.
    pub fn run_finder(&self, program: &Path, arguments: &[OsString]) -> Result<Option<Finished>> {
        let Ok(found) = which::which(program) else { return Ok(None) };
        let mut command = CpuLimit::above(COMPILER_TIMEOUT).command(&found);
        command.args(arguments);
        let confinement = Confinement {
            solution_folder: None,
            libraries: Vec::new(),
            writable: vec![self.folder().into()],
            role: Role::Finder,
        };
        let process = self
            .start(command, Some(&confinement))
            .with_context(|| format!("cannot run {}", shown(program)))?;
        wait_for_end(process, program).map(Some)
    }

    /// Starts `program` in this folder, confined for its `role`. `None` if it is not installed.
    fn start_tool(
        &self,
        tool: &Tool,
        program: &Path,
        role: Role,
        limit: CpuLimit,
    ) -> Result<Option<Process>> {
        // Unlike `Command`, `which` finds the `.bat` and `.cmd` shims of Windows.
        let Ok(found) = which::which(program) else { return Ok(None) };
        let mut command = limit.command(&found);
        command.args(&tool.arguments).current_dir(self.folder());
        hide_environment(&mut command);
        command.envs(tool.environment.clone());
        // We read the messages of tools, and ccache stops where it cannot write to its cache.
        command.env("LANGUAGE", "en").env("CCACHE_DISABLE", "1");

        let mut writable = vec![self.folder().into()];
        writable.extend(tool.cache.clone());
        let confinement = Confinement {
            solution_folder: self.solution_folder.clone(),
            libraries: tool.libraries.clone(),
            writable,
            role,
        };
        let started = self.start(command, Some(&confinement));
        started.map(Some).with_context(|| format!("cannot run {}", shown(program)))
    }

    fn start(
        &self,
        mut command: Command,
        confinement: Option<&Confinement>,
    ) -> io::Result<Process> {
        // The program's own temporary files then go away with ours.
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.folder())));
        Process::start(command, confinement, self.monitor.silent())
    }
}

fn wait_for_end(mut process: Process, program: &Path) -> Result<Finished> {
    let is_success = match process.finish(COMPILER_TIMEOUT)? {
        Ending::Exited(status) => status.success(),
        Ending::OutOfMemory => bail!("{} ran out of memory", shown(program)),
        Ending::TimedOut | Ending::Stalled => {
            bail!("{} was still running after {COMPILER_TIMEOUT:?}", shown(program))
        }
    };
    Ok(Finished { is_success, stdout: process.stdout(), stderr: process.stderr() })
}

/// `path` without links. On Windows it is left alone, since few tools take a path with `\\?\`.
pub fn real_path(path: PathBuf) -> io::Result<PathBuf> {
    if cfg!(unix) { fs::canonicalize(path) } else { Ok(path) }
}
