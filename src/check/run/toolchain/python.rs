//! Python finds the method, and traces the table, by itself.

use anyhow::{Result, ensure};

use super::{Built, Recording, Toolchain, asset};
use crate::check::run::build_dir::{BuildDir, Tool};
use crate::check::run::source::Solution;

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

fn build(solution: &Solution, build_dir: &BuildDir, recording: Recording) -> Result<Built> {
    let names = solution.entry_names();
    ensure!(!names.is_empty(), solution.lacks("calculateMinimumHP"));
    build_dir.write(PYTHON.saved_as, &solution.text)?;
    build_dir.write("driver.py", asset!("drivers/driver.py"))?;
    build_dir.write("dungeon_loader.py", asset!("drivers/dungeon_loader.py"))?;
    build_dir.write("dungeon_tracer.py", asset!("drivers/dungeon_tracer.py"))?;
    let mode = if recording == Recording::Nothing { "plain" } else { "traced" };
    let run = Tool::new("python3 python py", "-B -X utf8 driver.py");
    Ok(Built { run: run.with(mode).with(&solution.path).with_all(names), notes: Vec::new() })
}
