//! A key, and its name on screen.

use crate::app::Direction as To;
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
    /// A clicker's start button sends this and Esc in turn.
    pub const F5: Self = Self::Named("F5");
    pub const INTERRUPT: Self = Ctrl('c');
    pub const SUSPEND: Self = Ctrl('z');
    pub const CAN_SUSPEND: bool = cfg!(unix);
    /// Any key that nothing could be bound to.
    pub const OTHER: Self = Self::Named("That key");

    /// The key's name on screen, with arrows spelled out in `ascii`, where `>` is another key.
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
