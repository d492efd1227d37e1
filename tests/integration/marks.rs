//! `dungeon check` on a class's folder.

use std::path::Path;

use serde_json::{Value, json};

use crate::check::{check_in, folder_of};

pub const RIGHT: &str = include_str!("../solutions/right/cached.py");
const GREEDY: &str = include_str!("../solutions/wrong/greedy_ties_right.py");
const METHOD: &str = "class Solution:\n    def calculateMinimumHP(self, dungeon):\n";

#[test]
fn files_that_are_no_solutions_are_listed_as_skipped() {
    let files =
        [("in/=notes.txt", ""), ("in/b.pdf", ""), ("in/.hidden", ""), ("in/__MACOSX/a.py", "")];
    let folder = folder_of(&files);
    let run = check_in(&folder, "in --trust");
    let table = &run.says(2, &["none of the files is a solution"]).out;
    let rows: Vec<_> = table.lines().skip(1).take(2).map(|row| &row[..19]).collect();
    assert_eq!(rows, ["=notes.txt  skipped", "b.pdf       skipped"]);
    assert!(table.ends_with("2 files: 0 passed, 0 failed, 0 not run, 2 skipped.\n"), "{table}");

    let csv = check_in(folder.path().join("in"), "=notes.txt --csv").out;
    assert!(
        csv.starts_with("file,verdict,right,tried,mistake,counterexample\n'=notes.txt,skipped,,,")
    );
}

/// Each row's file, with `/` in its path, and its verdict and remark.
fn rows(folder: &Path) -> Vec<(String, String)> {
    let text = check_in(folder, ". --csv --trust").out;
    let row = |row: csv::StringRecord| {
        (row[0][2..].replace('\\', "/"), format!("{}: {}", &row[1], &row[4]))
    };
    csv::Reader::from_reader(text.as_bytes()).records().flatten().map(row).collect()
}

/// The attempts here are archives, which need no toolchain.
fn class_with_absentees() -> tempfile::TempDir {
    let folder = folder_of(&[
        ("ann/a.zip", ""),
        ("ann/docs/report.pdf", ""),
        ("cy/essay.pdf", ""),
        ("cy/scans/1.png", ""),
        ("di/.DS_Store", ""),
        ("evening/ed/a.zip", ""),
        ("evening/flo/a.zip", ""),
        ("evening/gus/README.md", ""),
        ("README.md", ""),
    ]);
    std::fs::create_dir(folder.path().join("bo")).unwrap();
    folder
}

#[test]
fn a_students_folder_with_no_attempt_is_not_run_and_says_why() {
    let scan = Path::new("scans").join("1.png");
    let only_papers = format!("not run: holds no solution, only essay.pdf and {}", scan.display());
    let expected = [
        ("ann/a.zip", "not run: is an archive"),
        ("ann/docs/report.pdf", "skipped"),
        ("bo", "not run: is an empty folder"),
        ("cy", &only_papers),
        ("di", "not run: holds only empty folders, hidden files"),
        ("evening/ed/a.zip", "not run: is an archive"),
        ("evening/flo/a.zip", "not run: is an archive"),
        ("evening/gus", "not run: holds no solution, only README.md"),
        ("README.md", "skipped"),
    ];
    let rows = rows(class_with_absentees().path());
    assert_eq!(rows.len(), expected.len(), "{rows:?}");
    for ((file, row), (name, start)) in rows.iter().zip(expected) {
        assert!(file == name && row.starts_with(start), "{file}: {row}");
    }
}

#[test]
fn the_students_folders_may_be_named_one_by_one() {
    check_in(class_with_absentees().path(), "ann bo/ cy --trust")
        .says(1, &["is an empty folder", "only essay.pdf", "3 not run, 1 skipped"]);
}

#[test]
#[ignore = "needs Python"]
fn a_student_who_built_in_place_is_not_taken_for_a_tool() {
    let folder = folder_of(&[("ann/a.py", RIGHT), ("ann/CMakeCache.txt", "")]);
    check_in(&folder, ". --trust").says(0, &["1 passed"]);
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
    let folder = folder_of(&attempts.map(|(name, text, _)| (name, text)));
    let rows = rows(folder.path());
    assert_eq!(rows.len(), attempts.len());
    for ((_, row), (name, _, advice)) in rows.iter().zip(attempts) {
        assert!(row.starts_with("not run: ") && row.contains(advice), "{name}: {row}");
    }
    let run = check_in(&folder, ". --trust");
    let table = &run.says(1, &["a person must look"]).out;
    assert!(table.ends_with("8 files: 0 passed, 0 failed, 8 not run, 0 skipped.\n"), "{table}");
    check_in(&folder, "a.zip").says(2, &["Unpack it"]);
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
    let folder = folder_of(&[&expected.map(|(name, text, _)| (name, text))[..], &tools].concat());
    let rows = rows(folder.path());
    assert_eq!(rows.len(), expected.len(), "{rows:?}");
    for ((file, row), (name, _, verdict)) in rows.iter().zip(expected) {
        assert!(file == name && row.starts_with(verdict), "{file}: {row}");
    }
    check_in(&folder, "ann --trust").says(0, &[]);
}

#[test]
#[ignore = "needs Python"]
fn a_fix_is_sought_only_on_request() {
    let slip = include_str!("../solutions/styles/padded.py").replace("min(", "max(");
    let folder = folder_of(&[("a.py", &slip)]);
    let plain = check_in(&folder, ". --trust --json").out;
    assert_eq!(serde_json::from_str::<Value>(&plain).unwrap()["fix"], Value::Null);
    let table = check_in(&folder, ". --trust --show-fix").out;
    assert!(table.contains("line 8: need[r][c] = max(1, min("), "{table}");
}

#[test]
fn only_excel_gets_a_byte_order_mark() {
    let folder = folder_of(&[("José.zip", "")]);
    let plain = check_in(&folder, "José.zip --csv");
    assert!(plain.out.starts_with("file,") && plain.out.contains("José"));
    assert!(plain.text.contains("--excel") && !plain.out.contains("--excel"));
    assert_eq!(check_in(&folder, "José.zip --excel").out, format!("\u{feff}{}", plain.out));
}

#[test]
fn what_cannot_be_marked_is_refused_before_anything_runs() {
    let folder = folder_of(&[("a.py", RIGHT), ("b.py", RIGHT), ("empty/.keep", "")]);
    for (line, cause) in [
        ("a.py lost.py", "cannot open lost.py"),
        ("empty", "no files"),
        ("a.py b.py --open", "--open takes one file"),
        ("a.py --csv --json", "cannot be used with"),
        ("--csv -- true", "cannot be used with"),
    ] {
        assert_eq!(check_in(&folder, line).says(2, &[cause]).out, "", "{line}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_bad_submission_costs_only_its_own_row() {
    let (hangs, eats) =
        ("        while True: pass", "        a = []\n        while True: a.append(b'x' * 10**8)");
    let folder = folder_of(&[
        ("a_hangs.py", &format!("{METHOD}{hangs}")),
        ("b_broken.py", &format!("{METHOD}        return (")),
        ("c_eats.py", &format!("{METHOD}{eats}")),
        ("d_greedy.py", GREEDY),
        ("e_helper.py", "print(1)"),
        ("f/right.py", RIGHT),
    ]);
    let run = check_in(&folder, ". --json --trust");
    let rows: Vec<Value> =
        run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let verdicts: Vec<_> = rows.iter().map(|row| row["verdict"].as_str().unwrap()).collect();
    assert_eq!(
        verdicts,
        ["timed out", "not run", "out of memory", "wrong answer", "not run", "passed"]
    );
    assert_eq!(run.says(1, &[]).text.matches("The submissions").count(), 1);

    assert_eq!(rows[1]["mistake"], "cannot be loaded: SyntaxError");
    let keys = |row: &Value| row.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert_eq!(keys(&rows[1]), keys(&rows[5]));
    assert_eq!(keys(&rows[1]["stages"]), keys(&rows[5]["stages"]));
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
    let folder = folder_of(&[("ann.py", RIGHT), ("@bo.py", GREEDY), ("notes.md", "")]);
    let run = check_in(&folder, "@bo.py ann.py --csv --trust");
    let text = &run.says(1, &[]).out;
    let rows: Vec<_> = csv::Reader::from_reader(text.as_bytes()).records().flatten().collect();
    let [bo, ann] = &rows[..] else { panic!("{text}") };
    assert_eq!((&bo[0], &bo[1], &ann[1], &ann[5]), ("'@bo.py", "wrong answer", "passed", ""));

    let table = check_in(&folder, "@bo.py ann.py --trust").out;
    let row = table.lines().nth(1).unwrap();
    assert!(!table.contains(&ann[2]), "the count is no grade: {table}");
    for cell in [&bo[1], &bo[4], &bo[5]] {
        assert!(!cell.is_empty() && row.contains(cell), "{table}");
    }
    check_in(&folder, "ann.py notes.md --trust").says(0, &[]);
}
