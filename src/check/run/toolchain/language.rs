//! What each language provides, and the steps of a build that they all share.

use std::sync::OnceLock;

use anyhow::{Result, bail};

use crate::check::run::build_dir::BuildDir;
use crate::check::run::confinement;
use crate::check::run::output::Output;
use crate::check::run::source::Solution;
use crate::check::run::tool::Tool;
use crate::check::run::unfit::Unfit;
use crate::system::monitor::Monitor;

/// The language of a solution, spelled as in `assets/slips.txt`. TypeScript counts as JavaScript.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
pub enum SourceLanguage {
    Python,
    C,
    #[strum(serialize = "C++")]
    Cpp,
    Java,
    JavaScript,
    Go,
    Rust,
}

pub struct Toolchain {
    pub title: &'static str,
    pub language: SourceLanguage,
    /// The extensions of its files, separated by spaces.
    pub(super) extensions: &'static str,
    /// The name of our copy of the solution.
    pub(super) saved_as: &'static str,
    /// The solution with nothing in it yet.
    pub(super) empty: &'static str,
    /// Whether `make` can make a program that records its table.
    pub can_trace: bool,
    /// Whether `make` has another way, for a file that does not compile in the usual one.
    pub(super) has_second_try: bool,
    /// Puts the solution and its driver into the folder, ready to run.
    pub(super) make: fn(&Build) -> Result<Program>,
    /// Puts the error output of a crash into one plain sentence, if it can.
    pub explain: fn(&Toolchain, &Output) -> Option<Crash>,
}

/// One text of a solution, and the folder in which it is made into a program.
pub struct Build {
    pub toolchain: &'static Toolchain,
    pub solution: Solution,
    pub dir: BuildDir,
    pub(super) purpose: Purpose,
    pub(super) is_second_try: bool,
}

/// What a build is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Built as LeetCode builds it.
    Verdict,
    /// Trying many edits at once: quick to compile, with every error listed.
    Draft,
    /// Notes down the writes to its tables, and perhaps the reads.
    Trace { reads: bool },
}

/// A solution that has been built.
pub struct Program {
    pub run: Tool,
    /// What the author should know about how the file is run.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    /// Its name as a mistake, such as `signed overflow`.
    pub name: &'static str,
    pub sentence: String,
    /// Confinement stopped it, so the solution may well be right.
    pub is_refusal: bool,
}

impl Crash {
    /// The crash that `errors` tell of, if confinement caused it.
    pub fn of_refusal(errors: &[String]) -> Option<Self> {
        let name = confinement::refusal_in(errors)?;
        let errors = errors.join("\n  ");
        let sentence = format!("It stopped at a {name}:\n  {errors}\n{}", confinement::RULE);
        Some(Self { name, sentence, is_refusal: true })
    }
}

macro_rules! asset {
    ($path:literal) => {
        include_str!(concat!("../../../../assets/", $path))
    };
}
pub(super) use asset;

/// The value in `cell`, which `find` gives the first time. An error is not remembered.
pub(super) fn remembered<T: Clone>(
    cell: &OnceLock<T>,
    find: impl FnOnce() -> Result<T>,
) -> Result<T> {
    if let Some(found) = cell.get() {
        return Ok(found.clone());
    }
    let found = find()?;
    Ok(cell.get_or_init(|| found).clone())
}

impl Toolchain {
    /// The text that `dungeon start` writes: the problem in a comment, then the empty solution.
    pub fn starter(&self) -> String {
        let comment = if self.language == SourceLanguage::Python { "#" } else { "//" };
        let commented = |line| format!("{comment} {line}").trim_end().to_owned() + "\n";
        let problem: String = asset!("starters/problem.txt").lines().map(commented).collect();
        format!("{problem}\n{}", self.empty)
    }

    /// The solution's innermost line in a backtrace. Python puts that last, and the others first.
    pub fn line_in_backtrace(&self, backtrace: &[String]) -> Option<usize> {
        let in_python = backtrace.iter().rev().find_map(|it| self.line_after("\", line ", it));
        in_python.or_else(|| backtrace.iter().find_map(|frame| self.line_after(":", frame)))
    }

    /// The line number that `message` gives in our copy of the solution, where `separator` stands
    /// between the file's name and the number: 7 in `solution.c:7`, for a colon.
    pub(super) fn line_after(&self, separator: &str, message: &str) -> Option<usize> {
        let after = message.split_once(&format!("{}{separator}", self.saved_as))?.1;
        after.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    }
}

impl Build {
    pub fn new(
        toolchain: &'static Toolchain,
        solution: Solution,
        monitor: &Monitor,
    ) -> Result<Self> {
        let dir = BuildDir::new(Some(solution.folder()), monitor)?;
        Ok(Self { toolchain, solution, dir, purpose: Purpose::Verdict, is_second_try: false })
    }

    /// The same file with other text, in a folder of its own.
    pub fn with_text(&self, text: String, purpose: Purpose) -> Result<Self> {
        let solution = Solution { text, ..self.solution.clone() };
        let dir = BuildDir::new(Some(solution.folder()), &self.dir.monitor)?;
        Ok(Self { solution, purpose, dir, ..*self })
    }

    /// Builds the solution, in the way that [`Self::make_first`] has found.
    pub fn make(&self) -> Result<Program> {
        (self.toolchain.make)(self)
    }

    /// Builds the solution in the usual way or, if it does not compile so, in the toolchain's
    /// second way, such as with more headers or a later edition. Later builds keep the way that
    /// worked. If neither does, the error says whether the file or the machine is at fault.
    pub fn make_first(&mut self) -> Result<Program> {
        let Toolchain { title, saved_as, empty, has_second_try, .. } = *self.toolchain;
        let first_error = match self.make() {
            Ok(program) => return Ok(program),
            Err(error) => error,
        };
        let Some(lines) = Unfit::error_lines_of(&first_error) else { return Err(first_error) };
        // An error in no line of the file may be the machine's, and then any file has it.
        if lines.is_empty()
            && let Err(error) = self.with_text(empty.into(), self.purpose)?.make()
        {
            let details = error.downcast::<Unfit>()?.details.join("\n");
            bail!(
                "{title} is not set up on this machine: its compiler fails even on an empty \
                 solution\n{details}"
            );
        }
        if !has_second_try {
            return Err(first_error);
        }
        self.is_second_try = true;
        // A compiler that is too old for the second try fails without naming any source file. The
        // first error is then the useful one.
        let extension = saved_as.rsplit('.').next().unwrap_or_default();
        let names_source = |it: &Unfit| it.details.concat().contains(&format!(".{extension}:"));
        match self.make() {
            Err(second) if second.downcast_ref().is_some_and(|unfit| !names_source(unfit)) => {
                Err(first_error)
            }
            result => result,
        }
    }

    /// Writes our copy of the solution.
    pub(super) fn save(&self, text: &str) -> Result<()> {
        self.dir.write(self.toolchain.saved_as, text)
    }

    pub(super) fn compile(&self, compiler: &Tool) -> Result<()> {
        self.compile_with(compiler, |messages| messages)
    }

    /// Runs `compiler`. If it fails, the error is an [`Unfit`] with the lines at fault and the
    /// compiler's messages, which pass through `reword` first.
    pub(super) fn compile_with(
        &self,
        compiler: &Tool,
        reword: impl Fn(Vec<String>) -> Vec<String>,
    ) -> Result<()> {
        const LINES: usize = 30;
        let finished = self.dir.run_compiler(compiler, self.toolchain.title)?;
        if finished.is_success {
            return Ok(());
        }
        let said =
            [finished.stderr.first_lines(LINES), finished.stdout.first_lines(LINES)].concat();
        // A note points at a line that is not at fault, unless that line uses a faulty macro.
        let mut errors = finished.stderr.all_lines();
        errors.retain(|line| !line.contains(" note: ") || line.contains("expansion of macro"));
        let line_numbers = errors.iter().filter_map(|it| self.toolchain.line_after(":", it));
        bail!(Unfit {
            details: confinement::with_refusal_explained(self.in_authors_terms(&reword(said))),
            error_lines: Some(line_numbers.collect()),
            ..self.solution.unfit("does not compile".into())
        })
    }

    /// Messages about our copy of the solution, as messages about the author's file.
    pub fn in_authors_terms(&self, lines: &[String]) -> Vec<String> {
        const NOISE: [&str; 3] =
            ["In file included from driver", "# command-line-arguments", "Picked up "];
        let ours = self.toolchain.saved_as;
        let in_full = self.dir.folder().join(ours).display().to_string();
        let renamed = |line: &String| {
            let short = line.replace(&in_full, ours).replace(&format!("./{ours}"), ours);
            short.replace(ours, &self.solution.name)
        };
        let is_noise = |line: &&String| NOISE.iter().any(|start| line.starts_with(start));
        lines.iter().filter(|line| !is_noise(line)).map(renamed).collect()
    }
}
