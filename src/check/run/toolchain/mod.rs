//! The languages that a solution can be in. Each is a file here, a driver and a starter.

mod c;
mod cpp;
mod go;
mod java;
mod language;
mod node;
mod python;
mod rust;
mod sanitizers;

use std::path::Path;

use super::unfit::Unfit;
use crate::system::files::shown;
pub use language::{Build, Crash, Program, Purpose, SourceLanguage, Toolchain};

static TOOLCHAINS: &[&Toolchain] = &[
    &python::PYTHON,
    &c::C,
    &cpp::CPP,
    &java::JAVA,
    &node::JAVASCRIPT,
    &node::TYPESCRIPT,
    &go::GO,
    &rust::RUST,
];

/// The extensions of other files that may hold a solution, and what to do about each kind.
const UNREADABLE: [(&str, &str); 3] = [
    ("zip tar gz tgz bz2 xz zst 7z rar jar", "is an archive. Unpack it, and check the folder"),
    ("ipynb", "is a notebook. Save its code as a .py file, and check that"),
    (
        "clj cs dart erl ex exs fs groovy hs jl kt kts lisp lua m ml nim pas php pl r rb rkt scala \
         scm swift vb zig",
        "is in a language that cannot be checked. Read it, or make it a whole program for \
         `dungeon check -- COMMAND`",
    ),
];

fn has_extension(path: &Path, extensions: &str) -> bool {
    path.extension().is_some_and(|end| extensions.split(' ').any(|it| end.eq_ignore_ascii_case(it)))
}

/// What to say of a file that may hold a solution, in a form that we cannot run.
pub fn advice_on(path: &Path) -> Option<&'static str> {
    let (_, advice) =
        UNREADABLE.into_iter().find(|(extensions, _)| has_extension(path, extensions))?;
    Some(advice)
}

impl Toolchain {
    /// The toolchain for a file, by its extension.
    pub fn of(path: &Path) -> Result<&'static Self, Unfit> {
        TOOLCHAINS.iter().copied().find(|it| has_extension(path, it.extensions)).ok_or_else(|| {
            let known: Vec<_> = TOOLCHAINS.iter().flat_map(|it| it.extensions.split(' ')).collect();
            let otherwise = format!(
                "is in no language that is known: the name must end in .{}. \
                 To check a whole program, use `dungeon check -- COMMAND`",
                known.join(", ."),
            );
            let cause = advice_on(path).map_or(otherwise, String::from);
            Unfit { name: shown(path), cause, ..Unfit::default() }
        })
    }
}
