//! A whole number as it is being typed.

use std::fmt::{self, Display};

use super::Action;

#[derive(Clone, Default)]
pub struct Typed(String);

impl Typed {
    pub const CURSOR: &str = "_";

    /// Takes a digit, a leading sign or an erase, and says whether `action` was one.
    pub fn accept(&mut self, action: Action) -> bool {
        const MAX_CHARACTERS: usize = 20;
        match action {
            Action::Type(c @ '0'..='9') if self.0.len() < MAX_CHARACTERS => self.0.push(c),
            Action::Type(sign @ ('-' | '+')) => self.0 = sign.into(),
            Action::Erase => return self.0.pop().is_some(),
            _ => return false,
        }
        true
    }

    pub fn value<T: std::str::FromStr>(&self) -> Option<T> {
        self.0.parse().ok()
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(number: impl Display) -> Self {
        Self(number.to_string())
    }
}

/// Writes the digits with the cursor after them.
impl Display for Typed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.0, Self::CURSOR)
    }
}
