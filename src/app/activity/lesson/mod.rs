//! Reading or giving a lesson.

mod open_lesson;
mod open_page;
mod readers_answer;

pub use open_lesson::OpenLesson;
pub use open_page::OpenPage;
