//! A page's question: a task list whose ticked item is right, with a reply under each item.

use std::collections::HashSet;

use pulldown_cmark::{Event, Tag};

use super::details::{DetailsTag, with_details_open};
use super::node::Node;
use super::prose::{Block, RichText, Span};
use super::remarks::Remarks;
use super::typesetter::Typesetter;
use crate::text::{Ink, Phrase, phrase};

/// Each choice is picked with one digit.
const MAX_CHOICES: usize = 9;
/// Stands for every number that the list does not name.
const ANY_OTHER: &str = "else";

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub prompt: RichText,
    pub kind: QuestionKind,
    /// At least one is right.
    pub answers: Vec<Answer>,
    /// The reply to a number that is not among the answers.
    pub otherwise: Vec<Block>,
    /// The text after the answers, which waits until the question is settled.
    pub sequel: Vec<Block>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuestionKind {
    /// The reader types a number, and sees none of the answers.
    Number,
    Choice,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub label: RichText,
    pub is_right: bool,
    pub reply: Vec<Block>,
}

impl Question {
    /// The reply to a wrong answer, which opens with `verdict`. `listed` is the index of that
    /// answer, or `None` for a number that the author did not list.
    pub fn reply_to_wrong_answer(&self, verdict: Phrase, listed: Option<usize>) -> Vec<Block> {
        match listed.map_or(&self.otherwise, |index| &self.answers[index].reply) {
            reply if reply.is_empty() => vec![Block::paragraph(phrase![verdict, "Try again."])],
            reply => {
                // No click is spent on a wrong answer's reply, so it is shown whole.
                let mut clicks = usize::MAX;
                Block::led_by(verdict, with_details_open(reply, &mut clicks).into_owned())
            }
        }
    }

    /// Whether the choices get numbers. Beside `1. 0` and `2. 1`, nobody could tell what typing 1 means.
    fn has_numbered_choices(&self) -> bool {
        self.answers.iter().all(|answer| answer.leading_number().is_none())
    }

    /// What stands before a choice: `2.` or a bullet.
    pub fn choice_marker(&self, index: usize) -> String {
        if self.has_numbered_choices() { format!("{}.", index + 1) } else { "•".into() }
    }

    /// What to type to pick a choice: its place in the list, or if the choices are not numbered,
    /// the number that its label starts with. `None` if it has no such number, or shares it.
    pub fn choice_key(&self, index: usize) -> Option<String> {
        if self.has_numbered_choices() {
            return Some((index + 1).to_string());
        }
        let number = self.answers[index].leading_number()?;
        let says_it = |answer: &&Answer| answer.leading_number().as_ref() == Some(&number);
        (self.answers.iter().filter(says_it).count() == 1).then_some(number)
    }

    /// The index of the choice that `typed` picks.
    pub fn choice_typed(&self, typed: &str) -> Option<usize> {
        (0..self.answers.len()).find(|&index| self.choice_key(index).as_deref() == Some(typed))
    }
}

impl Answer {
    /// The number that the label starts with, as it would be typed: `-1200` for `−1,200 health`.
    fn leading_number(&self) -> Option<String> {
        let label = self.label.to_string().replace('−', "-");
        let unsigned = label.trim_start_matches(['+', '-']);
        let digits = unsigned.split(|c| !matches!(c, '0'..='9' | ',' | '.')).next()?;
        let sign = if label.starts_with('-') { "-" } else { "" };
        let number = format!("{sign}{}", digits.replace(',', "").trim_end_matches('.'));
        digits.starts_with(|c: char| c.is_ascii_digit()).then_some(number)
    }

    /// The label as a whole number, if it is nothing but one.
    pub fn number(&self) -> Option<i128> {
        self.label.to_string().replace('−', "-").parse().ok()
    }

    /// Whether it is the item `else`, which stands for every number that the list does not name.
    fn is_any_other(&self) -> bool {
        self.label.to_string() == ANY_OTHER
    }

    /// The answer that a task list's `item` gives: its first line is the label, and the rest the
    /// reply.
    fn read(item: &Node, typesetter: &mut Typesetter) -> Self {
        let (line, rest) = first_line(item);
        let after_box = if is_ticked(item).is_some() { &line[1..] } else { line };
        let label = typesetter.text(after_box);
        let unquoted = |block| if let Block::Quote(inner) = block { inner } else { vec![block] };
        let reply = typesetter.passage(rest).into_iter().flat_map(unquoted).collect();
        Self { label, is_right: is_ticked(item) == Some(true), reply }
    }
}

/// The text that an item starts with, and the blocks under it.
fn first_line<'a, 'b>(item: &'a Node<'b>) -> (&'a [Node<'b>], &'a [Node<'b>]) {
    match &item.children[..] {
        [first, rest @ ..] if first.is_paragraph() => (&first.children, rest),
        nodes => nodes.split_at(nodes.iter().take_while(|node| node.is_inline()).count()),
    }
}

/// Whether an item's box is ticked, if it has one.
fn is_ticked(item: &Node) -> Option<bool> {
    match first_line(item).0.first()?.event {
        Event::TaskListMarker(is_checked) => Some(is_checked),
        _ => None,
    }
}

fn is_task_list(node: &Node) -> bool {
    matches!(node.tag(), Some(Tag::List(_)))
        && node.children.iter().any(|item| is_ticked(item).is_some())
}

/// Whether `node` is a task list with an `[x]`.
pub(super) fn has_right_answer(node: &Node) -> bool {
    is_task_list(node) && node.children.iter().any(|item| is_ticked(item) == Some(true))
}

/// Whether the task list at `index` is a question, and not things to do.
fn is_question(nodes: &[Node], index: usize, title: &str) -> bool {
    let items = &nodes[index].children;
    let before = nodes[..index].last();
    let has_prompt = before.is_some_and(Node::is_paragraph);
    let follows_question_mark = before.map_or(title.into(), Node::literal).contains(['?', '？']);
    let has_reply = items.iter().flat_map(|item| &item.children).any(Node::is_quote);
    (has_prompt && has_right_answer(&nodes[index])) || follows_question_mark || has_reply
}

/// Splits the body of a page into its prose and its question.
pub(super) fn read_body(
    nodes: &[Node],
    title: &str,
    typesetter: &mut Typesetter,
) -> (Vec<Block>, Option<Question>) {
    let mut lists = (0..nodes.len()).filter(|&index| is_task_list(&nodes[index]));
    let index = loop {
        let Some(index) = lists.next() else { return (typesetter.passage(nodes), None) };
        if is_question(nodes, index, title) {
            break index;
        }
        let warning =
            "this is shown as a checklist: a question needs a paragraph before it, and an [x]";
        typesetter.state.remarks.warn(nodes[index].line, warning);
    };
    let list = &nodes[index];
    let second = lists.next();
    if let Some(second) = second {
        let cause = "a page asks one question. Indent a reply as far as its answer's [ ]";
        typesetter.state.remarks.mistake(nodes[second].line, cause);
    }

    let mut prose = typesetter.blocks(&nodes[..index]);
    let prompt = take_prompt(&mut prose, &nodes[..index]).unwrap_or_else(|| {
        let cause = "the question goes in a paragraph just before its answers";
        typesetter.state.remarks.mistake(list.line, cause);
        RichText::default()
    });
    prose.extend(typesetter.footnotes());
    let unknown_before = typesetter.state.unknown_values;
    let answers: Vec<_> = list.children.iter().map(|item| Answer::read(item, typesetter)).collect();
    let is_bulleted = list.tag() == Some(&Tag::List(None));
    let is_number = is_bulleted
        && answers.iter().all(|answer| answer.number().is_some() || answer.is_any_other());
    let kind = if is_number { QuestionKind::Number } else { QuestionKind::Choice };
    // A list that is cut in two, or lacks a placeholder's value, would show mistakes that are not
    // there.
    let are_all_values_known = typesetter.state.unknown_values == unknown_before;
    if second.is_none() && are_all_values_known {
        check_answers(list, &answers, kind, &mut typesetter.state.remarks);
    }
    let (any_other, answers): (Vec<_>, _) = answers.into_iter().partition(Answer::is_any_other);
    let otherwise = any_other.into_iter().flat_map(|answer| answer.reply).collect();
    let sequel = typesetter.passage(&nodes[index + 1..]);
    (prose, Some(Question { prompt, kind, answers, otherwise, sequel }))
}

/// Takes the question's prompt from the end of `prose`, which was set from `nodes`. `None` if that
/// does not end with a paragraph or a formula.
fn take_prompt(prose: &mut Vec<Block>, nodes: &[Node]) -> Option<RichText> {
    let inline = nodes.iter().flat_map(|node| &node.children);
    let last_tag = inline.filter_map(|node| DetailsTag::in_event(&node.event)).next_back();
    if last_tag == Some(DetailsTag::End) {
        // The prompt is moved after any hints in `<details>` that stand before the answers.
        let before_hints = prose.iter().rposition(|block| !matches!(block, Block::Details(_)));
        if let Some(index) = before_hints.filter(|&it| matches!(prose[it], Block::Paragraph(_))) {
            prose[index..].rotate_left(1);
        }
    }
    loop {
        match prose.pop()? {
            Block::Paragraph(prompt) => return Some(prompt),
            Block::Maths(maths) => return Some(RichText(vec![Span::Maths(Ink::Plain, maths)])),
            // A question is asked in the open, even if it was written inside `<details>`.
            Block::Details(details) => {
                prose.push(Block::Paragraph(details.summary));
                prose.extend(details.body);
            }
            _ => return None,
        }
    }
}

/// Records as mistakes the flaws in how the author wrote `answers`, such as a repeated one or no
/// right one.
fn check_answers(list: &Node, answers: &[Answer], kind: QuestionKind, remarks: &mut Remarks) {
    let is_number = kind == QuestionKind::Number;
    let mut seen = HashSet::new();
    for (index, (answer, item)) in answers.iter().zip(&list.children).enumerate() {
        let label = answer.label.to_string();
        // `7` and `07` are the same answer to one who types a number.
        let meaning = match answer.number() {
            Some(number) if is_number => number.to_string(),
            _ => label.clone(),
        };
        let is_repeated = !seen.insert(meaning);
        let cause = if is_ticked(item).is_none() {
            "every answer starts with [ ], or with [x] if it is right".into()
        } else if label.is_empty() {
            "this answer is empty".into()
        } else if is_repeated {
            format!("the answer {label} is listed twice")
        } else if answer.is_any_other() && (answer.is_right || !is_number) {
            format!("{ANY_OTHER} is a wrong answer, in a bulleted list of whole numbers")
        } else if !is_number && index == MAX_CHOICES {
            format!("a question has at most {MAX_CHOICES} choices")
        } else {
            continue;
        };
        remarks.mistake(item.line, cause);
    }
    if !answers.iter().any(|answer| answer.is_right) {
        remarks.mistake(list.line, "no answer is right; mark one with [x]");
    } else if !is_number && answers.len() == 1 {
        remarks
            .mistake(list.line, "a question needs a whole number for its answer, or two choices");
    }
}
