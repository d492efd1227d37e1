//! A page's prose and its question, set as lines.

use std::borrow::Cow;

use super::prose::{self, hanging, inked};
use crate::app::{Action, OpenPage};
use crate::lesson::{Block, Question, QuestionKind, Snippet, with_details_open};
use crate::scene::Language;
use crate::text::{Ink, Phrase, phrase, width, wrap};

/// What a page of text has under its title, at 80×24.
const USUAL_ROWS: usize = 20;

/// A line of text, and what a click on it means.
pub type PageLine = (Phrase, Option<Action>);

/// A page, and all else that decides its lines.
#[derive(Clone, Copy)]
pub struct PageText<'a> {
    pub page: &'a OpenPage,
    pub language: Language,
    /// The columns that a line may take.
    pub limit: usize,
    /// Whether anyone can type an answer.
    pub is_live: bool,
    /// How many `<details>` have been opened.
    pub open_details_count: usize,
    /// The text is set only a little past this many rows, so that a long page costs no more.
    pub rows_wanted: usize,
}

impl PageText<'_> {
    /// The page's lines as the reader now sees them.
    pub fn lines(&self) -> Vec<PageLine> {
        if self.page.is_revealed() { self.after_answer() } else { self.before_answer() }
    }

    /// The page's lines until its answer is revealed: the prose, any question, and the reply to a
    /// wrong guess.
    pub fn before_answer(&self) -> Vec<PageLine> {
        let content = self.page.content();
        let mut details_to_open = self.open_details_count;
        let blocks = with_details_open(&content.prose, &mut details_to_open);
        let mut lines = unclickable(self.prose(&blocks));
        let Some(question) = &content.question else { return lines };
        self.leave_gap(&mut lines);
        lines.extend(unclickable(self.prompt(question)));
        match question.kind {
            QuestionKind::Choice => lines.extend(self.choices(question)),
            QuestionKind::Number => lines.push((self.field(), None)),
        }
        self.leave_gap(&mut lines);
        let mut reply = match self.page.wrong_guess() {
            Some((said, listed)) => self.reply_to_wrong_answer(question, said, listed),
            None => Vec::new(),
        };
        // The longest reply keeps its room, so that nothing moves when one is shown.
        reply.resize(reply.len().max(self.longest_reply_rows(question)), Phrase::default());
        lines.extend(unclickable(reply));
        lines
    }

    /// The page's lines once its answer is revealed: the question, the answer, and what follows.
    pub fn after_answer(&self) -> Vec<PageLine> {
        let content = self.page.content();
        let Some(question) = &content.question else { return Vec::new() };
        let mut details_to_open = self.open_details_count;
        let mut lines = unclickable(self.prompt(question));
        let praise = if self.page.is_solved() { "Correct: " } else { "Answer: " };
        for answer in question.answers.iter().filter(|answer| answer.is_right) {
            let label = inked(&phrase![praise, answer.label.clone()], Ink::Good);
            lines.extend(unclickable(wrap(&label, self.limit)));
            self.leave_gap(&mut lines);
            let reply = with_details_open(&answer.reply, &mut details_to_open);
            lines.extend(unclickable(self.prose(&reply)));
        }
        if !question.sequel.is_empty() {
            lines.push(PageLine::default());
            let sequel = with_details_open(&question.sequel, &mut details_to_open);
            lines.extend(unclickable(self.prose(&sequel)));
        }
        // With the screen to itself, a page can keep what the question was about.
        if content.is_only_text() {
            let prose = self.prose(&content.prose);
            if !prose.is_empty() && prose.len() + lines.len() < USUAL_ROWS {
                lines.splice(..0, unclickable(prose).into_iter().chain([PageLine::default()]));
            }
        }
        lines
    }

    /// Adds an empty line between two parts, but only on a page without boards. Beside boards there
    /// are no rows to spare.
    fn leave_gap(&self, lines: &mut Vec<PageLine>) {
        if self.page.content().is_only_text() && !lines.is_empty() {
            lines.push(PageLine::default());
        }
    }

    /// Sets `blocks` as lines, and stops once there are more than `rows_wanted`.
    fn prose(&self, blocks: &[Block]) -> Vec<Phrase> {
        let mut lines = Vec::new();
        for (index, block) in blocks.iter().enumerate() {
            if lines.len() > self.rows_wanted {
                break;
            }
            if index > 0 {
                lines.push(Phrase::default());
            }
            let block = first_rows(block, self.rows_wanted, self.limit);
            lines.extend(prose::lines(std::slice::from_ref(&*block), self.limit, self.language));
        }
        lines
    }

    fn prompt(&self, question: &Question) -> Vec<Phrase> {
        wrap(&inked(&question.prompt, Ink::Strong), self.limit)
    }

    /// The lines of a question's choices, each clickable, with a pointer at the selected one.
    fn choices(&self, question: &Question) -> Vec<PageLine> {
        let mut lines = Vec::new();
        for (index, answer) in question.answers.iter().enumerate() {
            let is_selected = self.page.selected() == Some(index);
            let pointer = if is_selected { "► " } else { "  " };
            let marker = Ink::Key.of(format!("{pointer}{} ", question.choice_marker(index)));
            let ink = if is_selected { Ink::Strong } else { Ink::Plain };
            let room = self.limit.saturating_sub(width(&marker)).max(1);
            let label = wrap(&inked(&answer.label, ink), room);
            let pick = Some(Action::Pick(index));
            lines.extend(hanging(marker, label).into_iter().map(|line| (line, pick)));
        }
        lines
    }

    /// The line on which a number is typed.
    fn field(&self) -> Phrase {
        if !self.is_live {
            return Phrase::default();
        }
        let typed = self.page.typed().to_string();
        let how = Ink::Muted.of("  Type a number, and press Enter.");
        let field = phrase![Ink::Key.of("► "), Ink::Current.of(&typed)];
        let has_room = typed.is_empty() && width(&field) + width(&how) <= self.limit;
        if has_room { phrase![field, how] } else { field }
    }

    /// The rows of the longest reply to a wrong answer.
    fn longest_reply_rows(&self, question: &Question) -> usize {
        const AN_UNLISTED_NUMBER: &str = "100";
        let mut longest = self.reply_to_wrong_answer(question, AN_UNLISTED_NUMBER, None).len();
        for (index, answer) in question.answers.iter().enumerate() {
            if !answer.is_right {
                let reply =
                    self.reply_to_wrong_answer(question, &answer.label.to_string(), Some(index));
                longest = longest.max(reply.len());
            }
        }
        longest
    }

    /// The reply to the wrong answer `said`. `listed` is its index among the question's answers, if
    /// it is one of them.
    fn reply_to_wrong_answer(
        &self,
        question: &Question,
        said: &str,
        listed: Option<usize>,
    ) -> Vec<Phrase> {
        let verdict = Ink::Bad.of(match question.kind {
            QuestionKind::Number => format!("Not {said}. "),
            QuestionKind::Choice => "Not quite. ".into(),
        });
        self.prose(&question.reply_to_wrong_answer(verdict, listed))
    }
}

fn unclickable(lines: Vec<Phrase>) -> Vec<PageLine> {
    lines.into_iter().map(|line| (line, None)).collect()
}

/// `block`, cut so that it still fills its first `most` rows of `limit` columns. This saves
/// wrapping a long block that is mostly out of view.
fn first_rows(block: &Block, most: usize, limit: usize) -> Cow<'_, Block> {
    match block {
        Block::Paragraph(text) => {
            Cow::Owned(Block::Paragraph(text.first_letters(most.saturating_mul(limit))))
        }
        Block::Code(snippets) => {
            let start_of = |snippet: &Snippet| Snippet {
                lines: snippet.lines.iter().take(most).cloned().collect(),
                ..*snippet
            };
            Cow::Owned(Block::Code(snippets.iter().map(start_of).collect()))
        }
        Block::Table { alignments, rows } if rows.len() > most => {
            Cow::Owned(Block::Table { alignments: alignments.clone(), rows: rows[..most].into() })
        }
        Block::List { first_number, items } if items.len() > most => {
            Cow::Owned(Block::List { first_number: *first_number, items: items[..most].into() })
        }
        _ => Cow::Borrowed(block),
    }
}
