//! The commands that need no terminal.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

struct Run {
    status: i32,
    out: String,
    err: String,
}

fn run_in(folder: &Path, line: &str, input: Option<&str>) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dungeon"));
    command
        .args(shlex::split(line).unwrap())
        .current_dir(folder)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.stdin(input.map_or(Stdio::null(), |_| Stdio::piped())).spawn().unwrap();
    if let Some((mut stdin, input)) = child.stdin.take().zip(input) {
        stdin.write_all(input.as_bytes()).unwrap();
    }
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

fn run(line: &str) -> Run {
    run_in(tempfile::tempdir().unwrap().path(), line, None)
}

#[test]
fn every_kind_of_source_is_solved() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rooms.csv"), "1,-4,3\r\n").unwrap();
    let piped = Some("[[1,-4,3]]");
    for (source, input) in [
        ("rooms.csv", None),
        ("-", piped),
        ("", piped),
        ("'[[1,-4,3]]'", None),
        ("--example late-potion", None),
    ] {
        let solved = run_in(folder.path(), &format!("solve {source}"), input);
        assert_eq!((solved.status, &*solved.out, &*solved.err), (0, "4\n", ""), "{source}");
    }
    assert_eq!(run("solve").out, "7\n");
    assert_eq!(run("solve '-2 3'").out, "3\n");
    assert_eq!(run_in(folder.path(), "solve", Some("")).status, 2);
}

#[test]
fn json_has_the_table_the_path_and_the_health() {
    let expected = json!({
        "rooms": [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]],
        "min_health": 7,
        "table": [[7, 5, 2], [6, 11, 5], [1, 1, 6]],
        "path": [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2]],
        "health": [5, 2, 5, 6, 1],
        "optimal_paths": "1",
    });
    assert_eq!(serde_json::from_str::<Value>(&run("solve --json").out).unwrap(), expected);
}

#[test]
fn a_flawed_approach_gives_its_own_answer_and_a_warning() {
    let forward = run("solve --example forward-trap --approach forward");
    assert!(
        forward.out == "5\n"
            && forward.err.contains("flawed")
            && forward.err.contains("right answer is 3")
    );
    assert_eq!(run("solve --example forward-trap --approach memo").err, "");
}

#[test]
fn a_picked_seed_is_told_and_gives_the_dungeon_again() {
    let first = run("generate 4x6 --shape caves");
    let seed = first.err.trim().strip_prefix("seed ").unwrap();
    let again = run(&format!("solve --json --random 4x6 --shape caves --seed {seed}"));
    assert!(again.out.contains(first.out.trim()) && again.err.is_empty());
}

#[test]
fn what_cannot_be_done_exits_2_with_the_cause() {
    let cases = [
        ("", "dungeon solve"),
        ("lesson", "dungeon solve"),
        ("solve '[[1,2],[3,x]]'", "line 1, column 11"),
        ("solve missing.json", "cannot open missing.json"),
        ("solve classic", "names for --example"),
        (
            concat!("solve '", env!("CARGO_MANIFEST_DIR"), "/assets/listings/table.py'"),
            "dungeon check",
        ),
        ("solve --seed 1", "--random"),
        ("solve --approach dfs --random 30x30 --seed 1", "calls"),
        ("generate 1x9 --trap greedy", "only one route"),
        ("generate 0x3", "from 1 to 4096"),
        ("generate 3x3 --min 5 --max -5", "above the highest"),
        ("export -o a.jpg", ".gif, .svg, .cast, .md"),
        ("export -o missing/a.svg", "no folder missing"),
        ("export -o a.svg --step 15", "the last one is 14"),
        ("export -o a.md --random 1x1 --min 0 --max 1 --count 3", "only 2 different"),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (line, cause) in cases {
        let failed = run_in(folder.path(), line, None);
        assert!(
            failed.status == 2 && failed.out.is_empty() && failed.err.contains(cause),
            "{line}: {}",
            failed.err
        );
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_closed_pipe_is_no_error() {
    for line in ["generate 300x300 --seed 1", "completions bash", "man"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Command::new(env!("CARGO_BIN_EXE_dungeon"))
            .args(line.split(' '))
            .stdout(writer)
            .output()
            .unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{line}");
    }
}

#[test]
fn exports_follow_their_options() {
    let folder = tempfile::tempdir().unwrap();
    let export = |name: &str, options: &str| {
        let note = run_in(folder.path(), &format!("export -o {name} {options}"), None).err;
        (std::fs::read_to_string(folder.path().join(name)).unwrap(), note)
    };
    assert!(export("a.svg", "").0.contains("Step 14/14"));
    assert!(export("b.svg", "--step 6 --size 160x45").0.contains(r#"width="1600""#));
    let (cast, note) = export("a.cast", "--example cavern --frames 20 --ascii");
    assert!(cast.is_ascii() && cast.lines().count() == 22 && note.contains("sampled down to 20"));
    let sheet = export("a.md", "--random 3x4 --seed 1 --count 5").0;
    assert_eq!(sheet.matches("## Exercise").count(), 5);
}

#[test]
fn completions_and_the_man_page_know_the_commands() {
    assert!(run("completions zsh").out.contains("forward-trap"));
    assert!(run("man").out.contains("dungeon\\-export"));
}

#[test]
fn the_readmes_pictures_are_what_their_commands_make() {
    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    let manual = std::fs::read_to_string(root.join("docs/export.md")).unwrap();
    std::fs::create_dir(folder.path().join("assets")).unwrap();
    for picture in ["assets/demo.gif", "assets/recursion.png", "assets/caves.png"] {
        let line = manual.lines().find(|line| line.ends_with(picture)).unwrap();
        run_in(folder.path(), line.trim().strip_prefix("dungeon ").unwrap(), None);
        let [made, kept] =
            [folder.path(), root].map(|base| std::fs::read(base.join(picture)).unwrap());
        assert!(made == kept, "the screen has changed; run: {line}");
        assert!(kept.len() < 2_000_000);
    }
}

#[test]
fn an_open_question_lists_the_options_that_answer_it() {
    let several = run("solve '[[1,2],[3,4]] [[5],[6o]]'");
    let listed = "error: the input holds 2 dungeons; --case N picks one, from 1 to 2
  --case 1  line 1: 2×2 [[1,2],[3,4]]
  --case 2  line 1: broken: \"6o\" is not a whole number
";
    assert_eq!((several.status, &*several.out, &*several.err), (2, "", listed));
    assert!(run("solve '1 2 -4 6'").err.contains("--first-line size or --first-line rooms"));
    assert_eq!(run("solve '0,1,2\n-4,6,1' --first-line labels").out, "5\n");
}
