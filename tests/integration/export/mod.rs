//! `dungeon export`, from the command line to the files, and on into a browser.

#[cfg(unix)]
mod answering;
#[cfg(unix)]
mod browser;
#[cfg(unix)]
mod chromium;
#[cfg(unix)]
mod firefox;
mod homework;
#[cfg(unix)]
mod reading;
mod replacing;
mod slides;

use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// A folder to export into.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.0).stdin(Stdio::null());
        command
    }

    /// What a program that must end with `status` prints, on both its streams.
    fn run(&self, program: &str, arguments: &str, status: i32) -> String {
        let output = self.command(program, arguments).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}: {printed}");
        printed
    }

    fn dungeon(&self, arguments: &str) -> String {
        self.run(env!("CARGO_BIN_EXE_dungeon"), arguments, 0)
    }

    /// Gives the notes.
    fn export(&self, options: &str) -> String {
        self.dungeon(&format!("export {options}"))
    }

    fn refusal(&self, options: &str) -> String {
        self.run(env!("CARGO_BIN_EXE_dungeon"), &format!("export {options}"), 2)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(&self.0).unwrap().map(Result::unwrap);
        let mut names: Vec<_> =
            entries.map(|entry| entry.file_name().display().to_string()).collect();
        names.sort();
        names
    }
}

#[test]
fn what_cannot_be_exported_is_refused_with_its_cause() {
    let desk = Desk::new();
    for (options, cause) in [
        ("-o a.gif --until 15", "the last one is 14"),
        ("-o a.gif --step 6 --until 5", "comes before"),
        ("-o a.png --scale 9", "from 0.25 to 4"),
        ("-o a.png --size 40x200", "the limit is 16,384"),
        ("-o a.png --lesson", "slide-%02d.png"),
        ("-o a.html --lesson missing.md", "cannot open missing.md"),
        ("-o a.html --example classic --lesson", "cannot be used with"),
        ("-o a.gif --worksheet", "one of .md, .html"),
        ("-o a.html --random 3x3 --count 2", "--worksheet"),
        ("-o a.md --example classic --count 2", "needs --random"),
        ("-o a.md --random 4096x4096", "the limit is 10,000 rooms"),
        ("-o a.md --random 100x100 --count 51", "the limit is 500,000 rooms"),
        ("-o a.html --worksheet --random 4x16", "the limit is 15×15"),
    ] {
        let refusal = desk.refusal(options);
        assert!(refusal.contains(cause), "{options}: {refusal}");
    }
    assert!(desk.names().is_empty());
}

#[test]
fn an_option_takes_effect_or_is_named() {
    let options = [
        "--size 100x40",
        "--scale 0.5",
        "--boards",
        "--until 1",
        "--frames 2",
        "--worked",
        "--approach memo",
        "--step 1",
        "--speed 2",
        "--mode compare",
        "--cell 0,0",
        "--theme high-contrast",
        "--ascii",
        "--present",
        "--split",
        "--overview",
        "--language rust",
    ];
    for output in ["a.svg", "%d.svg", "a.cast", "a.html", "a.md", "a.html --worksheet"] {
        let exported = |option: &str| {
            let desk = Desk::new();
            let notes = desk.export(&format!("'[[-1,2]]' -o {output} {option}"));
            (desk.names().iter().map(|name| desk.read(name)).collect::<Vec<_>>(), notes)
        };
        let (plain, notes) = exported("");
        assert!(!notes.contains("has no"), "{notes}");
        for option in options {
            let (files, notes) = exported(option);
            let is_named = notes.contains(&format!("{} has no", option.split(' ').next().unwrap()));
            // Markdown always has worked steps, and the last step has no parts and no code.
            let is_so_already = matches!(
                (output, option),
                ("a.md", "--worked") | ("a.svg", "--split" | "--language rust")
            );
            assert!(is_so_already || is_named == (files == plain), "{output} {option}: {notes}");
        }
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_export_fails_and_leaves_the_old_file() {
    use rustix::process::{Pid, Signal, kill_process};

    let desk = Desk::new();
    desk.write("a.gif", "old");
    let endless = "export -o a.gif --random 300x300 --seed 1 --size 300x100 --frames 90000";
    let mut command = desk.command(env!("CARGO_BIN_EXE_dungeon"), endless);
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    while desk.names().len() < 2 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(2));
    assert_eq!((desk.names(), desk.read("a.gif")), (vec!["a.gif".into()], "old".into()));
}
