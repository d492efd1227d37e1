//! `dungeon check` on a class's folder.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

const RIGHT: &str = include_str!("../solutions/right/cached.py");
const GREEDY: &str = include_str!("../solutions/wrong/greedy_ties_right.py");
const METHOD: &str = "class Solution:\n    def calculateMinimumHP(self, dungeon):\n";

fn class(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// The exit status, the output and the notes.
fn check(folder: &Path, line: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dungeon"));
    let output = command.arg("check").args(line.split(' ')).current_dir(folder).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

#[test]
fn files_that_are_no_solutions_are_listed_as_skipped() {
    let files =
        [("in/=notes.txt", ""), ("in/Bo/b.pdf", ""), ("in/.hidden", ""), ("in/__MACOSX/a.py", "")];
    let folder = class(&files);
    let (status, table, err) = check(folder.path(), "in");
    let rows: Vec<_> = table.lines().skip(1).take(2).map(|row| &row[..19]).collect();
    assert_eq!(
        rows,
        [
            "=notes.txt  skipped",
            &*format!("{}    skipped", Path::new("Bo").join("b.pdf").display())
        ]
    );
    assert!(table.ends_with("2 files: 0 passed, 0 failed, 2 skipped.\n"), "{table}");
    assert!(status == 2 && err.contains("none of the files is a solution"), "{err}");

    let (_, csv, _) = check(&folder.path().join("in"), "=notes.txt --csv");
    assert!(
        csv.starts_with("file,verdict,right,tried,mistake,counterexample\n'=notes.txt,skipped,,,")
    );
}

#[test]
fn a_solution_that_misnames_the_method_fails_and_is_not_skipped() {
    let folder = class(&[
        ("a.rs", "impl Solution { fn least(dungeon: Vec<Vec<i32>>) -> i32 { 1 } }"),
        ("b.rs", "fn helper() {}"),
    ]);
    let (status, table, err) = check(folder.path(), ".");
    assert!(table.ends_with("2 files: 0 passed, 1 failed, 1 skipped.\n"), "{table}");
    assert!(status == 1 && err.contains("`dungeon check FILE` explains"), "{err}");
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
    let (status, out, err) = check(folder.path(), ". --json");
    let rows: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let verdicts: Vec<_> = rows.iter().map(|row| row["verdict"].as_str().unwrap()).collect();
    assert_eq!(
        verdicts,
        ["timed out", "not run", "out of memory", "wrong answer", "skipped", "passed"]
    );
    assert_eq!((status, err.matches("your rights").count()), (1, 1));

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
    let (status, text, _) = check(folder.path(), "@bo.py ann.py --csv");
    let rows: Vec<_> = csv::Reader::from_reader(text.as_bytes()).records().flatten().collect();
    let [bo, ann] = &rows[..] else { panic!("{text}") };
    assert_eq!(
        (status, &bo[0], &bo[1], &ann[1], &ann[5]),
        (1, "'@bo.py", "wrong answer", "passed", "")
    );

    let (_, table, _) = check(folder.path(), "@bo.py ann.py");
    let row = table.lines().nth(1).unwrap();
    for cell in [&format!("{}/{}", &bo[2], &bo[3]), &bo[4], &bo[5]] {
        assert!(!cell.is_empty() && row.contains(cell), "{table}");
    }
    assert_eq!(check(folder.path(), "ann.py notes.md").0, 0);
}
