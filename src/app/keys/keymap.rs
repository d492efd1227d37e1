//! The keys in force on one screen.

use super::key::Key;
use super::table::{Binding, KeySet};
use crate::app::Action;

/// Where two sets bind a key, the first has it.
pub struct Keymap {
    /// The keys that this screen is about. Only these reach the footer.
    pub shown: Vec<KeySet>,
    pub others: Vec<KeySet>,
}

impl Keymap {
    /// A keymap of these sets, all of which may reach the footer.
    pub fn of(shown: impl Into<Vec<KeySet>>) -> Self {
        Self { shown: shown.into(), others: Vec::new() }
    }

    /// Every binding in order, even one whose keys an earlier binding has taken.
    pub fn bindings(&self) -> impl Iterator<Item = &'static Binding> {
        self.shown.iter().chain(&self.others).flat_map(|key_set| key_set.bindings())
    }

    pub fn is_bound(&self, key: Key) -> bool {
        self.bindings().any(|binding| binding.keys.contains(&key))
    }

    /// Whether a number can be typed on this screen, so that a pasted one is not read as a dungeon.
    /// The sign of that is a key that erases, except in the menu, where it erases letters.
    pub fn takes_numbers(&self) -> bool {
        self.bindings().any(|binding| binding.action == Action::Erase)
            && !self.shown.contains(&KeySet::Menu)
    }

    /// What `key` means here. A character that nothing binds is typed.
    pub fn action(&self, key: Key) -> Option<Action> {
        let typed = if let Key::Char(c) = key { Some(Action::Type(c)) } else { None };
        let binding = self.bindings().find(|binding| binding.keys.contains(&key));
        binding.map(|binding| binding.action).or(typed)
    }

    /// Each binding that can be reached, with the keys that reach it.
    #[cfg(test)]
    pub fn entries(&self) -> Vec<(&'static Binding, Vec<Key>)> {
        reachable(self.bindings())
    }

    /// Each binding that this screen is about and that can be reached, with the keys that reach it.
    pub fn shown_entries(&self) -> Vec<(&'static Binding, Vec<Key>)> {
        reachable(self.shown.iter().flat_map(|key_set| key_set.bindings()))
    }
}

/// Gives each binding the keys that no earlier one has taken, and drops any that is left with none.
fn reachable(
    bindings: impl Iterator<Item = &'static Binding>,
) -> Vec<(&'static Binding, Vec<Key>)> {
    let mut entries = Vec::new();
    let mut taken = Vec::new();
    for binding in bindings {
        let keys: Vec<_> =
            binding.keys.iter().copied().filter(|key| !taken.contains(key)).collect();
        taken.extend(binding.keys);
        if !keys.is_empty() {
            entries.push((binding, keys));
        }
    }
    entries
}
