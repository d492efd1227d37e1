//! Python finds the method, and traces the table, by itself.

use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::Result;

use super::language::{Build, Program, Purpose, SourceLanguage, Toolchain, asset, remembered};
use crate::check::run::build_dir::BuildDir;
use crate::check::run::tool::Tool;

pub static PYTHON: Toolchain = Toolchain {
    title: "Python",
    language: SourceLanguage::Python,
    extensions: "py",
    saved_as: "solution.py",
    empty: asset!("starters/starter.py"),
    can_trace: true,
    has_second_try: false,
    make,
    explain: |_, _| None,
};

/// Writes the solution and its driver to the build folder, and gives the command that runs them.
fn make(build: &Build) -> Result<Program> {
    static INTERPRETER: OnceLock<Tool> = OnceLock::new();
    let Build { solution, dir, .. } = build;
    let names = solution.entry_names()?;
    build.save(&solution.text)?;
    dir.write("driver.py", asset!("drivers/driver.py"))?;
    dir.write("dungeon_loader.py", asset!("drivers/dungeon_loader.py"))?;
    dir.write("dungeon_tracer.py", asset!("drivers/dungeon_tracer.py"))?;
    let mode = if matches!(build.purpose, Purpose::Trace { .. }) { "traced" } else { "plain" };
    let run = remembered(&INTERPRETER, || interpreter(dir))?.with_words("-B -X utf8 driver.py");
    Ok(Program { run: run.with(mode).with(&solution.path).with_all(names), notes: Vec::new() })
}

/// Prints a heading, the interpreter's path, and the folders that it reads, each on a line.
const WHERE_IS_PYTHON: &str = "import sys; print('', 'paths:', sys.executable, sys.prefix, \
    sys.base_prefix, *sys.path, sep=chr(10))";

/// The Python that the user's shell would start. pyenv chooses one by the working folder, and a
/// solution runs in another, so Python is asked for its real path.
fn interpreter(dir: &BuildDir) -> Result<Tool> {
    let finder = Tool::new("python3 python py", "-B -X utf8 -c").with(WHERE_IS_PYTHON);
    let mut first_errors = Vec::new();
    for program in &finder.programs {
        let Some(finished) = dir.run_finder(program, &finder.arguments)? else { continue };
        let printed = finished.stdout.raw_start();
        // After the heading comes the interpreter's path, and then the folders of its libraries.
        let lines = printed.lines().skip_while(|&line| line != "paths:").skip(1);
        let mut paths = lines.map(PathBuf::from);
        if let Some(executable) = paths.next() {
            let libraries = paths.filter(|path| path.is_absolute()).collect();
            return Ok(Tool { programs: vec![executable], libraries, ..Tool::default() });
        }
        if first_errors.is_empty() {
            first_errors = finished.stderr.first_lines(3);
        }
    }
    Err(finder.missing(PYTHON.title, &first_errors))
}
