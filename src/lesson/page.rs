//! A lecture's pages, and which of its sections become one.

use std::collections::HashMap;

use pulldown_cmark::HeadingLevel::{H1, H2};
use pulldown_cmark::{Event, Parser};

use super::context::Context;
use super::node::Node;
use super::prose::Block;
use super::question::{self, Question};
use super::sections::{self, Section};
use super::setup::{self, Setup};
use super::typesetter::Typesetter;

pub struct Page {
    pub title: String,
    /// What saved progress knows it by: its heading, with a number if another page has that too.
    pub name: String,
    /// The part of the lesson that starts with this page.
    pub part: Option<String>,
    pub setup: Setup,
    pub prose: Vec<Block>,
    pub question: Option<Question>,
}

impl Page {
    pub fn is_only_text(&self) -> bool {
        self.setup.is_only_text
    }

    /// How many `<details>` the clicker opens, before the question is answered or after.
    #[allow(dead_code)]
    pub fn details_count(&self, _is_answered: bool) -> usize {
        0
    }

    /// Whether its text has code in several languages.
    pub fn has_listing(&self) -> bool {
        let sequel = self.question.iter().flat_map(|question| &question.sequel);
        let is_listing =
            |block: &Block| matches!(block, Block::Code(snippets) if snippets.len() > 1);
        self.prose.iter().chain(sequel).any(is_listing)
    }

    /// Whether it decides what may be seen, and so keeps the reader to its own steps.
    pub fn is_guided(&self) -> bool {
        let Setup { first, last, hidden, is_only_text, .. } = &self.setup;
        first != last || !hidden.is_empty() || *is_only_text || self.question.is_some()
    }
}

/// The lecture's title, which is `file_stem` if it has none, and its pages.
pub(super) fn read_all<'a>(
    mut nodes: Vec<Node<'a>>,
    source: &'a str,
    file_stem: &str,
    context: &'a mut Context,
) -> (String, Vec<Page>) {
    let mut typesetter = Typesetter::new(&mut nodes, source, context);
    let sections = sections::divide(nodes, source);
    let mut lecture_title = None;
    let mut last_title = file_stem.to_owned();
    let mut part = None;
    let mut pages = Vec::new();
    let levels: Vec<_> = sections.iter().map(Section::level).collect();
    let first_marked_page = levels.iter().position(|&level| level == Some(H2));
    for (index, mut section) in sections.into_iter().enumerate() {
        let is_bare = section.body.is_empty() && !section.ends_at_rule;
        let options = setup::take_options(&mut section.body, source, typesetter.context);
        let title = section.heading.as_ref().map(|it| typesetter.plain(&it.children));
        let title = title.filter(|title| !title.is_empty()).unwrap_or(last_title);
        last_title = title.clone();

        if levels[index] == Some(H1) {
            let is_title = lecture_title.is_none() && first_marked_page.is_none_or(|it| index < it);
            let is_part = !is_title && levels.get(index + 1) == Some(&Some(H2));
            if is_title {
                lecture_title = Some(title.clone());
            } else if is_part {
                part = Some(title.clone());
            }
            if is_bare && (is_part || (is_title && first_marked_page.is_some())) {
                continue;
            }
        }
        let name = section.heading.as_ref().and_then(|it| written_name(it, source));
        let name = name.unwrap_or(title.clone());
        let (prose, question) = question::read_body(&section.body, &title, &mut typesetter);
        if let Some(setup) = Setup::checked(options, question.is_some(), typesetter.context) {
            let page = Page { title, name, part: part.take(), setup, prose, question };
            pages.push((levels[index] == Some(H2), page));
        }
    }
    (lecture_title.unwrap_or(file_stem.into()), with_distinct_names(pages))
}

/// A heading's maths, tags and the like are in its name as they were typed, so that the name does
/// not depend on how they are set.
fn written_name(heading: &Node, source: &str) -> Option<String> {
    let typed = &source[heading.span.clone()];
    let name = Parser::new(typed).filter_map(|event| match event {
        Event::Text(it) | Event::Code(it) | Event::InlineHtml(it) => Some(it.into_string()),
        _ => None,
    });
    ["$", "<", "~~", "[^"].iter().any(|mark| typed.contains(mark)).then(|| name.collect())
}

/// The `##` pages, which are marked, come first for a name: a title page takes none from them.
fn with_distinct_names(mut pages: Vec<(bool, Page)>) -> Vec<Page> {
    let mut in_turn: Vec<_> = pages.iter_mut().collect();
    in_turn.sort_by_key(|(is_marked, _)| !is_marked);
    let mut times_used = HashMap::new();
    for (_, page) in in_turn {
        let times = times_used.entry(page.name.clone()).and_modify(|n| *n += 1).or_insert(1);
        if *times > 1 {
            page.name += &format!(" ({times})");
        }
    }
    pages.into_iter().map(|(_, page)| page).collect()
}
