//! The open page of a lesson. Text that does not fit is shown a screenful at a time.

use ratatui::layout::Rect;

use super::painter::{Painter, rect, row, sides, width, wrap};
use super::prose::{self, hanging, inked};
use crate::app::{Action, OpenPage, StepDirection};
use crate::lesson::{Block, Question, QuestionKind};
use crate::text::{Ink, Phrase, phrase};

/// Longer lines are hard to read.
const WIDEST: usize = 96;

/// What a page of text has under its title, at 80×24.
const USUAL_ROWS: usize = 20;

/// A line of text, and what a click on it means.
type Line = (Phrase, Option<Action>);

/// The rows that `page` would like in an area this wide. They are the same whatever is answered, so
/// that the boards hold still.
pub fn height(page: &OpenPage, width: usize) -> usize {
    let setter = Setter { page, limit: text_width(width), is_live: true };
    let text = setter.opening().len().max(setter.conclusion().len());
    title(page, setter.limit).len() + text
}

pub fn draw(painter: &mut Painter, area: Rect, page: &OpenPage) {
    let [x, y, whole, rows] = sides(area);
    let setter = Setter { page, limit: text_width(whole), is_live: painter.is_live };
    let mut title = title(page, setter.limit);
    let mut above = 0;
    if page.content().is_only_text() && height(page, whole) < rows {
        title.push(Phrase::default());
        above = (rows - height(page, whole) - 1) / 3;
    }
    let left = x + whole.saturating_sub(setter.limit) / 2;
    let column = |from: usize, rows: usize| rect(left, y + from, setter.limit, rows);

    let mut lines = if page.is_revealed() { setter.conclusion() } else { setter.opening() };
    // The room kept for a reply is not worth a screenful.
    while lines.pop_if(|line| line.0.is_empty()).is_some() {}
    // A title of many lines turns with the screenfuls, so that it cannot crowd out the text.
    lines.splice(..0, title.drain(1..).map(|line| (line, None)));
    painter.lines(column(above, rows.min(1)), &title);
    draw_leaf(painter, column(above + 1, rows.saturating_sub(above + 1)), &lines, page.screenful());
}

pub fn text_width(whole: usize) -> usize {
    whole.saturating_sub(2).clamp(1, WIDEST)
}

/// The title, with a rule that runs on to the page's number.
fn title(page: &OpenPage, limit: usize) -> Vec<Phrase> {
    let earlier = match page.was_right.filter(|_| page.content().question.is_some()) {
        Some(true) => " right last time,",
        Some(false) => " missed last time,",
        None => "",
    };
    let place = format!("{earlier} page {}/{}", page.index() + 1, page.lesson().pages.len());
    let room = limit.saturating_sub(place.len()).max(1);
    let mut lines = wrap(&Ink::Key.of(&page.content().title), room);
    let rule =
        " ".chars().chain(std::iter::repeat('─')).take(room.saturating_sub(width(&lines[0])));
    lines[0].push(Ink::Muted.of(rule.collect::<String>() + &place));
    lines
}

/// The last screenful is a full one, so that a question is seen whole.
fn draw_leaf(painter: &mut Painter, area: Rect, lines: &[Line], screenful: usize) {
    let rows = usize::from(area.height);
    let last_start = lines.len().saturating_sub(rows);
    // The others give a row to saying that there is more.
    let stride = rows.saturating_sub(1).max(1);
    painter.drawn.screenfuls = last_start.div_ceil(stride) + 1;
    let start = screenful.saturating_mul(stride).min(last_start);
    let shown = if start < last_start { stride } else { rows };
    for (index, (text, action)) in lines[start..].iter().take(shown).enumerate() {
        painter.line(row(area, index), text);
        if let Some(action) = action {
            painter.on_click(row(area, index), *action);
        }
    }
    if shown < rows {
        let more = phrase![Ink::Key.of("PgDn"), Ink::Muted.of(" for more ↓")];
        painter.right_aligned(row(area, shown), &more);
        painter.on_click(row(area, shown), Action::Page(StepDirection::Forward));
    }
}

struct Setter<'a> {
    page: &'a OpenPage,
    limit: usize,
    is_live: bool,
}

impl Setter<'_> {
    /// The prose, and the question while it is open.
    fn opening(&self) -> Vec<Line> {
        let content = self.page.content();
        let mut lines = inert(self.prose(&content.prose));
        let Some(question) = &content.question else { return lines };
        self.leave_gap(&mut lines);
        lines.extend(inert(self.prompt(question)));
        match question.kind {
            QuestionKind::Choice => lines.extend(self.choices(question)),
            QuestionKind::Number => lines.extend(inert(self.field())),
        }
        self.leave_gap(&mut lines);
        let wrong = (0..question.answers.len()).filter(|&index| !question.answers[index].is_right);
        let guesses = wrong.map(|index| (question.answers[index].label.to_string(), Some(index)));
        let unlisted = ("100".to_owned(), None);
        let heights = guesses
            .chain([unlisted])
            .map(|(said, listed)| self.rebuttal(question, &said, listed).len());
        let given = self.page.wrong_guess();
        let mut reply =
            given.map(|(said, listed)| self.rebuttal(question, said, listed)).unwrap_or_default();
        reply.resize(heights.fold(reply.len(), usize::max), Phrase::default());
        lines.extend(inert(reply));
        lines
    }

    /// The question with its answer, and what follows from it.
    fn conclusion(&self) -> Vec<Line> {
        let Some(question) = &self.page.content().question else { return Vec::new() };
        let mut lines = inert(self.prompt(question));
        let praise = if self.page.is_solved() { "Correct: " } else { "Answer: " };
        for answer in question.answers.iter().filter(|answer| answer.is_right) {
            let label = inked(&phrase![praise, answer.label.clone()], Ink::Good);
            lines.extend(inert(wrap(&label, self.limit)));
            self.leave_gap(&mut lines);
            lines.extend(inert(self.prose(&answer.reply)));
        }
        if !question.sequel.is_empty() {
            lines.push(Line::default());
            lines.extend(inert(self.prose(&question.sequel)));
        }
        // With the screen to itself, a page can keep what the question was about.
        let prose = self.prose(&self.page.content().prose);
        let fits = prose.len() + lines.len() < USUAL_ROWS;
        if self.page.content().is_only_text() && !prose.is_empty() && fits {
            lines.splice(..0, inert(prose).into_iter().chain([Line::default()]));
        }
        lines
    }

    /// Under the boards every row counts, and the type sets the parts apart.
    fn leave_gap(&self, lines: &mut Vec<Line>) {
        if self.page.content().is_only_text() && !lines.is_empty() {
            lines.push(Line::default());
        }
    }

    fn prose(&self, blocks: &[Block]) -> Vec<Phrase> {
        prose::lines(blocks, self.limit, self.page.language)
    }

    fn within(&self, margin: usize) -> usize {
        self.limit.saturating_sub(margin).max(1)
    }

    fn prompt(&self, question: &Question) -> Vec<Phrase> {
        wrap(&inked(&question.prompt, Ink::Strong), self.limit)
    }

    fn choices(&self, question: &Question) -> Vec<Line> {
        let mut lines = Vec::new();
        for (index, answer) in question.answers.iter().enumerate() {
            let is_selected = self.page.selected() == Some(index);
            let pointer = if is_selected { "► " } else { "  " };
            let marker = Ink::Key.of(format!("{pointer}{}. ", index + 1));
            let ink = if is_selected { Ink::Strong } else { Ink::Plain };
            let label = wrap(&inked(&answer.label, ink), self.within(width(&marker)));
            let pick = Some(Action::Pick(index));
            lines.extend(hanging(marker, label).into_iter().map(|line| (line, pick)));
        }
        lines
    }

    fn field(&self) -> Vec<Phrase> {
        if !self.is_live || self.page.is_set_aside {
            return vec![Phrase::default()];
        }
        let how = Ink::Muted.of("  Type a number, and press Enter.");
        let field = phrase![Ink::Key.of("► "), Ink::Current.of(self.page.typed())];
        let has_room = self.page.typed().is_empty() && width(&field) + width(&how) <= self.limit;
        vec![if has_room { phrase![field, how] } else { field }]
    }

    /// The reply to a wrong answer, which has an index if the question lists it.
    fn rebuttal(&self, question: &Question, said: &str, listed: Option<usize>) -> Vec<Phrase> {
        let verdict = Ink::Bad.of(match question.kind {
            QuestionKind::Number => format!("Not {said}. "),
            QuestionKind::Choice => "Not quite. ".into(),
        });
        let mut reply = question.reply_to(listed).to_vec();
        match reply.first_mut() {
            Some(Block::Paragraph(text)) => *text = phrase![verdict, text.clone()],
            _ => reply.insert(0, Block::Paragraph(phrase![verdict, "Try again."])),
        }
        self.prose(&reply)
    }
}

fn inert(lines: Vec<Phrase>) -> Vec<Line> {
    lines.into_iter().map(|line| (line, None)).collect()
}

#[cfg(test)]
mod tests;
