//! The layers that `docs/architecture.md` describes, checked against the source.

use std::fs;
use std::path::Path;

/// The modules of the crate's root. Each may use only those before it.
const LAYERS: [&str; 18] = [
    "named", "text", "dungeon", "system", "solution", "scene", "approach", "generate", "origin",
    "view", "lesson", "memory", "check", "app", "ui", "export", "terminal", "cli",
];
/// These only compute, so that a test can drive them with no files, threads or clock.
const PURE_LAYERS: [&str; 7] = ["solution", "scene", "approach", "generate", "view", "app", "ui"];

struct SourceFile {
    /// Such as `["app", "mode", "edit"]`.
    module: Vec<String>,
    /// Its text, without its tests and its comments.
    code: String,
}

impl SourceFile {
    fn is_in(&self, layers: &[&str]) -> bool {
        layers.contains(&self.module[0].as_str())
    }
}

fn source_files() -> Vec<SourceFile> {
    let files = files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
    assert!(files.iter().any(|file| names_after_crate(&file.code).contains(&"dungeon")));
    files
}

fn files_in(folder: &Path, parent: &[String]) -> Vec<SourceFile> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut module = parent.to_vec();
        match name {
            "tests" | "main" => continue,
            "mod" => {}
            _ => module.push(name.into()),
        }
        if path.is_dir() {
            files.extend(files_in(&path, &module));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            let code = lines.filter(|line| !line.trim().starts_with("//")).collect();
            files.push(SourceFile { module, code });
        }
    }
    files
}

/// The name after each `crate::`, or every name in the braces of a `use crate::{…}`.
fn names_after_crate(code: &str) -> Vec<&str> {
    let ends_a_name = |c: char| !c.is_alphanumeric() && c != '_';
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        match path.split_once(';') {
            Some((group, _)) if group.starts_with('{') => names.extend(group.split(ends_a_name)),
            _ => names.extend(path.split(ends_a_name).next()),
        }
    }
    names
}

#[test]
fn no_layer_uses_a_later_one() {
    for SourceFile { module, code } in source_files() {
        let place = LAYERS.iter().position(|&layer| layer == module[0]);
        let place = place.unwrap_or_else(|| panic!("{} is not in LAYERS", module[0]));
        for name in names_after_crate(&code) {
            assert!(!LAYERS[place + 1..].contains(&name), "{module:?} uses {name}");
        }
        // A path that climbs to the root would name a layer without `crate::`.
        let to_root = "super::".repeat(module.len());
        assert!(!code.contains(&to_root), "{module:?} has {to_root}; write crate::");
    }
}

#[test]
fn the_pure_layers_use_no_files_threads_or_clock() {
    for file in source_files().iter().filter(|file| file.is_in(&PURE_LAYERS)) {
        for name in ["std::fs", "std::thread", "Instant::", "SystemTime"] {
            assert!(!file.code.contains(name), "{:?} uses {name}", file.module);
        }
    }
}

#[test]
fn only_the_command_line_and_its_options_use_clap() {
    for file in source_files().iter().filter(|file| !file.is_in(&["cli", "view"])) {
        assert!(!file.code.contains("clap::"), "{:?} uses clap", file.module);
    }
}
