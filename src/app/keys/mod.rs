//! Keys, and what they mean where.

mod key;
mod keymap;
mod table;

pub use key::Key;
pub use keymap::Keymap;
pub use table::{Binding, Context, MENU_FRONT, key_for};
