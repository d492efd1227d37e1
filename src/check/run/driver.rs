//! Our end of the talk with the driver that is built round a solution. docs/check.md has the protocol.

use std::time::Duration;

use anyhow::{Result, bail};

use super::build_dir::{BuildDir, Tool};
use super::confinement::{self, refusal_in};
use super::process::{Ending, Heard, Process};
use super::source::Solution;
use super::toolchain::{Built, Job, Purpose, Toolchain};
use super::unfit::Unfit;
use crate::text::excerpt;

pub const ERROR_LINES: usize = 12;
/// For an interpreter to get as far as the solution, which is not the solution's time.
const STARTING: Duration = Duration::from_secs(30);
/// However short the limit for a dungeon is, a file needs time for its imports.
const LEAST_LOADING: Duration = Duration::from_secs(1);
const WAITS: &str = "waits on standard input";

pub struct Driver {
    pub toolchain: &'static Toolchain,
    pub solution: Solution,
    /// What the author should know about how the file is run.
    pub notes: Vec<String>,
    run: Tool,
    needs_second_try: bool,
}

impl Driver {
    pub fn build(
        toolchain: &'static Toolchain,
        solution: Solution,
        build_dir: &BuildDir,
    ) -> Result<Self> {
        let (Built { run, notes }, needs_second_try) =
            toolchain.first_build(&solution, build_dir)?;
        Ok(Self { toolchain, solution, notes, run, needs_second_try })
    }

    /// Builds `text` in the way that worked for the original.
    pub fn rebuilt(&self, text: String, purpose: Purpose, build_dir: &BuildDir) -> Result<Self> {
        let &Self { toolchain, needs_second_try, .. } = self;
        let solution = Solution { text, ..self.solution.clone() };
        let job = Job {
            toolchain,
            solution: &solution,
            build_dir,
            purpose,
            is_second_try: needs_second_try,
        };
        let Built { run, notes } = (toolchain.build)(job)?;
        Ok(Self { toolchain, solution, notes, run, needs_second_try })
    }

    /// A process that is ready for a dungeon.
    pub fn start(
        &mut self,
        build_dir: &BuildDir,
        keeps_prints: bool,
        limit: Duration,
    ) -> Result<Process> {
        let run = self.run.clone();
        let run = if keeps_prints { run.setting("DUNGEON_PRINTS", "1") } else { run };
        let mut complaint = Vec::new();
        for (index, program) in run.programs.iter().enumerate() {
            let Some(mut process) = build_dir.launch(&run, program)? else { continue };
            if let Heard::Said(_) = self.hear(&mut process, STARTING)? {
                self.run.programs.drain(..index);
                self.load(&mut process, build_dir, limit.max(LEAST_LOADING))?;
                return Ok(process);
            }
            complaint = process.stderr().first_lines(3);
        }
        Err(run.missing(self.toolchain.title, &complaint))
    }

    fn load(&mut self, process: &mut Process, build_dir: &BuildDir, limit: Duration) -> Result<()> {
        let mut details = Vec::new();
        let cause = loop {
            match self.hear(process, limit)? {
                Heard::Said(said) if said == "ready" => return Ok(()),
                Heard::Said(said) => {
                    let note = said.strip_prefix("note ").map(|note| excerpt(note, 300));
                    let note = note.map(|note| with_rule(vec![note]).join("\n"));
                    self.notes.extend(note.filter(|note| !self.notes.contains(note)));
                }
                Heard::Ended(Ending::Exited(status)) => {
                    let errors = process.stderr().last_lines(ERROR_LINES);
                    details = with_rule(self.toolchain.renamed(errors, &self.solution, build_dir));
                    if details.is_empty() {
                        details.push(status.to_string());
                    }
                    break "cannot be loaded".into();
                }
                Heard::Ended(Ending::OutOfMemory) => {
                    break "ran out of memory while loading".into();
                }
                Heard::Ended(_) => {
                    break format!(
                        "was still loading after {limit:?}. Look for a loop outside the method \
                         that never ends, or raise --timeout"
                    );
                }
            }
        };
        bail!(Unfit { details, ..Unfit::new(&self.solution.name, cause) })
    }

    /// The driver's next line, unless that or its silence means that there can be no verdict.
    pub fn hear(&self, process: &mut Process, limit: Duration) -> Result<Heard> {
        let heard = process.next(limit)?;
        let cause = match &heard {
            Heard::Said(said) => said.strip_prefix("unfit "),
            Heard::Ended(Ending::Stalled) if self.solution.mentions_standard_input() => Some(WAITS),
            Heard::Ended(_) => None,
        };
        let cause = match cause {
            Some(WAITS) => format!(
                "{WAITS}, but the dungeon is passed to its method. \
                 To check a program that reads its own input, use `dungeon check -- COMMAND`"
            ),
            Some(cause) => excerpt(cause, 300),
            None => return Ok(heard),
        };
        bail!(Unfit::new(&self.solution.name, cause))
    }
}

/// Adds the reason to messages that tell of a refusal.
fn with_rule(mut messages: Vec<String>) -> Vec<String> {
    messages.extend(
        refusal_in(&messages).map(|name| format!("That is a {name}. {}", confinement::RULE)),
    );
    messages
}
