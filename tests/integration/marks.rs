//! `dungeon check` on a class's folder.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

pub const RIGHT: &str = include_str!("../solutions/right/cached.py");
const GREEDY: &str = include_str!("../solutions/wrong/greedy_ties_right.py");
const METHOD: &str = "class Solution:\n    def calculateMinimumHP(self, dungeon):\n";

pub fn class(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// The exit status, the output and the notes.
pub fn check(folder: &Path, line: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dungeon"));
    command.env("GOCACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/go"));
    let output = command.arg("check").args(line.split(' ')).current_dir(folder).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

#[test]
fn files_that_are_no_solutions_are_listed_as_skipped() {
    let files =
        [("in/=notes.txt", ""), ("in/Bo/b.pdf", ""), ("in/.hidden", ""), ("in/__MACOSX/a.py", "")];
    let folder = class(&files);
    let (status, table, err) = check(folder.path(), "in --trust");
    let rows: Vec<_> = table.lines().skip(1).take(2).map(|row| &row[..19]).collect();
    assert_eq!(
        rows,
        [
            "=notes.txt  skipped",
            &*format!("{}    skipped", Path::new("Bo").join("b.pdf").display())
        ]
    );
    assert!(table.ends_with("2 files: 0 passed, 0 failed, 0 not run, 2 skipped.\n"), "{table}");
    assert!(status == 2 && err.contains("none of the files is a solution"), "{err}");

    let (_, csv, _) = check(&folder.path().join("in"), "=notes.txt --csv");
    assert!(
        csv.starts_with("file,verdict,right,tried,mistake,counterexample\n'=notes.txt,skipped,,,")
    );
}

/// Each row's file, with `/` in its path, and its verdict and remark.
fn rows(folder: &Path) -> Vec<(String, String)> {
    let (_, text, _) = check(folder, ". --csv --trust");
    let row = |row: csv::StringRecord| {
        (row[0][2..].replace('\\', "/"), format!("{}: {}", &row[1], &row[4]))
    };
    csv::Reader::from_reader(text.as_bytes()).records().flatten().map(row).collect()
}

#[test]
fn what_may_be_an_attempt_is_not_run_and_says_what_to_do() {
    let attempts = [
        ("a.zip", "PK", "Unpack it"),
        ("b.ipynb", "{}", "as a .py file"),
        ("c.py", "\n", "is empty"),
        ("d.py", "def least_health(grid): pass", "no method calculateMinimumHP"),
        ("e.rs", "impl Solution { fn least(g: Vec<Vec<i32>>) -> i32 { 1 } }", "no method"),
        ("f.kt", "class Solution", "language that cannot be checked"),
        ("g.py.txt", RIGHT, "with the extension of its language"),
        ("main.py", "print(1)", "no method"),
    ];
    let folder = class(&attempts.map(|(name, text, _)| (name, text)));
    let rows = rows(folder.path());
    assert_eq!(rows.len(), attempts.len());
    for ((_, row), (name, _, advice)) in rows.iter().zip(attempts) {
        assert!(row.starts_with("not run: ") && row.contains(advice), "{name}: {row}");
    }
    let (status, table, err) = check(folder.path(), ". --trust");
    assert!(table.ends_with("8 files: 0 passed, 0 failed, 8 not run, 0 skipped.\n"), "{table}");
    assert!(status == 1 && err.contains("a person must look"), "{err}");
    let (status, _, err) = check(folder.path(), "a.zip");
    assert!(status == 2 && err.contains("Unpack it"), "{err}");
}

#[test]
#[ignore = "needs Python"]
fn only_what_serves_a_solution_is_skipped() {
    let test =
        "import pytest\nfrom solution import Solution\nassert Solution().calculateMinimumHP([[0]])";
    let misnamed = "def least_health(dungeon): pass";
    let with_helper = format!("import walls\n{RIGHT}");
    let expected = [
        ("ann/__init__.py", "", "skipped"),
        ("ann/main.py", "print('hello')", "skipped"),
        ("ann/README.md", RIGHT, "skipped"),
        ("ann/solution.py", &with_helper, "passed"),
        ("ann/tests/examples.py", test, "skipped"),
        ("ann/walls.py", "WALL = 9", "skipped"),
        ("bo/main.py", misnamed, "not run"),
        ("cy.py", RIGHT, "passed"),
        ("dungeon.py", misnamed, "not run"),
        ("main.py", misnamed, "not run"),
    ];
    let tools = [("ann/venv/a.py", ""), ("bo/env/pyvenv.cfg", ""), ("bo/env/lib/a.py", "")];
    let folder = class(&[&expected.map(|(name, text, _)| (name, text))[..], &tools].concat());
    let rows = rows(folder.path());
    assert_eq!(rows.len(), expected.len(), "{rows:?}");
    for ((file, row), (name, _, verdict)) in rows.iter().zip(expected) {
        assert!(file == name && row.starts_with(verdict), "{file}: {row}");
    }
    assert_eq!(check(folder.path(), "ann --trust").0, 0);
}

#[test]
#[ignore = "needs Python"]
fn a_fix_is_sought_only_on_request() {
    let slip = include_str!("../solutions/styles/padded.py").replace("min(", "max(");
    let folder = class(&[("a.py", &slip)]);
    let (_, plain, _) = check(folder.path(), ". --trust --json");
    assert_eq!(serde_json::from_str::<Value>(&plain).unwrap()["fix"], Value::Null);
    let (_, table, _) = check(folder.path(), ". --trust --show-fix");
    assert!(table.contains("line 8: need[r][c] = max(1, min("), "{table}");
}

#[test]
fn only_excel_gets_a_byte_order_mark() {
    let folder = class(&[("José.zip", "")]);
    let (_, plain, note) = check(folder.path(), "José.zip --csv");
    assert!(plain.starts_with("file,") && plain.contains("José") && note.contains("--excel"));
    assert_eq!(check(folder.path(), "José.zip --excel").1, format!("\u{feff}{plain}"));
}

#[test]
fn what_cannot_be_marked_is_refused_before_anything_runs() {
    let folder = class(&[("a.py", RIGHT), ("b.py", RIGHT), ("empty/.keep", "")]);
    for (line, cause) in [
        ("a.py lost.py", "cannot open lost.py"),
        ("empty", "no files"),
        ("a.py b.py --open", "--open takes one file"),
        ("a.py --csv --json", "cannot be used with"),
        ("--csv -- true", "cannot be used with"),
    ] {
        let (status, out, err) = check(folder.path(), line);
        assert!(status == 2 && out.is_empty() && err.contains(cause), "{line}: {err}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_bad_submission_costs_only_its_own_row() {
    let (hangs, eats) =
        ("        while True: pass", "        a = []\n        while True: a.append(b'x' * 10**8)");
    let folder = class(&[
        ("a_hangs.py", &format!("{METHOD}{hangs}")),
        ("b_broken.py", &format!("{METHOD}        return (")),
        ("c_eats.py", &format!("{METHOD}{eats}")),
        ("d_greedy.py", GREEDY),
        ("e_helper.py", "print(1)"),
        ("f/right.py", RIGHT),
    ]);
    let (status, out, err) = check(folder.path(), ". --json --trust");
    let rows: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let verdicts: Vec<_> = rows.iter().map(|row| row["verdict"].as_str().unwrap()).collect();
    assert_eq!(
        verdicts,
        ["timed out", "not run", "out of memory", "wrong answer", "not run", "passed"]
    );
    assert_eq!((status, err.matches("The submissions").count()), (1, 1));

    assert_eq!(rows[1]["mistake"], "cannot be loaded: SyntaxError");
    let (greedy, right) = (&rows[3], &rows[5]);
    assert!(greedy["mistake"].as_str().unwrap().contains("greedy"));
    assert!(greedy["counterexample"]["expected"] != greedy["counterexample"]["got"]);
    assert!(greedy["cases"].as_u64() < greedy["right"].as_u64());
    assert!(greedy["right"].as_u64() < greedy["tried"].as_u64());
    assert_eq!((&right["right"], &right["passed"]), (&right["tried"], &json!(true)));
}

#[test]
#[ignore = "needs Python"]
fn the_table_and_the_csv_agree() {
    let folder = class(&[("ann.py", RIGHT), ("@bo.py", GREEDY), ("notes.md", "")]);
    let (status, text, _) = check(folder.path(), "@bo.py ann.py --csv --trust");
    let rows: Vec<_> = csv::Reader::from_reader(text.as_bytes()).records().flatten().collect();
    let [bo, ann] = &rows[..] else { panic!("{text}") };
    assert_eq!(
        (status, &bo[0], &bo[1], &ann[1], &ann[5]),
        (1, "'@bo.py", "wrong answer", "passed", "")
    );

    let (_, table, _) = check(folder.path(), "@bo.py ann.py --trust");
    let row = table.lines().nth(1).unwrap();
    assert!(!table.contains(&ann[2]), "the count is no grade: {table}");
    for cell in [&bo[1], &bo[4], &bo[5]] {
        assert!(!cell.is_empty() && row.contains(cell), "{table}");
    }
    assert_eq!(check(folder.path(), "ann.py notes.md --trust").0, 0);
}
