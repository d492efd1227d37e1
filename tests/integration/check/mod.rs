//! `dungeon check`, `replay` and `start`, through the real binary.

mod fix;
mod forms;
mod planting;
mod replay;
#[cfg(unix)]
mod scripts;
mod stages;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

const DUNGEON: &str = env!("CARGO_BIN_EXE_dungeon");
/// For the tests that are not about time, so that a busy machine cannot fail them.
const PATIENT: &str = "--timeout=120";

pub struct Run {
    status: Option<i32>,
    pub out: String,
    /// Standard output, then standard error.
    pub text: String,
}

impl Run {
    #[track_caller]
    pub fn says(&self, status: i32, parts: &[&str]) -> &Self {
        assert_eq!(self.status, Some(status), "{}", self.text);
        // A sentence is wrapped wherever its words happen to fall.
        let unwrapped = self.text.replace('\n', " ");
        for part in parts {
            assert!(
                self.text.contains(part) || unwrapped.contains(part),
                "no {part:?} in:\n{}",
                self.text
            );
        }
        self
    }

    fn json(&self) -> Value {
        serde_json::from_str(self.text.lines().next().unwrap()).unwrap()
    }
}

fn command(arguments: &[&str], temporary: &TempDir) -> Command {
    let mut command = Command::new(DUNGEON);
    command.args(arguments).env("TMPDIR", temporary.path()).stdin(Stdio::null());
    command.env("GOCACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/go"));
    command
}

/// Every run is also a test that no temporary file is left.
fn dungeon_with(arguments: &[&str], prepare: impl FnOnce(&mut Command) -> &mut Command) -> Run {
    let temporary = tempdir().unwrap();
    let output = prepare(&mut command(arguments, &temporary)).output().unwrap();
    assert_eq!(fs::read_dir(&temporary).unwrap().count(), 0);
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code(), text: format!("{out}{err}"), out }
}

pub fn check_with(arguments: &[&str], prepare: impl FnOnce(&mut Command) -> &mut Command) -> Run {
    dungeon_with(&[&["check"], arguments].concat(), prepare)
}

/// Runs `dungeon check` in `folder`, with the words of `line`.
pub fn check_in(folder: impl AsRef<Path>, line: &str) -> Run {
    check_with(&line.split(' ').collect::<Vec<_>>(), |command| command.current_dir(folder))
}

/// A name may have folders in it.
pub fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// Runs `dungeon` in a folder that holds `files`, to which it must add nothing.
fn among(files: &[(&str, &str)], arguments: &[&str]) -> Run {
    let folder = folder_of(files);
    let run = dungeon_with(arguments, |command| command.current_dir(&folder));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), files.len());
    run
}

fn style(name: &str) -> String {
    fs::read_to_string(format!("tests/solutions/styles/{name}")).unwrap()
}

/// `source` with its first `old` as `new`.
#[track_caller]
fn changed(source: &str, old: &str, new: &str) -> String {
    assert!(source.contains(old), "no {old:?} in:\n{source}");
    source.replacen(old, new, 1)
}

fn check(arguments: &[&str]) -> Run {
    check_with(arguments, |command| command)
}

fn solution(name: &str) -> Run {
    check(&[PATIENT, &format!("tests/solutions/{name}")])
}

fn written(name: &str, source: impl AsRef<[u8]>) -> Run {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(name), source).unwrap();
    let run = check_with(&[PATIENT, &format!("./{name}")], |it| it.current_dir(&folder));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    run
}

fn solver(options: &[&str], approach: &str) -> Run {
    let solve = [PATIENT, "--", DUNGEON, "solve", "--first-line", "size", "--approach", approach];
    check(&[options, &solve].concat())
}

/// The flawed solutions, the most rooms that each should be caught in, and its mistake.
const FLAWED: &[(&str, usize, Option<&str>)] = &[
    ("best-sum.py", 12, Some("best-sum")),
    ("forward.py", 12, Some("forward")),
    ("greedy.py", 12, Some("greedy")),
    ("no-clamp.py", 2, Some("no clamp")),
    ("absolute_value.py", 1, Some("absolute value")),
    ("diagonal_moves.py", 4, Some("wrong neighbour")),
    ("greedy_ties_right.py", 12, Some("greedy")),
    ("no_clamp.py", 2, Some("no clamp")),
    ("search_stops_at_2000.py", 3, Some("low limit")),
    ("small_infinity.py", 101, Some("border won")),
    ("cheapest_path.cpp", 12, Some("best-sum")),
    ("clamp_to_zero.cpp", 1, Some("clamp to 0")),
    ("short_overflow.cpp", 34, None),
    ("AddsTheRoom.java", 1, Some("added the room")),
    ("ForwardTable.java", 12, Some("forward")),
    ("KeyCollision.java", 40_000, Some("memo key")),
    ("no_plus_one.rs", 1, Some("wrong return")),
];

/// The command that a report offers for watching the mistake must really show it.
fn assert_goes_wrong(line: &str, flawed: &str) {
    let words = shlex::split(line).unwrap();
    let solved = Command::new(DUNGEON).arg("solve").args(&words[1..]).output().unwrap();
    let warning = String::from_utf8(solved.stderr).unwrap();
    assert!(warning.contains(flawed) && warning.contains("the right answer is"), "{line}");
}

/// Checks every listing and every right or wrong solution in one language.
fn judge_all(extension: &str) {
    let folders = ["assets/listings", "tests/solutions/right", "tests/solutions/wrong"];
    let paths = folders.iter().flat_map(|it| fs::read_dir(it).unwrap().flatten());
    let mut paths: Vec<_> = paths.map(|entry| entry.path()).collect();
    paths.retain(|path| {
        path.extension().unwrap() == extension && path.file_stem().unwrap() != "dfs"
    });
    assert!(paths.len() >= 3);
    for path in paths {
        let path_text = path.to_str().unwrap();
        let Some(&(name, most_rooms, mistake)) = FLAWED.iter().find(|it| path.ends_with(it.0))
        else {
            assert!(!path.starts_with(folders[2]), "{path:?} is not in FLAWED");
            check(&[PATIENT, path_text]).says(0, &["Passed", "not a proof"]);
            continue;
        };
        let found = check(&[PATIENT, "--json", path_text]).says(1, &["wrong answer"]).json();
        let rows = found["counterexample"]["rooms"].as_array().unwrap();
        assert!(rows.len() * rows[0].as_array().unwrap().len() <= most_rooms, "{name}: {found}");
        assert_eq!(found["mistake"].as_str(), mistake, "{name}: {found}");
        if let Some(flawed @ ("greedy" | "best-sum" | "forward")) = mistake {
            let report = check(&[PATIENT, path_text]).text;
            assert_goes_wrong(report.lines().last().unwrap(), flawed);
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn python_solutions_are_judged() {
    judge_all("py");
}

#[test]
#[ignore = "needs g++"]
fn cpp_solutions_are_judged() {
    judge_all("cpp");
}

#[test]
#[ignore = "needs a JDK"]
fn java_solutions_are_judged() {
    judge_all("java");
}

#[test]
#[cfg_attr(windows, ignore = "needs a rustc for Windows, which Wine lacks")]
fn rust_solutions_are_judged() {
    judge_all("rs");
}

#[test]
#[ignore = "needs Python"]
fn plain_recursion_is_too_slow_and_not_wrong() {
    let run = check(&["--timeout=3", "assets/listings/dfs.py"]);
    run.says(1, &["Too slow", "with grids up to", "ran out of time on this", "the room alone"]);
    assert!(["Wrong", "mark", "never ends"].iter().all(|words| !run.text.contains(words)));
}

#[test]
#[ignore = "needs Python"]
fn python_faults_are_explained() {
    solution("faulty/swapped_sides.py")
        .says(1, &["Crashed on this 1×2", "swapped_sides.py\", line 8", "IndexError"]);
    solution("faulty/endless_recursion.py").says(1, &["Crashed", "RecursionError"]);
    solution("faulty/no_return.py").says(1, &["Not a whole number", "None"]);
    solution("faulty/shared_memo.py").says(1, &["after solving [[", "carried over"]);
    check(&["--timeout=1", "tests/solutions/faulty/endless_search.py"])
        .says(1, &["Timed out on this 1×1"]);
    written("a.py", "class Solution:\n  def calculateMinimumHP(self, d)\n")
        .says(2, &["a.py\", line 2", "SyntaxError"]);
    written("a.py", "# calculateMinimumHP").says(2, &["no method calculateMinimumHP"]);
}

#[test]
#[ignore = "needs g++"]
fn cpp_faults_are_explained() {
    solution("faulty/swapped_indices.cpp")
        .says(1, &["Crashed on this 1×2", "index is out of range"]);
    let method = "class Solution {\npublic:\nint calculateMinimumHP(vector<vector<int>>& d) {\n";
    written("a b.cpp", format!("{method}return oops;\n}}\n}};"))
        .says(2, &["does not compile", "a b.cpp:4:"]);
}

#[test]
#[ignore = "needs a JDK"]
fn java_faults_are_explained() {
    solution("faulty/OffTheEnd.java").says(1, &["Crashed", "OutOfBounds", "OffTheEnd.java:9"]);
    written("174.java", "class Solution {\nint calculateMinimumHP(int[][] d) {\nreturn oops;\n}}")
        .says(2, &["does not compile", "174.java:3:"]);
    written("a.java", "class Solution { int calculateMinimumHP(int[] d) { return 1; } }")
        .says(2, &["calculateMinimumHP(int[][])"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs a rustc for Windows, which Wine lacks")]
fn rust_faults_are_explained() {
    solution("faulty/off_the_end.rs").says(1, &["Crashed", "off_the_end.rs:8:"]);
    written("a.rs", "impl Solution {\nfn calculate_minimum_hp(d: Vec<Vec<i32>>) -> i32 { oops }}")
        .says(2, &["does not compile", "a.rs:2:"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs a rustc for Windows, which Wine lacks")]
fn odd_names_and_encodings_are_read() {
    let source = fs::read_to_string("tests/solutions/wrong/no_plus_one.rs").unwrap();
    let windows = format!("\u{feff}{}", source.replace('\n', "\r\n"));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    written("-it's $mine.RS", windows).says(1, &["Wrong answer"]);
    written("wide.rs", utf16).says(1, &["Wrong answer"]);
}

#[test]
fn what_cannot_be_checked_exits_2_with_the_cause() {
    check(&[]).says(2, &["<FILE>"]);
    check(&["missing.py"]).says(2, &["cannot read missing.py"]);
    check(&["--timeout=0", "a.py"]).says(2, &["above 0"]);
    check(&["--", "./no-such-program"]).says(2, &["cannot run ./no-such-program"]);
    written("a.txt", "").says(2, &["in no language that is known", "-- COMMAND"]);
    written("a.py", "class Solution: pass").says(2, &["no method calculateMinimumHP"]);
    let empty = tempdir().unwrap();
    check_with(&["assets/listings/table.java"], |it| it.env("PATH", empty.path()))
        .says(2, &["needs javac"]);
}

#[test]
fn a_right_command_passes() {
    let verdict = solver(&["--json"], "table").says(0, &[]).json();
    assert!(verdict["cases"].as_u64().unwrap() > 200);
    let stages = json!({"one-room": true, "demons": true, "early-potion": true,
        "late-potion": true, "fork": true, "trade-off": true, "big-values": true, "big-grid": true});
    assert_eq!(
        verdict,
        json!({"passed": true, "stages": stages, "cases": verdict["cases"], "counterexample": null,
        "file": null, "verdict": "passed", "mistake": null, "fix": null})
    );
}

#[test]
fn a_wrong_command_gets_a_true_and_repeatable_counterexample() {
    let verdict = solver(&["--json", "--seed=3"], "forward").says(1, &[]).json();
    assert_eq!(verdict, solver(&["--json", "--seed=3"], "forward").json());
    assert_eq!(verdict["passed"], false);
    let found = &verdict["counterexample"];
    assert_ne!(found["expected"], found["got"]);
    for (approach, key) in [("table", "expected"), ("forward", "got")] {
        let solve = ["solve", "--approach", approach, &found["rooms"].to_string()];
        let answer = Command::new(DUNGEON).args(solve).output().unwrap().stdout;
        assert_eq!(serde_json::from_slice::<Value>(&answer).unwrap(), found[key]);
    }
}

#[test]
fn the_report_has_the_path_the_mistake_and_the_way_in() {
    let quote = if cfg!(windows) { '"' } else { '\'' };
    let command = [format!("  dungeon {quote}[["), format!("]]{quote} --approach greedy")];
    solver(&["--open"], "greedy")
        .says(1, &["An optimal path", "mistake: greedy.", &command[0], &command[1]]);
}
