//! The shell completions and the man page, mended where their generators fall short.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Command, ValueHint};
use clap_complete::Shell;
use clap_mangen::roff::{Roff, bold, roman};

use super::export::confirm_replacing;
use super::output::print;
use crate::system::files::{PendingFile, shown};
use crate::system::saving::what_would_change;

#[derive(clap::Args)]
pub struct Man {
    /// Write it, and a page for each command, into this folder instead
    #[arg(long, value_name = "FOLDER")]
    into: Option<PathBuf>,
    /// Replace pages that differ, without asking
    #[arg(long, requires = "into")]
    force: bool,
}

impl Man {
    pub fn run(self, command: Command) -> Result<()> {
        let Some(folder) = self.into else { return print(|out| man_page(command, out)) };
        let pages = pending_pages(command, &folder)
            .with_context(|| format!("cannot write into {}", shown(&folder)))?;
        if let Some(change) = what_would_change(&pages, &[])?
            && !self.force
        {
            confirm_replacing(&change)?;
        }
        pages.into_iter().try_for_each(PendingFile::put_in_place)
    }
}

pub fn completions(shell: Shell, command: Command) -> String {
    let mut command = without_file_hints(command);
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "dungeon", &mut script);
    let script = String::from_utf8_lossy(&script);
    let names: Vec<_> = command.get_subcommands().map(Command::get_name).collect();
    match shell {
        Shell::Zsh => mend_zsh(&script, &names.join("|")),
        Shell::Fish => mend_fish(&script, &names.join(" ")),
        _ => script.into(),
    }
}

/// Marks each value that is not a path as such. Otherwise a shell offers files for a number too.
fn without_file_hints(command: Command) -> Command {
    let hinted = command.mut_args(|arg| {
        let is_unknown =
            arg.get_action().takes_values() && arg.get_value_hint() == ValueHint::Unknown;
        if is_unknown && !arg.is_last_set() { arg.value_hint(ValueHint::Other) } else { arg }
    });
    hinted.mut_subcommands(without_file_hints)
}

/// Mends the script for zsh, which takes the first word for SOURCE and the second for the command.
/// In truth the first word is either, and only a command has arguments of its own.
fn mend_zsh(script: &str, commands: &str) -> String {
    let source = script.lines().find(|line| line.starts_with("'::given")).unwrap_or_default();
    let start = "    local context curcontext=";
    let rest = format!(
        "    local -a rest\n    [[ $words[2] == ({commands}) ]] && rest=(\"*::: :->dungeon\")\n{start}"
    );
    script
        // SOURCE loses its own place, and the first word completes to a command or a file.
        .replacen(&format!("{source}\n"), "", 1)
        .replacen("\":: :_dungeon_commands\"", "\":: :{_dungeon_commands; _files}\"", 1)
        // The later words are handed to a command only if the first word is one.
        .replacen("\"*::: :->dungeon\"", "$rest", 1)
        .replacen(start, &rest, 1)
        .replace("$line[2]", "$line[1]")
        // With two colons, no option would be offered after the first file.
        .replace("'*::files", "'*:files")
}

/// Mends the script for fish, whose test for a command fails while an option waits for its value.
/// A command is always the first word, so a simpler test takes its place.
fn mend_fish(script: &str, commands: &str) -> String {
    let tests = format!(
        "function __fish_dungeon_using_subcommand
    set -l words (commandline -opc)
    contains -- \"$words[2]\" $argv
end

function __fish_dungeon_needs_command
    not __fish_dungeon_using_subcommand {commands}
end
"
    );
    // The script's own tests, which come before its first `complete`, are dropped.
    let rules = &script[script.find("\ncomplete ").unwrap_or(0)..];
    let is_first_word = "\"test (count (commandline -opc)) = 1\" -a ";
    tests + &rules.replace("\"__fish_dungeon_needs_command\" -a ", is_first_word)
}

fn man_page(mut command: Command, out: &mut dyn Write) -> io::Result<()> {
    command = command.disable_help_subcommand(true);
    command.build();
    let man = clap_mangen::Man::new(command.clone());
    man.render_title(out)?;
    man.render_name_section(out)?;
    synopsis(&mut command).to_writer(out)?;
    man.render_description_section(out)?;
    man.render_options_section(out)?;
    if command.has_subcommands() {
        man.render_subcommands_section(out)?;
    }
    closing_sections(&command).to_writer(out)
}

/// The page of `command`, and one for each of its commands, ready to take their places in `folder`.
fn pending_pages(mut command: Command, folder: &Path) -> Result<Vec<PendingFile>> {
    fs::create_dir_all(folder)?;
    command = command.disable_help_subcommand(true);
    command.build();
    let mut pages = Vec::new();
    for page in command.get_subcommands().chain([&command]) {
        let path = folder.join(clap_mangen::Man::new(page.clone()).get_filename());
        pages.push(PendingFile::write(&path, |out| Ok(man_page(page.clone(), out)?))?);
    }
    Ok(pages)
}

/// The man page's SYNOPSIS, made of the usage lines of `--help`. clap_mangen's own would list every
/// option without its value.
fn synopsis(command: &mut Command) -> Roff {
    let mut roff = Roff::new();
    roff.control("SH", ["SYNOPSIS"]).control("nf", []);
    let usage = command.render_usage().to_string();
    for line in usage.trim_start_matches("Usage:").lines().map(str::trim) {
        let (name, arguments) = line.split_at(line.find(['[', '<', '-']).unwrap_or(line.len()));
        roff.text([bold(name), roman(arguments)]);
    }
    roff.control("fi", []);
    roff
}

/// The man page's last sections, one for each paragraph that `--help` has after the options. A
/// first line such as `Examples:` is the heading, which is otherwise NOTES.
fn closing_sections(command: &Command) -> Roff {
    let mut roff = Roff::new();
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    for paragraph in text.split("\n\n").filter(|paragraph| !paragraph.is_empty()) {
        let headed = paragraph.split_once(":\n").filter(|(heading, _)| !heading.contains('\n'));
        let (heading, body) = headed.unwrap_or(("Notes", paragraph));
        roff.control("SH", [heading.to_uppercase().as_str()]);
        for line in body.lines() {
            roff.text([roman(line.trim_start())]).control("br", []);
        }
    }
    roff
}
