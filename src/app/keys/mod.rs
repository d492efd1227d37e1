//! Keys, and what they mean where.

mod key;
mod keymap;
mod table;

pub use key::Key;
pub use keymap::Keymap;
pub use table::{Binding, KeySet, MENU_FRONT, key_for};
