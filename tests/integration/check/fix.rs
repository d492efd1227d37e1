//! The line to edit, and the edit that proves it.

use super::*;

fn verdict(name: &str, source: &str) -> Option<Value> {
    let folder = tempdir().unwrap();
    let mut command = planting::check_command(folder.path(), name, source);
    command.args([PATIENT, "--json"]).env("GOCACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/go"));
    let output = command.output().unwrap();
    assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), source);
    serde_json::from_slice(&output.stdout).ok()
}

/// With `right` changed to `wrong`, the fix is to change it back.
#[track_caller]
fn assert_undone(name: &str, right: &str, wrong: &str, mistake: &str) {
    let source = style(name);
    let broken = changed(&source, right, wrong);
    let mut pairs = (1..).zip(broken.lines().zip(source.lines()));
    let (line, (was, becomes)) = pairs.find(|(_, (was, becomes))| was != becomes).unwrap();
    let found = verdict(name, &broken).unwrap();
    assert_eq!(found["fix"], json!({"line": line, "was": was, "becomes": becomes}), "{found}");
    assert_eq!(found["mistake"], mistake, "{found}");
}

#[test]
#[cfg_attr(windows, ignore = "needs a rustc for Windows, which Wine lacks")]
fn a_slip_in_rust_is_undone() {
    assert_undone("in_place.rs", ".max(1)", ".max(0)", "clamp to 0");
}

#[test]
#[ignore = "needs Python"]
fn each_slip_is_named_at_its_own_line() {
    for (name, right, wrong, mistake) in [
        ("padded.py", "max(1, min", "(min", "no clamp"),
        ("padded.py", "- dungeon[r]", "+ dungeon[r]", "added the room"),
        ("padded.py", "[cols] = 1", "[cols] = 0", "wrong constant"),
        ("padded.py", " for _ in range(rows + 1)]", "] * (rows + 1)", "shared rows"),
        ("padded.py", "reversed(range(cols))", "range(cols)", "read before written"),
        ("plain.py", "rows - 2, -1", "rows - 2, 0", "never written"),
        ("plain.py", "1 - dungeon[-1][-1]", "1", "room left out"),
        ("memo.py", "1 - grid", "-grid", "off by one"),
        ("negative.py", "max(", "min(", "larger neighbour"),
        ("one_less.py", "0] + 1", "0]", "wrong return"),
    ] {
        assert_undone(name, right, wrong, mistake);
    }
}

#[test]
#[ignore = "needs g++, a JDK, Node.js, tsc and Go"]
fn a_slip_is_undone_in_each_language() {
    assert_undone("memo.cpp", "return 1e9", "return 0", "border won");
    assert_undone("plain.java", "c >= 0", "c > 0", "never written");
    assert_undone("memo.ts", "Math.min", "Math.max", "larger neighbour");
    assert_undone("in_place.go", "next-g", "next+g", "added the room");
}

#[test]
#[ignore = "needs Python"]
fn the_report_has_one_diagnosis_and_shows_the_edit_only_when_asked() {
    let source = changed(&style("one_less.py"), "0] + 1", "0]");
    let plain = written("a.py", &source);
    plain.says(1, &["The line to edit is 8:\n  8 | return loss[0, 0]\n"]);
    assert!(!plain.text.contains("known mistake") && !plain.text.contains("0] + 1"));
    among(&[("a.py", &source)], &["check", PATIENT, "--show-fix", "a.py"])
        .says(1, &["> return loss[0, 0] + 1\n"]);
}

#[test]
#[ignore = "needs Python"]
fn one_slip_on_several_lines_is_one_fix() {
    let source = style("plain.py").replace("max(1,", "max(0,");
    written("a.py", &source).says(1, &["The lines to edit are 5, 7, 9, 11:", "fall to 0"]);
    let partly = style("plain.py").replace("[c] = max(1, ", "[c] = (");
    written("a.py", partly).says(1, &["The lines to edit are 7, 11:"]);
}

#[test]
#[ignore = "needs Python"]
fn three_slips_are_found_one_after_another() {
    let right = style("plain.py");
    let source = changed(&right, "1 - dungeon[-1][-1]", "-dungeon[-1][-1]");
    let source = changed(&source, "rows - 2, -1", "rows - 2, 0");
    let source = changed(&source, "min(", "max(");
    let found = verdict("a.py", &source).unwrap();
    let mut lines: Vec<_> = source.lines().collect();
    for edited in [&found["fix"]].into_iter().chain(found["fix"]["also"].as_array().unwrap()) {
        lines[edited["line"].as_u64().unwrap() as usize - 1] = edited["becomes"].as_str().unwrap();
    }
    assert_eq!(lines.join("\n"), right.trim_end(), "{found}");
    assert_eq!(found["mistake"], "off by one and never written and larger neighbour");
}

const EVERY_ROUTE: &str = "\
def calculateMinimumHP(g):
    def need(r, c):
        if r == len(g) or c == len(g[0]):
            return 10 ** 9
        last = (r, c) == (len(g) - 1, len(g[0]) - 1)
        return max(1, (1 if last else min(need(r + 1, c), need(r, c + 1))) + g[r][c])
    return need(0, 0)
";

#[test]
#[ignore = "needs Python"]
fn an_edit_that_makes_slow_code_right_counts_and_says_that_it_is_slow() {
    among(&[("a.py", EVERY_ROUTE)], &["check", "--timeout=2", "a.py"])
        .says(1, &["The line to edit is 6:", "still slow"]);
}

#[test]
#[ignore = "needs Python"]
fn an_edit_that_only_switches_a_branch_off_is_not_offered() {
    let special_case = "        if len(dungeon) == 1:\n            return 'no'\n        rows";
    let source = changed(&style("plain.py"), "        rows", special_case);
    assert_eq!(verdict("a.py", &source).unwrap()["fix"], Value::Null);
}

#[test]
#[ignore = "needs Python"]
fn a_return_inside_the_loop_is_moved_out() {
    assert_undone("one_row.py", "    return", "        return", "wrong indentation");
}

#[test]
#[cfg(unix)]
fn a_search_whose_unedited_copy_does_not_build_says_so() {
    use std::os::unix::fs::PermissionsExt;
    let source = changed(&style("in_place.rs"), ".max(1)", ".max(0)");
    let real = Command::new("rustc").args(["--print", "sysroot"]).output().unwrap().stdout;
    let real = Path::new(String::from_utf8(real).unwrap().trim()).join("bin");
    // Only a draft is built with no optimization.
    let script = format!(
        "#!/bin/sh\ncase \"$*\" in *opt-level=1*) exec '{}/rustc' \"$@\";; esac\nexit 1\n",
        real.display()
    );
    let folder = folder_of(&[("a.rs", &source), ("bin/rustc", &script)]);
    let stand_in = folder.path().join("bin");
    fs::set_permissions(stand_in.join("rustc"), fs::Permissions::from_mode(0o755)).unwrap();
    let usual = std::env::var("PATH").unwrap();
    let path = format!("{}:{}:{usual}", stand_in.display(), real.display());
    let run = check_with(&[PATIENT, "a.rs"], |it| it.current_dir(&folder).env("PATH", path));
    run.says(1, &["Wrong answer", "search for an edit could not run"]);
    assert!(!run.text.contains("None of the small edits"));
}

#[test]
#[ignore = "needs Python"]
fn a_slight_edit_goes_before_new_code_that_would_hide_the_slip() {
    let unclamped = changed(&style("padded.py"), "need[r][c] = max(1, ", "x = (");
    let clamp = "[c])\n                need[r][c] = 1 if x < 0 else x\n";
    let wrong = changed(&unclamped, "[c])\n", clamp);
    let found = verdict("a.py", &wrong).unwrap();
    assert!(found["fix"]["becomes"].as_str().unwrap().ends_with("1 if x <= 0 else x"), "{found}");
}

#[test]
#[ignore = "needs Python"]
fn a_memo_that_is_never_stored_is_told_from_plain_recursion() {
    let source = changed(&style("memo.py"), "self.memo[r, c] = max", "return max");
    among(&[("a.py", &source)], &["check", "--timeout=3", "a.py"])
        .says(1, &["Too slow", "The line to edit is 13:", "never stored"]);
}

/// `DUNGEON_PLANTED=N` plants N times as many.
#[test]
#[ignore = "needs every toolchain"]
fn most_planted_bugs_get_their_line_and_every_fix_passes() {
    let times: usize = std::env::var("DUNGEON_PLANTED").map_or(1, |it| it.parse().unwrap());
    let mut tried = 0;
    let mut named = 0;
    for (extension, count) in [("py", 8), ("js", 3), ("go", 2), ("java", 1), ("rs", 1), ("cpp", 1)]
    {
        let bugs = planting::bugs(extension, 1).into_iter();
        let checked = bugs.filter_map(|bug| Some((verdict(&bug.name, &bug.wrong)?, bug)));
        for (found, bug) in checked.filter(|it| it.0["passed"] == false).take(count * times) {
            tried += 1;
            named += usize::from(found["fix"]["line"] == bug.line);
            let Some(line) = found["fix"]["line"].as_u64() else { continue };
            let mut lines: Vec<_> = bug.wrong.lines().collect();
            lines[line as usize - 1] = found["fix"]["becomes"].as_str().unwrap();
            assert_eq!(verdict(&bug.name, &lines.join("\n")).unwrap()["passed"], true, "{found}");
        }
    }
    println!("{named} of {tried} planted bugs got their line");
    assert!(named * 100 >= tried * 85, "{named} of {tried}");
}
