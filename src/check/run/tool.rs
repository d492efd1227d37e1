//! How to start a compiler, an interpreter or a compiled solution.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::system::files::shown;

#[derive(Clone, Default)]
pub struct Tool {
    /// Its possible names. The first that starts is used.
    pub programs: Vec<PathBuf>,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    /// Folders that it may read, apart from the system's, the toolchains' and the solution's.
    pub libraries: Vec<PathBuf>,
    /// A folder in which it may write, apart from the temporary one.
    pub cache: Option<PathBuf>,
}

impl Tool {
    /// `programs` and `arguments` are lists of words, separated by spaces.
    pub fn new(programs: &str, arguments: &str) -> Self {
        let programs = programs.split_whitespace().map(PathBuf::from).collect();
        Self { programs, ..Self::default() }.with_words(arguments)
    }

    /// Adds one argument.
    pub fn with(mut self, argument: impl Into<OsString>) -> Self {
        self.arguments.push(argument.into());
        self
    }

    pub fn with_all(self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        arguments.into_iter().fold(self, Self::with)
    }

    /// Adds an argument for each word.
    pub fn with_words(self, arguments: &str) -> Self {
        self.with_all(arguments.split_whitespace())
    }

    pub fn with_variable(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.environment.push((name, value.into()));
        self
    }

    /// The error for when none of its programs starts. `details` are what one of them said.
    pub fn missing(&self, language: &str, details: &[String]) -> anyhow::Error {
        let programs: Vec<_> = self.programs.iter().map(|program| shown(program)).collect();
        let programs = programs.join(" or ");
        let details: String = details.iter().flat_map(|line| ["\n", line]).collect();
        anyhow::anyhow!(
            "checking {language} needs {programs}, and finds none on the PATH that starts{details}"
        )
    }
}
