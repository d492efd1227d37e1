//! Tells an attempt at the problem from what was handed in with it.

use std::path::Path;

use super::outcome::MarkOutcome;
use crate::check::run::source::Solution;
use crate::check::run::{Toolchain, advice_on};

/// The file, if it is in a language that can be checked and defines the method.
pub fn read_if_solution(file: &Path) -> Option<Solution> {
    if !file.is_file() || Toolchain::of(file).is_err() {
        return None;
    }
    Solution::read(file).ok().filter(Solution::defines_method)
}

/// Why `file` is skipped or cannot be run, or `None` if it is to be run. `solutions` are those of
/// the whole class. In doubt a file is run, so that its row asks for a person.
pub fn outcome_without_running(file: &Path, solutions: &[Solution]) -> Option<MarkOutcome> {
    let not_run = |cause: &str| Some(MarkOutcome::NotRun(cause.into()));
    // Reading a pipe or a device could wait for ever.
    if !file.is_file() {
        return not_run("is not a file that can be read. Check it by itself");
    }
    if let Some(advice) = advice_on(file) {
        return not_run(advice);
    }
    let source = Solution::read(file).ok();
    let is_solution = source
        .as_ref()
        .is_some_and(|source| !source.text.contains('\0') && source.defines_method());
    if Toolchain::of(file).is_err() {
        if is_solution && lowercase_stem(file) != "readme" {
            return not_run(
                "seems to hold a solution. Save that with the extension of its language",
            );
        }
        return Some(MarkOutcome::Skipped("not in a language that can be checked"));
    }
    if !is_solution && source.is_some_and(|source| serves_a_solution(&source, solutions)) {
        return Some(MarkOutcome::Skipped("a test, main or helper of a solution"));
    }
    None
}

pub fn is_test_folder(folder: &Path) -> bool {
    folder.ends_with("test") || folder.ends_with("tests")
}

/// Whether `source`, which does not define the method, is a test, a main or a helper of one of
/// `solutions` in its own project.
fn serves_a_solution(source: &Solution, solutions: &[Solution]) -> bool {
    let name = lowercase_stem(&source.path);
    if name == "__init__" {
        return true;
    }
    let is_named_like_a_helper = name.starts_with("test")
        || ["test", "tests", "_spec"].iter().any(|end| name.ends_with(end))
        || ["main", "setup", "driver"].contains(&name.as_str());
    let project = project_folder(source);
    let in_project: Vec<_> =
        solutions.iter().filter(|solution| solution.path.starts_with(project)).collect();
    // Among the solutions of many students, a `main.py` may be somebody's whole attempt.
    let is_by_same_student =
        matches!(in_project[..], [only] if only.path.extension() == source.path.extension());
    if is_by_same_student && is_named_like_a_helper {
        return true;
    }
    let calls_method = source.calls_method();
    in_project.iter().any(|solution| {
        let is_related =
            is_named_like_a_helper || is_by_same_student || source.imports(&solution.path);
        solution.imports(&source.path) || (calls_method && is_related)
    })
}

/// The folder of `source`, or for a file such as `ann/tests/unit/a.py` the one that holds `tests`.
fn project_folder(source: &Solution) -> &Path {
    const MAX_TEST_DEPTH: usize = 3;
    let mut above = source.folder().ancestors().take(MAX_TEST_DEPTH);
    let tests = above.find(|folder| is_test_folder(folder));
    tests.and_then(Path::parent).unwrap_or(source.folder())
}

fn lowercase_stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}
