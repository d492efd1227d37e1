//! Runs a solution on one dungeon so as to see its table, by a trace or else from outside.

use std::fs;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::run::{Driver, Purpose, Reply, Runner};
use super::trace::{ENDLESS, MAX_EVENTS, OwnTable, Replay, Trace, samples};
use crate::approach::table;
use crate::dungeon::{Dungeon, Pos, Size};
use crate::solution::{Solved, least_health};
use crate::text::grouped;

/// For all the runs of a table that is built from outside.
const FROM_OUTSIDE: Duration = Duration::from_secs(20);

pub fn replay(runner: &mut Runner, dungeon: &Dungeon, timeout: Duration) -> Result<Replay> {
    if let Runner::File(driver) = runner {
        driver.restart_with_prints(timeout)?;
    }
    let mut reply = runner.ask(dungeon, timeout)?;
    let remains = runner.retire();
    // It may be the printing that took the time.
    if reply == Reply::TimedOut && !remains.printed.is_empty() {
        reply = runner.ask(dungeon, timeout)?;
    }
    let table = match traced(runner, dungeon, &reply, timeout) {
        Ok(table) => table,
        Err(why) => {
            OwnTable::of_answers(dungeon, &from_outside(runner, dungeon, &reply, timeout)?, why)
        }
    };
    let solution = runner.driver().map(|driver| &driver.build.solution);
    Ok(Replay {
        name: solution.map(|it| it.name.clone()).unwrap_or_default(),
        source: solution.map(|it| it.text.clone()).unwrap_or_default(),
        solved: Solved::new(dungeon.clone()).into(),
        got: reply.number().ok_or_else(|| reply.described(timeout)),
        table,
        other_tables: Vec::new(),
        printed: remains.printed,
        errors: remains.crash.map_or(remains.errors, |crash| vec![crash.sentence]),
        crashed_at: remains.line,
    })
}

/// `plain` is its reply when it is not traced. The error says why there is no trace.
fn traced(
    runner: &Runner,
    dungeon: &Dungeon,
    plain: &Reply,
    timeout: Duration,
) -> Result<OwnTable, String> {
    let driver = runner.driver().filter(|driver| driver.build.toolchain.can_trace);
    let driver = driver.ok_or("Only Python, C++ and Java are traced")?;
    let build =
        |reads| driver.rebuilt(driver.build.solution.text.clone(), Purpose::Trace { reads });
    let cannot = |_| "This code cannot be traced";
    // A read is harder to tell from a declaration than a write is.
    let mut copy = build(true).or_else(|_| build(false)).map_err(cannot)?;
    // An endless loop has filled the trace long before its time is up.
    let limit = if *plain == Reply::TimedOut { timeout / 10 } else { timeout };
    let mut trace = |dungeon| trace_of(&mut copy, dungeon, limit).map_err(cannot);
    let (reply, own) = trace(dungeon.clone())?;
    if own.is_cut && *plain != Reply::TimedOut {
        return Err(format!("A trace holds at most {} reads and writes", grouped(MAX_EVENTS)));
    }
    let both_crashed = matches!((&reply, plain), (Reply::Crashed(_), Reply::Crashed(_)));
    if reply != *plain && !both_crashed {
        return Err("It answers differently when it is traced".into());
    }
    let [demons, potions] = samples().map(trace);
    OwnTable::traced(&own, &[demons?.1, potions?.1])
        .ok_or("This run wrote no table that we could follow".into())
}

fn trace_of(copy: &mut Driver, dungeon: Dungeon, limit: Duration) -> Result<(Reply, Trace)> {
    let path = copy.build.dir.folder().join("trace.txt");
    fs::write(&path, "")?;
    let reply = copy.ask(&dungeon, limit)?;
    copy.retire();
    let trace = Trace::read(dungeon, &String::from_utf8_lossy(&fs::read(path)?), value_of(&reply));
    Ok((reply, trace))
}

/// Its answer from each room in turn, up to the first that gets none.
fn from_outside(
    runner: &mut Runner,
    dungeon: &Dungeon,
    plain: &Reply,
    timeout: Duration,
) -> Result<Vec<(Pos, i64)>> {
    let size = dungeon.size();
    let answers = |runner: &mut Runner, is_isolated| {
        let start = Instant::now();
        let mut answers = Vec::new();
        for pos in (1..=size.rooms()).map(|step| table::filled_at(size, step)) {
            if is_isolated {
                runner.retire();
            }
            match value_of(&runner.ask(&starting_at(dungeon, pos), timeout)?) {
                Some(value) if start.elapsed() < FROM_OUTSIDE => answers.push((pos, value)),
                _ => break,
            }
        }
        Ok(answers)
    };
    let shared = answers(runner, false)?;
    // What it keeps from one call to the next must not be blamed on a cell.
    let whole = shared.last().filter(|answer| answer.0 == Pos::START);
    let mut keeps_state = whole.is_some_and(|whole| Some(whole.1) != value_of(plain));
    let wrong = shared.iter().find(|it| it.1 != least_health(&starting_at(dungeon, it.0)));
    if let Some(&(pos, value)) = wrong {
        let alone = runner.ask_new_process(&starting_at(dungeon, pos), timeout)?;
        keeps_state |= value_of(&alone) != Some(value);
    }
    if keeps_state { answers(runner, true) } else { Ok(shared) }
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
