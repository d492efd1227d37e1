//! A file name with a place for a number, such as `step-%02d.png`.

use std::path::{Path, PathBuf};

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

    pub fn filled(&self, number: usize, suffix: &str) -> PathBuf {
        let Self { path, before, digits, after } = self;
        path.with_file_name(format!("{before}{number:0digits$}{suffix}{after}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_goes_only_where_the_name_asks_for_it() {
        let filled = |name| Pattern::in_name(Path::new(name)).map(|pattern| pattern.filled(7, ""));
        assert_eq!(filled("a/step-%02d.png"), Some("a/step-07.png".into()));
        assert_eq!(filled("%d.svg"), Some("7.svg".into()));
        assert_eq!(filled("50% dark-%03d.png"), Some("50% dark-007.png".into()));
        for plain in ["step.png", "100%.png", "%d/step.png", "my%20dungeon.png"] {
            assert_eq!(filled(plain), None, "{plain}");
        }
    }
}
