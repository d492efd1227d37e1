//! The languages that a solution can be in. Each is a file here, a driver and a starter.

mod cpp;
mod go;
mod java;
mod node;
mod python;
mod rust;

use std::path::Path;

use anyhow::{Result, ensure};

use super::build_dir::{BuildDir, Finished, Tool};
use super::output::Output;
use super::source::{NoSolution, Solution};
use crate::system::files::shown;

static TOOLCHAINS: &[&Toolchain] = &[
    &python::PYTHON,
    &cpp::CPP,
    &java::JAVA,
    &node::JAVASCRIPT,
    &node::TYPESCRIPT,
    &go::GO,
    &rust::RUST,
];

pub struct Toolchain {
    pub title: &'static str,
    extensions: &'static [&'static str],
    /// The name of our copy of the solution.
    pub saved_as: &'static str,
    /// What starts a comment.
    comment: &'static str,
    /// The solution with nothing in it yet.
    empty: &'static str,
    /// Whether `build` can make a program that records its table.
    pub can_trace: bool,
    /// Puts the solution and its driver into the build_dir, ready to run.
    pub build: fn(&Solution, &BuildDir, Recording) -> Result<Built>,
    /// One plain sentence to stand in for the error output of a crash.
    pub explain: fn(&Output) -> Option<Crash>,
}

/// What a program notes down about its tables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Recording {
    Nothing,
    Writes,
    WritesAndReads,
}

pub struct Built {
    pub run: Tool,
    /// What the author should know about how the file is run.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    /// Its name as a mistake, such as `signed overflow`.
    pub name: &'static str,
    pub sentence: String,
}

macro_rules! asset {
    ($path:literal) => {
        include_str!(concat!("../../../../assets/", $path))
    };
}
use asset;

impl Toolchain {
    pub fn of(path: &Path) -> Result<&'static Self, NoSolution> {
        let extension = path.extension().unwrap_or_default();
        let fits = |known| extension.eq_ignore_ascii_case(known);
        TOOLCHAINS.iter().copied().find(|it| it.extensions.iter().any(fits)).ok_or_else(|| {
            let known: Vec<_> = TOOLCHAINS.iter().flat_map(|it| it.extensions).copied().collect();
            NoSolution(format!(
                "cannot tell the language of {}: the name must end in .{}. \
                 To check a whole program, use `dungeon check -- COMMAND`",
                shown(path),
                known.join(", ."),
            ))
        })
    }

    /// The empty solution, with the problem above it.
    pub fn starter(&self) -> String {
        let commented = |line| format!("{} {line}", self.comment).trim_end().to_owned() + "\n";
        let problem: String = asset!("starters/problem.txt").lines().map(commented).collect();
        format!("{problem}\n{}", self.empty)
    }

    /// The solution's innermost line in a backtrace. Python puts that last, and the others first.
    pub fn line_in(&self, backtrace: &[String]) -> Option<usize> {
        let number_after = |mark: &str, frame: &String| {
            let after = frame.split_once(&format!("{}{mark}", self.saved_as))?.1;
            after.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
        };
        let in_python = backtrace.iter().rev().find_map(|frame| number_after("\", line ", frame));
        in_python.or_else(|| backtrace.iter().find_map(|frame| number_after(":", frame)))
    }

    /// Messages about our copy of `solution`, as messages about the author's file.
    pub fn renamed(
        &self,
        lines: Vec<String>,
        solution: &Solution,
        build_dir: &BuildDir,
    ) -> Vec<String> {
        let in_full = build_dir.folder().join(self.saved_as).display().to_string();
        let renamed = |line: &String| {
            let short = line.replace(&in_full, self.saved_as);
            short
                .replace(&format!("./{}", self.saved_as), self.saved_as)
                .replace(self.saved_as, &solution.name)
        };
        let is_ours = |line: &&String| {
            ["In file included from driver", "# command-line-arguments"]
                .iter()
                .any(|it| line.starts_with(it))
        };
        lines.iter().filter(|line| !is_ours(line)).map(renamed).collect()
    }

    fn ensure_compiled(
        &self,
        compiler: &Finished,
        solution: &Solution,
        build_dir: &BuildDir,
    ) -> Result<()> {
        const LINES: usize = 30;
        let said = [&compiler.stderr, &compiler.stdout].map(|it| it.first_lines(LINES)).concat();
        let errors = self.renamed(said, solution, build_dir).join("\n");
        ensure!(compiler.is_success, "{} does not compile:\n{errors}", solution.name);
        Ok(())
    }
}
