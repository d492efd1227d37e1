//! `dungeon replay --json`, and the tables in the report.

use super::*;

const CLASSIC: &str = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]";
/// Worked by hand.
const NEEDS: [[i64; 3]; 3] = [[7, 5, 2], [6, 11, 5], [1, 1, 6]];

fn replay(name: &str, source: &str, dungeon: &[&str]) -> Value {
    let arguments = [&["replay", PATIENT, "--json", name], dungeon].concat();
    among(&[(name, source)], &arguments).says(0, &[]).json()
}

/// The need that a value of this style stands for.
fn need_in(style: &str, value: i64) -> i64 {
    match style {
        "negative.py" => -value,
        "one_less.py" => value + 1,
        "in_place.cpp" => 1 - value,
        "clamped_late.py" => value.max(1),
        _ => value,
    }
}

/// Each style passes and fills the right table. With the larger neighbour, it is told so.
fn replay_all(extension: &str, is_traced: bool) {
    let names = fs::read_dir("tests/solutions/styles").unwrap().flatten();
    let mut names: Vec<_> = names.map(|entry| entry.file_name().into_string().unwrap()).collect();
    names.retain(|name| name.ends_with(extension));
    assert!(!names.is_empty());
    for name in &names {
        let source = style(name);
        let right = replay(name, &source, &[]);
        assert_eq!(right["rooms"].to_string(), CLASSIC, "{name}: {right}");
        assert_eq!(
            (&right["first_wrong"], &right["traced"]),
            (&json!(null), &json!(is_traced)),
            "{name}"
        );
        let mut table = [[None; 3]; 3];
        for write in right["writes"].as_array().unwrap() {
            let [row, col, value] = ["row", "col", "value"].map(|key| write[key].as_i64().unwrap());
            table[row as usize][col as usize] = Some(need_in(name, value));
        }
        // A memo often returns the princess's need without storing it.
        table[2][2].get_or_insert(NEEDS[2][2]);
        assert_eq!(table, NEEDS.map(|row| row.map(Some)), "{name}");

        let is_negated = need_in(name, 9) < 0;
        let (old, new) = if is_negated { ("max(", "min(") } else { ("min(", "max(") };
        let wrong = replay(name, &changed(&source, old, new), &[]);
        assert_eq!(wrong["mistake"], "larger neighbour", "{name}: {wrong}");
        let cell = &wrong["first_wrong"];
        assert_ne!(cell["expected"], cell["got"]);
        assert_eq!(cell["line"].is_u64(), is_traced, "{name}: {wrong}");
    }
}

#[test]
#[ignore = "needs Python"]
fn python_styles_are_traced() {
    replay_all(".py", true);
}

#[test]
#[ignore = "needs g++"]
fn cpp_styles_are_traced() {
    replay_all(".cpp", true);
}

#[test]
#[ignore = "needs a JDK"]
fn java_styles_are_traced() {
    replay_all(".java", true);
}

#[test]
#[ignore = "needs Node.js, tsc and Go"]
fn other_languages_are_seen_from_outside() {
    for extension in [".js", ".ts", ".go"] {
        replay_all(extension, false);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a rustc for Windows, which Wine lacks")]
fn rust_is_seen_from_outside() {
    replay_all(".rs", false);
}

#[test]
#[ignore = "needs Python"]
fn a_lookup_in_a_memo_is_no_write() {
    let writes = &replay("memo.py", &style("memo.py"), &[CLASSIC])["writes"];
    let lines: Vec<_> = writes.as_array().unwrap().iter().map(|write| &write["line"]).collect();
    assert!(lines.len() >= 8 && !lines.contains(&&json!(8)), "{writes}");
}

#[test]
#[ignore = "needs a JDK"]
fn an_overflow_that_wraps_is_named() {
    let source =
        changed(&style("padded.java"), "long[][] need = new long", "int[][] need = new int");
    let source = changed(
        &source,
        "need[r + 1][c], need[r][c + 1]) - rooms[r][c]",
        "need[r + 1][c] - rooms[r][c], need[r][c + 1] - rooms[r][c])",
    );
    assert_eq!(replay("a.java", &source, &[])["mistake"], "overflow");
}

#[test]
#[ignore = "needs Python"]
fn a_right_answer_is_questioned_only_in_a_solution_that_is_wrong() {
    // The cell is off, and its one reader makes up for that.
    let odd = changed(
        &style("plain.py"),
        "return need[0][0]",
        "need[0][0] += 5\n        return need[0][0] - 5",
    );
    assert_eq!(replay("a.py", &odd, &[CLASSIC])["first_wrong"], json!(null));
    let lucky =
        replay("a.py", &changed(&style("plain.py"), "min(", "max("), &["[[50,0,-1],[0,0,0]]"]);
    assert_eq!(lucky["got"], lucky["expected"]);
    assert_eq!(
        lucky["first_wrong"],
        json!({"line": 11, "row": 0, "col": 1, "expected": 1, "got": 2})
    );
}

#[test]
#[ignore = "needs Python"]
fn a_trace_is_dropped_when_it_changes_the_answer_or_is_too_long() {
    let shy = changed(
        &style("plain.py"),
        "return need[0][0]",
        "return need[0][0] + ('dungeon_cell' in globals())",
    );
    let busy = changed(
        &style("plain.py"),
        "return need[0][0]",
        "return max(need[0][0] for _ in range(200_001))",
    );
    for source in [shy, busy] {
        let found = replay("a.py", &source, &[CLASSIC]);
        assert_eq!((&found["traced"], &found["got"]), (&json!(false), &json!(7)));
    }
}

#[test]
fn a_dungeon_that_is_too_large_is_refused_with_the_limit() {
    let arguments = ["replay", "--json", "a.py", "--random", "60x50", "--seed", "1"];
    among(&[("a.py", &style("plain.py"))], &arguments).says(2, &["at most 2,500 rooms"]);
}

#[test]
#[ignore = "needs Python"]
fn the_report_has_both_tables_the_line_and_the_prints() {
    let source =
        changed(&style("plain.py"), "return", "print('mine', need, '\\x1b')\n        return");
    written("a.py", changed(&source, "min(", "max(")).says(
        1,
        &[
            "Yours",
            "Ours: max(1, min(down ",
            "Line 11: need[0][0] = max(1, max(",
            "11 | need[r][c] =",
            "mine [[",
            "]] \\u{1b}",
        ],
    );
}

/// The report on a style with one change.
fn report(name: &str, old: &str, new: &str) -> Run {
    let file = format!("a.{}", name.rsplit('.').next().unwrap());
    written(&file, changed(&style(name), old, new))
}

#[test]
#[ignore = "needs Python"]
fn python_lines_are_shown_with_their_values() {
    report("padded.py", "[[inf]", "[[0]").says(1, &["Line 8: need[0][0] = max(1, min(0, "]);
    report("memo.py", "max(1, min(", "max(1, max(")
        .says(1, &["Line 13: self.memo[r, c] = max(1, max(", "Line 14: need(0, 0) = inf"]);
    // A clamp on the answer alone does not make the table one of unclamped needs.
    let unclamped = changed(&style("padded.py"), "max(1, min", "(min");
    written("a.py", changed(&unclamped, "return need[0][0]", "return max(1, need[0][0])"))
        .says(1, &["the health needed on entering.", "first wrong cell is that of room (0,1)"]);
    report("negative.py", "-debt[0][0]", "debt[0][0]")
        .says(1, &["Every cell that it filled in debt is right", "Line 9: return -"]);
}

#[test]
#[ignore = "needs g++ and a JDK"]
fn calls_in_cpp_and_java_are_shown_by_their_results() {
    report("memo.cpp", "min(", "max(")
        .says(1, &["Line 10: memo[0, 0] = max(1, max(", "1000000000"]);
    report("memo.java", "Math.min(", "Math.max(")
        .says(1, &["Line 13: int next = isLast ? 1 : Math.max(1000000000, "]);
}

#[test]
#[ignore = "needs g++"]
fn the_value_behind_an_overflow_is_shown() {
    let source = changed(&style("padded.cpp"), "<long long>(n + 1, 1e9)", "<int>(n + 1, INT_MAX)");
    let source = changed(
        &source,
        "1LL, min(need[r + 1][c], need[r][c + 1]) - rooms[r][c]",
        "1, min(need[r + 1][c] - rooms[r][c], need[r][c + 1] - rooms[r][c])",
    );
    written("a.cpp", source).says(1, &["2147483647 - (-"]);
}

#[test]
#[ignore = "needs Python"]
fn of_two_tables_the_one_that_gives_the_answer_is_replayed() {
    let source = "def calculateMinimumHP(g):
    total, low = {}, {}
    for r, c in product(range(len(g)), range(len(g[0]))):
        back = [it for it in ((r - 1, c), (r, c - 1)) if it in total]
        low[r, c] = max((min(low[it], total[it] + g[r][c]) for it in back), default=min(0, g[0][0]))
        total[r, c] = g[r][c] + max((total[it] for it in back), default=0)
    return 1 - low[r, c]";
    let found = replay("a.py", source, &[CLASSIC]);
    assert!(found["writes"].as_array().unwrap().iter().all(|write| write["line"] == 5), "{found}");
    assert_eq!((&found["traced"], &found["first_wrong"]), (&json!(true), &json!(null)));
}

#[test]
#[ignore = "needs Node.js"]
fn an_es_import_finds_a_package_that_is_installed_beside_the_file() {
    let source = "import { ONE } from 'one';\nimport 'node:fs';\n".to_owned()
        + &changed(&style("plain.js"), "max(1", "max(ONE");
    let folder = folder_of(&[
        ("a.mjs", &source),
        ("node_modules/one/package.json", r#"{"exports": {"import": "./one.mjs"}}"#),
        ("node_modules/one/one.mjs", "export const ONE = 1;"),
    ]);
    check_in(&folder, &format!("{PATIENT} a.mjs")).says(0, &[]);
    written("a.mjs", source).says(2, &["Cannot find package 'one'"]);
}
