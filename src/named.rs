//! The values of an option, as the command line, a lesson page and the screen all spell them.

pub use strum::{EnumMessage, IntoStaticStr, VariantArray};

/// An enum has this once it derives the three traits above.
pub trait Named: Copy + PartialEq + VariantArray + EnumMessage + Into<&'static str> {
    const ALL: &'static [Self] = Self::VARIANTS;

    fn name(self) -> &'static str {
        self.into()
    }

    /// The variant's `message`, or nothing. It is shown in `--help`, and in sentences on screen and
    /// in reports.
    fn description(self) -> &'static str {
        self.get_message().unwrap_or_default()
    }

    /// The variant that `word` names, in any of its spellings.
    fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|value| value.get_serializations().contains(&word))
    }
}

impl<T: Copy + PartialEq + VariantArray + EnumMessage + Into<&'static str>> Named for T {}

/// For serde's `with`: saves an `Option` of a [`Named`] value as its name, or as null.
pub mod optional {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::named::Named;

    pub fn serialize<T: Named, S: Serializer>(value: &Option<T>, to: S) -> Result<S::Ok, S::Error> {
        value.map(Named::name).serialize(to)
    }

    pub fn deserialize<'de, T: Named, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<T>, D::Error> {
        let Some(name) = Option::<String>::deserialize(from)? else { return Ok(None) };
        let value = T::named(&name).ok_or_else(|| Error::custom(format!("unknown name {name}")))?;
        Ok(Some(value))
    }
}
