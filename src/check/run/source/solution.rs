//! A learner's file, and what its words alone tell.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::tokens::{self, closing_bracket, text_at, text_before};
use crate::check::run::unfit::Unfit;
use crate::system::files::shown;

/// What LeetCode, InterviewBit and GeeksforGeeks call the method, in lower case and run together.
const ENTRY_NAMES: &[&str] = &["calculateminimumhp", "minpoints", "mininitialpoints"];

#[derive(Clone)]
pub struct Solution {
    /// The path as it was given, safe to show.
    pub name: String,
    /// The absolute path, as the tools run in a folder of their own.
    pub path: PathBuf,
    pub text: String,
}

impl Solution {
    pub fn read(path: &Path) -> Result<Self> {
        const MAX_BYTES: u64 = 1 << 20;
        let name = shown(path);
        let mut bytes = Vec::new();
        let count = File::open(path)
            .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {name}"))?;
        ensure!(count as u64 <= MAX_BYTES, "{name} is over 1 MiB, too large for a solution");
        let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n");
        Ok(Self { name, path: path::absolute(path)?, text })
    }

    /// The folder of the file, where its imports are.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// Each spelling of the method's name in the file, for a driver to look up; fails if none.
    pub fn entry_names(&self) -> Result<Vec<&str>> {
        let names: BTreeSet<_> = words_of(&self.text).filter(|word| is_entry_name(word)).collect();
        ensure!(!names.is_empty(), self.lacks("calculateMinimumHP"));
        Ok(names.into_iter().collect())
    }

    pub fn mentions_standard_input(&self) -> bool {
        const READERS: &str = "cin scanf getchar fgets fread stdin Stdin input readFileSync \
                               readSync readline Scan Scanf Scanln Scanner";
        words_of(&self.text).any(|word| READERS.split(' ').any(|reader| reader == word))
    }

    /// Whether it seems to define the method, in whatever language, and not only to call it.
    pub fn defines_method(&self) -> bool {
        let tokens = tokens::tokens(&self.text);
        let is_definition = |index: usize| match text_at(&tokens, index + 1) {
            _ if matches!(text_before(&tokens, index), "def" | "fn" | "func" | "function") => true,
            // `name = function ...` defines it, but `name = require(...)` only imports it.
            "=" | ":=" | ":" => text_at(&tokens, index + 2) != "require",
            // `name(...)` defines it if a body, a return type or the like follows.
            "(" if !matches!(text_before(&tokens, index), "." | "?." | "->") => {
                let after =
                    closing_bracket(&tokens, index + 1).map_or("", |it| text_at(&tokens, it + 1));
                matches!(after, "{" | ":" | "->" | "const" | "override" | "noexcept" | "throws")
            }
            _ => false,
        };
        (0..tokens.len()).any(|index| is_entry_name(tokens[index].text) && is_definition(index))
    }

    /// Whether a name of the method, such as `calculateMinimumHP`, stands before a `(` in the file.
    pub fn calls_method(&self) -> bool {
        let tokens = tokens::tokens(&self.text);
        tokens.windows(2).any(|pair| is_entry_name(pair[0].text) && pair[1].text == "(")
    }

    /// Whether it brings in the file at `path`. Java does that by using the class.
    pub fn imports(&self, path: &Path) -> bool {
        let stem = path.file_stem().unwrap_or_default();
        if path.extension().is_some_and(|end| end == "java") {
            let tokens = tokens::tokens(&self.text);
            let uses: Vec<_> =
                (0..tokens.len()).filter(|&index| stem == tokens[index].text).collect();
            let declares_it = uses.iter().any(|&index| text_before(&tokens, index) == "class");
            return !uses.is_empty() && !declares_it;
        }
        let is_keyword = |word| matches!(word, "import" | "include" | "require" | "mod");
        let lines = self.text.lines().filter(|line| words_of(line).any(is_keyword));
        lines.flat_map(words_of).any(|word| word == stem)
    }

    /// The error for a file that does not define `method`.
    pub fn lacks(&self, method: &str) -> Unfit {
        let cause = format!(
            "has no method {method}. Give it that name, or check a program that reads its own \
             input with `dungeon check -- COMMAND`"
        );
        let is_empty = self.text.trim().is_empty();
        self.unfit(if is_empty { "is empty. Was it saved?".into() } else { cause })
    }

    /// The error for this file, which can get no verdict because of `cause`.
    pub fn unfit(&self, cause: String) -> Unfit {
        Unfit { name: self.name.clone(), cause, ..Unfit::default() }
    }
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Whether `word` is one of the names that judges give the method.
pub fn is_entry_name(word: &str) -> bool {
    ENTRY_NAMES.contains(&word.replace('_', "").to_lowercase().as_str())
}
