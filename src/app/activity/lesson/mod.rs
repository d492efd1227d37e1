//! Reading or giving a lesson.

mod guess;
mod open_lesson;
mod open_page;

pub use open_lesson::OpenLesson;
pub use open_page::OpenPage;
