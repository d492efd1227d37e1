//! A page's question: a task list whose ticked item is right, with a reply under each item.

use pulldown_cmark::{Event, Tag};

use super::prose::{Block, Typesetter};
use super::tree::Node;
use crate::dungeon::read::Fault;
use crate::text::{Phrase, phrase};

/// Each choice is picked with one digit.
const MAX_CHOICES: usize = 9;
/// Stands for every number that the list does not name.
const ANY_OTHER: &str = "else";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub prompt: Phrase,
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub label: Phrase,
    pub is_right: bool,
    pub reply: Vec<Block>,
}

impl Question {
    /// The reply to the answer with this index, or to one that is not listed.
    pub fn reply_to(&self, listed: Option<usize>) -> &[Block] {
        listed.map_or(&self.otherwise, |index| &self.answers[index].reply)
    }

    /// The reply to a wrong answer, which has an index if it is listed, led by `verdict`.
    pub fn rebuttal(&self, verdict: Phrase, listed: Option<usize>) -> Vec<Block> {
        let mut reply = self.reply_to(listed).to_vec();
        match reply.first_mut() {
            Some(Block::Paragraph(text)) => *text = phrase![verdict, text.clone()],
            Some(_) => reply.insert(0, Block::paragraph(verdict)),
            None => reply.push(Block::paragraph(phrase![verdict, "Try again."])),
        }
        reply
    }

    /// Beside `1. 0` and `2. 1`, nobody could tell what typing 1 means.
    pub fn has_numbered_choices(&self) -> bool {
        self.answers.iter().all(|answer| answer.leading_number().is_none())
    }

    /// What stands before a choice: `2.` or a bullet.
    pub fn choice_marker(&self, index: usize) -> String {
        if self.has_numbered_choices() { format!("{}.", index + 1) } else { "•".into() }
    }

    /// What to type for a choice: its place, or else the number that it alone says.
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
    /// As it would be typed: `-1200` for `−1,200 health`.
    fn leading_number(&self) -> Option<String> {
        let label = self.label.to_string().replace('−', "-");
        let unsigned = label.trim_start_matches(['+', '-']);
        let digits = unsigned.split(|c| !matches!(c, '0'..='9' | ',' | '.')).next()?;
        let sign = if label.starts_with('-') { "-" } else { "" };
        let number = format!("{sign}{}", digits.replace(',', "").trim_end_matches('.'));
        digits.starts_with(|c: char| c.is_ascii_digit()).then_some(number)
    }

    pub fn number(&self) -> Option<i128> {
        self.label.to_string().replace('−', "-").parse().ok()
    }

    fn is_any_other(&self) -> bool {
        self.label.to_string() == ANY_OTHER
    }

    fn read(item: &Node, typesetter: Typesetter) -> Result<Self, Fault> {
        let (line, rest) = first_line(item);
        let Some(is_right) = tick(item) else {
            return Err(item.fault("every answer starts with [ ], or with [x] if it is right"));
        };
        let label = typesetter.phrase(&line[1..])?;
        if label.is_empty() {
            return Err(item.fault("this answer is empty"));
        }
        let unquoted = |block| if let Block::Quote(inner) = block { inner } else { vec![block] };
        let reply = typesetter.blocks(rest)?.into_iter().flat_map(unquoted).collect();
        Ok(Self { label, is_right, reply })
    }
}

/// The text that an item starts with, and the blocks under it.
fn first_line<'a, 'b>(item: &'a Node<'b>) -> (&'a [Node<'b>], &'a [Node<'b>]) {
    match &item.children[..] {
        [first, rest @ ..] if first.tag() == Some(&Tag::Paragraph) => (&first.children, rest),
        nodes => nodes.split_at(nodes.iter().take_while(|node| node.is_inline()).count()),
    }
}

/// Whether an item's box is ticked, if it has one.
fn tick(item: &Node) -> Option<bool> {
    match first_line(item).0.first()?.event {
        Event::TaskListMarker(is_ticked) => Some(is_ticked),
        _ => None,
    }
}

fn is_task_list(node: &Node) -> bool {
    matches!(node.tag(), Some(Tag::List(_)))
        && node.children.iter().any(|item| tick(item).is_some())
}

/// Splits the body of a page into its prose and its question.
pub(super) fn read_body(
    nodes: &[Node],
    typesetter: Typesetter,
) -> Result<(Vec<Block>, Option<Question>), Fault> {
    let Some(index) = nodes.iter().position(is_task_list) else {
        return Ok((typesetter.blocks(nodes)?, None));
    };
    let (before, list, after) = (&nodes[..index], &nodes[index], &nodes[index + 1..]);
    if let Some(second) = after.iter().find(|node| is_task_list(node)) {
        let cause = "a page asks one question. Indent a reply as far as its answer's [ ]";
        return Err(second.fault(cause));
    }
    let mut prose = typesetter.blocks(before)?;
    let Some(Block::Paragraph(prompt)) = prose.pop() else {
        return Err(list.fault("the question goes in a paragraph just before its answers"));
    };
    let answers = list.children.iter().map(|item| Answer::read(item, typesetter));
    let answers: Vec<_> = answers.collect::<Result<_, _>>()?;
    let kind = kind_of(list, &answers)?;
    let (any_other, answers): (Vec<_>, _) = answers.into_iter().partition(Answer::is_any_other);
    let otherwise = any_other.into_iter().flat_map(|answer| answer.reply).collect();
    let sequel = typesetter.blocks(after)?;
    Ok((prose, Some(Question { prompt, kind, answers, otherwise, sequel })))
}

/// What `answers` ask for, if they make a sound question.
fn kind_of(list: &Node, answers: &[Answer]) -> Result<QuestionKind, Fault> {
    let is_bulleted = list.tag() == Some(&Tag::List(None));
    let is_number = is_bulleted
        && answers.iter().all(|answer| answer.number().is_some() || answer.is_any_other());
    for (index, (answer, item)) in answers.iter().zip(&list.children).enumerate() {
        let label = answer.label.to_string();
        let is_same = |other: &Answer| {
            other.label.to_string() == label || (is_number && other.number() == answer.number())
        };
        let cause = if answers[..index].iter().any(is_same) {
            format!("the answer {label} is listed twice")
        } else if answer.is_any_other() && (answer.is_right || !is_number) {
            format!("{ANY_OTHER} is a wrong answer, in a bulleted list of whole numbers")
        } else if !is_number && index == MAX_CHOICES {
            format!("a question has at most {MAX_CHOICES} choices")
        } else {
            continue;
        };
        return Err(item.fault(cause));
    }
    match answers {
        _ if !answers.iter().any(|answer| answer.is_right) => {
            Err(list.fault("no answer is right; mark one with [x]"))
        }
        _ if is_number => Ok(QuestionKind::Number),
        [_] => Err(list.fault("a question needs a whole number for its answer, or two choices")),
        _ => Ok(QuestionKind::Choice),
    }
}
