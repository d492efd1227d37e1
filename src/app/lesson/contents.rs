//! The list of a lesson's pages, with how each question went.

use crate::app::dialog::Dialog;
use crate::app::keys::Context;
use crate::app::{Action, App, Direction, Intent, Panel, Session, StepDirection};
use crate::lesson::{Block, Page};
use crate::memory::LessonRecord;
use crate::text::{Ink, Phrase};

struct Contents {
    panel: Panel,
    selected: usize,
    /// The page's number, as far as it has been typed.
    typed: usize,
}

impl App {
    pub(in crate::app) fn show_contents(&mut self) {
        let (Some(page), Some(course)) = (&self.page, &self.course) else { return };
        let (lesson, record) = (&course.lesson, self.memory.lesson(&course.key()));
        let panel = Panel {
            above: lesson.intro.iter().flat_map(Block::phrases).collect(),
            rows: (1..)
                .zip(&lesson.pages)
                .map(|(number, page)| row(number, page, record))
                .collect(),
            ..Panel::titled(&lesson.title)
        };
        self.show(Contents { panel, selected: page.index(), typed: 0 });
    }
}

fn row(number: usize, page: &Page, record: Option<&LessonRecord>) -> Vec<Phrase> {
    let answer = match record.and_then(|record| record.answers.get(&page.name)) {
        _ if page.question.is_none() => Phrase::default(),
        Some(answer) if answer.is_right => Ink::Good.of("correct"),
        Some(answer) if answer.said.parse::<i32>().is_ok() => {
            Ink::Bad.of(format!("missed: {}", answer.said))
        }
        Some(_) => Ink::Bad.of("missed"),
        None => Ink::Muted.of("?"),
    };
    let part = Ink::Muted.of(page.part.as_deref().unwrap_or_default());
    vec![part, Ink::Key.of(format!("{number:2}")), page.title.as_str().into(), answer]
}

impl Dialog for Contents {
    fn context(&self) -> Context {
        Context::Menu
    }

    fn panel(&self) -> Panel {
        Panel { selected: Some(self.selected), ..self.panel.clone() }
    }

    fn handle(&mut self, action: Action, _session: &Session) -> Option<Intent> {
        let (count, typed) = (self.panel.rows.len(), std::mem::take(&mut self.typed));
        match action {
            Action::Move(to) | Action::Wheel(to) => {
                let sense =
                    if to == Direction::Up { StepDirection::Back } else { StepDirection::Forward };
                self.selected = sense.around(self.selected, count);
            }
            Action::Type(digit) => {
                let digit = digit.to_digit(10)? as usize;
                let numbers = [typed * 10 + digit, digit];
                self.typed = numbers.into_iter().find(|number| (1..=count).contains(number))?;
                self.selected = self.typed - 1;
            }
            Action::Confirm => return Some(Intent::TurnTo(self.selected)),
            Action::Pick(index) => return Some(Intent::TurnTo(index)),
            _ => {}
        }
        None
    }
}
