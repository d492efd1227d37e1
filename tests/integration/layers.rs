//! The shape that `docs/architecture.md` describes, checked against the source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

const MANUAL: &str = include_str!("../../docs/architecture.md");

/// Such as `["app", "mode", "edit"]`.
type Module = Vec<String>;

/// Each module's code, without its tests and its comments.
struct Source {
    code: BTreeMap<Module, String>,
    used_paths: BTreeMap<Module, Vec<String>>,
}

impl Source {
    fn read() -> Self {
        let mut source = Self { code: BTreeMap::new(), used_paths: BTreeMap::new() };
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
                self.used_paths.insert(module.clone(), used_paths(&code.join("\n")));
                self.code.insert(module, code.join("\n"));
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
                _ if self.code.contains_key(&child) => module = child,
                _ => {
                    let mut paths = self.used_paths.get(&module).into_iter().flatten();
                    let onward = paths.find(|it| it.ends_with(&format!("::{name}")));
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
        let mut is_in_use = false;
        let is_code = |line: &&str| {
            let start =
                line.trim_start().trim_start_matches("pub(crate) ").trim_start_matches("pub ");
            let is_code = !(is_in_use || start.starts_with("use ") || start.starts_with("mod "));
            is_in_use = !is_code && !line.ends_with(';');
            is_code
        };
        let body = self.code[module].lines().filter(is_code).collect::<Vec<_>>().join(" ");
        let names: BTreeSet<_> = body.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let mut paths = self.used_paths[module].clone();
        paths.retain(|path| path.rsplit("::").next().is_some_and(|name| names.contains(name)));
        let words = body.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
        paths.extend(words.filter(|word| word.contains("::")).map(String::from));
        let targets = paths.iter().map(|path| self.resolve(module, path));
        targets.filter(|target| target != module && self.code.contains_key(target)).collect()
    }
}

/// Each path of each `use`, with its braces multiplied out.
fn used_paths(code: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for (at, _) in
        code.match_indices("use ").filter(|&(at, _)| at == 0 || code[..at].ends_with([' ', '\n']))
    {
        let mut list: String =
            code[at + 4..].split(';').next().unwrap().split_whitespace().collect();
        while let Some(close) = list.find('}')
            && let Some(open) = list[..close].rfind('{')
        {
            let start = list[..open].rfind(['{', ',']).map_or(0, |before| before + 1);
            let with_prefix = |item| [&list[start..open], item].concat();
            let each: Vec<_> = list[open + 1..close].split(',').map(with_prefix).collect();
            list.replace_range(start..=close, &each.join(","));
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
    for (module, code) in &source.code {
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
    let imports: BTreeMap<_, _> =
        source.code.keys().map(|module| (module.clone(), source.imports(module))).collect();
    let module = |path: &str| path.split("::").map(String::from).collect::<Module>();
    assert!(imports[&module("approach::table")].contains(&module("solution::recurrence")));
    let mut in_circles = Vec::new();
    for (start, targets) in &imports {
        let (mut reached, mut next) = (BTreeSet::new(), Vec::from_iter(targets));
        while let Some(module) = next.pop() {
            if reached.insert(module) {
                next.extend(&imports[module]);
            }
        }
        in_circles.extend(reached.contains(start).then(|| start.join("/")));
    }
    assert!(in_circles.is_empty(), "{in_circles:#?}");
}
