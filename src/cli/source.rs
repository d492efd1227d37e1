//! SOURCE, which means the same in every command.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use rand::TryRng;
use rand::rngs::SysRng;

use super::output::note;
use crate::check;
use crate::dungeon::Size;
use crate::dungeon::examples::{self, Example};
use crate::dungeon::read::{self, Ambiguity, Candidate, Choices, FirstLine, ReadError, Reading};
use crate::generate::{Difficulty, Recipe};
use crate::named::Named;
use crate::origin::{Loaded, Origin};
use crate::system::files;
use crate::terminal;
use crate::text::grouped;
use crate::view::{Mix, example_names, one_of};

#[derive(clap::Args)]
#[command(next_help_heading = "Dungeon")]
pub struct Source {
    /// A file, - for standard input, or a grid such as '[[-2,3],[1,-5]]'
    #[arg(value_name = "SOURCE", conflicts_with_all = ["example", "random"])]
    given: Option<PathBuf>,
    /// A named dungeon
    #[arg(long, value_name = "NAME", value_parser = example_names(), conflicts_with = "random")]
    example: Option<&'static Example>,
    /// Which dungeon, when the input holds several
    #[arg(long, value_name = "N", conflicts_with_all = ["example", "random"])]
    case: Option<std::num::NonZeroUsize>,
    /// What the first line is, when it could be either
    #[arg(long, value_name = "IS", conflicts_with_all = ["example", "random"], value_parser = one_of::<FirstLine>())]
    first_line: Option<FirstLine>,
    /// A random dungeon of this size
    #[arg(long, value_name = "ROWSxCOLS")]
    pub random: Option<Size>,
    #[command(flatten)]
    pub mix: Mix,
}

/// A short seed from the system's randomness.
pub fn fresh_seed() -> Result<u64> {
    let random = SysRng.try_next_u64().map_err(|error| anyhow!("cannot pick a seed: {error}"))?;
    Ok(random % Recipe::SHORT_SEEDS as u64)
}

impl Mix {
    /// The recipe for these options, with a fresh seed and the `usual` difficulty unless others
    /// were given.
    pub fn recipe(&self, size: Size, usual: Difficulty) -> Result<Recipe> {
        let seed = match self.seed {
            Some(seed) => seed,
            None => fresh_seed()?,
        };
        Ok(self.recipe_with_seed(seed, size, usual))
    }

    /// A random dungeon. If no seed was given, this picks one whose dungeon defeats the flawed
    /// approaches, and prints it.
    pub fn generate(&self, size: Size) -> Result<Loaded> {
        let asked = self.recipe(size, Difficulty::default())?;
        let recipe = if self.seed.is_some() { asked } else { asked.with_instructive_seed() };
        let loaded = Loaded::random(recipe).map_err(anyhow::Error::msg)?;
        if self.seed.is_none() {
            note(format!("seed {}", recipe.seed));
        }
        Ok(loaded)
    }
}

impl Source {
    /// The one dungeon that the options name. The notes from reading it are printed.
    pub fn load(&self) -> Result<Loaded> {
        self.read().map_err(with_options_to_choose)
    }

    /// Whether a dungeon is asked for, so that the classic does not stand in for one.
    pub fn is_given(&self) -> bool {
        self.given.is_some() || self.example.is_some() || self.random.is_some() || is_piped()
    }

    /// Every dungeon of the input, unless an option picks one.
    pub fn load_all(&self, most: usize) -> Result<Vec<Loaded>> {
        let error = match self.read() {
            Ok(loaded) => return Ok(vec![loaded]),
            Err(error) => error,
        };
        let Some(ReadError::Ambiguous(Ambiguity { candidates, total, are_separate: true, .. })) =
            error.downcast_ref()
        else {
            return Err(with_options_to_choose(error));
        };
        let most = most.min(candidates.len());
        ensure!(*total <= most, "{error:#}, but the limit is {}", grouped(most));
        let load = |Candidate { choices, line, reading }: &Candidate| {
            let reading =
                reading.clone().map_err(|why| anyhow!("the dungeon at line {line}: {why}"))?;
            let file = self.given.clone().filter(|path| path.is_file());
            Ok(Loaded::read(
                reading,
                file.map_or(Origin::Piped, |path| Origin::File(path, *choices)),
            ))
        };
        let all: Vec<_> = candidates.iter().map(load).collect::<Result<_>>()?;
        // Every dungeon of one input has the same notes.
        if let Some(first) = all.first() {
            first.notes.iter().for_each(note);
        }
        Ok(all)
    }

    fn read(&self) -> Result<Loaded> {
        if let Some(size) = self.random {
            return self.mix.generate(size);
        }
        ensure!(
            self.mix == Mix::default(),
            "the options of a random dungeon need --random ROWSxCOLS"
        );
        let choices = Choices { case: self.case.map(Into::into), first_line: self.first_line };
        let (Reading { dungeon, notes }, origin) = match (&self.given, self.example) {
            (_, Some(example)) => return Ok(Loaded::example(example)),
            (None, _) if !is_piped() => return Ok(Loaded::example(examples::classic())),
            (None, _) => (read_stdin(choices)?, Origin::Piped),
            (Some(path), _) if path.as_os_str() == "-" => (read_stdin(choices)?, Origin::Piped),
            (Some(text), _) if is_typed_grid(text) => {
                (read::from_text(&text.to_string_lossy(), choices)?, Origin::Typed)
            }
            (Some(path), _) => (read_file(path, choices)?, Origin::File(path.clone(), choices)),
        };
        notes.iter().for_each(note);
        Ok(Loaded { dungeon, origin, notes })
    }
}

fn read_stdin(choices: Choices) -> Result<Reading> {
    let reading = if io::stdin().is_terminal() {
        read::from_stream(terminal::ask_for_paste()?.as_slice(), choices)
    } else {
        read::from_stream(io::stdin().lock(), choices)
    };
    reading.context("standard input")
}

fn read_file(path: &Path, choices: Choices) -> Result<Reading> {
    files::read_dungeon(path, choices).map_err(|error| match error.downcast_ref() {
        // This error keeps its type, so that the ways to read the file can be listed.
        Some(ReadError::Ambiguous(_)) => error,
        _ => anyhow!("{error:#}{}", hint_for_mistaken_source(path)),
    })
}

/// If `error` says that the input can be read in several ways, adds the options that choose one,
/// such as `--case 2`, each with the start of its dungeon. Any other error is left as it is.
fn with_options_to_choose(error: anyhow::Error) -> anyhow::Error {
    const MAX_LISTED: usize = 20;
    const PREVIEW_LENGTH: usize = 40;
    let Some(ReadError::Ambiguous(Ambiguity { candidates, total, .. })) = error.downcast_ref()
    else {
        return error;
    };
    let (Some(first), Some(last)) = (candidates.first(), candidates.last()) else { return error };
    let mut message = match last.choices.first_line {
        // The candidates differ in what they take the first line for.
        Some(role) if first.choices.first_line != Some(role) => {
            format!("{error:#}; say which with --first-line {} or --first-line rooms", role.name())
        }
        _ => format!("{error:#}; --case N picks one, from 1 to {total}"),
    };
    let options = |Choices { case, first_line }: Choices| {
        let first_line = first_line.map(|role| format!("--first-line {}", role.name()));
        let case = case.map(|case| format!("--case {case}"));
        first_line.into_iter().chain(case).collect::<Vec<_>>().join(" ")
    };
    let listed = &candidates[..candidates.len().min(MAX_LISTED)];
    let width = listed.iter().map(|it| options(it.choices).len()).max().unwrap_or_default();
    for candidate in listed {
        let preview = match &candidate.reading {
            Ok(Reading { dungeon, .. }) => {
                format!("{} {}", dungeon.size(), dungeon.json_preview(PREVIEW_LENGTH))
            }
            Err(cause) => format!("broken: {cause}"),
        };
        let options = options(candidate.choices);
        let line = candidate.line;
        message += &format!("\n  {options:width$}  line {line}: {preview}");
    }
    if *total > listed.len() {
        message += &format!("\n  and {} more", grouped(total - listed.len()));
    }
    anyhow!(message)
}

/// A line to add to the error when `path` gave no dungeon and looks like something else: a
/// solution, or a mistyped command. Otherwise it is empty.
fn hint_for_mistaken_source(path: &Path) -> &'static str {
    let is_word = path.to_string_lossy().chars().all(|c| c.is_ascii_lowercase() || c == '-');
    if check::is_code(path) && path.exists() {
        "\nTo test a solution, use `dungeon check FILE`."
    } else if is_word && !path.exists() {
        "\n`dungeon --help` lists the commands, and the names for --example."
    } else {
        ""
    }
}

/// Whether standard input is a pipe or a file. An empty pipe counts, so that a failed command
/// upstream is not answered with the classic.
fn is_piped() -> bool {
    !io::stdin().is_terminal() && !stdin_is_null()
}

/// Whether standard input is `/dev/null`, which scripts and schedulers hand a program when they
/// mean to give it no input.
#[cfg(unix)]
fn stdin_is_null() -> bool {
    use std::fs::{self, File};
    use std::os::fd::AsFd;
    use std::os::unix::fs::{FileTypeExt, MetadataExt};

    let compare = || -> io::Result<bool> {
        let stdin = File::from(io::stdin().as_fd().try_clone_to_owned()?).metadata()?;
        Ok(stdin.file_type().is_char_device() && stdin.rdev() == fs::metadata("/dev/null")?.rdev())
    };
    compare().unwrap_or(false)
}

/// Whether standard input is `NUL`. The only other character device is a console, which the caller
/// has ruled out.
#[cfg(windows)]
fn stdin_is_null() -> bool {
    winapi_util::file::typ(winapi_util::HandleRef::stdin()).is_ok_and(|kind| kind.is_char())
}

/// Whether SOURCE is itself a grid. A file of that name wins, and a mistyped file name is not taken
/// for a grid.
fn is_typed_grid(given: &Path) -> bool {
    let text = given.to_string_lossy();
    // `K` and `P` are the only letters that a grid has: they mark the knight and the princess.
    let is_all_numbers = text.contains([' ', '\t', ',', ';', '|'])
        && !text.contains(|c: char| c.is_alphabetic() && !"KP".contains(c));
    let has_brackets = text.contains(['[', '{']) || text.matches('(').count() > 1;
    let has_extension = text
        .rsplit_once('.')
        .is_some_and(|(_, end)| !end.is_empty() && end.chars().all(|c| c.is_ascii_alphabetic()));
    let is_grid_on_one_line = !has_extension && (is_all_numbers || has_brackets);
    !given.exists() && (text.contains('\n') || is_grid_on_one_line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_grid_is_told_from_a_missing_file() {
        for grid in ["[[1]]", "Input: [[1,2]].", "((1,2),(3,4))", "-2 3", "1;2", "1 2\nsee a.txt"] {
            assert!(is_typed_grid(Path::new(grid)), "{grid}");
        }
        for file in ["rooms", "12", "my rooms", "rooms (1)", "rooms[1].json", "1, 2.csv"] {
            assert!(!is_typed_grid(Path::new(file)), "{file}");
        }
    }

    #[test]
    fn a_file_wins_over_a_grid_of_the_same_name() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("[[1]]");
        assert!(is_typed_grid(&path));
        std::fs::write(&path, "[[2]]").unwrap();
        assert!(!is_typed_grid(&path));
    }
}
