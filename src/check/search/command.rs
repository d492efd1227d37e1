//! Tells a command that is wrong from one that was not run as it expects to be.

use std::time::Duration;

use anyhow::{Result, bail};

use super::failure::Failure;
use crate::check::run::{JudgeProgram, Reply};
use crate::check::trace::samples;
use crate::dungeon::Dungeon;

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
    "SyntaxError",
    "IndentationError",
];

/// A command that dies on the first dungeon for want of a file or a program gets no verdict.
pub fn ensure_started(index: usize, failure: &Failure) -> Result<()> {
    let errors = failure.remains.errors.join("\n");
    let says_so = NOT_STARTED.iter().any(|words| errors.contains(words));
    let is_python_2 = errors.contains("Missing parentheses in call to 'print'")
        || ["'xrange'", "'raw_input'", "'maxint'"].iter().any(|name| errors.contains(name));
    match failure.reply {
        Reply::Crashed(_) if is_python_2 => {
            bail!("the program is Python 2, and was run by Python 3:\n{errors}")
        }
        Reply::Crashed(_) if index == 0 && says_so => bail!("the command cannot start:\n{errors}"),
        _ => Ok(()),
    }
}

/// Whether it answers better with a count of cases in front. If so, it gets one from now on.
pub fn wants_a_count(program: &mut JudgeProgram, limit: Duration) -> Result<bool> {
    let [demons, potions] = samples();
    let dungeons = [Dungeon::new(1, vec![-5]), Dungeon::new(2, vec![-2, -7]), demons, potions];
    let mut score = |sends_count| -> Result<usize> {
        program.sends_count = sends_count;
        let mut score = 0;
        for dungeon in &dungeons {
            let reply = program.ask(dungeon, limit)?;
            if reply.number().is_none() {
                break;
            }
            score += 1 + usize::from(reply.is_right_for(dungeon));
        }
        Ok(score)
    };
    let with_count = score(true)?;
    // A number each time, and clearly better than without.
    program.sends_count = with_count >= dungeons.len() && with_count > score(false)? + 1;
    Ok(program.sends_count)
}
