//! The completions, in the real shells, and the man page.

use std::fs;
use std::process::Command;

use crate::pty::{DUNGEON, Pty};
use portable_pty::CommandBuilder;
use tempfile::TempDir;

/// What is typed before Tab, and the one word that it must become.
const COMPLETED: [(&str, &str); 11] = [
    ("dungeon sta", "start"),
    ("dungeon roo", "rooms.csv"),
    ("dungeon --appr", "--approach"),
    ("dungeon --approach gre", "greedy"),
    ("dungeon rooms.csv --approach gre", "greedy"),
    ("dungeon --ascii roo", "rooms.csv"),
    ("dungeon check sol", "solution.py"),
    ("dungeon check solution.py --cs", "--csv"),
    ("dungeon export --out", "--output"),
    ("dungeon solve --first-line lab", "labels"),
    ("dungeon replay solution.py roo", "rooms.csv"),
];

fn printed(arguments: &[&str]) -> String {
    let output = Command::new(DUNGEON).args(arguments).output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

/// A home for the shell, with two files to offer and the completions in `script`.
fn home(shell: &str, script: &str) -> TempDir {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join(script), printed(&["completions", shell])).unwrap();
    for file in ["rooms.csv", "solution.py"] {
        fs::write(home.path().join(file), "").unwrap();
    }
    home
}

#[test]
#[ignore = "needs zsh"]
fn zsh_completes_commands_options_and_files() {
    let home = home("zsh", "_dungeon");
    let setup = "fpath=($HOME $fpath); autoload compinit; compinit -u -D; bindkey -e; PS1='ready> '
                 dungeon() { print -r -- \"ran $#: ${@[-1]%=}.\" }";
    fs::write(home.path().join(".zshrc"), setup).unwrap();
    let mut zsh = CommandBuilder::new("zsh");
    zsh.args(["--no-globalrcs", "--interactive"]);
    zsh.cwd(home.path());
    for variable in ["HOME", "ZDOTDIR"] {
        zsh.env(variable, home.path());
    }
    let mut pty = Pty::spawn(zsh, 100, 60);
    for (done, (typed, word)) in COMPLETED.into_iter().enumerate() {
        pty.wait_until("a prompt", |screen| screen.contents().matches("ready>").count() > done);
        pty.send(&format!("{typed}\t\r"));
        pty.wait_until("a run", |screen| screen.contents().matches("ready>").count() > done + 1);
        let screen = pty.parser.screen().contents();
        let ran = screen.lines().rfind(|line| line.starts_with("ran ")).unwrap_or_default();
        assert_eq!(ran, format!("ran {}: {word}.", typed.matches(' ').count()), "{screen}");
    }
}

#[test]
#[ignore = "needs fish"]
fn fish_completes_commands_options_and_files() {
    let home = home("fish", "dungeon.fish");
    let offered = |typed: &str| -> Vec<String> {
        let script = "source dungeon.fish; complete --do-complete $argv[1]";
        let mut fish = Command::new("fish");
        fish.args(["--no-config", "--command", script, typed]).current_dir(home.path());
        let output = fish
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .env("HOME", home.path())
            .output()
            .unwrap();
        assert!(output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
        let lines = String::from_utf8(output.stdout).unwrap();
        lines.lines().filter_map(|line| Some(line.split('\t').next()?.into())).collect()
    };
    for (typed, word) in COMPLETED {
        assert_eq!(offered(typed), [word], "{typed}");
    }
    let approaches = offered("dungeon --approach ");
    assert!(approaches.contains(&"memo".into()) && !approaches.contains(&"rooms.csv".into()));
    assert_eq!(offered("dungeon --step "), [""; 0]);
}

#[test]
fn the_man_pages_have_the_usual_sections() {
    let folder = tempfile::tempdir().unwrap();
    printed(&["man", "--into", folder.path().to_str().unwrap()]);
    let page = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let main = page("dungeon.1");
    assert_eq!(main, printed(&["man"]));
    for expected in ["[OPTIONS] [SOURCE]\n", "<COMMAND>\n", ".SH EXAMPLES", ".SH \"EXIT STATUS\""] {
        assert!(main.contains(expected), "{expected}");
    }
    assert!(page("dungeon-solve.1").contains("\\fBdungeon solve \\fR[OPTIONS] [SOURCE]"));
    assert!(!main.contains("EXTRA") && !page("dungeon-check.1").contains("EXTRA"));
}
