//! A lesson: a Markdown file whose pages each set up a view. `docs/teaching.md` has the format.
//!
//! The whole file is read, checked and computed before its first page is shown, so that no slip
//! waits to be found in front of a class. It passes through [`front_matter`], [`private`], [`tree`]
//! and [`sections`], and each section then becomes a [`page`]: [`setup`] reads its view, and the
//! [`typesetter`] its text.

pub mod built_in;
mod context;
mod facts;
mod front_matter;
mod html;
mod lecture;
mod maths;
mod node;
mod options;
mod page;
mod private;
mod prose;
mod question;
mod remarks;
mod sections;
mod setup;
mod staging;
#[cfg(test)]
mod tests;
mod tree;
mod typesetter;
pub mod wrong_line;

pub use lecture::{BUILT_IN, Lesson};
pub use maths::{Maths, MathsRow};
pub use options::{Hidden, page_for};
pub use page::Page;
pub use prose::{Alignment, Block, RichText, Snippet, Span};
pub use question::{Question, QuestionKind};
