//! Rust, with overflow wrapping round as it does on LeetCode.

use anyhow::Result;

use super::language::{Build, Program, Purpose, SourceLanguage, Toolchain, asset};
use crate::check::run::source::{Adaptation, Solution};
use crate::check::run::tool::Tool;

pub static RUST: Toolchain = Toolchain {
    title: "Rust",
    language: SourceLanguage::Rust,
    extensions: "rs",
    saved_as: "solution.rs",
    empty: asset!("starters/starter.rs"),
    can_trace: false,
    has_second_try: true,
    make,
    explain: |_, _| None,
};

const AS_LEETCODE: &str = "-C opt-level=1 -A warnings";
const QUICKLY: &str = "-C overflow-checks=off --cap-lints allow --error-format short";

/// Compiles the Rust solution with a driver that calls its method.
fn make(build: &Build) -> Result<Program> {
    let Build { solution, dir, .. } = build;
    // The driver includes the file in a module, where `#!` and `//!` lines cannot stand.
    let is_inner = |line: &str| line.starts_with("#!") || line.starts_with("//!");
    let lines = solution.text.lines().map(|line| if is_inner(line) { "" } else { line });
    let solution = &Solution { text: lines.collect::<Vec<_>>().join("\n"), ..solution.clone() };
    let mut adaptation = Adaptation::of(solution);
    let entry = adaptation.entry().ok_or_else(|| solution.lacks("calculate_minimum_hp"))?;
    // Our copy is in another folder, so each `mod name;` is given the path of the author's file.
    for item in &adaptation.items {
        if let [.., keyword, name, end] = &adaptation.tokens[item.tokens.clone()]
            && (keyword.text, end.text) == ("mod", ";")
        {
            let path = solution.folder().join(format!("{}.rs", name.text));
            adaptation.edits.insert(adaptation.span(item).start, format!("#[path = {path:?}] "));
        }
    }
    let path: Vec<_> = entry.item.owners.iter().copied().chain([entry.item.name.text]).collect();
    let is_borrowed = adaptation.header(&entry.item).any(|token| token.text == "&");
    let call = format!("{}({}grid)", path.join("::"), if is_borrowed { "&mut " } else { "" });
    build.save(&adaptation.finished())?;
    dir.write("driver.rs", &asset!("drivers/driver.rs").replace("DUNGEON_CALL", &call))?;
    // LeetCode has the later edition, which the compilers of many distributions lack.
    let edition = if build.is_second_try { "2024" } else { "2021" };
    let compiler =
        Tool::new("rustc", if build.purpose == Purpose::Draft { QUICKLY } else { AS_LEETCODE });
    build.compile(&compiler.with_all(["--edition", edition, "driver.rs", "-o", "solution.exe"]))?;
    Ok(Program { run: dir.compiled(), notes: adaptation.notes_on(&entry) })
}
