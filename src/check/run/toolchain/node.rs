//! JavaScript and TypeScript, which share a driver and run on Node.js.

use anyhow::Result;

use super::language::{Build, Language, Program, Toolchain, asset};
use crate::check::run::build_dir::Tool;
use crate::check::run::source::tokens::{Token, text_at, text_before, tokens};
use crate::check::run::source::{Edits, is_entry_name};

pub static JAVASCRIPT: Toolchain = Toolchain {
    title: "JavaScript",
    language: Language::JavaScript,
    extensions: "js mjs cjs",
    saved_as: "solution.js",
    empty: asset!("starters/starter.js"),
    can_trace: false,
    has_second_try: false,
    make,
    explain: |_, _| None,
};

pub static TYPESCRIPT: Toolchain = Toolchain {
    title: "TypeScript",
    extensions: "ts",
    saved_as: "solution.ts",
    empty: asset!("starters/starter.ts"),
    ..JAVASCRIPT
};

const RUNNING: &str = "--no-warnings --enable-source-maps --max-old-space-size=768 driver.cjs";

fn make(build: &Build) -> Result<Program> {
    let Build { solution, dir, .. } = build;
    let names = solution.entry_names()?;
    let tokens = tokens(&solution.text);
    let declared = top_level_names(&tokens);
    let is_class = |index: usize| text_before(&tokens, index) == "class";
    let attempts: Vec<_> = (declared.iter().copied())
        .filter(|&index| is_entry_name(tokens[index].text) || tokens[index].text == "Solution")
        .collect();
    let mut edits = Edits::default();
    // The driver puts code before the first line, and `#!` can stand only at the very start.
    if solution.text.starts_with("#!") {
        edits.replace(0..2, "//");
    }
    let mut notes = Vec::new();
    if let [_, .., last] = attempts[..] {
        let count = attempts.len();
        let line = tokens[last].line;
        notes.push(format!("The file holds {count} solutions. This is the one at line {line}."));
        // Only `var` and `function` may declare a name twice.
        for (order, &index) in declared.iter().enumerate() {
            if declared[order + 1..].iter().any(|&later| tokens[later].text == tokens[index].text) {
                edits.insert(tokens[index].end(), format!("_{order}"));
            }
        }
    }
    let classes =
        declared.iter().filter(|&&index| is_class(index)).map(|&index| tokens[index].text);
    build.save(&edits.applied_to(&solution.text))?;
    dir.write("driver.cjs", asset!("drivers/driver.cjs"))?;
    let run = Tool::new("node nodejs", RUNNING).with(build.toolchain.saved_as).with(&solution.path);
    Ok(Program {
        run: run.with(names.join(" ")).with(classes.collect::<Vec<_>>().join(" ")),
        notes,
    })
}

/// The indices of the names that are declared outside every bracket.
fn top_level_names(tokens: &[Token]) -> Vec<usize> {
    let mut depth = 0;
    let declares = |&index: &usize| {
        depth += i32::from(tokens[index].opens()) - i32::from(tokens[index].closes());
        let is_keyword =
            matches!(text_before(tokens, index), "var" | "let" | "const" | "function" | "class");
        let is_expression = index > 1 && text_at(tokens, index - 2) == "=";
        depth == 0 && is_keyword && !is_expression && tokens[index].is_word()
    };
    (0..tokens.len()).filter(declares).collect()
}
