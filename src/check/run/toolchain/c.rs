//! C, with LeetCode's signature, its headers and the sanitizers.

use anyhow::Result;

use super::language::{Build, Program, SourceLanguage, Toolchain, asset};
use super::sanitizers::{self, CompilerFacts};
use crate::check::run::source::Adaptation;
use crate::check::run::tool::Tool;

pub static C: Toolchain = Toolchain {
    title: "C",
    language: SourceLanguage::C,
    extensions: "c",
    saved_as: "solution.c",
    empty: asset!("starters/starter.c"),
    can_trace: false,
    has_second_try: false,
    make,
    explain: sanitizers::explain,
};

/// Under the older meaning of `inline`, a helper links even where it is not inlined.
const ARGUMENTS: &str = "-std=gnu11 -fgnu89-inline -Werror=implicit-function-declaration \
    -Werror=incompatible-pointer-types -Werror=int-conversion";

/// Compiles the C solution with its driver, and with the sanitizers that work here.
fn make(build: &Build) -> Result<Program> {
    static FACTS: CompilerFacts = CompilerFacts::new();
    let adaptation = Adaptation::of(&build.solution);
    let lacking = || build.solution.lacks("calculateMinimumHP(int**, int, int*)");
    let entry = adaptation.entry().ok_or_else(lacking)?;
    let call = entry.call();
    build.save(&adaptation.finished())?;
    build.dir.write("driver.c", &asset!("drivers/driver.c").replace("DUNGEON_CALL", &call))?;
    let compiler = Tool::new("cc gcc clang", ARGUMENTS);
    let mut program = sanitizers::compile(build, compiler, "driver.c", &FACTS)?;
    program.notes.extend(adaptation.notes_on(&entry));
    Ok(program)
}
