//! A file name with a place for a number, such as `step-%02d.png`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::system::files::{PendingFile, folder_of, shown};
use crate::system::saving::listed;
use crate::text::counted;

#[derive(Clone, Copy)]
pub struct Pattern<'a> {
    path: &'a Path,
    before: &'a str,
    /// A shorter number is padded with zeros.
    digits: usize,
    after: &'a str,
}

impl<'a> Pattern<'a> {
    /// Finds `%d`, or a form such as `%02d`, in the last part of `path`.
    pub fn in_name(path: &'a Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        name.match_indices('%').find_map(|(start, _)| {
            let (width, after) = name[start + 1..].split_once('d')?;
            let digits = match width.as_bytes() {
                [] => 1,
                [digit @ b'1'..=b'9'] | [b'0', digit @ b'1'..=b'9'] => usize::from(digit - b'0'),
                _ => return None,
            };
            Some(Self { path, before: &name[..start], digits, after })
        })
    }

    /// The pattern with at least as many digits as `last` has, so that the names sort in order. One
    /// that does not pad its numbers is unchanged.
    pub fn padded_for(self, last: usize) -> Self {
        let needed = if self.digits > 1 { last.to_string().len() } else { 1 };
        Self { digits: self.digits.max(needed), ..self }
    }

    /// Names the other files that would pass for slides of this series.
    pub fn note_of_leftovers(&self, series: &[PendingFile]) -> Option<String> {
        const MAX_LISTED: usize = 3;
        let ours: HashSet<_> = series.iter().filter_map(|file| file.path.file_name()).collect();
        let names = folder_of(self.path).read_dir().ok()?.flatten().map(|entry| entry.file_name());
        let others = names.filter(|name| !ours.contains(name.as_os_str()));
        let mut leftovers: Vec<_> =
            others.map(|name| shown(name.as_ref())).filter(|name| self.fits(name)).collect();
        leftovers.sort();
        let count = counted(leftovers.len(), "older file");
        Some(format!("The series is now mixed with {count}: {}.", listed(&leftovers, MAX_LISTED)?))
    }

    /// Whether `name` has the form of this pattern, with any number, and perhaps the letter of a
    /// split step's part, as in `06a`.
    fn fits(&self, name: &str) -> bool {
        let middle = name.strip_prefix(self.before).and_then(|rest| rest.strip_suffix(self.after));
        middle.is_some_and(|it| it.trim_end_matches(['a', 'b', 'c']).parse::<usize>().is_ok())
    }

    /// The name with `number` in its place, followed by the `letter` of a split step's part, if any.
    pub fn path_for(&self, number: usize, letter: &str) -> PathBuf {
        let Self { path, before, digits, after } = self;
        path.with_file_name(format!("{before}{number:0digits$}{letter}{after}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_goes_only_where_the_name_asks_for_it() {
        let filled =
            |name| Pattern::in_name(Path::new(name)).map(|pattern| pattern.path_for(7, ""));
        assert_eq!(filled("a/step-%02d.png"), Some("a/step-07.png".into()));
        assert_eq!(filled("%d.svg"), Some("7.svg".into()));
        assert_eq!(filled("50% dark-%03d.png"), Some("50% dark-007.png".into()));
        for plain in ["step.png", "100%.png", "%d/step.png", "my%20dungeon.png"] {
            assert_eq!(filled(plain), None, "{plain}");
        }
    }
}
