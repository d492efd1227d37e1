//! Python finds the method, and traces the table, by itself.

use anyhow::{Result, ensure};

use super::language::{Built, Job, Purpose, Toolchain, asset};
use crate::check::run::build_dir::Tool;

pub static PYTHON: Toolchain = Toolchain {
    title: "Python",
    extensions: "py",
    saved_as: "solution.py",
    comment: "#",
    empty: asset!("starters/starter.py"),
    can_trace: true,
    has_second_try: false,
    build,
    explain: |_, _| None,
};

fn build(job: Job) -> Result<Built> {
    let Job { solution, build_dir, .. } = job;
    let names = solution.entry_names();
    ensure!(!names.is_empty(), solution.lacks("calculateMinimumHP"));
    job.save(&solution.text)?;
    build_dir.write("driver.py", asset!("drivers/driver.py"))?;
    build_dir.write("dungeon_loader.py", asset!("drivers/dungeon_loader.py"))?;
    build_dir.write("dungeon_tracer.py", asset!("drivers/dungeon_tracer.py"))?;
    let mode = if matches!(job.purpose, Purpose::Trace(_)) { "traced" } else { "plain" };
    let run = Tool::new("python3 python py", "-B -X utf8 driver.py");
    Ok(Built { run: run.with(mode).with(&solution.path).with_all(names), notes: Vec::new() })
}
