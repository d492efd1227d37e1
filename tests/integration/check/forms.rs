//! Solutions in the forms that other judges, editors and habits give them.

use super::*;

/// `name`'s style, with each pair of texts changed.
fn variant(name: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(style(name), |source, (old, new)| changed(&source, old, new))
}

fn passes(name: &str, changes: &[(&str, &str)], notes: &[&str]) {
    written(name, variant(name, changes)).says(0, notes);
}

/// A wrong attempt, and then a right one.
fn twice(name: &str) -> String {
    variant(name, &[("min(", "max(")]) + &style(name)
}

#[test]
#[ignore = "needs Python"]
fn python_is_taken_in_many_forms() {
    let method = "calculateMinimumHP(self, dungeon)";
    passes("padded.py", &[("class Solution:", "if array:"), ("self, ", "")], &[]);
    passes("padded.py", &[("Solution", "Knight"), (method, "minPoints(self, m, n, dungeon)")], &[]);
    passes("padded.py", &[(method, "minPoints(self, dungeon, M, N)")], &[]);
    let judged =
        [("class", "cases = int(input())\nclass"), ("need[0][0]\n", "need[0][0]\nprint(cases)")];
    passes("padded.py", &judged, &["Line 1 reads standard input"]);
    written("a.py", twice("padded.py")).says(0, &["2 solutions", "class Solution at line 11"]);
    let source =
        variant("padded.py", &[("class", "from walls import WALL\nclass"), ("inf", "WALL")]);
    among(&[("a.py", &source), ("walls.py", "WALL = 10**9")], &["check", PATIENT, "a.py"])
        .says(0, &[]);
}

#[test]
#[ignore = "needs Python and Node.js"]
fn sizes_are_passed_whatever_they_are_called() {
    let method = "calculateMinimumHP(self, dungeon)";
    passes("padded.py", &[(method, "minPoints(self, tall, wide, dungeon)")], &[]);
    let misleading =
        [(method, "minPoints(self, m, a, b)"), ("rows, cols", "dungeon = m; rows, cols")];
    passes("padded.py", &misleading, &[]);
    passes("plain.js", &[("(rooms)", "(tall, wide, rooms)")], &[]);
    let broken = [(method, "minPoints(self, a, b, dungeon)"), ("need[0][0]", "need[0] + 1")];
    written("a.py", variant("padded.py", &broken)).says(1, &["line 9", "concatenate"]);
}

#[test]
#[ignore = "needs Python and Node.js"]
fn a_missing_package_fails_nobody() {
    let python = style("padded.py") + "import absent\nclass Test(absent.Case): pass\n";
    written("a.py", &python).says(0, &["Line 10 raised ModuleNotFoundError"]);
    written("a.py", changed(&python, "inf", "absent.WALL")).says(2, &["absent", "Line 10"]);
    let script = style("plain.js") + "const { same } = require('absent'); same(1, 1);";
    written("a.js", &script).says(0, &["absent was not found"]);
    written("a.js", changed(&script, "max(1", "max(same()")).says(2, &["needs the module absent"]);

    let lodash = variant("plain.js", &[("Math.min(...ways)", "_.min(ways)")]);
    let folder = folder_of(&[
        ("a.js", &lodash),
        ("b/a.js", &lodash),
        ("b/node_modules/lodash/index.js", "exports.min = (all) => Math.min(...all);"),
    ]);
    let run =
        |name| check_with(&[PATIENT, name], |it| it.current_dir(&folder).env("NODE_PATH", ""));
    run("a.js").says(2, &["npm install lodash"]);
    run("b/a.js").says(0, &[]);
}

#[test]
#[ignore = "needs Python, Node.js and g++"]
fn an_endless_loop_outside_the_method_is_held_to_the_time_limit() {
    for (name, endless) in [
        ("padded.py", "while True: pass"),
        ("plain.js", "for (;;);"),
        ("padded.cpp", "int never = [] { for (volatile int on = 1; on;); return 0; }();"),
    ] {
        among(&[(name, &(style(name) + endless))], &["check", "--timeout=1", name])
            .says(2, &["still loading after 1s"]);
    }
}

#[test]
#[ignore = "needs Node.js, and Rust 1.88"]
fn a_shebang_and_either_edition_of_rust_are_taken() {
    written("a.js", "#!/usr/bin/env node\n".to_owned() + &style("plain.js")).says(0, &[]);
    let chain = "fn unused(x: Option<i32>) { if let Some(x) = x && x > 0 {} }";
    written("a.rs", style("in_place.rs") + chain).says(0, &[]);
    written("a.rs", style("in_place.rs") + "fn gen() {}").says(0, &[]);
}

#[test]
#[ignore = "needs gcc and g++"]
fn c_and_a_class_in_its_own_header_are_taken() {
    let source = fs::read_to_string("tests/solutions/right/one_row.c").unwrap();
    written("a.c", &source).says(0, &[]);
    written("a.c", changed(&source, "[r][c]", "[r][c + 1]")).says(1, &["Out of bounds at line 9"]);
    written("a.c", changed(&source, "fmax", "max")).says(2, &["does not compile", "a.c:9:"]);

    let body = variant(
        "padded.cpp",
        &[("class Solution {\npublic:\n    int ", "int Solution::"), ("};", "")],
    );
    let declared = "struct Solution { int calculateMinimumHP(vector<vector<int>>&); };";
    for (source, header) in [(body.as_str(), declared), ("int main() {}", &style("padded.cpp"))] {
        let source = format!("#include \"a.h\"\n{source}");
        among(&[("a.cpp", &source), ("a.h", header)], &["check", PATIENT, "a.cpp"]).says(0, &[]);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn an_error_in_a_java_import_has_its_own_line_and_text() {
    let class = style("in_place.java");
    for (source, line) in [
        (format!("import java.util.Lisst;\n{class}"), 1),
        (format!("package a;\n\nimport java.util.Lisst;\nimport java.util.Map;\n{class}"), 3),
        (format!("{class}import java.util.Lisst;\n{class}"), 13),
    ] {
        let error = format!("a.java:{line}: error: cannot find symbol\nimport java.util.Lisst;\n");
        written("a.java", source).says(2, &[&error]);
    }
}

#[test]
#[ignore = "needs Python"]
fn python_2_is_named_and_is_no_crash() {
    passes("padded.py", &[("range(cols))", "xrange(cols))"), ("inf", "sys.maxint")], &["Python 2"]);
    for changes in [
        &[("[inf] * (cols + 1)", "map(abs, [inf] * (cols + 1))")][..],
        &[("return", "print need\n        return")],
        &[("range(cols))", "xrange(cols))"), ("return", "{}.has_key(1) or")],
        &[("Solution", "Solution(object)"), ("need[0][0]", "need[0][0] * 2 / 2")],
    ] {
        let run = written("a.py", variant("padded.py", changes));
        assert!(!run.says(2, &["Python 2"]).text.contains("rash"));
    }
}

#[test]
#[ignore = "needs g++"]
fn cpp_is_taken_in_many_forms() {
    let class = "class Solution {\npublic:\n    int ";
    passes("padded.cpp", &[(class, "int Solution::"), ("};", "")], &[]);
    let geeks = [(class, "int "), ("};", ""), ("calculateMinimumHP(", "minPoints(int, int, ")];
    passes("padded.cpp", &geeks, &[]);
    let source = format!("#include \"wall.h\"\n{}", twice("padded.cpp").replace("1e9", "WALL"));
    let files =
        [("a.cpp", source.as_str()), ("wall.h", "const int WALL = 1e9; complex<double> z;")];
    among(&files, &["check", PATIENT, "a.cpp"])
        .says(0, &["2 solutions", "class Solution at line 16"]);
}

#[test]
#[ignore = "needs g++"]
fn what_the_sanitizers_find_is_one_sentence() {
    let each = (
        "min(below[c], row[c + 1]) - rooms[r][c]",
        "min(below[c] - rooms[r][c], row[c + 1] - rooms[r][c])",
    );
    written("a.cpp", variant("one_row.cpp", &[("1e9", "INT_MAX"), each]))
        .says(1, &["Signed overflow at line 8: 2147483647 - -1 does not fit in type int."]);
    let run =
        written("a.cpp", variant("plain.cpp", &[("need[r + 1][c], need", "need[r + 2][c], need")]));
    assert!(!run.says(1, &["Out of bounds at line 11:"]).text.contains("std::"));
}

#[test]
#[ignore = "needs a JDK"]
fn java_is_taken_in_many_forms() {
    let nested =
        [("class Solution {", "public class Rescue { class Solution {"), ("\n}\n", "\n}}\n")];
    passes("in_place.java", &nested, &[]);
    let geeks = [
        ("class Solution {", ""),
        ("\n}\n", ""),
        ("calculateMinimumHP(", "minPoints(int a, int b, "),
    ];
    passes("in_place.java", &geeks, &[]);
    let lists = "ArrayList<ArrayList<Integer>> a) { int[][] g = Grids.of(a);";
    let source = twice("in_place.java")
        .replace("int[][] g) {", lists)
        .replace("class", "import java.util.List;\nclass");
    let grids = "class Grids { static int[][] of(java.util.List<? extends java.util.List<Integer>> a) {
        return a.stream().map(row -> row.stream().mapToInt(x -> x).toArray()).toArray(int[][]::new); } }";
    among(&[("A.java", &source), ("Grids.java", grids)], &["check", PATIENT, "A.java"])
        .says(0, &["2 solutions"]);
}

#[test]
#[ignore = "needs Node.js, tsc and Go"]
fn javascript_and_go_are_taken_in_many_forms() {
    let function = "var calculateMinimumHP = function (rooms) {";
    passes(
        "plain.js",
        &[(function, "class Solution { minPoints(m, n, rooms) {"), ("\n};", "}}")],
        &[],
    );
    passes(
        "plain.js",
        &[(function, "module.exports = { calculateMinimumHP(rooms) {"), ("\n};", "}}")],
        &[],
    );
    written("a.js", twice("plain.js").replace("var", "const")).says(0, &["2 solutions", "line 11"]);
    for (import, name, neighbour) in [
        ("const { ONE } = require('./one');", "one.js", "exports.ONE = 1;"),
        ("import { ONE } from './one.mjs';", "one.mjs", "export const ONE = 1;"),
    ] {
        let source = import.to_owned() + &variant("plain.js", &[("max(1", "max(ONE")]);
        among(&[("a.js", &source), (name, neighbour)], &["check", PATIENT, "a.js"]).says(0, &[]);
    }
    written("a.js", variant("plain.js", &[("?.[c]", "[c]")]))
        .says(1, &["Crashed", "TypeError", "a.js:5"]);
    written("a.ts", variant("memo.ts", &[("?.[b]", "[b]")])).says(1, &["Crashed", "a.ts:7"]);
    written("a.js", "\nvar calculateMinimumHP = ;").says(2, &["a.js:2", "SyntaxError"]);
    let project = "package leetcode\nimport \"math\"\nfunc min(a, b int) int { if a < b { return a }; return b }\nfunc main() {}\nfunc C";
    passes("in_place.go", &[("func c", project)], &[]);
    written("a.go", variant("in_place.go", &[("c+1 <", "c <")]))
        .says(1, &["out of range", "a.go:6"]);
    written("a.go", variant("in_place.go", &[("next := 1", "next := oops")])).says(2, &["a.go:4:"]);
}

#[test]
#[ignore = "needs Python"]
fn a_memo_that_forgets_a_real_value_is_too_slow() {
    for mark in ["1", "2"] {
        let forgets = format!("self.memo.get((r, c), {mark}) != {mark}");
        let source = variant("memo.py", &[("(r, c) in self.memo", &forgets)]);
        among(&[("a.py", &source)], &["check", "--timeout=2", "a.py"])
            .says(1, &["Too slow", "is also a real value"]);
    }
}

#[test]
#[ignore = "needs Python"]
fn answers_that_vary_are_said_to() {
    written("a.py", "def calculateMinimumHP(g): return random.randrange(2, 10**9)")
        .says(1, &["differ between runs"]);
}

#[test]
#[ignore = "needs Python and a JDK"]
fn memory_is_bounded() {
    let hoard = "def calculateMinimumHP(g):\n    kept = [b'x' * 10**7 + bytes(n) for n in range(300)]\n    time.sleep(99)";
    written("a.py", format!("import time\n{hoard}")).says(1, &["Out of memory", "1 GiB"]);
    written(
        "a.java",
        "class Solution { int calculateMinimumHP(int[][] g) { return new long[1 << 28].length; } }",
    )
    .says(1, &["Out of memory"]);
}

#[test]
#[ignore = "needs Python, g++ and a JDK"]
fn code_that_waits_on_standard_input_is_told_so() {
    for (name, source) in [
        ("a.py", "def calculateMinimumHP(g): return int(input())"),
        (
            "a.java",
            "class A { int calculateMinimumHP(int[][] g) { return new Scanner(System.in).nextInt(); } }",
        ),
        ("a.cpp", "int calculateMinimumHP(vector<vector<int>>& g) { int n; cin >> n; return n; }"),
    ] {
        among(&[(name, source)], &["check", name]).says(2, &["waits on standard input"]);
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python"]
fn an_interpreter_that_does_not_start_is_passed_over() {
    let real =
        Command::new("python3").args(["-c", "import sys; print(end=sys.executable)"]).output();
    let folder = tempdir().unwrap();
    let link =
        |target: &str, name| std::os::unix::fs::symlink(target, folder.path().join(name)).unwrap();
    // Our own binary refuses Python's options, as the stub on Windows refuses everything.
    link(DUNGEON, "python3");
    let run = || {
        check_with(&[PATIENT, "tests/solutions/styles/plain.py"], |it| {
            it.env("PATH", folder.path())
        })
    };
    run().says(2, &["needs python3 or python or py"]);
    link(&String::from_utf8(real.unwrap().stdout).unwrap(), "py");
    run().says(0, &["Passed"]);
}

fn starter_fails(extension: &str) {
    let (folder, name) = (tempdir().unwrap(), format!("mine.{extension}"));
    let run = |arguments: &[&str]| dungeon_with(arguments, |command| command.current_dir(&folder));
    run(&["start", &name]).says(0, &["Wrote"]);
    assert!(fs::read_to_string(folder.path().join(&name)).unwrap().contains("princess"));
    run(&["check", PATIENT, &name]).says(1, &["Wrong answer on this 1×1"]);
}

#[test]
#[ignore = "needs every toolchain"]
fn each_starter_loads_and_fails() {
    ["py", "c", "cpp", "java", "js", "ts", "go", "rs"].into_iter().for_each(starter_fails);
}

#[test]
fn start_replaces_no_file_and_guesses_no_language() {
    let folder = folder_of(&[("a.py", "mine")]);
    let path = folder.path().join("a.py");
    dungeon_with(&["start", path.to_str().unwrap()], |it| it).says(2, &["already exists"]);
    assert_eq!(fs::read_to_string(path).unwrap(), "mine");
    among(&[], &["start", "--help"]).says(0, &[".py, .c, .cpp"]);
    among(&[], &["start", "a.txt"]).says(2, &["must end in .py"]);
}
