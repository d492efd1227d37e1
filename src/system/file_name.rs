//! The name of a file as people type it, drag it in, or have it completed.

use std::fs;
use std::path::{PathBuf, is_separator};

/// The path that a typed `line` names. No shell has seen it, so `~` and quotes are resolved here.
pub fn path_of(line: &str) -> PathBuf {
    let name = unquoted(line);
    let in_home = name.strip_prefix('~').and_then(|rest| rest.strip_prefix(is_separator));
    match (in_home, std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => name.into(),
    }
}

/// `line` without a shell's quoting, if that makes one word of it. So `Bob's rooms.csv` stays as it
/// is.
fn unquoted(line: &str) -> String {
    if cfg!(windows) {
        let inside_quotes = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        return inside_quotes.unwrap_or(line).into();
    }
    let has_quoting = line.starts_with(['\'', '"']) || line.contains('\\');
    match shlex::split(line).as_deref() {
        Some([word]) if has_quoting => word.clone(),
        _ => line.into(),
    }
}

pub struct Completion {
    pub line: String,
    /// The names that begin with what was typed, in order.
    pub names: Vec<String>,
}

/// Completes the file name in `line` as far as it is certain. It reads a folder, which may be slow.
pub fn complete(line: &str) -> Completion {
    let line = unquoted(line);
    let (folder, start) = line.split_at(line.rfind(is_separator).map_or(0, |at| at + 1));
    let listing = fs::read_dir(if folder.is_empty() { ".".into() } else { path_of(folder) });
    let name_of = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let is_hidden = start.is_empty() && name.starts_with('.');
        let is_wanted = name.starts_with(start) && !is_hidden;
        is_wanted.then(|| if entry.path().is_dir() { name + "/" } else { name })
    };
    let mut names: Vec<_> = listing.into_iter().flatten().flatten().filter_map(name_of).collect();
    names.sort();
    // In sorted names, what the first and the last share is what they all share.
    let shared: String = match (names.first(), names.last()) {
        (Some(first), Some(last)) => {
            first.chars().zip(last.chars()).map_while(|(a, b)| (a == b).then_some(a)).collect()
        }
        _ => start.into(),
    };
    Completion { line: format!("{folder}{shared}"), names }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn a_dragged_path_loses_its_quoting_and_a_typed_one_keeps_its_letters() {
        for (line, name) in [
            (r"my\ rooms\ \(1\).csv", "my rooms (1).csv"),
            ("'/a b/c.json'", "/a b/c.json"),
            (r"'Bob'\''s.csv'", "Bob's.csv"),
            ("\"a b.txt\"", "a b.txt"),
            ("Bob's rooms.csv", "Bob's rooms.csv"),
            ("my rooms #2.csv", "my rooms #2.csv"),
        ] {
            assert_eq!(path_of(line), PathBuf::from(name), "{line}");
        }
    }

    #[test]
    fn a_name_is_completed_as_far_as_it_is_certain() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("maps")).unwrap();
        for name in ["my room é.csv", "my room è.csv", ".hidden"] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        let base = format!("{}/", folder.path().display());
        let completed = |start: &str| {
            let Completion { line, names } = complete(&format!("{base}{start}"));
            (line[base.len()..].to_owned(), names.len())
        };
        assert_eq!(completed(""), ("m".into(), 3));
        assert_eq!(completed("ma"), ("maps/".into(), 1));
        assert_eq!(completed("my"), ("my room ".into(), 2));
        assert_eq!(completed("."), (".hidden".into(), 1));
        assert_eq!(completed("x/y"), ("x/y".into(), 0));
    }
}
