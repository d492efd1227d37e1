use std::fs;
use std::process::Command;

use super::*;
use crate::approach::tests::small_dungeons;
use crate::named::Named;

#[test]
fn each_bug_changes_its_own_line_and_shows_on_some_dungeons_only() {
    let solved: Vec<_> = small_dungeons(200).map(Solved::new).collect();
    for wrong in WrongLine::all() {
        for &language in Language::ALL {
            let right = TABLE.listing(language).tagged_lines().map(|(line, _)| line);
            let pairs = wrong.code(language).lines.into_iter().zip(right).enumerate();
            let changed = pairs.filter(|(_, (line, right))| line.text.to_string() != *right);
            let changed: Vec<_> = changed.map(|(at, (_, right))| (at, right.trim())).collect();
            assert_eq!(changed, [(wrong.index(language), wrong.right_line(language))]);
        }
        let shows = solved.iter().filter_map(|solved| wrong.first_wrong_cell(solved)).count();
        assert!((1..solved.len()).contains(&shows), "{wrong:?} shows on {shows}");
    }
}

/// How a language runs many listings on many dungeons, and prints each table as a list of rows.
struct Harness {
    file: &'static str,
    command: &'static str,
    /// The program, with `CLASSES`, `DUNGEONS` and `CALLS` to fill in.
    program: &'static str,
    /// With `NAME` and `METHOD`.
    class: &'static str,
    call: &'static str,
    /// Goes before the return.
    print: &'static str,
    brackets: [&'static str; 2],
}

impl Harness {
    fn run(&self, language: Language, dungeons: &str) -> String {
        let (mut classes, mut calls) = (String::new(), String::new());
        for (number, wrong) in WrongLine::all().enumerate() {
            let source = wrong.source(language);
            let (body, end) = source.split_at(source.rfind("\n    ").unwrap() + "\n    ".len());
            let method = format!("{body}{} {end}", self.print).replace('\n', "\n ");
            let name = format!("Wrong{number}");
            classes += &self.class.replace("NAME", &name).replace("METHOD", &method);
            calls += &self.call.replace("NAME", &name);
        }
        let dungeons = dungeons.replace('[', self.brackets[0]).replace(']', self.brackets[1]);
        let program = self.program.replace("CLASSES", &classes).replace("CALLS", &calls);
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(self.file), program.replace("DUNGEONS", &dungeons)).unwrap();
        let mut shell = Command::new("sh");
        let output = shell.args(["-c", self.command]).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

fn harness(language: Language) -> Harness {
    match language {
        Language::Python => Harness {
            file: "main.py",
            command: "python3 main.py",
            program: "from typing import List\nCLASSES\nfor d in DUNGEONS: CALLS",
            class: "class NAME:\n METHOD\n",
            call: "NAME().calculateMinimumHP(d);",
            print: "print(dp);",
            brackets: ["[", "]"],
        },
        Language::Cpp => Harness {
            file: "main.cpp",
            command: "g++ -D_GLIBCXX_ASSERTIONS main.cpp -o main && ./main",
            program: "#include <cstdio>\n#include <vector>\nusing namespace std;\nCLASSES\
                      int main() { for (auto d : vector<vector<vector<int>>>DUNGEONS) { CALLS } }",
            class: "struct NAME { METHOD };",
            call: "NAME().calculateMinimumHP(d);",
            print: r#"for (auto row : dp) for (int need : row) printf("%d ", need);"#,
            brackets: ["{", "}"],
        },
        Language::Java => Harness {
            file: "Main.java",
            command: "java Main.java",
            program: "class Main { public static void main(String[] arguments) {\
                      for (int[][] d : new int[][][]DUNGEONS) { CALLS } } } CLASSES",
            class: "class NAME { METHOD }",
            call: "new NAME().calculateMinimumHP(d);",
            print: "System.out.println(java.util.Arrays.deepToString(dp));",
            brackets: ["{", "}"],
        },
        Language::Rust => Harness {
            file: "main.rs",
            command: "rustc main.rs && ./main",
            program: "CLASSES fn main() { for d in DUNGEONS { CALLS } }",
            class: "struct NAME; impl NAME { METHOD }",
            call: "NAME::calculate_minimum_hp(d.clone());",
            print: r#"println!("{dp:?}");"#,
            brackets: ["vec![", "]"],
        },
    }
}

#[test]
#[ignore = "needs Python, g++ and a JDK"]
fn the_tables_are_those_that_the_listings_make_when_they_are_run() {
    // The listings add in 32 bits.
    let is_modest = |dungeon: &Dungeon| dungeon.cells().iter().all(|room| room.abs() <= 1000);
    let dungeons: Vec<_> = small_dungeons(40).filter(is_modest).collect();
    let mut expected: Vec<i64> = Vec::new();
    for dungeon in &dungeons {
        WrongLine::all().for_each(|wrong| expected.extend(wrong.run(dungeon).cells()));
    }
    let listed: Vec<_> = dungeons.iter().map(|dungeon| dungeon.to_string()).collect();
    for &language in Language::ALL {
        let printed = harness(language).run(language, &format!("[{}]", listed.join(",")));
        let words = printed.split(|c: char| c != '-' && !c.is_ascii_digit());
        let numbers: Vec<i64> = words.filter_map(|word| word.parse().ok()).collect();
        assert!(numbers == expected, "{language:?} printed\n{printed}");
    }
}
