//! The reader's answer to a page's question, from the first digit to the verdict.

use crate::app::cursor::ListCursor;
use crate::app::{Action, Direction, Typed};
use crate::lesson::{Question, QuestionKind};
use crate::memory::FirstAnswer;

#[derive(Clone, Default)]
pub struct ReadersAnswer {
    pub typed: Typed,
    pub selected: Option<usize>,
    pub verdict: Option<Judgement>,
    tries: usize,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Judgement {
    Right,
    /// `listed` is the index of the answer, if the question lists it.
    Wrong {
        said: String,
        listed: Option<usize>,
    },
}

/// What an action did to an open question.
pub enum AnswerEvent {
    Changed,
    /// Enter was pressed with nothing to check.
    Missing(&'static str),
    Judged {
        answer: FirstAnswer,
        is_first: bool,
    },
}

impl ReadersAnswer {
    /// Whether the reader has typed a number or selected a choice that is not judged yet.
    pub fn is_pending(&self) -> bool {
        let has_number = self.typed.value::<i128>().is_some();
        let has_unjudged_choice = self.selected.is_some() && self.verdict.is_none();
        has_number || has_unjudged_choice
    }

    /// Takes a key or a click. Gives `None` for an action that has no bearing on the answer.
    pub fn update(&mut self, action: Action, question: &Question) -> Option<AnswerEvent> {
        match question.kind {
            QuestionKind::Number => self.enter_number(action, question),
            QuestionKind::Choice => self.choose(action, question),
        }
    }

    /// Takes a key for a question that asks for a number. Gives `None` if it has no use for it.
    fn enter_number(&mut self, action: Action, question: &Question) -> Option<AnswerEvent> {
        if action != Action::Confirm {
            return self.typed.accept(action).then_some(AnswerEvent::Changed);
        }
        let typed = std::mem::take(&mut self.typed);
        let Some(number) = typed.value::<i128>() else {
            return Some(AnswerEvent::Missing("Type a number first."));
        };
        let listed = question.answers.iter().position(|one| one.number() == Some(number));
        Some(self.judge(number.to_string(), listed, question))
    }

    /// Takes a key or a click for a question that has choices. Gives `None` if it has no use for
    /// it.
    fn choose(&mut self, action: Action, question: &Question) -> Option<AnswerEvent> {
        let count = question.answers.len();
        let mut typed = std::mem::take(&mut self.typed);
        self.selected = match (action, self.selected) {
            (Action::Confirm, None) => return Some(AnswerEvent::Missing("Pick an answer first.")),
            (Action::Confirm, Some(index)) | (Action::Pick(index), _) => {
                let said = question.answers.get(index)?.label.to_string();
                self.selected = Some(index);
                return Some(self.judge(said, Some(index), question));
            }
            (Action::Move(to @ (Direction::Up | Direction::Down)), selected) => {
                // With nothing selected yet, the arrow comes round from the far end of the list.
                let far_end = if to == Direction::Up { 0 } else { count - 1 };
                let mut cursor = ListCursor { index: selected.unwrap_or(far_end), count };
                cursor.follow(action);
                Some(cursor.index)
            }
            // Typing only selects. If it answered too, the Enter that follows would turn the page.
            (Action::Type(key), _) => {
                let is_part_of_number = typed.accept(action);
                if !is_part_of_number {
                    return None;
                }
                let by_all_digits = question.choice_typed(typed.text());
                let by_last_digit = question.choice_typed(&key.to_string());
                let starts_afresh = by_all_digits.is_none() && by_last_digit.is_some();
                self.typed = if starts_afresh { Typed::of(key) } else { typed };
                by_all_digits.or(by_last_digit)
            }
            _ => return None,
        };
        self.verdict = None;
        Some(AnswerEvent::Changed)
    }

    /// Records whether the reader's answer, `said`, is right. `listed` is its index among the
    /// question's answers, if it is one of them.
    fn judge(&mut self, said: String, listed: Option<usize>, question: &Question) -> AnswerEvent {
        let is_right = listed.is_some_and(|index| question.answers[index].is_right);
        let wrong = Judgement::Wrong { said: said.clone(), listed };
        self.verdict = Some(if is_right { Judgement::Right } else { wrong });
        self.tries += 1;
        AnswerEvent::Judged { answer: FirstAnswer { said, is_right }, is_first: self.tries == 1 }
    }
}
