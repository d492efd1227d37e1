//! The values of an option, as the command line, a lesson page and the screen all spell them.

pub trait Named: Copy + PartialEq + 'static {
    const ALL: &'static [Self];

    /// The word that is typed, and a line of help, which may be empty.
    fn described(self) -> (&'static str, &'static str);

    /// Other spellings, which are understood and never shown.
    fn aliases(self) -> &'static [&'static str] {
        &[]
    }

    fn name(self) -> &'static str {
        self.described().0
    }

    fn named(word: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|value| value.name() == word || value.aliases().contains(&word))
    }
}
