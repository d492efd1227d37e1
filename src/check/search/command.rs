//! Tells a command that is wrong from one that was not run as it expects to be.

use std::time::Duration;

use anyhow::{Result, bail};

use super::failure::Failure;
use crate::check::run::{JudgeProgram, Reply};
use crate::dungeon::{Dungeon, examples};

/// How shells and interpreters say that there is no program to run.
const NOT_STARTED: &[&str] = &[
    "not found",
    "No such file",
    "can't open file",
    "No module named",
    "Cannot find module",
    "Could not find or load main class",
    "Unable to access jarfile",
    "Permission denied",
    "Exec format error",
    "cannot execute",
    "SyntaxError",
    "IndentationError",
];

/// Fails, so that there is no verdict, if the command crashed because it is Python 2, or on the
/// first case (`index` 0) for want of a file or a program.
pub fn ensure_started(index: usize, failure: &Failure) -> Result<()> {
    let errors = failure.output.errors.join("\n");
    let says_not_started = NOT_STARTED.iter().any(|words| errors.contains(words));
    let is_python_2 = errors.contains("Missing parentheses in call to 'print'")
        || ["'xrange'", "'raw_input'", "'maxint'"].iter().any(|name| errors.contains(name));
    match failure.reply {
        Reply::Crashed(_) if is_python_2 => {
            bail!("the program is Python 2, and was run by Python 3:\n{errors}")
        }
        Reply::Crashed(_) if index == 0 && says_not_started => {
            bail!("the command cannot start:\n{errors}")
        }
        _ => Ok(()),
    }
}

/// Whether the program expects its input to start with a number of test cases, as some judges send.
/// It does if it answers a few dungeons clearly better with one, and then gets one from now on.
pub fn wants_a_count(program: &mut JudgeProgram, limit: Duration) -> Result<bool> {
    let probes = [
        Dungeon::new(1, vec![-5]),
        Dungeon::new(2, vec![-2, -7]),
        Dungeon::new(2, vec![-3, -8, -6, -1, -9, -4]),
        examples::classic().dungeon(),
    ];
    program.sends_count = true;
    let with_count = count_answers(program, &probes, limit)?;
    program.sends_count = false;
    if with_count.numbers < probes.len() {
        return Ok(false);
    }
    let without = count_answers(program, &probes, limit)?;
    // One more right answer could be luck.
    program.sends_count = without.numbers < probes.len() || with_count.right > without.right + 1;
    Ok(program.sends_count)
}

#[derive(Default)]
struct AnswerCount {
    numbers: usize,
    right: usize,
}

/// Counts the program's numeric and right answers, up to the first dungeon that gets no number.
fn count_answers(
    program: &mut JudgeProgram,
    dungeons: &[Dungeon],
    limit: Duration,
) -> Result<AnswerCount> {
    let mut count = AnswerCount::default();
    for dungeon in dungeons {
        let reply = program.ask(dungeon, limit)?;
        if reply.number().is_none() {
            break;
        }
        count.numbers += 1;
        if reply.is_right_for(dungeon) {
            count.right += 1;
        }
    }
    Ok(count)
}
