//! The layers of `docs/architecture.md`, checked against the source.

use std::fs;
use std::path::{Path, PathBuf};

const MANUAL: &str = include_str!("../../docs/architecture.md");

/// The first column of the manual's first table.
fn layers() -> Vec<&'static str> {
    let rows = MANUAL.lines().skip_while(|line| !line.starts_with("|--")).skip(1);
    let name = |row: &'static str| row.strip_prefix("| `")?.split(['/', '.']).next();
    rows.map_while(name).collect()
}

/// Each file's code, without its tests.
fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    match fs::read_dir(path) {
        _ if path.file_stem().is_some_and(|stem| stem == "tests") => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|end| end == "rs") => {
            let text = fs::read_to_string(path).unwrap();
            vec![(path.into(), text.split("\nmod tests {").next().unwrap().into())]
        }
        Err(_) => Vec::new(),
    }
}

/// The modules that follow each `crate::`, alone or in braces.
fn imports(code: &str) -> Vec<&str> {
    let is_of_name = |c: char| c.is_ascii_lowercase() || c == '_';
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.map(|path| path.trim().split(|c| !is_of_name(c)).next().unwrap()).collect()
}

#[test]
fn no_import_runs_upward() {
    let (layers, source) = (layers(), Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    assert_eq!((layers[0], layers[layers.len() - 1]), ("dungeon", "cli"));
    // A helper has no rank, which puts it before every layer.
    let rank = |module: &str| layers.iter().position(|&layer| layer == module);
    for (path, code) in sources(&source) {
        let top = path.strip_prefix(&source).unwrap().iter().next().unwrap().to_str().unwrap();
        let module = top.trim_end_matches(".rs");
        let is_listed = rank(module).is_some() || MANUAL.contains(&format!("`{top}`"));
        assert!(is_listed || module == "main", "the manual leaves out {top}");
        for import in imports(&code) {
            assert!(rank(import) <= rank(module), "{} imports {import}", path.display());
        }
        let has_options = ["cli", "view"].contains(&module);
        assert!(has_options || !code.contains("clap::"), "{} uses clap", path.display());
        for name in ["std::fs", "std::thread", "Instant::", "SystemTime"] {
            let is_pure = ["app", "ui", "view", "scene", "approach", "generate"].contains(&module);
            assert!(!(is_pure && code.contains(name)), "{} uses {name}", path.display());
        }
    }
}
