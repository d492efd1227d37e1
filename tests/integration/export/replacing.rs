//! What an export may do to the files that are there already.

use super::Desk;

const NOTES: &str = "# My notes\n\n## One\n\n```dungeon\n[[-2,3],[1,-5]]\n```\n";

#[test]
fn an_input_is_never_replaced_under_any_name() {
    let desk = Desk::new();
    let inputs = ["notes.md", "hw-key.md", "talk.html", "1.svg"];
    inputs.iter().for_each(|name| desk.write(name, NOTES));
    let mut all = vec![
        "notes.md -o notes.md",
        "./notes.md -o notes.md",
        "hw-key.md -o hw.md",
        "--lesson talk.html -o talk.html",
        "1.svg -o %d.svg",
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("notes.md", desk.path("soft.md")).unwrap();
        std::fs::hard_link(desk.path("notes.md"), desk.path("hard.md")).unwrap();
        all.extend(["notes.md -o soft.md", "soft.md -o notes.md", "notes.md -o hard.md"]);
    }
    let before = desk.names();
    for options in &mut all {
        let refusal = desk.refusal(&format!("{options} --force"));
        assert!(refusal.contains("is the input"), "{options}: {refusal}");
    }
    if cfg!(target_os = "linux") {
        let mut command = desk.command(env!("CARGO_BIN_EXE_dungeon"), "export -o notes.md --force");
        command.stdin(std::fs::File::open(desk.path("notes.md")).unwrap());
        assert_eq!(command.output().unwrap().status.code(), Some(2));
    }
    assert_eq!(desk.names(), before);
    assert!(inputs.iter().all(|name| desk.read(name) == NOTES));
}

#[test]
fn a_file_that_would_change_needs_force_and_the_same_bytes_do_not() {
    for (output, mine) in [("a.svg", "a.svg"), ("s-%02d.svg", "s-03.svg"), ("a.md", "a-key.md")] {
        let desk = Desk::new();
        desk.write(mine, "mine");
        let refusal = desk.refusal(&format!("-o {output}"));
        assert!(refusal.contains(mine) && refusal.contains("--force"), "{refusal}");
        assert_eq!((desk.names(), desk.read(mine)), (vec![mine.into()], "mine".into()));

        desk.export(&format!("-o {output} --force"));
        desk.export(&format!("-o {output}"));
        desk.write(mine, &(desk.read(mine) + "and a remark"));
        desk.refusal(&format!("-o {output}"));
    }
}

#[test]
fn slides_left_from_a_longer_series_are_named_and_kept() {
    let desk = Desk::new();
    desk.write("s-title.svg", "mine");
    assert_eq!(desk.export("-o s-%02d.svg"), "");
    let notes = desk.export("-o s-%02d.svg --until 4");
    assert!(notes.contains("10 older files: s-05.svg, s-06.svg, s-07.svg and 7 more"), "{notes}");
    assert_eq!(desk.names().len(), 16);
}

#[test]
fn man_pages_follow_the_same_rule() {
    let desk = Desk::new();
    desk.write("dungeon-solve.1", "mine");
    let refusal = desk.run(env!("CARGO_BIN_EXE_dungeon"), "man --into .", 2);
    assert!(refusal.contains("dungeon-solve.1 already exists") && refusal.contains("--force"));
    assert_eq!(desk.names(), ["dungeon-solve.1"]);
    assert_eq!(desk.read("dungeon-solve.1"), "mine");

    desk.dungeon("man --into . --force");
    assert!(desk.read("dungeon-solve.1").contains("SYNOPSIS"));
    desk.dungeon("man --into .");
}

#[cfg(unix)]
fn on_a_terminal(desk: &Desk, arguments: &str) -> crate::pty::Pty {
    let mut command = portable_pty::CommandBuilder::new(crate::pty::DUNGEON);
    command.args(arguments.split(' '));
    command.cwd(desk.path(""));
    crate::pty::Pty::spawn(command, 200, 24)
}

#[cfg(unix)]
#[test]
fn the_question_about_homework_says_that_the_dungeons_will_differ() {
    let desk = Desk::new();
    desk.export("--worksheet -o hw.html --random 3x3 --seeds 1,2");
    let mut pty = on_a_terminal(&desk, "export --worksheet -o hw.html --random 3x3 --seeds 3,4");
    pty.wait_for("The dungeons will differ").wait_for("Replace?").send("n\n");
    assert_eq!(pty.wait_for_exit(), 2);
}

#[cfg(unix)]
#[test]
fn on_a_terminal_it_asks() {
    for (typed, status) in [("y\n", 0), ("\n", 2), ("no\n", 2), ("\x03", 2)] {
        let desk = Desk::new();
        desk.write("a.svg", "mine");
        let mut pty = on_a_terminal(&desk, "export -o a.svg");
        pty.wait_for("a.svg already exists, and would change. Replace?").send(typed);
        assert_eq!(pty.wait_for_exit(), status, "{typed:?}");
        assert_eq!(desk.read("a.svg") == "mine", status == 2);
        assert_eq!(desk.names(), ["a.svg"]);
    }
}

#[cfg(unix)]
#[test]
fn a_starter_or_man_pages_that_cannot_be_written_leave_nothing() {
    let desk = Desk::new();
    let program = env!("CARGO_BIN_EXE_dungeon");
    desk.run("sh", &format!(r#"-c 'ulimit -f 0; exec "$0" start a.py' '{program}'"#), 2);
    // This page is the last to be written.
    std::fs::create_dir(desk.path("dungeon.1")).unwrap();
    desk.run(program, "man --into .", 2);
    assert_eq!(desk.names(), ["dungeon.1"]);
    desk.dungeon("start a.py");
}
