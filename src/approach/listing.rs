//! The code shown beside the steps. A trailing `@tag` comment ties a line to the steps that run it.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    #[default]
    Python,
    #[value(alias = "c++")]
    Cpp,
    Java,
    Rust,
}

impl Language {
    pub fn title(self) -> &'static str {
        match self {
            Self::Python => "Python",
            Self::Cpp => "C++",
            Self::Java => "Java",
            Self::Rust => "Rust",
        }
    }
}

#[derive(Debug)]
pub struct Listing {
    pub language: Language,
    pub source: &'static str,
}

macro_rules! listing {
    ($language:ident, $file:literal) => {
        $crate::approach::Listing {
            language: $crate::approach::Language::$language,
            source: include_str!(concat!("../../assets/listings/", $file)),
        }
    };
}
pub(super) use listing;

impl Listing {
    /// Each line without its tags, and whether it has one of `tags`.
    pub fn lines(&self, tags: &[&str]) -> Vec<(&'static str, bool)> {
        let untagged = |line: &'static str| match line.split_once(" @") {
            Some((code, own)) => {
                let is_current = own.split(" @").any(|tag| tags.contains(&tag));
                (code.trim_end_matches(['#', '/', ' ']), is_current)
            }
            None => (line, false),
        };
        self.source.lines().map(untagged).collect()
    }
}
