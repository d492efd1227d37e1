//! Go, with the `package` line and the imports that LeetCode writes for you.

use anyhow::Result;

use super::{Built, Recording, Toolchain, asset};
use crate::check::run::build_dir::{BuildDir, Tool};
use crate::check::run::source::tokens::{Token, text_at, text_before};
use crate::check::run::source::{Adaptation, Solution};

pub static GO: Toolchain = Toolchain {
    title: "Go",
    extensions: &["go"],
    saved_as: "solution.go",
    comment: "//",
    empty: asset!("starters/starter.go"),
    can_trace: false,
    build,
    explain: |_| None,
};

const SUPPLIED: &str =
    "bytes cmp container/heap container/list fmt maps math math/bits slices sort strconv strings";
/// Go has had these built in only since 1.21.
const EXTREMES: [(&str, &str); 2] = [("min", "<"), ("max", ">")];

fn build(solution: &Solution, build_dir: &BuildDir, _: Recording) -> Result<Built> {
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
    let (name, arguments) = (entry.item.name.text, entry.arguments.join(", "));
    let mut glue = format!(
        "package main\n\
         func init() {{ dungeonSolve = func(grid [][]int, rows, cols int) any {{ \
         return {name}({arguments}) }} }}\n"
    );
    let is_defined = |name: &str| adaptation.items.iter().any(|item| item.name.text == name);
    for (name, beats) in EXTREMES.into_iter().filter(|(name, _)| !is_defined(name)) {
        glue += &format!(
            "func {name}[T dungeonOrdered](best T, rest ...T) T {{ \
             for _, x := range rest {{ if x {beats} best {{ best = x }} }}; return best }}\n"
        );
    }
    build_dir.write(GO.saved_as, &adaptation.finished())?;
    build_dir.write("glue.go", &glue)?;
    build_dir.write("driver.go", asset!("drivers/driver.go"))?;
    let compiler = Tool::new("go", "build -o solution.exe solution.go glue.go driver.go");
    let compiled = build_dir.run(&compiler.setting("GOTOOLCHAIN", "local"), GO.title)?;
    GO.ensure_compiled(&compiled, solution, build_dir)?;
    Ok(Built { run: build_dir.compiled(), notes: adaptation.note_on(&entry).into_iter().collect() })
}

/// An unused import is an error in Go, so only those that are used can be supplied.
fn needs_import(tokens: &[Token], path: &str) -> bool {
    let (name, quoted) = (path.rsplit('/').next().unwrap_or(path), format!("\"{path}\""));
    let is_used = (0..tokens.len()).any(|index| {
        let is_exported = text_at(tokens, index + 2).starts_with(char::is_uppercase);
        (tokens[index].text, text_at(tokens, index + 1)) == (name, ".")
            && is_exported
            && text_before(tokens, index) != "."
    });
    is_used && tokens.iter().all(|token| token.text != quoted)
}
