//! Finds a class's files, and tells the attempts from what was handed in with them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::outcome::Outcome;
use crate::check::run::source::Solution;
use crate::check::run::{Toolchain, advice_on};
use crate::system::files::shown;

/// Folders that tools fill, whose files nobody handed in.
const GENERATED: [&str; 5] = ["__MACOSX", "__pycache__", "node_modules", "site-packages", "venv"];
/// A folder of any name that holds one of these is such a folder.
const SIGNS_OF_A_TOOL: [&str; 4] = ["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "CMakeCache.txt"];

/// The files that `paths` name, and those in and below the folders, each folder in order of name.
pub fn submissions(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        let kind = fs::metadata(path).with_context(|| format!("cannot open {}", shown(path)))?;
        if kind.is_dir() {
            files.extend(files_in(path).with_context(|| format!("cannot list {}", shown(path)))?);
        } else {
            files.push(path.clone());
        }
    }
    Ok(files)
}

/// Those of `files` that define the method.
pub fn solutions_among(files: &[PathBuf]) -> Vec<Solution> {
    let code = files.iter().filter(|file| file.is_file() && Toolchain::of(file).is_ok());
    code.filter_map(|file| Solution::read(file).ok()).filter(Solution::defines_method).collect()
}

/// A link to a folder is not followed. It is listed, as is a folder that cannot be read.
fn files_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut entries = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
    entries.sort_by_cached_key(|entry| (entry.file_name().to_ascii_lowercase(), entry.file_name()));
    let mut files = Vec::new();
    for entry in entries {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_a_tools = SIGNS_OF_A_TOOL.iter().any(|sign| entry.path().join(sign).exists());
        if name.starts_with('.') || GENERATED.contains(&name.as_str()) || is_a_tools {
            continue;
        }
        let is_folder = entry.file_type()?.is_dir();
        let inside = is_folder.then(|| files_in(&entry.path()).ok()).flatten();
        files.extend(inside.unwrap_or_else(|| vec![entry.path()]));
    }
    Ok(files)
}

/// `None` for a file to run. In doubt it is run, so that its row asks for a person.
pub fn sorted_out(file: &Path, solutions: &[Solution]) -> Option<Outcome> {
    let not_run = |cause: &str| Some(Outcome::NotRun(cause.into()));
    // Reading a pipe or a device could wait for ever.
    if !file.is_file() {
        return not_run("is not a file that can be read. Check it by itself");
    } else if let Some(advice) = advice_on(file) {
        return not_run(advice);
    }
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let source = Solution::read(file).ok();
    let is_solution =
        source.as_ref().is_some_and(|it| !it.text.contains('\0') && it.defines_method());
    match Toolchain::of(file) {
        Ok(_) if !is_solution && goes_with_a_solution(&source?, &stem, solutions) => {
            Some(Outcome::Skipped("a test, main or helper of a solution"))
        }
        Ok(_) => None,
        Err(_) if is_solution && !stem.eq_ignore_ascii_case("readme") => {
            not_run("seems to hold a solution. Save that with the extension of its language")
        }
        Err(_) => Some(Outcome::Skipped("not in a language that can be checked")),
    }
}

/// Whether `source`, which does not define the method, serves one of `solutions` that is near it.
fn goes_with_a_solution(source: &Solution, stem: &str, solutions: &[Solution]) -> bool {
    let is_for_tests = |folder: &&Path| folder.ends_with("test") || folder.ends_with("tests");
    let tests = source.folder().ancestors().take(3).find(is_for_tests);
    let home = tests.and_then(Path::parent).unwrap_or(source.folder());
    let near: Vec<_> = solutions.iter().filter(|it| it.path.starts_with(home)).collect();
    let name = stem.to_lowercase();
    let has_usual_name = name.starts_with("test")
        || ["test", "tests", "_spec"].iter().any(|end| name.ends_with(end))
        || ["main", "setup", "driver"].contains(&name.as_str());
    // Among the solutions of many, a `main.py` may be somebody's whole attempt.
    let is_ones_own =
        matches!(near[..], [only] if only.path.extension() == source.path.extension());
    let calls_method = source.calls_method();
    let is_linked = |solution: &&Solution| {
        solution.imports(&source.path)
            || calls_method && (has_usual_name || is_ones_own || source.imports(&solution.path))
    };
    name == "__init__" || (is_ones_own && has_usual_name) || near.iter().any(is_linked)
}
