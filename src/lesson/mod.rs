//! A lesson: a Markdown file whose pages each set up a view. `docs/teaching.md` has the format.
//!
//! The whole file is read, checked and computed before its first page is shown, so that no mistake
//! waits to be found in front of a class. [`lecture`] takes it through these passes:
//!
//! 1. [`front_matter`], [`hidden_text`] and [`tex_delimiters`] rewrite what Markdown's parser would
//!    misread. Every line keeps its number.
//! 2. [`tree`] parses the text, and [`html`] turns its tags into Markdown.
//! 3. [`notes`] takes out the speaker's notes, and [`sections`] divides the rest.
//! 4. Each section becomes a [`page`]: [`setup`] reads its view, and the [`typesetter`] its text.
//!
//! A pass that hides any words records them in the [`remarks`], and the [`rehearsal`] lists them.

pub mod built_in;
mod details;
mod front_matter;
pub mod hands_on;
mod hidden_text;
mod html;
mod html_tag;
mod lecture;
mod markup_limit;
mod maths;
mod node;
mod notes;
mod options;
mod page;
mod placeholder;
mod prose;
mod question;
mod rehearsal;
mod remarks;
mod sections;
mod setup;
mod staging;
mod state;
#[cfg(test)]
mod tests;
mod tex_delimiters;
mod tree;
mod typesetter;
mod verbatim;
pub mod wrong_line;

pub use details::with_details_open;
pub use lecture::{BUILT_IN, Lesson};
pub use maths::{Maths, MathsRow};
pub use options::{Hidden, page_for};
pub use page::Page;
pub use prose::{Alignment, Block, RichText, Snippet, Span};
pub use question::{Question, QuestionKind};
pub use rehearsal::rehearsal;
