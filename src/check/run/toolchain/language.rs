//! What each language provides, and the steps of a build that they all share.

use anyhow::{Result, bail};

use crate::check::run::build_dir::{BuildDir, Tool};
use crate::check::run::confinement;
use crate::check::run::output::Output;
use crate::check::run::source::Solution;
use crate::check::run::unfit::Unfit;

pub struct Toolchain {
    pub title: &'static str,
    /// Separated by spaces.
    pub(super) extensions: &'static str,
    /// The name of our copy of the solution.
    pub(super) saved_as: &'static str,
    /// What starts a comment.
    pub(super) comment: &'static str,
    /// The solution with nothing in it yet.
    pub(super) empty: &'static str,
    /// Whether `build` can make a program that records its table.
    pub can_trace: bool,
    /// Whether `build` has another way, for a file that does not compile in the usual one.
    pub(super) has_second_try: bool,
    /// Puts the solution and its driver into the folder, ready to run.
    pub build: fn(Job) -> Result<Built>,
    /// One plain sentence to stand in for the error output of a crash.
    pub explain: fn(&Toolchain, &Output) -> Option<Crash>,
}

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub toolchain: &'a Toolchain,
    pub solution: &'a Solution,
    pub build_dir: &'a BuildDir,
    pub purpose: Purpose,
    pub is_second_try: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Built as LeetCode builds it.
    Verdict,
    /// Quick to compile, with every error listed.
    Draft,
    Trace(Recording),
}

/// What a program notes down about its tables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Recording {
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

impl Crash {
    /// If `errors` tell of something that confinement refuses.
    pub fn of_refusal(errors: &[String]) -> Option<Self> {
        let name = confinement::refusal_in(errors)?;
        let errors = errors.join("\n  ");
        let sentence = format!("It stopped at a {name}:\n  {errors}\n{}", confinement::RULE);
        Some(Self { name, sentence })
    }
}

macro_rules! asset {
    ($path:literal) => {
        include_str!(concat!("../../../../assets/", $path))
    };
}
pub(super) use asset;

impl Toolchain {
    /// The empty solution, with the problem above it.
    pub fn starter(&self) -> String {
        let commented = |line| format!("{} {line}", self.comment).trim_end().to_owned() + "\n";
        let problem: String = asset!("starters/problem.txt").lines().map(commented).collect();
        format!("{problem}\n{}", self.empty)
    }

    /// Also says whether it took a second try.
    pub fn first_build(&self, solution: &Solution, build_dir: &BuildDir) -> Result<(Built, bool)> {
        let purpose = Purpose::Verdict;
        let job = Job { toolchain: self, solution, build_dir, purpose, is_second_try: false };
        let first = match (self.build)(job) {
            Ok(built) => return Ok((built, false)),
            Err(error) => error,
        };
        let Some(lines) = Unfit::error_lines_of(&first) else { return Err(first) };
        // An error in no line of the file may be the machine's, and then any file has it.
        if lines.is_empty() {
            let empty = Solution { text: self.empty.into(), ..solution.clone() };
            if let Err(error) = (self.build)(Job { solution: &empty, ..job }) {
                let details = error.downcast::<Unfit>()?.details.join("\n");
                bail!(
                    "{} is not set up on this machine: its compiler fails even on an empty \
                     solution\n{details}",
                    self.title
                );
            }
        }
        if !self.has_second_try {
            return Err(first);
        }
        // A compiler that is too old for the second try says nothing of any source file.
        let extension = self.saved_as.rsplit('.').next().unwrap_or_default();
        let names_source = |it: &Unfit| it.details.concat().contains(&format!(".{extension}:"));
        match (self.build)(Job { is_second_try: true, ..job }) {
            Ok(built) => Ok((built, true)),
            Err(second) if second.downcast_ref().is_none_or(names_source) => Err(second),
            Err(_) => Err(first),
        }
    }

    /// The solution's innermost line in a backtrace. Python puts that last, and the others first.
    pub fn line_in(&self, backtrace: &[String]) -> Option<usize> {
        let in_python = backtrace.iter().rev().find_map(|it| self.line_after("\", line ", it));
        in_python.or_else(|| backtrace.iter().find_map(|frame| self.line_after(":", frame)))
    }

    pub(super) fn line_after(&self, mark: &str, message: &str) -> Option<usize> {
        let after = message.split_once(&format!("{}{mark}", self.saved_as))?.1;
        after.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    }

    /// Messages about our copy of `solution`, as messages about the author's file.
    pub fn renamed(
        &self,
        lines: Vec<String>,
        solution: &Solution,
        build_dir: &BuildDir,
    ) -> Vec<String> {
        const NOISE: [&str; 3] =
            ["In file included from driver", "# command-line-arguments", "Picked up "];
        let in_full = build_dir.folder().join(self.saved_as).display().to_string();
        let renamed = |line: &String| {
            let short = line.replace(&in_full, self.saved_as);
            short
                .replace(&format!("./{}", self.saved_as), self.saved_as)
                .replace(self.saved_as, &solution.name)
        };
        let is_noise = |line: &&String| NOISE.iter().any(|start| line.starts_with(start));
        lines.iter().filter(|line| !is_noise(line)).map(renamed).collect()
    }
}

impl Job<'_> {
    /// Writes our copy of the solution.
    pub fn save(&self, text: &str) -> Result<()> {
        self.build_dir.write(self.toolchain.saved_as, text)
    }

    pub fn compile(&self, compiler: &Tool) -> Result<()> {
        self.compile_with(compiler, |messages| messages)
    }

    /// `reword` may mend the compiler's messages.
    pub fn compile_with(
        &self,
        compiler: &Tool,
        reword: impl Fn(Vec<String>) -> Vec<String>,
    ) -> Result<()> {
        const LINES: usize = 30;
        let Self { toolchain, solution, build_dir, .. } = self;
        let finished = build_dir.run(compiler, toolchain.title)?;
        if finished.is_success {
            return Ok(());
        }
        let said = [&finished.stderr, &finished.stdout].map(|it| it.first_lines(LINES)).concat();
        let mut errors = finished.stderr.all_lines();
        errors.retain(|line| !line.contains(" note: ") || line.contains("expansion of macro"));
        bail!(Unfit {
            details: toolchain.renamed(reword(said), solution, build_dir),
            error_lines: Some(
                errors.iter().filter_map(|it| toolchain.line_after(":", it)).collect()
            ),
            ..Unfit::new(&solution.name, "does not compile")
        })
    }
}
