//! Where a dungeon came from: what to call it, and how to ask for it again.

use std::path::{Path, PathBuf};

use crate::dungeon::Dungeon;
use crate::dungeon::examples::Example;
use crate::dungeon::read::{Choices, Reading};
use crate::generate::Recipe;
use crate::named::Named;
use crate::system::files::shown;

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Example(&'static Example),
    Random(Recipe),
    File(PathBuf, Choices),
    Piped,
    Typed,
    Pasted,
    /// Written out on a page of a lesson.
    Lesson,
    /// A test case that `check` gives to a solution.
    Check,
}

/// A dungeon, with where it came from.
#[derive(Clone)]
pub struct Loaded {
    pub dungeon: Dungeon,
    pub origin: Origin,
    /// What the reader skipped or interpreted.
    pub notes: Vec<String>,
}

impl Loaded {
    pub fn new(dungeon: Dungeon, origin: Origin) -> Self {
        Self { dungeon, origin, notes: Vec::new() }
    }

    /// The dungeon that the reader found in a text, with its notes.
    pub fn read(Reading { dungeon, notes }: Reading, origin: Origin) -> Self {
        Self { dungeon, origin, notes }
    }

    pub fn example(example: &'static Example) -> Self {
        Self::new(example.dungeon(), Origin::Example(example))
    }

    pub fn random(recipe: Recipe) -> Result<Self, String> {
        Ok(Self::new(recipe.generate()?, Origin::Random(recipe)))
    }
}

impl Origin {
    /// What the header calls the dungeon.
    pub fn name(&self) -> String {
        match self {
            Self::Example(example) => example.name.into(),
            Self::Random(recipe) => recipe.label(),
            Self::File(path, _) => shown(path.file_name().map_or(path, Path::new)),
            Self::Piped => "piped".into(),
            Self::Typed => "typed".into(),
            Self::Pasted => "pasted".into(),
            Self::Lesson => "from the lesson".into(),
            Self::Check => "test case".into(),
        }
    }

    /// Makes the dungeon again, if it is an example or a random one. No other origin says what its
    /// rooms were.
    pub fn remade(&self) -> Option<Loaded> {
        match *self {
            Self::Example(example) => Some(Loaded::example(example)),
            Self::Random(recipe) => Loaded::random(recipe).ok(),
            _ => None,
        }
    }

    /// The command-line arguments that load the dungeon again. `None` if only its grid, written
    /// out, could.
    pub fn arguments(&self) -> Option<Vec<String>> {
        match self {
            Self::Example(example) => Some(vec!["--example".into(), example.name.into()]),
            Self::Random(recipe) => Some(recipe.options()),
            Self::File(path, choices) => {
                let name = path.to_str().filter(|&name| name == shown(path))?;
                // A bare name could be taken for an option or a command.
                let is_plain = name.contains(['.', '/']) && !name.starts_with('-');
                let mut arguments = vec![if is_plain { name.into() } else { format!("./{name}") }];
                if let Some(case) = choices.case {
                    arguments.extend(["--case".into(), case.to_string()]);
                }
                if let Some(first_line) = choices.first_line {
                    arguments.extend(["--first-line".into(), first_line.name().into()]);
                }
                Some(arguments)
            }
            _ => None,
        }
    }
}
