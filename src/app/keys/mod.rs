//! Keys, and what they mean where. The meanings themselves are in `table`.

mod table;

use super::{Action, Direction as To, ModeName};
use crate::named::Named;
use Key::{Char, Ctrl, Shift};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    /// A terminal sends the same for Esc and then this letter, if they come close together.
    Alt(char),
    Arrow(To),
    Shift(To),
    Named(&'static str),
}

impl Key {
    pub const PAGE_UP: Self = Self::Named("PgUp");
    pub const PAGE_DOWN: Self = Self::Named("PgDn");
    pub const HOME: Self = Self::Named("Home");
    pub const END: Self = Self::Named("End");
    pub const ENTER: Self = Self::Named("Enter");
    pub const ESC: Self = Self::Named("Esc");
    pub const TAB: Self = Self::Named("Tab");
    pub const BACKSPACE: Self = Self::Named("Bksp");
    pub const DELETE: Self = Self::Named("Del");
    pub const INTERRUPT: Self = Ctrl('c');
    pub const SUSPEND: Self = Ctrl('z');
    pub const CAN_SUSPEND: bool = cfg!(unix);
    /// Any key that nothing could be bound to.
    pub const OTHER: Self = Self::Named("That key");

    /// In ASCII an arrow is spelled out, since `>` would name another key.
    pub fn label(self, ascii: bool) -> String {
        match self {
            Char(' ') => "Space".into(),
            Char(c) => c.into(),
            Ctrl(c) => format!("Ctrl-{}", c.to_ascii_uppercase()),
            Self::Alt(c) => format!("Alt-{}", c.to_ascii_uppercase()),
            Shift(to) => format!("Shift-{}", Self::Arrow(to).label(ascii)),
            Self::Named(name) => name.into(),
            Self::Arrow(to) if ascii => format!("{to:?}"),
            Self::Arrow(To::Up) => "↑".into(),
            Self::Arrow(To::Down) => "↓".into(),
            Self::Arrow(To::Left) => "←".into(),
            Self::Arrow(To::Right) => "→".into(),
        }
    }
}

/// The headings of the menu and the help, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    /// The open mode's own keys.
    Here,
    Study,
    Explore,
    Teach,
    General,
}

#[derive(Clone, Copy)]
pub struct Binding {
    pub group: Group,
    pub keys: &'static [Key],
    pub action: Action,
    pub label: &'static str,
    /// The word in the footer, if it stands there. Neighbours with one word share a place.
    pub hint: &'static str,
    /// A sentence for the menu, whose words the filter finds as well.
    pub about: &'static str,
}

impl Binding {
    const fn footer(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }
}

/// Which keys apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Mode(ModeName),
    Lesson,
    /// A page that keeps the reader to its own steps.
    Guided,
    Question,
    /// The editor, on the dungeon of an open page.
    WhatIf,
    /// To go on with the lesson where an earlier run left it.
    Offer,
    Menu,
    CommandPalette,
    Form,
    Prompt,
    FilePrompt,
    Message,
}

impl Context {
    fn bindings(self) -> impl Iterator<Item = &'static Binding> {
        self.tables().iter().copied().flatten()
    }
}

/// The keys in force. Where two contexts bind a key, the first has it.
pub struct Keymap(pub Vec<Context>);

impl Keymap {
    fn all(&self) -> impl Iterator<Item = &'static Binding> {
        self.0.iter().flat_map(|context| context.bindings())
    }

    pub fn is_bound(&self, key: Key) -> bool {
        self.all().any(|binding| binding.keys.contains(&key))
    }

    /// Whether a number is awaited.
    pub fn takes_numbers(&self) -> bool {
        use ModeName::{Edit, Play, Practice, Quiz};
        self.0.iter().any(|context| {
            matches!(
                context,
                Context::Form | Context::Question | Context::Mode(Edit | Quiz | Play | Practice)
            )
        })
    }

    /// A character that nothing binds is typed.
    pub fn action(&self, key: Key) -> Option<Action> {
        let typed = if let Char(c) = key { Some(Action::Type(c)) } else { None };
        self.all()
            .find(|binding| binding.keys.contains(&key))
            .map(|binding| binding.action)
            .or(typed)
    }

    /// Each binding that can be reached, with the keys that reach it.
    pub fn entries(&self) -> Vec<(&'static Binding, Vec<Key>)> {
        let (mut entries, mut taken) = (Vec::new(), Vec::new());
        for binding in self.all() {
            let keys: Vec<_> =
                binding.keys.iter().copied().filter(|key| !taken.contains(key)).collect();
            taken.extend(binding.keys);
            if !keys.is_empty() {
                entries.push((binding, keys));
            }
        }
        entries
    }

    /// What can be done from the steps, and so, by leaving it, from any mode.
    pub fn commands() -> &'static [Binding] {
        table::WATCH
    }

    /// The heading for [`Group::Here`].
    pub fn place(&self) -> String {
        let name = match self.0.first() {
            Some(Context::Mode(mode)) => mode.name(),
            Some(
                Context::Lesson
                | Context::Guided
                | Context::Question
                | Context::WhatIf
                | Context::Offer,
            ) => "lesson",
            _ => "here",
        };
        name[..1].to_uppercase() + &name[1..]
    }
}

/// The first key for `action`, for a sentence that names it.
pub fn key_for(action: Action, mode: ModeName) -> Option<Key> {
    let binding = Context::Mode(mode).bindings().find(|binding| binding.action == action)?;
    binding.keys.first().copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contexts() -> impl Iterator<Item = Context> {
        use Context::*;
        let modes = ModeName::ALL.iter().copied().map(Mode);
        modes.chain([Mode(ModeName::Practice), Lesson, Guided, Question, WhatIf, Offer]).chain([
            Menu,
            CommandPalette,
            Form,
            Prompt,
            FilePrompt,
            Message,
        ])
    }

    #[test]
    fn no_context_binds_a_key_twice() {
        for context in contexts() {
            let keys: Vec<_> = context.bindings().flat_map(|binding| binding.keys).collect();
            for (index, key) in keys.iter().enumerate() {
                assert!(!keys[..index].contains(key), "{key:?} in {context:?}");
            }
        }
    }

    #[test]
    fn every_label_fits_its_column() {
        for Binding { label, about, .. } in contexts().flat_map(Context::bindings) {
            assert!(label.len() <= 19 && about.len() <= 76, "{label}");
        }
    }

    #[test]
    fn the_manual_lists_every_key() {
        let manual = include_str!("../../../docs/usage.md");
        for key in contexts().flat_map(Context::bindings).flat_map(|binding| binding.keys) {
            let is_listed = manual.contains(&format!("`{}`", key.label(false)));
            assert!(is_listed || matches!(key, Shift(_)), "{key:?}");
        }
    }
}
