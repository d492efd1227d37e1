//! Runs a solution on one dungeon so as to see its table, by a trace or else from outside.

use std::fs;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::run::runner::{Reply, Runner};
use super::run::toolchain::Recording;
use super::search::failure::described;
use super::trace::{ENDLESS, MAX_EVENTS, OwnTable, Replay, Trace, samples};
use crate::approach::table;
use crate::dungeon::{Dungeon, Pos, Size};
use crate::solution::{Solved, least_health};
use crate::system::monitor::Monitor;
use crate::text::grouped;

/// For all the runs of a table that is built from outside.
const FROM_OUTSIDE: Duration = Duration::from_secs(20);

pub struct Recorder<'a> {
    pub runner: &'a mut Runner,
    pub timeout: Duration,
    pub monitor: &'a Monitor,
}

impl Recorder<'_> {
    pub fn replay(&mut self, dungeon: &Dungeon) -> Result<Replay> {
        self.runner.retire();
        self.runner.keeps_prints = true;
        let reply = self.runner.ask(dungeon, self.timeout);
        self.runner.keeps_prints = false;
        let mut reply = reply?;
        let remains = self.runner.retire();
        // It may be the printing that took the time.
        if reply == Reply::TimedOut && !remains.printed.is_empty() {
            reply = self.runner.ask(dungeon, self.timeout)?;
        }
        let table = match self.traced(dungeon, &reply)? {
            Ok(table) => table,
            Err(why) => self.outside(dungeon, &reply, why)?,
        };
        let solution = self.runner.solution();
        let (name, source) =
            solution.map(|it| (it.name.clone(), it.text.clone())).unwrap_or_default();
        let got = reply.number().ok_or_else(|| described(&reply, self.timeout));
        let errors = remains.crash.map_or(remains.errors, |crash| vec![crash.sentence]);
        let solved = Solved::new(dungeon.clone());
        Ok(Replay {
            name,
            source,
            solved,
            got,
            table,
            printed: remains.printed,
            errors,
            crashed_at: remains.line,
        })
    }

    /// The inner error says why there is no trace.
    fn traced(&self, dungeon: &Dungeon, plain: &Reply) -> Result<Result<OwnTable, String>> {
        let build = |recording| self.runner.recording(recording, self.monitor);
        let Some(built) = build(Recording::WritesAndReads) else {
            return Ok(Err("Only Python, C++ and Java are traced".into()));
        };
        // A read is harder to tell from a declaration than a write is.
        let built = built.ok().or_else(|| build(Recording::Writes)?.ok());
        let table = built.and_then(|mut runner| self.table_from(&mut runner, dungeon, plain).ok());
        self.monitor.check()?;
        Ok(table.unwrap_or_else(|| Err("This code cannot be traced".into())))
    }

    fn table_from(
        &self,
        runner: &mut Runner,
        dungeon: &Dungeon,
        plain: &Reply,
    ) -> Result<Result<OwnTable, String>> {
        // An endless loop has filled the trace long before its time is up.
        let limit = if *plain == Reply::TimedOut { self.timeout / 10 } else { self.timeout };
        let mut trace = |dungeon: Dungeon| -> Result<(Reply, usize, Trace)> {
            let path = runner.folder().join("trace.txt");
            fs::write(&path, "")?;
            let reply = runner.ask(&dungeon, limit)?;
            runner.retire();
            let notes = String::from_utf8_lossy(&fs::read(path)?).into_owned();
            let trace = Trace::read(dungeon, &notes, value_of(&reply));
            Ok((reply, notes.lines().count(), trace))
        };
        let (reply, noted, own) = trace(dungeon.clone())?;
        let is_cut = noted > MAX_EVENTS;
        if is_cut && *plain != Reply::TimedOut {
            return Ok(Err(format!(
                "A trace holds at most {} reads and writes",
                grouped(MAX_EVENTS)
            )));
        }
        let both_crashed = matches!((&reply, plain), (Reply::Crashed(_), Reply::Crashed(_)));
        if reply != *plain && !both_crashed {
            return Ok(Err("It answers differently when it is traced".into()));
        }
        let [demons, potions] = samples().map(trace);
        let table = OwnTable::traced(&own, &[demons?.2, potions?.2]);
        Ok(table.ok_or_else(|| "No table was found in this run".into()))
    }

    fn outside(&mut self, dungeon: &Dungeon, plain: &Reply, why: String) -> Result<OwnTable> {
        let is_wrong =
            |&(pos, value): &(Pos, i64)| value != least_health(&starting_at(dungeon, pos));
        let mut answers = self.answers(dungeon, false)?;
        // What it keeps from one call to the next must not be blamed on a cell.
        let whole = answers.last().filter(|answer| answer.0 == Pos::START);
        let mut is_isolated = whole.is_some_and(|whole| Some(whole.1) != value_of(plain));
        if let Some(&(pos, value)) = answers.iter().find(|answer| is_wrong(answer)) {
            self.runner.retire();
            let alone = self.runner.ask(&starting_at(dungeon, pos), self.timeout)?;
            is_isolated |= value_of(&alone) != Some(value);
        }
        if is_isolated {
            answers = self.answers(dungeon, true)?;
        }
        Ok(OwnTable::of_answers(dungeon, &answers, why))
    }

    /// Its answer from each room in turn, up to the first that gets none.
    fn answers(&mut self, dungeon: &Dungeon, is_isolated: bool) -> Result<Vec<(Pos, i64)>> {
        let size = dungeon.size();
        let start = Instant::now();
        let mut answers = Vec::new();
        for pos in (1..=size.rooms()).map(|step| table::filled_at(size, step)) {
            if is_isolated {
                self.runner.retire();
            }
            match value_of(&self.runner.ask(&starting_at(dungeon, pos), self.timeout)?) {
                Some(value) if start.elapsed() < FROM_OUTSIDE => answers.push((pos, value)),
                _ => break,
            }
        }
        Ok(answers)
    }
}

fn value_of(reply: &Reply) -> Option<i64> {
    match reply {
        Reply::NotANumber(text) if matches!(text.as_str(), "inf" | "Infinity") => Some(ENDLESS),
        _ => reply.number().map(|number| number.clamp((-ENDLESS).into(), ENDLESS.into()) as i64),
    }
}

/// The rooms that can be reached from `start`.
pub fn starting_at(dungeon: &Dungeon, start: Pos) -> Dungeon {
    let size = Size::new(dungeon.size().rows - start.row, dungeon.size().cols - start.col);
    Dungeon::from_fn(size, |pos| dungeon[Pos::new(start.row + pos.row, start.col + pos.col)])
}
