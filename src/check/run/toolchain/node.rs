//! JavaScript and TypeScript, which share a driver and run on Node.js.

use anyhow::Result;

use super::language::{Build, Program, SourceLanguage, Toolchain, asset};
use crate::check::run::source::tokens::{Token, text_at, text_before, tokens};
use crate::check::run::source::{Edits, is_entry_name};
use crate::check::run::tool::Tool;

pub static JAVASCRIPT: Toolchain = Toolchain {
    title: "JavaScript",
    language: SourceLanguage::JavaScript,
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

/// The experimental flag lets the driver resolve an `import` as if from the learner's own folder.
const RUNNING: &str = "--no-warnings --enable-source-maps --max-old-space-size=768 \
                       --experimental-import-meta-resolve driver.cjs";

/// Writes the solution and its driver to the build folder, and gives the command that runs them.
fn make(build: &Build) -> Result<Program> {
    let Build { solution, dir, .. } = build;
    let entry_names = solution.entry_names()?;
    let tokens = tokens(&solution.text);
    let declared = top_level_names(&tokens);
    let mut attempts = Vec::new();
    let mut classes = Vec::new();
    for &index in &declared {
        let name = tokens[index];
        if is_entry_name(name.text) || name.text == "Solution" {
            attempts.push(name);
        }
        if text_before(&tokens, index) == "class" {
            classes.push(name.text);
        }
    }

    let mut edits = Edits::default();
    // The driver puts code before the first line, and `#!` can stand only at the very start.
    if solution.text.starts_with("#!") {
        edits.replace(0..2, "//");
    }
    let mut notes = Vec::new();
    let count = attempts.len();
    if count > 1 {
        let line = attempts[count - 1].line;
        notes.push(format!("The file holds {count} solutions. This is the one at line {line}."));
        rename_all_but_the_last(&tokens, &declared, &mut edits);
    }
    build.save(&edits.applied_to(&solution.text))?;
    dir.write("driver.cjs", asset!("drivers/driver.cjs"))?;
    // The driver takes our copy, the original, and the names under which to look for the method.
    let run = Tool::new("node nodejs", RUNNING).with(build.toolchain.saved_as).with(&solution.path);
    Ok(Program { run: run.with(entry_names.join(" ")).with(classes.join(" ")), notes })
}

/// Renames each of the `declared` names that is declared again later, which `const`, `let` and
/// `class` do not allow.
fn rename_all_but_the_last(tokens: &[Token], declared: &[usize], edits: &mut Edits) {
    for (order, &index) in declared.iter().enumerate() {
        if declared[order + 1..].iter().any(|&later| tokens[later].text == tokens[index].text) {
            edits.insert(tokens[index].end(), format!("_{order}"));
        }
    }
}

/// The indices of the names that are declared outside every bracket.
fn top_level_names(tokens: &[Token]) -> Vec<usize> {
    let mut names = Vec::new();
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        depth += i32::from(token.is_opening_bracket()) - i32::from(token.is_closing_bracket());
        let follows_a_keyword =
            matches!(text_before(tokens, index), "var" | "let" | "const" | "function" | "class");
        // In `const f = function g() {}`, the `g` is not declared outside.
        let is_in_a_value = index > 1 && text_at(tokens, index - 2) == "=";
        if depth == 0 && token.is_word() && follows_a_keyword && !is_in_a_value {
            names.push(index);
        }
    }
    names
}
