//! The page that is on screen, and how far the reader has got with its text and its question.

use std::sync::Arc;

use super::Bookmark;
use crate::app::{Action, Direction, Stage, StepDirection, Typed};
use crate::lesson::{Hidden, Lesson, Page, Question, QuestionKind};
use crate::memory::FirstAnswer;
use crate::scene::Language;
use crate::scene::Scratch;
use crate::text::Phrase;
use crate::view::{Look, ModeName, Place};

#[derive(Clone)]
pub struct OpenPage {
    lesson: Arc<Lesson>,
    index: usize,
    /// The step to come back to after a what-if.
    pub(super) place: Place,
    /// The reader's own values of the settings that the page overrides.
    pub(super) own_look: Look,
    /// For code that is given in several.
    pub language: Language,
    /// Whether the question was answered rightly at once, on an earlier visit that answered it.
    pub was_right: Option<bool>,
    /// The keys go to a what-if for now, and not to the question.
    pub is_set_aside: bool,
    pub(super) is_revealed: bool,
    guess: Guess,
    /// Which screenful of a long text is shown, and how many the last frame made of it.
    screenful: usize,
    screenfuls: usize,
}

#[derive(Clone, Default)]
struct Guess {
    typed: Typed,
    selected: Option<usize>,
    verdict: Option<Judgement>,
    tries: usize,
}

#[derive(Clone, PartialEq, Eq)]
enum Judgement {
    Right,
    Wrong { said: String, listed: Option<usize> },
}

/// What an action did to an open question.
pub(super) enum Response {
    Noted,
    /// Enter was pressed with nothing to check.
    Missing(&'static str),
    Judged {
        answer: FirstAnswer,
        is_first: bool,
    },
}

/// Stands for the last screenful, until a frame has counted them.
const LAST_SCREENFUL: usize = usize::MAX;

impl OpenPage {
    pub(super) fn new(lesson: Arc<Lesson>, bookmark: Bookmark, own_look: Look) -> Self {
        let Page { setup, question, .. } = &lesson.pages[bookmark.index];
        let is_revealed = bookmark.is_revealed && question.is_some();
        let is_asking = question.is_some() && !is_revealed;
        let place =
            bookmark.place.clamp(setup.first, if is_asking { setup.first } else { setup.last });
        Self {
            index: bookmark.index,
            place,
            own_look,
            language: Language::default(),
            was_right: None,
            is_set_aside: false,
            is_revealed,
            guess: Guess::default(),
            screenful: if bookmark.place > setup.first { LAST_SCREENFUL } else { 0 },
            screenfuls: 1,
            lesson,
        }
    }

    pub(super) fn bookmark(&self) -> Bookmark {
        Bookmark { index: self.index, place: self.place, is_revealed: self.is_revealed }
    }

    pub fn lesson(&self) -> &Arc<Lesson> {
        &self.lesson
    }

    /// From 0.
    pub fn index(&self) -> usize {
        self.index
    }

    pub fn content(&self) -> &Page {
        &self.lesson.pages[self.index]
    }

    pub fn is_asking(&self) -> bool {
        self.content().question.is_some() && !self.is_revealed
    }

    pub fn is_revealed(&self) -> bool {
        self.is_revealed
    }

    /// Whether the reader found the answer, and was not just shown it.
    pub fn is_solved(&self) -> bool {
        self.guess.verdict == Some(Judgement::Right)
    }

    pub fn typed(&self) -> &Typed {
        &self.guess.typed
    }

    pub fn selected(&self) -> Option<usize> {
        self.guess.selected
    }

    /// The last answer if it was wrong, with its index if the question lists it.
    pub fn wrong_guess(&self) -> Option<(&str, Option<usize>)> {
        match &self.guess.verdict {
            Some(Judgement::Wrong { said, listed }) => Some((said, *listed)),
            _ => None,
        }
    }

    pub fn screenful(&self) -> usize {
        self.screenful
    }

    pub fn note_screenfuls(&mut self, screenfuls: usize) {
        self.screenfuls = screenfuls.max(1);
        self.screenful = self.screenful.min(self.screenfuls - 1);
    }

    /// Says whether there was another screenful to turn to.
    pub(super) fn turn_screenful(&mut self, sense: StepDirection) -> bool {
        let now = self.screenful.min(self.screenfuls - 1);
        let next = if sense == StepDirection::Forward { Some(now + 1) } else { now.checked_sub(1) };
        let next = next.filter(|&screenful| screenful < self.screenfuls);
        self.screenful = next.unwrap_or(self.screenful);
        next.is_some()
    }

    pub(super) fn reveal(&mut self) {
        (self.is_revealed, self.screenful, self.screenfuls) = (true, 0, 1);
    }

    pub(super) fn ask_again(&mut self) {
        (self.is_revealed, self.screenful, self.screenfuls) = (false, LAST_SCREENFUL, 1);
        self.guess = Guess::default();
    }

    /// `None` unless a question is open, and `action` bears on it.
    pub(super) fn respond(&mut self, action: Action) -> Option<Response> {
        let question =
            self.lesson.pages[self.index].question.as_ref().filter(|_| !self.is_revealed)?;
        let response = match question.kind {
            QuestionKind::Number => self.guess.enter_number(action, question)?,
            QuestionKind::Choice => self.guess.choose(action, question)?,
        };
        self.screenful = LAST_SCREENFUL;
        Some(response)
    }

    /// Takes out of `stage` what the page keeps to itself.
    pub fn veil(&self, stage: &mut Stage, mode: ModeName) {
        let setup = &self.content().setup;
        for hidden in &setup.hidden {
            match hidden {
                Hidden::Table => stage.hides_table = true,
                Hidden::Formula => (stage.scene.formula, stage.code) = (Phrase::default(), None),
                Hidden::Narration => {
                    stage.scene.sentences.clear();
                    stage.scene.scratch.take_if(|scratch| !matches!(scratch, Scratch::Calls(_)));
                }
            }
        }
        if mode == ModeName::Watch {
            // The page says what to do.
            stage.advice = Phrase::default();
            // The names of the phases would give the method away.
            if stage.hides_table && setup.hidden.contains(&Hidden::Formula) {
                (stage.heading, stage.scene.cost, stage.scene.chart) = (Vec::new(), None, None);
            }
        }
    }
}

impl Guess {
    fn enter_number(&mut self, action: Action, question: &Question) -> Option<Response> {
        if action != Action::Confirm {
            return self.typed.accept(action).then_some(Response::Noted);
        }
        let Some(number) = self.typed.value::<i128>() else {
            return Some(Response::Missing("Type a number first."));
        };
        self.typed = Typed::default();
        let listed = question.answers.iter().position(|one| one.number() == Some(number));
        Some(self.judge(number.to_string(), listed, question))
    }

    fn choose(&mut self, action: Action, question: &Question) -> Option<Response> {
        let count = question.answers.len();
        let index = match (action, self.selected) {
            (Action::Move(to @ (Direction::Up | Direction::Down)), selected) => {
                self.selected = Some(match to {
                    Direction::Up => StepDirection::Back.around(selected.unwrap_or(0), count),
                    _ => selected.map_or(0, |index| StepDirection::Forward.around(index, count)),
                });
                self.verdict = None;
                return Some(Response::Noted);
            }
            (Action::Confirm, None) => {
                return Some(Response::Missing("Type an answer's number first."));
            }
            (Action::Confirm, Some(index)) | (Action::Pick(index), _) => index,
            // As with a number, Enter gives the answer. Were it given now, Enter would turn the page.
            (Action::Type(digit), _) => {
                let index =
                    (digit.to_digit(10)? as usize).checked_sub(1).filter(|&index| index < count)?;
                (self.selected, self.verdict) = (Some(index), None);
                return Some(Response::Noted);
            }
            _ => return None,
        };
        let said = question.answers.get(index)?.label.to_string();
        self.selected = Some(index);
        Some(self.judge(said, Some(index), question))
    }

    fn judge(&mut self, said: String, listed: Option<usize>, question: &Question) -> Response {
        let is_right = listed.is_some_and(|index| question.answers[index].is_right);
        let wrong = Judgement::Wrong { said: said.clone(), listed };
        self.verdict = Some(if is_right { Judgement::Right } else { wrong });
        self.tries += 1;
        Response::Judged { answer: FirstAnswer { said, is_right }, is_first: self.tries == 1 }
    }
}
