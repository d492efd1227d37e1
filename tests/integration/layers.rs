//! The shape that `docs/architecture.md` describes, checked against the source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex_lite::Regex;

const MANUAL: &str = include_str!("../../docs/architecture.md");

/// Such as `["app", "mode", "edit"]`.
type Module = Vec<String>;

/// Each module's code, without its tests and its comments.
struct Source(BTreeMap<Module, String>);

impl Source {
    fn read() -> Self {
        let mut source = Self(BTreeMap::new());
        source.add(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
        source
    }

    fn add(&mut self, folder: &Path, parent: &[String]) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let mut module = parent.to_vec();
            module.extend((stem != "mod").then(|| stem.to_owned()));
            if ["tests", "snapshots", "main"].contains(&stem) {
                continue;
            } else if path.is_dir() {
                self.add(&path, &module);
            } else {
                let text = fs::read_to_string(&path).unwrap();
                let code = text.lines().take_while(|line| *line != "mod tests {");
                let code: Vec<_> = code.filter(|line| !line.trim().starts_with("//")).collect();
                self.0.insert(module, code.join("\n"));
            }
        }
    }

    /// The module that defines what `path` names in `from`, by way of any re-exports.
    fn resolve(&self, from: &[String], path: &str) -> Module {
        let mut module = from.to_vec();
        for name in path.split("::") {
            let child = [&module[..], &[name.to_owned()]].concat();
            match name {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                _ if self.0.contains_key(&child) => module = child,
                _ => {
                    let paths = self.0.get(&module).map_or(Vec::new(), |code| used_paths(code));
                    let onward = paths.iter().find(|it| it.ends_with(&format!("::{name}")));
                    return match onward.filter(|_| module != from) {
                        Some(onward) => self.resolve(&module, onward),
                        None => module,
                    };
                }
            }
        }
        module
    }

    /// The modules whose items `module` uses. One that only re-exports uses none.
    fn imports(&self, module: &Module) -> BTreeSet<Module> {
        let code = &self.0[module];
        let body = Regex::new(r"\b(use|mod) [^;]*;").unwrap().replace_all(code, "");
        let names: BTreeSet<_> = body.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let mut paths = used_paths(code);
        paths.retain(|path| path.rsplit("::").next().is_some_and(|name| names.contains(name)));
        let inline = Regex::new(r"\b[a-z_]+(::\w+)+").unwrap();
        paths.extend(inline.find_iter(&body).map(|path| path.as_str().to_owned()));
        let targets = paths.iter().map(|path| self.resolve(module, path));
        targets.filter(|target| target != module && self.0.contains_key(target)).collect()
    }
}

/// Each path of each `use`, with its braces multiplied out.
fn used_paths(code: &str) -> Vec<String> {
    let group = Regex::new(r"([\w:]*)\{([^{}]*)\}").unwrap();
    let mut paths = Vec::new();
    for statement in Regex::new(r"\buse ([^;]*);").unwrap().captures_iter(code) {
        let mut list: String = statement[1].split_whitespace().collect();
        while let Some(found) = group.captures(&list) {
            let each: Vec<_> = found[2].split(',').map(|item| [&found[1], item].concat()).collect();
            list = list.replacen(&found[0], &each.join(","), 1);
        }
        paths.extend(list.split(',').map(|path| path.trim_end_matches("::self").to_owned()));
    }
    paths
}

/// The first column of the manual's table of layers.
fn layers() -> Vec<&'static str> {
    let rows = MANUAL.lines().skip_while(|line| !line.starts_with("| In `src/`")).skip(2);
    rows.map_while(|row| row.strip_prefix("| `")?.split(['/', '.']).next()).collect()
}

#[test]
fn no_import_runs_upward() {
    let (layers, source) = (layers(), Source::read());
    let rank = |module: &Module| {
        let rank = layers.iter().position(|&layer| layer == module[0]);
        rank.unwrap_or_else(|| panic!("the manual leaves out {}", module[0]))
    };
    for (module, code) in &source.0 {
        for import in source.imports(module) {
            assert!(rank(&import) <= rank(module), "{module:?} imports {import:?}");
        }
        let is_in = |layers: &[&str]| layers.contains(&module[0].as_str());
        assert!(is_in(&["cli", "view"]) || !code.contains("clap::"), "{module:?} uses clap");
        let is_pure = is_in(&["solution", "scene", "approach", "generate", "view", "app", "ui"]);
        for name in ["std::fs", "std::thread", "Instant::", "SystemTime"] {
            assert!(!(is_pure && code.contains(name)), "{module:?} uses {name}");
        }
    }
}

#[test]
fn no_files_import_each_other() {
    let source = Source::read();
    let mut imports: BTreeMap<_, _> =
        source.0.keys().map(|module| (module.clone(), source.imports(module))).collect();
    let module = |path: &str| path.split("::").map(String::from).collect::<Module>();
    assert!(imports[&module("approach::table")].contains(&module("solution::recurrence")));
    // Whatever imports nothing that is left, or is imported by nothing, is in no circle.
    loop {
        let left = imports.clone();
        imports.retain(|module, targets| {
            targets.retain(|target| left.contains_key(target));
            !targets.is_empty() && left.values().any(|others| others.contains(module))
        });
        if imports == left {
            break;
        }
    }
    let circles: Vec<_> = imports.iter().map(|(from, to)| format!("{from:?} -> {to:?}")).collect();
    assert!(circles.is_empty(), "{}", circles.join("\n"));
}
