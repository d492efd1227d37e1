//! Rust, with overflow wrapping round as it does on LeetCode.

use anyhow::Result;

use super::{Built, Recording, Toolchain, asset};
use crate::check::run::build_dir::{BuildDir, Tool};
use crate::check::run::source::{Adaptation, Solution};

pub static RUST: Toolchain = Toolchain {
    title: "Rust",
    extensions: &["rs"],
    saved_as: "solution.rs",
    comment: "//",
    empty: asset!("starters/starter.rs"),
    can_trace: false,
    build,
    explain: |_| None,
};

const COMPILING: &str = "--edition 2021 -C opt-level=1 -A warnings driver.rs -o solution.exe";

fn build(solution: &Solution, build_dir: &BuildDir, _: Recording) -> Result<Built> {
    // The file is included in a module, where these cannot stand.
    let is_inner = |line: &str| line.starts_with("#![") || line.starts_with("//!");
    let lines = solution.text.lines().map(|line| if is_inner(line) { "" } else { line });
    let solution = &Solution { text: lines.collect::<Vec<_>>().join("\n"), ..solution.clone() };
    let mut adaptation = Adaptation::of(solution);
    let entry = adaptation.entry().ok_or_else(|| solution.lacks("calculate_minimum_hp"))?;
    for item in &adaptation.items {
        if let [.., keyword, name, end] = &adaptation.tokens[item.tokens.clone()]
            && (keyword.text, end.text) == ("mod", ";")
        {
            let path = solution.folder().join(format!("{}.rs", name.text));
            adaptation.edits.insert(adaptation.span(item).start, format!("#[path = {path:?}] "));
        }
    }
    let path: Vec<_> = entry.item.owners.iter().copied().chain([entry.item.name.text]).collect();
    let header =
        adaptation.tokens[entry.item.tokens.clone()].iter().take_while(|it| it.text != "{");
    let is_borrowed = header.into_iter().any(|token| token.text == "&");
    let call = format!("{}({}grid)", path.join("::"), if is_borrowed { "&mut " } else { "" });
    build_dir.write(RUST.saved_as, &adaptation.finished())?;
    build_dir.write("driver.rs", &asset!("drivers/driver.rs").replace("DUNGEON_CALL", &call))?;
    let compiled = build_dir.run(&Tool::new("rustc", COMPILING), RUST.title)?;
    RUST.ensure_compiled(&compiled, solution, build_dir)?;
    Ok(Built { run: build_dir.compiled(), notes: adaptation.note_on(&entry).into_iter().collect() })
}
