//! Lessons, practice and the state file, through the real binary.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use crate::pty::{DUNGEON, Pty};
use portable_pty::CommandBuilder;

const PAGE_DOWN: &str = "\x1b[6~";

fn open(arguments: &[&str], state: &Path) -> Pty {
    let mut command = CommandBuilder::new(DUNGEON);
    command.args(arguments);
    command.env_remove("NO_COLOR");
    Pty::spawn_with_state(command, state, 80, 24)
}

fn quit(app: &mut Pty) {
    assert!(app.send("q").child.wait().unwrap().success());
}

fn run(arguments: &[&str], state: &Path) -> Output {
    let mut command = Command::new(DUNGEON);
    command.args(arguments).env("XDG_STATE_HOME", state).env("APPDATA", state).output().unwrap()
}

#[test]
fn the_example_lecture_runs_on_a_clicker() {
    let state = tempfile::tempdir().unwrap();
    let lecture = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/lectures/backwards.md");
    let mut app = open(&["lesson", lecture, "--present"], state.path());
    app.wait_for("Dungeon Game, in ten minutes.").send(PAGE_DOWN);
    // Each page, and the clicks that it takes.
    for (title, clicks) in [
        ("Today", 1),
        ("The dungeon", 2),
        ("Forwards", 8),
        ("Backwards", 9),
        ("The recurrence", 1),
        ("What the potion is worth", 6),
        ("Not all of it counts", 1),
        ("For next time", 1),
    ] {
        app.wait_for(&format!("{title} ─")).send(&PAGE_DOWN.repeat(clicks));
    }
    quit(app.wait_for("This is the last page."));
}

#[test]
fn the_printed_lesson_runs_as_a_file_and_reloads_when_saved() {
    let folder = tempfile::tempdir().unwrap();
    let (file, printed) =
        (folder.path().join("mine.md"), run(&["lesson", "--print"], folder.path()));
    let text = String::from_utf8(printed.stdout).unwrap();
    fs::write(&file, &text).unwrap();
    let mut app = open(&["lesson", file.to_str().unwrap(), "--page", "2"], folder.path());
    app.wait_for("One corridor, two demons");
    fs::write(&file, text.replace("## Warming up\n>", "## Warming up\n> stpe=1")).unwrap();
    app.wait_for("Not reloaded. mine.md: line ").wait_for("One corridor, two demons");
    fs::write(&file, text.replace("One corridor, two demons", "Two ogres")).unwrap();
    quit(app.wait_for("Two ogres"));
}

#[test]
fn a_mistake_is_refused_before_the_terminal_is_needed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("talk.md");
    fs::write(&file, "## One\r\n\r\n## Two\r\n> approach=bfs\r\n").unwrap();
    let refused = run(&["lesson", file.to_str().unwrap()], folder.path());
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("talk.md: line 4: approach=bfs"));
}

#[test]
fn the_page_the_language_and_practice_are_remembered_but_not_by_exports() {
    let state = tempfile::tempdir().unwrap();
    let state = state.path();
    let slide = || {
        let file = state.join("slide.svg");
        assert!(run(&["export", "-o", file.to_str().unwrap()], state).status.success());
        fs::read_to_string(file).unwrap()
    };
    let before = slide();
    assert!(!state.join("dungeon").exists());

    let (mut reader, mut practiser) = (open(&["lesson"], state), open(&["practice"], state));
    reader.wait_for("page 1/").send("L21\r").wait_for("def calculateMinimumHP");
    practiser.wait_for("1/12").send("hhTT").wait_for("Theme: light");
    quit(reader.send("c").wait_for("INT_MAX"));
    quit(&mut practiser);

    let saved = fs::read_to_string(state.join("dungeon/state.json")).unwrap();
    let saved: serde_json::Value = serde_json::from_str(&saved).unwrap();
    assert_eq!(saved["theme"], "light");
    assert_eq!(saved["skills"]["fill-cell"]["results"][0], false);
    quit(open(&["lesson"], state).wait_for("you reached page 21").send("\r").wait_for("INT_MAX"));
    assert_eq!(slide(), before);
}

#[test]
fn progress_on_a_page_that_is_gone_opens_at_the_nearest() {
    let state = tempfile::tempdir().unwrap();
    let saved = r#"{"version":1,"lessons":[{"lesson":"built-in","page":"It kept the wrong one"}]}"#;
    fs::create_dir(state.path().join("dungeon")).unwrap();
    fs::write(state.path().join("dungeon/state.json"), saved).unwrap();
    let mut app = open(&["lesson"], state.path());
    quit(app.wait_for("you reached page 7").send("\r").wait_for("Picture a knight"));
}

#[test]
fn a_state_file_that_cannot_be_used_is_reported_and_stops_nothing() {
    let state = tempfile::tempdir().unwrap();
    let file = state.path().join("dungeon/state.json");
    fs::create_dir(file.parent().unwrap()).unwrap();
    // The last names a file as the folder, which fails even for root, unlike a read-only one.
    for (text, folder) in
        [("{\"version\": 1, \"the", state.path()), ("{\"version\": 2}", state.path()), ("", &file)]
    {
        fs::write(&file, text).unwrap();
        let mut app = open(&["lesson"], folder);
        quit(app.wait_for("Nothing will be remembered").send(PAGE_DOWN).wait_for("Warming up"));
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
#[ignore = "needs Python, g++ and a JDK"]
fn the_lessons_program_passes_check_in_every_language() {
    let folder = tempfile::tempdir().unwrap();
    let lesson = String::from_utf8(run(&["lesson", "--print"], folder.path()).stdout).unwrap();
    let page = lesson.split_once("## The whole program").unwrap().1;
    for (language, extension) in
        [("python", "py"), ("cpp", "cpp"), ("java", "java"), ("rust", "rs")]
    {
        let from_code = page.split_once(&format!("```{language}\n")).unwrap().1;
        let file = folder.path().join("solution").with_extension(extension);
        fs::write(&file, from_code.split_once("```").unwrap().0).unwrap();
        let checked = run(&["check", file.to_str().unwrap()], folder.path());
        assert!(checked.status.success(), "{checked:?}");
    }
}
