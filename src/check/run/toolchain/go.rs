//! Go, with the `package` line and the imports that LeetCode writes for you.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use super::language::{Build, Program, Purpose, SourceLanguage, Toolchain, asset};
use crate::check::run::source::Adaptation;
use crate::check::run::source::tokens::{Token, text_at, text_before};
use crate::check::run::tool::Tool;

pub static GO: Toolchain = Toolchain {
    title: "Go",
    language: SourceLanguage::Go,
    extensions: "go",
    saved_as: "solution.go",
    empty: asset!("starters/starter.go"),
    can_trace: false,
    has_second_try: false,
    make,
    explain: |_, _| None,
};

/// The packages that a solution may use without importing them.
const SUPPLIED: &str =
    "bytes cmp container/heap container/list fmt maps math math/bits slices sort strconv strings";
/// The functions that we supply, with their comparisons. Go has them built in only since 1.21.
const EXTREMES: [(&str, &str); 2] = [("min", "<"), ("max", ">")];
const ALL_ERRORS_NO_OPTIMIZING: &str = "-gcflags=-e -N -l";

/// Compiles the Go solution with its driver, adding the package line and imports that it lacks.
fn make(build: &Build) -> Result<Program> {
    let Build { solution, dir, .. } = build;
    let mut adaptation = Adaptation::of(solution);
    let entry = adaptation.entry().ok_or_else(|| solution.lacks("calculateMinimumHP"))?;
    let tokens = &adaptation.tokens;
    if let [keyword, name, ..] = tokens[..]
        && keyword.text == "package"
    {
        adaptation.edits.remove(keyword.start..name.end());
    }
    let missing = SUPPLIED.split(' ').filter(|path| needs_import(tokens, path));
    let imports: String = missing.map(|path| format!("; import \"{path}\"")).collect();
    adaptation.edits.insert(0, format!("package main{imports}; "));
    for main in adaptation.items.iter().filter(|item| item.name.text == "main") {
        adaptation.edits.replace(main.name.span(), "dungeonUnusedMain");
    }
    let call = entry.call();
    // The glue hands the driver the method, and supplies the `min` and `max` that old Go lacks.
    let mut glue = format!(
        "package main\n\
         func init() {{ dungeonSolve = func(grid [][]int, rows, cols int) any {{ return {call} }} }}\n"
    );
    let is_defined = |name: &str| adaptation.items.iter().any(|item| item.name.text == name);
    for (name, comparison) in EXTREMES.into_iter().filter(|(name, _)| !is_defined(name)) {
        glue += &format!(
            "func {name}[T dungeonOrdered](best T, rest ...T) T {{ \
             for _, x := range rest {{ if x {comparison} best {{ best = x }} }}; return best }}\n"
        );
    }
    build.save(&adaptation.finished())?;
    dir.write("glue.go", &glue)?;
    dir.write("driver.go", asset!("drivers/driver.go"))?;
    let draft_flags = (build.purpose == Purpose::Draft).then_some(ALL_ERRORS_NO_OPTIMIZING);
    let compiler = go("build").with_all(draft_flags);
    let compiler = compiler.with_words("-o solution.exe driver.go glue.go solution.go");
    build.compile(&Tool { cache: build_cache(build)?, ..compiler })?;
    Ok(Program { run: dir.compiled(), notes: adaptation.notes_on(&entry) })
}

/// The `go` command with `arguments`. Without cgo, a build runs nothing that the solution chooses.
fn go(arguments: &str) -> Tool {
    Tool::new("go", arguments)
        .with_variable("GOTOOLCHAIN", "local")
        .with_variable("CGO_ENABLED", "0")
}

/// The folder of Go's usual cache, without which each check would rebuild the standard library.
fn build_cache(build: &Build) -> Result<Option<PathBuf>> {
    let answer = build.dir.run_compiler(&go("env GOCACHE"), GO.title)?.stdout.raw_start();
    let cache = PathBuf::from(answer.trim());
    Ok(Some(cache).filter(|cache| cache.is_absolute() && fs::create_dir_all(cache).is_ok()))
}

/// Whether the file uses the package `path` without importing it. An unused import is an error.
fn needs_import(tokens: &[Token], path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    let quoted = format!("\"{path}\"");
    let is_used = (0..tokens.len()).any(|index| {
        let is_exported = text_at(tokens, index + 2).starts_with(char::is_uppercase);
        (tokens[index].text, text_at(tokens, index + 1)) == (name, ".")
            && is_exported
            && text_before(tokens, index) != "."
    });
    is_used && tokens.iter().all(|token| token.text != quoted)
}
