//! Runs a solution on one dungeon so as to see its table, by a trace or else from outside.

use std::fs;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::run::{Driver, Purpose, Reply, Runner};
use super::trace::{INFINITY, MAX_EVENTS, OwnTable, RecordedRun, Trace, samples};
use crate::approach::table;
use crate::dungeon::{Dungeon, Pos, Size};
use crate::solution::{Solved, least_health};
use crate::text::grouped;

/// The time allowed for all the runs of a table that is built from outside.
const TIME_FROM_OUTSIDE: Duration = Duration::from_secs(20);
const NO_TABLE: &str = "This run wrote no table that we could follow";

/// Records all that a replay shows of the solution on `dungeon`. It is run as it is, for its answer
/// and its prints, and then traced, for its tables. If it cannot be traced, a table is made of its
/// answers from each room.
pub fn record_run(
    runner: &mut Runner,
    dungeon: &Dungeon,
    timeout: Duration,
) -> Result<RecordedRun> {
    if let Runner::File(driver) = runner {
        driver.restart_with_prints(timeout)?;
    }
    let mut reply = runner.ask(dungeon, timeout)?;
    let output = runner.end_process();
    // It may be the printing that took the time, so ask a new process, which drops the prints.
    if reply == Reply::TimedOut && !output.printed.is_empty() {
        reply = runner.ask(dungeon, timeout)?;
    }
    let (table, other_tables) = match traced_tables(runner, dungeon, &reply, timeout) {
        Ok(mut tables) => (tables.remove(0), tables),
        Err(why_not_traced) => {
            let answers = answers_from_each_room(runner, dungeon, &reply, timeout)?;
            (OwnTable::of_answers(dungeon, &answers, why_not_traced), Vec::new())
        }
    };
    let solution = runner.driver().map(|driver| &driver.build.solution);
    Ok(RecordedRun {
        name: solution.map(|it| it.name.clone()).unwrap_or_default(),
        source: solution.map(|it| it.text.clone()).unwrap_or_default(),
        solved: Solved::new(dungeon.clone()).into(),
        got: reply.number().ok_or_else(|| reply.described(timeout)),
        table,
        other_tables,
        printed: output.printed,
        errors: output.crash.map_or(output.errors, |crash| vec![crash.sentence]),
        crashed_at: output.line,
    })
}

/// One table or more, from a traced copy of the solution, or else a sentence on why there is none.
/// `untraced` is the reply of the solution itself, which the copy must match.
fn traced_tables(
    runner: &Runner,
    dungeon: &Dungeon,
    untraced: &Reply,
    timeout: Duration,
) -> Result<Vec<OwnTable>, String> {
    let Some(driver) = runner.driver().filter(|driver| driver.build.toolchain.can_trace) else {
        return Err("Only Python, C++ and Java are traced".into());
    };
    let build = |purpose| driver.rebuilt(driver.build.solution.text.clone(), purpose);
    let untraceable = |_| "This code cannot be traced";
    // A declaration can be taken for a read, and then only a copy that notes no reads compiles.
    let mut copy = build(Purpose::Trace { reads: true })
        .or_else(|_| build(Purpose::Trace { reads: false }))
        .map_err(untraceable)?;
    // An endless loop has filled the trace long before its time is up.
    let limit = if *untraced == Reply::TimedOut { timeout / 10 } else { timeout };
    let mut run_on = |dungeon| run_traced(&mut copy, dungeon, limit).map_err(untraceable);

    let (reply, trace) = run_on(dungeon.clone())?;
    if trace.is_cut && *untraced != Reply::TimedOut {
        return Err(format!(
            "A trace holds at most {} reads, writes and calls",
            grouped(MAX_EVENTS)
        ));
    }
    let both_crashed = matches!((&reply, untraced), (Reply::Crashed(_), Reply::Crashed(_)));
    if reply != *untraced && !both_crashed {
        return Err("It answers differently when it is traced".into());
    }
    if trace.events.is_empty() {
        return Err(NO_TABLE.into());
    }
    // Its traces on two known dungeons show what part each subscript plays.
    let [demons, potions] = samples();
    let (_, on_demons) = run_on(demons)?;
    let (_, on_potions) = run_on(potions)?;
    let tables = OwnTable::all_traced(&trace, &[on_demons, on_potions]);
    if tables.is_empty() { Err(NO_TABLE.into()) } else { Ok(tables) }
}

/// Runs the traced `copy` on `dungeon` in a new process, and collects what it noted.
fn run_traced(copy: &mut Driver, dungeon: Dungeon, limit: Duration) -> Result<(Reply, Trace)> {
    let path = copy.build.dir.folder().join("trace.txt");
    fs::write(&path, "")?;
    let reply = copy.ask(&dungeon, limit)?;
    copy.end_process();
    let trace = Trace::parse(dungeon, &String::from_utf8_lossy(&fs::read(path)?), value_of(&reply));
    Ok((reply, trace))
}

/// The program's answer when the knight starts in each room, in the order in which our table is
/// filled. These stand in for the table of a program that cannot be traced. `whole` is its reply on
/// the whole dungeon.
fn answers_from_each_room(
    runner: &mut Runner,
    dungeon: &Dungeon,
    whole: &Reply,
    timeout: Duration,
) -> Result<Vec<(Pos, i64)>> {
    // One process is far quicker, but what it keeps between calls must not be blamed on a cell. So
    // its answer from the start, and its first wrong one, are compared with those of a new process.
    let answers = ask_from_each_room(runner, dungeon, Processes::One, timeout)?;
    let mut keeps_state = false;
    if let Some(&(Pos::START, answer)) = answers.last() {
        keeps_state = value_of(whole) != Some(answer);
    }
    let is_wrong =
        |&&(pos, answer): &&(Pos, i64)| answer != least_health(&starting_at(dungeon, pos));
    if let Some(&(pos, answer)) = answers.iter().find(is_wrong) {
        let alone = runner.ask_new_process(&starting_at(dungeon, pos), timeout)?;
        keeps_state |= value_of(&alone) != Some(answer);
    }
    if keeps_state {
        return ask_from_each_room(runner, dungeon, Processes::OneForEachRoom, timeout);
    }
    Ok(answers)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Processes {
    One,
    OneForEachRoom,
}

/// Asks for the dungeon that starts in each room in turn, until no number comes or the time is up.
fn ask_from_each_room(
    runner: &mut Runner,
    dungeon: &Dungeon,
    processes: Processes,
    timeout: Duration,
) -> Result<Vec<(Pos, i64)>> {
    let start = Instant::now();
    let mut answers = Vec::new();
    for step in 1..=dungeon.size().rooms() {
        let pos = table::filled_at(dungeon.size(), step);
        if processes == Processes::OneForEachRoom {
            runner.end_process();
        }
        match value_of(&runner.ask(&starting_at(dungeon, pos), timeout)?) {
            Some(answer) if start.elapsed() < TIME_FROM_OUTSIDE => answers.push((pos, answer)),
            _ => break,
        }
    }
    Ok(answers)
}

/// The number in a reply as a table holds it, where infinity is a number too.
fn value_of(reply: &Reply) -> Option<i64> {
    match reply {
        Reply::NotANumber(text) if matches!(text.as_str(), "inf" | "Infinity") => Some(INFINITY),
        _ => reply.number().map(|number| number.clamp((-INFINITY).into(), INFINITY.into()) as i64),
    }
}

/// The smaller dungeon made of the rooms that can be reached from `start`.
pub fn starting_at(dungeon: &Dungeon, start: Pos) -> Dungeon {
    let size = Size::new(dungeon.size().rows - start.row, dungeon.size().cols - start.col);
    Dungeon::from_fn(size, |pos| dungeon[Pos::new(start.row + pos.row, start.col + pos.col)])
}
