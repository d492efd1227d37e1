//! Plants one bug in a right solution, by plain replacement of text. `benches/fix.rs` shares this.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;

/// Each is what a right solution has, and what a slip makes of it.
const SLIPS: &[(&str, &str)] = &[
    ("min(", "max("),
    ("max(", "min("),
    ("Math.max(1, ", "("),
    (" max(1, ", " ("),
    (".max(1)", ""),
    ("max(1", "max(0"),
    (") - ", ") + "),
    ("] - ", "] + "),
    ("t - ", "t + "),
    ("1 - ", "-"),
    ("1 - ", "1 + "),
    (" + 1", ""),
    (" - 1", ""),
    ("+1", ""),
    ("-1]", "-2]"),
    (" + 1", " - 1"),
    (" - 1", " - 2"),
    (" - 2", " - 1"),
    ("= 1", "= 0"),
    (" 1 :", " 0 :"),
    ("[inf]", "[0]"),
    (" inf", " 0"),
    ("1e9", "0"),
    ("1e9", "1000"),
    ("Integer.MAX_VALUE", "0"),
    ("1_000_000_000", "1"),
    (" >= ", " > "),
    (" < ", " <= "),
    (" < ", " > "),
    (" == ", " != "),
    (" and ", " or "),
    (" && ", " || "),
    (" || ", " && "),
    ("-1, -1)", "0, -1)"),
    ("reversed(", "list("),
    (".rev()", ""),
    ("[r][c]", "[c][r]"),
    ("[r][c]", "[r][r]"),
    ("(r, c)", "(c, r)"),
    ("[0][0]", "[0][1]"),
    (" for _ in range(rows + 1)]", "] * (rows + 1)"),
    (" for _ in range(rows)]", "] * rows"),
    ("cols", "rows"),
    ("n - 1", "m - 1"),
];

pub struct Planted {
    pub name: String,
    pub wrong: String,
    /// Counted from 1.
    pub line: usize,
}

/// Every bug that can be planted in the styles and listings of one language, shuffled by `seed`.
pub fn bugs(extension: &str, seed: u64) -> Vec<Planted> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let styles = fs::read_dir(root.join("tests/solutions/styles")).unwrap();
    let listings =
        ["table", "memo", "one-row"].map(|it| format!("assets/listings/{it}.{extension}"));
    let paths = styles.map(|entry| entry.unwrap().path()).chain(listings.map(|it| root.join(it)));
    let mut bugs = Vec::new();
    for path in paths.filter(|path| path.exists() && path.extension().unwrap() == extension) {
        let name = path.file_name().unwrap().to_str().unwrap();
        let right = fs::read_to_string(&path).unwrap();
        for (old, new) in SLIPS {
            for (at, _) in right.match_indices(old) {
                let wrong = format!("{}{new}{}", &right[..at], &right[at + old.len()..]);
                let line = 1 + right[..at].matches('\n').count();
                bugs.push(Planted { name: name.into(), wrong, line });
            }
        }
    }
    bugs.sort_by_cached_key(|bug| {
        let mut hasher = DefaultHasher::new();
        (seed, &bug.wrong).hash(&mut hasher);
        hasher.finish()
    });
    bugs
}

/// Saves `source` in `folder`, and gives the command that checks it.
pub fn check_command(folder: &Path, name: &str, source: &str) -> Command {
    fs::write(folder.join(name), source).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_dungeon"));
    command.args(["check", name]).current_dir(folder);
    command
}
