//! Talks to a driver: the small program from `assets/drivers/` that is built round a solution.
//!
//! A driver reads dungeons from standard input, each as `ROWS COLS` and then the rows. The line
//! `0 N` gets no reply, and makes the solution's `dungeon_edit()` give N. It may drop the
//! solution's prints, unless `DUNGEON_PRINTS` is set. It flushes each reply to standard output,
//! between newlines, after `@@dungeon `:
//!
//! | Reply | When |
//! |---|---|
//! | `started`, `ready` | Before the solution loads, and after. Any `note TEXT` comes between. |
//! | `answer VALUE`, `raised` | After each dungeon. An error goes to standard error. |
//! | `unfit TEXT` | Whenever there can be no verdict. The text follows the file's name. |

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::confinement::with_refusal_explained;
use super::cpu_limit::CpuLimit;
use super::process::{Heard, Process};
use super::reply::{ProcessOutput, Reply, judge_input};
use super::source::Solution;
use super::stopwatch::Ending;
use super::toolchain::{Build, Crash, Program, Purpose, Toolchain};
use super::unfit::Unfit;
use crate::dungeon::Dungeon;
use crate::system::monitor::Monitor;
use crate::text::excerpt;

const PRINTED_LINES: usize = 12;
/// The most characters of a driver's note or cause that are shown.
const LONGEST_MESSAGE: usize = 300;
/// The time for an interpreter to get as far as the solution. It does not count as the solution's.
const STARTING_LIMIT: Duration = Duration::from_secs(30);
/// However short the limit for a dungeon is, a file needs time for its imports.
const LEAST_LOADING_LIMIT: Duration = Duration::from_secs(1);
const WAITS_ON_INPUT: &str = "waits on standard input";

/// What a process does with the lines that the solution prints.
enum Prints {
    Kept,
    Dropped,
}

pub struct Driver {
    /// The running process, if any. It comes before `build`, so that it is killed before its folder
    /// goes.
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
            loading_limit: LEAST_LOADING_LIMIT,
            cpu_limit: CpuLimit::above(Duration::ZERO),
            time_taken: Duration::ZERO,
            has_crashed: false,
            build,
            program,
            edit: None,
        }
    }

    /// The solution's reply to `dungeon`. If a process has to be started, loading the file has a
    /// time limit of its own, which is at least `limit`.
    pub fn ask(&mut self, dungeon: &Dungeon, limit: Duration) -> Result<Reply> {
        // A slow solution gets a new process now and then, so that the kernel never has to end it.
        let has_room = self.cpu_limit.has_room_for(self.time_taken.saturating_add(limit));
        let running = self.process.take().filter(|process| has_room && !process.is_stopped());
        let mut process = match running {
            Some(process) => process,
            None => self.start(Prints::Dropped, limit)?,
        };
        if let Some(edit) = self.edit {
            // A line that starts with 0 is no dungeon: it tells the driver which edit to turn on.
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

    /// Starts a process that keeps the solution's prints. Others drop them, since they can be slow.
    pub fn restart_with_prints(&mut self, limit: Duration) -> Result<()> {
        self.process = None;
        self.process = Some(self.start(Prints::Kept, limit)?);
        Ok(())
    }

    /// Ends the process, so that the next dungeon gets a new one, and returns what it printed.
    pub fn end_process(&mut self) -> ProcessOutput {
        let Some(mut process) = self.process.take() else { return ProcessOutput::default() };
        process.stop();
        let mut printed = process.stdout().first_lines(PRINTED_LINES + 1);
        if let Some(line_too_many) = printed.get_mut(PRINTED_LINES) {
            *line_too_many = "...".into();
        }
        let toolchain = self.build.toolchain;
        let stderr = process.stderr();
        let output = ProcessOutput::from_stderr(&stderr);
        let errors = self.build.in_authors_terms(&output.errors);
        let mut crash = (toolchain.explain)(toolchain, &stderr);
        if crash.is_none() && self.has_crashed {
            crash = Crash::of_refusal(&errors);
        }
        let errors = if crash.is_some() { Vec::new() } else { errors };
        ProcessOutput {
            printed,
            errors,
            crash,
            line: toolchain.line_in_backtrace(&stderr.all_lines()),
            ..output
        }
    }

    /// Starts a process with the first of the possible programs that works, such as `node` or
    /// `nodejs`, and waits until it is ready for a dungeon. Loading the file gets at least `limit`.
    fn start(&mut self, prints: Prints, limit: Duration) -> Result<Process> {
        let run = self.program.run.clone();
        let run = match prints {
            Prints::Kept => run.with_variable("DUNGEON_PRINTS", "1"),
            Prints::Dropped => run,
        };
        self.loading_limit = self.loading_limit.max(limit);
        self.cpu_limit = CpuLimit::above(self.loading_limit);
        self.time_taken = Duration::ZERO;
        let mut last_errors = Vec::new();
        for (index, program) in run.programs.iter().enumerate() {
            let Some(mut process) = self.build.dir.start_solution(&run, program, self.cpu_limit)?
            else {
                continue;
            };
            if let Heard::Said(_) = self.hear(&mut process, STARTING_LIMIT)? {
                // The programs before this one did not start, and need not be tried again.
                self.program.run.programs.drain(..index);
                self.load(&mut process, self.loading_limit)?;
                return Ok(process);
            }
            last_errors = process.stderr().first_lines(3);
        }
        Err(run.missing(self.build.toolchain.title, &last_errors))
    }

    /// Waits until `process` has loaded the solution, and keeps its notes.
    fn load(&mut self, process: &mut Process, limit: Duration) -> Result<()> {
        let mut details = Vec::new();
        let cause = loop {
            match self.hear(process, limit)? {
                Heard::Said(said) if said == "ready" => return Ok(()),
                Heard::Said(said) => {
                    let Some(note) = said.strip_prefix("note ") else { continue };
                    let note =
                        with_refusal_explained(vec![excerpt(note, LONGEST_MESSAGE)]).join("\n");
                    if !self.program.notes.contains(&note) {
                        self.program.notes.push(note);
                    }
                }
                Heard::Ended(Ending::Exited(status)) => {
                    let errors = ProcessOutput::from_stderr(&process.stderr()).errors;
                    details = with_refusal_explained(self.build.in_authors_terms(&errors));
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

    /// Waits for the driver's next reply, or for its end. It is an error if the driver says that
    /// the file is `unfit` for a verdict, or if the solution hangs on reading standard input.
    fn hear(&self, process: &mut Process, limit: Duration) -> Result<Heard> {
        let solution = &self.build.solution;
        let heard = process.next_reply(limit)?;
        let cause = match &heard {
            Heard::Said(said) => said.strip_prefix("unfit "),
            Heard::Ended(Ending::Stalled) if solution.mentions_standard_input() => {
                Some(WAITS_ON_INPUT)
            }
            Heard::Ended(_) => None,
        };
        let cause = match cause {
            Some(WAITS_ON_INPUT) => format!(
                "{WAITS_ON_INPUT}, but the dungeon is passed to its method. \
                 To check a program that reads its own input, use `dungeon check -- COMMAND`"
            ),
            Some(cause) => excerpt(cause, LONGEST_MESSAGE),
            None => return Ok(heard),
        };
        bail!(solution.unfit(cause))
    }
}
