//! Python finds the method, and traces the table, by itself.

use anyhow::Result;

use super::language::{Build, Language, Program, Purpose, Toolchain, asset};
use crate::check::run::build_dir::Tool;

pub static PYTHON: Toolchain = Toolchain {
    title: "Python",
    language: Language::Python,
    extensions: "py",
    saved_as: "solution.py",
    empty: asset!("starters/starter.py"),
    can_trace: true,
    has_second_try: false,
    make,
    explain: |_, _| None,
};

fn make(build: &Build) -> Result<Program> {
    let Build { solution, dir, .. } = build;
    let names = solution.entry_names()?;
    build.save(&solution.text)?;
    dir.write("driver.py", asset!("drivers/driver.py"))?;
    dir.write("dungeon_loader.py", asset!("drivers/dungeon_loader.py"))?;
    dir.write("dungeon_tracer.py", asset!("drivers/dungeon_tracer.py"))?;
    let mode = if matches!(build.purpose, Purpose::Trace { .. }) { "traced" } else { "plain" };
    let run = Tool::new("python3 python py", "-B -X utf8 driver.py");
    Ok(Program { run: run.with(mode).with(&solution.path).with_all(names), notes: Vec::new() })
}
