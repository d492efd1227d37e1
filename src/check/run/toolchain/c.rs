//! C, with LeetCode's signature, its headers and the sanitizers.

use anyhow::Result;

use super::language::{Built, Job, Toolchain, asset};
use super::sanitizers::{self, Sanitizers};
use crate::check::run::build_dir::Tool;
use crate::check::run::source::Adaptation;

pub static C: Toolchain = Toolchain {
    title: "C",
    extensions: "c",
    saved_as: "solution.c",
    comment: "//",
    empty: asset!("starters/starter.c"),
    can_trace: false,
    has_second_try: false,
    build,
    explain: sanitizers::explain,
};

/// Under the older meaning of `inline`, a helper links even where it is not inlined.
const ARGUMENTS: &str = "-std=gnu11 -fgnu89-inline -Werror=implicit-function-declaration \
    -Werror=incompatible-pointer-types -Werror=int-conversion";

fn build(job: Job) -> Result<Built> {
    static SANITIZERS: Sanitizers = Sanitizers::new();
    let adaptation = Adaptation::of(job.solution);
    let lacking = || job.solution.lacks("calculateMinimumHP(int**, int, int*)");
    let entry = adaptation.entry().ok_or_else(lacking)?;
    let call = format!("{}({})", entry.item.name.text, entry.arguments.join(", "));
    job.save(&adaptation.finished())?;
    job.build_dir.write("driver.c", &asset!("drivers/driver.c").replace("DUNGEON_CALL", &call))?;
    let compiler = Tool::new("cc gcc clang", ARGUMENTS);
    let mut built = sanitizers::compile(job, compiler, "driver.c", &SANITIZERS)?;
    built.notes.extend(adaptation.note_on(&entry));
    Ok(built)
}
