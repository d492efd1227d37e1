//! The values of an option, as the command line, a lesson page and the screen all spell them.

pub use strum::{EnumMessage, IntoStaticStr, VariantArray};

/// An enum has this once it derives the three traits above.
pub trait Named: Copy + PartialEq + VariantArray + EnumMessage + Into<&'static str> {
    const ALL: &'static [Self] = Self::VARIANTS;

    fn name(self) -> &'static str {
        self.into()
    }

    /// The variant's `message`, or nothing.
    fn help(self) -> &'static str {
        self.get_message().unwrap_or_default()
    }

    /// Understands a variant's other spellings too.
    fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|value| value.get_serializations().contains(&word))
    }
}

impl<T: Copy + PartialEq + VariantArray + EnumMessage + Into<&'static str>> Named for T {}
