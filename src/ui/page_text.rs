//! A page's prose and its question, set as lines.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use super::painter::{width, wrap};
use super::prose::{self, hanging, inked};
use crate::app::{Action, OpenPage};
use crate::lesson::{Block, Lesson, Page, Question, QuestionKind};
use crate::scene::Language;
use crate::text::{Ink, Phrase, phrase};

/// What a page of text has under its title, at 80×24.
const USUAL_ROWS: usize = 20;
/// A frame asks for a page at two widths, and an export for each without the field to type in.
const REMEMBERED: usize = 4;

/// A line of text, and what a click on it means.
pub type Line = (Phrase, Option<Action>);

pub struct PageText {
    /// The prose, and the question while it is open.
    pub opening: Vec<Line>,
    /// The question with its answer, and what follows from it.
    pub conclusion: Vec<Line>,
    lesson: Weak<Lesson>,
    inputs: Inputs,
}

/// All that decides the lines, apart from the lesson.
#[derive(PartialEq)]
struct Inputs {
    index: usize,
    limit: usize,
    language: Language,
    /// `None` where nobody can type.
    typed: Option<String>,
    selected: Option<usize>,
    wrong_guess: Option<(String, Option<usize>)>,
    is_solved: bool,
}

thread_local! {
    /// Each screenful of a long page would otherwise set all of it again.
    static RECENT: RefCell<Vec<Rc<PageText>>> = RefCell::default();
}

pub fn set(page: &OpenPage, language: Language, limit: usize, is_live: bool) -> Rc<PageText> {
    let inputs = Inputs {
        index: page.index(),
        limit,
        language,
        typed: is_live.then(|| page.typed().to_string()),
        selected: page.selected(),
        wrong_guess: page.wrong_guess().map(|(said, listed)| (said.to_owned(), listed)),
        is_solved: page.is_solved(),
    };
    let lesson = Arc::downgrade(page.lesson());
    RECENT.with_borrow_mut(|recent| {
        if let Some(text) =
            recent.iter().find(|it| it.lesson.ptr_eq(&lesson) && it.inputs == inputs)
        {
            return text.clone();
        }
        let typesetter = Typesetter { content: page.content(), inputs: &inputs };
        let opening = typesetter.opening();
        let conclusion = typesetter.conclusion();
        recent.truncate(REMEMBERED - 1);
        recent.insert(0, Rc::new(PageText { opening, conclusion, lesson, inputs }));
        recent[0].clone()
    })
}

struct Typesetter<'a> {
    content: &'a Page,
    inputs: &'a Inputs,
}

impl Typesetter<'_> {
    fn opening(&self) -> Vec<Line> {
        let mut lines = unclickable(self.prose(&self.content.prose));
        let Some(question) = &self.content.question else { return lines };
        self.leave_gap(&mut lines);
        lines.extend(unclickable(self.prompt(question)));
        match question.kind {
            QuestionKind::Choice => lines.extend(self.choices(question)),
            QuestionKind::Number => lines.extend(unclickable(self.field())),
        }
        self.leave_gap(&mut lines);
        let wrong = (0..question.answers.len()).filter(|&index| !question.answers[index].is_right);
        let guesses = wrong.map(|index| (question.answers[index].label.to_string(), Some(index)));
        let unlisted = ("100".to_owned(), None);
        let heights = guesses
            .chain([unlisted])
            .map(|(said, listed)| self.rebuttal(question, &said, listed).len());
        let given = self.inputs.wrong_guess.as_ref();
        let mut reply =
            given.map(|(said, listed)| self.rebuttal(question, said, *listed)).unwrap_or_default();
        reply.resize(heights.fold(reply.len(), usize::max), Phrase::default());
        lines.extend(unclickable(reply));
        lines
    }

    fn conclusion(&self) -> Vec<Line> {
        let Some(question) = &self.content.question else { return Vec::new() };
        let mut lines = unclickable(self.prompt(question));
        let praise = if self.inputs.is_solved { "Correct: " } else { "Answer: " };
        for answer in question.answers.iter().filter(|answer| answer.is_right) {
            let label = inked(&phrase![praise, answer.label.clone()], Ink::Good);
            lines.extend(unclickable(wrap(&label, self.inputs.limit)));
            self.leave_gap(&mut lines);
            lines.extend(unclickable(self.prose(&answer.reply)));
        }
        if !question.sequel.is_empty() {
            lines.push(Line::default());
            lines.extend(unclickable(self.prose(&question.sequel)));
        }
        // With the screen to itself, a page can keep what the question was about.
        let prose = self.prose(&self.content.prose);
        let fits = prose.len() + lines.len() < USUAL_ROWS;
        if self.content.is_only_text() && !prose.is_empty() && fits {
            lines.splice(..0, unclickable(prose).into_iter().chain([Line::default()]));
        }
        lines
    }

    /// Beside the boards every row counts, and the type sets the parts apart.
    fn leave_gap(&self, lines: &mut Vec<Line>) {
        if self.content.is_only_text() && !lines.is_empty() {
            lines.push(Line::default());
        }
    }

    fn prose(&self, blocks: &[Block]) -> Vec<Phrase> {
        prose::lines(blocks, self.inputs.limit, self.inputs.language)
    }

    fn within(&self, margin: usize) -> usize {
        self.inputs.limit.saturating_sub(margin).max(1)
    }

    fn prompt(&self, question: &Question) -> Vec<Phrase> {
        wrap(&inked(&question.prompt, Ink::Strong), self.inputs.limit)
    }

    fn choices(&self, question: &Question) -> Vec<Line> {
        let mut lines = Vec::new();
        for (index, answer) in question.answers.iter().enumerate() {
            let is_selected = self.inputs.selected == Some(index);
            let pointer = if is_selected { "► " } else { "  " };
            let marker = Ink::Key.of(format!("{pointer}{} ", question.choice_marker(index)));
            let ink = if is_selected { Ink::Strong } else { Ink::Plain };
            let label = wrap(&inked(&answer.label, ink), self.within(width(&marker)));
            let pick = Some(Action::Pick(index));
            lines.extend(hanging(marker, label).into_iter().map(|line| (line, pick)));
        }
        lines
    }

    fn field(&self) -> Vec<Phrase> {
        let Some(typed) = &self.inputs.typed else { return vec![Phrase::default()] };
        let how = Ink::Muted.of("  Type a number, and press Enter.");
        let field = phrase![Ink::Key.of("► "), Ink::Current.of(typed)];
        let has_room = typed.is_empty() && width(&field) + width(&how) <= self.inputs.limit;
        vec![if has_room { phrase![field, how] } else { field }]
    }

    /// The reply to a wrong answer, which has an index if the question lists it.
    fn rebuttal(&self, question: &Question, said: &str, listed: Option<usize>) -> Vec<Phrase> {
        let verdict = Ink::Bad.of(match question.kind {
            QuestionKind::Number => format!("Not {said}. "),
            QuestionKind::Choice => "Not quite. ".into(),
        });
        self.prose(&question.rebuttal(verdict, listed))
    }
}

fn unclickable(lines: Vec<Phrase>) -> Vec<Line> {
    lines.into_iter().map(|line| (line, None)).collect()
}
