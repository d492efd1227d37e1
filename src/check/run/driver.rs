//! Our end of the talk with the driver that is built round a solution. docs/check.md has the protocol.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::confinement::with_rule;
use super::cpu_limit::CpuLimit;
use super::process::{Ending, Heard, Process};
use super::reply::{Remains, Reply, judge_input};
use super::source::Solution;
use super::toolchain::{Build, Crash, Program, Purpose, Toolchain};
use super::unfit::Unfit;
use crate::dungeon::Dungeon;
use crate::system::monitor::Monitor;
use crate::text::excerpt;

const PRINTED_LINES: usize = 12;
/// For an interpreter to get as far as the solution, which is not the solution's time.
const STARTING: Duration = Duration::from_secs(30);
/// However short the limit for a dungeon is, a file needs time for its imports.
const LEAST_LOADING: Duration = Duration::from_secs(1);
const WAITS: &str = "waits on standard input";

pub struct Driver {
    /// The latest. It comes before `build`, so that it is killed before its folder goes.
    process: Option<Process>,
    /// The longest that a process has been given to load. No later one gets less.
    loading_limit: Duration,
    /// The limit that `process` was started with.
    cpu_limit: CpuLimit,
    /// How long `process` has taken over its dungeons so far.
    time_taken: Duration,
    /// Whether the last reply was a crash.
    has_crashed: bool,
    pub build: Build,
    pub program: Program,
    /// What `dungeon_edit()` gives the solution, where one build holds many edits.
    pub edit: Option<usize>,
}

impl Driver {
    pub fn of_file(path: &Path, monitor: &Monitor) -> Result<Self> {
        let mut build = Build::new(Toolchain::of(path)?, Solution::read(path)?, monitor)?;
        Ok(Self::new(build.make_first()?, build))
    }

    /// The same file with other text, built in the way that worked for the original.
    pub fn rebuilt(&self, text: String, purpose: Purpose) -> Result<Self> {
        let build = self.build.with_text(text, purpose)?;
        Ok(Self::new(build.make()?, build))
    }

    fn new(program: Program, build: Build) -> Self {
        Self {
            process: None,
            loading_limit: LEAST_LOADING,
            cpu_limit: CpuLimit::above(Duration::ZERO),
            time_taken: Duration::ZERO,
            has_crashed: false,
            build,
            program,
            edit: None,
        }
    }

    /// A new process also has `limit` for what the solution does as it loads.
    pub fn ask(&mut self, dungeon: &Dungeon, limit: Duration) -> Result<Reply> {
        // A slow solution gets a new process now and then, so that the kernel never has to end it.
        let has_room = self.cpu_limit.has_room_for(self.time_taken.saturating_add(limit));
        let mut process = match self.process.take().filter(|_| has_room) {
            Some(process) if !process.is_stopped() => process,
            _ => self.start(false, limit)?,
        };
        if let Some(edit) = self.edit {
            process.send(format!("0 {edit}\n"));
        }
        process.send(judge_input(dungeon));
        let asked_at = Instant::now();
        let reply = match self.hear(&mut process, limit)? {
            Heard::Said(said) => match said.strip_prefix("answer") {
                Some(answer) => Reply::read(answer),
                None => Reply::Crashed("an uncaught error".into()),
            },
            Heard::Ended(ending) => Reply::of_ending(ending),
        };
        self.time_taken += asked_at.elapsed();
        self.process = Some(process);
        self.has_crashed = matches!(reply, Reply::Crashed(_));
        Ok(reply)
    }

    /// Starts a process that prints in earnest. That can be slow, so the others avoid it.
    pub fn restart_with_prints(&mut self, limit: Duration) -> Result<()> {
        self.process = None;
        self.process = Some(self.start(true, limit)?);
        Ok(())
    }

    /// Ends the process, so that the next dungeon gets a new one.
    pub fn retire(&mut self) -> Remains {
        let Some(mut process) = self.process.take() else { return Remains::default() };
        process.stop();
        let mut printed = process.stdout().first_lines(PRINTED_LINES + 1);
        if let Some(extra) = printed.get_mut(PRINTED_LINES) {
            *extra = "...".into();
        }
        let toolchain = self.build.toolchain;
        let stderr = process.stderr();
        let remains = Remains::in_errors(&stderr);
        let errors = self.build.renamed(&remains.errors);
        let refusal = || Crash::of_refusal(&errors).filter(|_| self.has_crashed);
        let crash = (toolchain.explain)(toolchain, &stderr).or_else(refusal);
        let errors = if crash.is_some() { Vec::new() } else { errors };
        Remains { printed, errors, crash, line: toolchain.line_in(&stderr.all_lines()), ..remains }
    }

    /// A process that is ready for a dungeon.
    fn start(&mut self, keeps_prints: bool, limit: Duration) -> Result<Process> {
        let run = self.program.run.clone();
        let run = if keeps_prints { run.with_variable("DUNGEON_PRINTS", "1") } else { run };
        self.loading_limit = self.loading_limit.max(limit);
        self.cpu_limit = CpuLimit::above(self.loading_limit);
        self.time_taken = Duration::ZERO;
        let mut complaint = Vec::new();
        for (index, program) in run.programs.iter().enumerate() {
            let Some(mut process) = self.build.dir.start_solution(&run, program, self.cpu_limit)?
            else {
                continue;
            };
            if let Heard::Said(_) = self.hear(&mut process, STARTING)? {
                self.program.run.programs.drain(..index);
                self.load(&mut process, self.loading_limit)?;
                return Ok(process);
            }
            complaint = process.stderr().first_lines(3);
        }
        Err(run.missing(self.build.toolchain.title, &complaint))
    }

    fn load(&mut self, process: &mut Process, limit: Duration) -> Result<()> {
        let mut details = Vec::new();
        let cause = loop {
            match self.hear(process, limit)? {
                Heard::Said(said) if said == "ready" => return Ok(()),
                Heard::Said(said) => {
                    let note = said.strip_prefix("note ").map(|note| excerpt(note, 300));
                    let note = note.map(|note| with_rule(vec![note]).join("\n"));
                    let notes = &mut self.program.notes;
                    notes.extend(note.filter(|note| !notes.contains(note)));
                }
                Heard::Ended(Ending::Exited(status)) => {
                    let errors = Remains::in_errors(&process.stderr()).errors;
                    details = with_rule(self.build.renamed(&errors));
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
        bail!(Unfit { details, ..self.build.solution.unfit(cause) })
    }

    /// The driver's next line, unless that or its silence means that there can be no verdict.
    fn hear(&self, process: &mut Process, limit: Duration) -> Result<Heard> {
        let solution = &self.build.solution;
        let heard = process.next(limit)?;
        let cause = match &heard {
            Heard::Said(said) => said.strip_prefix("unfit "),
            Heard::Ended(Ending::Stalled) if solution.mentions_standard_input() => Some(WAITS),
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
        bail!(solution.unfit(cause))
    }
}
