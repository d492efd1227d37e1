//! Python finds the method, and traces the table, by itself.

use anyhow::{Result, ensure};

use super::{Built, Recording, Toolchain, asset};
use crate::check::source::Solution;
use crate::check::workshop::{Tool, Workshop};

pub static PYTHON: Toolchain = Toolchain {
    title: "Python",
    extensions: &["py"],
    saved_as: "solution.py",
    comment: "#",
    empty: asset!("starters/starter.py"),
    can_trace: true,
    build,
    explain: |_| None,
};

fn build(solution: &Solution, workshop: &Workshop, recording: Recording) -> Result<Built> {
    let names = solution.entry_names();
    ensure!(!names.is_empty(), solution.lacks("calculateMinimumHP"));
    workshop.write(PYTHON.saved_as, &solution.text)?;
    workshop.write("driver.py", asset!("drivers/driver.py"))?;
    workshop.write("dungeon_loader.py", asset!("drivers/dungeon_loader.py"))?;
    workshop.write("dungeon_tracer.py", asset!("drivers/dungeon_tracer.py"))?;
    let mode = if recording == Recording::Nothing { "plain" } else { "traced" };
    let run = Tool::new("python3 python py", "-B -X utf8 driver.py");
    Ok(Built { run: run.with(mode).with(&solution.path).with_all(names), notes: Vec::new() })
}
