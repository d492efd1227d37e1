//! A lecture's pages, and which of its sections become one.

use std::collections::HashMap;

use pulldown_cmark::HeadingLevel::{H1, H2};
use pulldown_cmark::{Event, Parser};

use super::details::count_closed;
use super::node::Node;
use super::prose::Block;
use super::question::{self, Question};
use super::sections::{self, Section};
use super::setup::{self, Setup};
use super::state::LectureState;
use super::typesetter::Typesetter;
use super::verbatim::GUARD;

/// A page with no heading takes this much of the title before it.
const MAX_INHERITED_LETTERS: usize = 200;

pub struct Page {
    pub title: String,
    /// What saved progress knows it by: its heading, with a number if another page has that too.
    pub name: String,
    /// The part of the lesson that starts with this page.
    pub part: Option<String>,
    pub setup: Setup,
    pub prose: Vec<Block>,
    pub question: Option<Question>,
    /// Where it starts in the file.
    pub(super) first_line: usize,
    /// The index of the page that opens its part.
    pub(super) part_opening: Option<usize>,
    opens_lecture_or_part: bool,
    is_h2: bool,
}

impl Page {
    /// A page that comes from no file, and has a question but no other text.
    /// It stands in for a quiz or a game where the app is not there to run one.
    pub(super) fn asking(title: &str, setup: Setup, question: Question) -> Self {
        Self {
            title: title.into(),
            name: title.into(),
            part: None,
            setup,
            prose: Vec::new(),
            question: Some(question),
            first_line: 0,
            part_opening: None,
            opens_lecture_or_part: false,
            is_h2: true,
        }
    }

    pub fn is_only_text(&self) -> bool {
        self.setup.is_only_text
    }

    /// How many `<details>` the clicker opens, before the question is answered or after.
    pub fn details_count(&self, is_answered: bool) -> usize {
        match &self.question {
            Some(question) if is_answered => {
                let right = question.answers.iter().filter(|answer| answer.is_right);
                let in_replies: usize = right.map(|answer| count_closed(&answer.reply)).sum();
                in_replies + count_closed(&question.sequel)
            }
            _ => count_closed(&self.prose),
        }
    }

    /// Whether it is a heading with at most a few lines under it, which is best set in the middle.
    pub fn is_title_page(&self) -> bool {
        const MAX_BYLINE_BYTES: usize = 80;
        const MAX_BYLINES: usize = 4;
        let is_byline = |block: &Block| match block {
            Block::Paragraph(text) => text.to_string().len() <= MAX_BYLINE_BYTES,
            _ => false,
        };
        let most_bylines = if self.opens_lecture_or_part { MAX_BYLINES } else { 0 };
        self.is_only_text()
            && self.question.is_none()
            && self.prose.len() <= most_bylines
            && self.prose.iter().all(is_byline)
    }

    /// Whether its text has code in several languages.
    pub fn has_listing(&self) -> bool {
        let sequel = self.question.iter().flat_map(|question| &question.sequel);
        let is_listing =
            |block: &Block| matches!(block, Block::Code(snippets) if snippets.len() > 1);
        self.prose.iter().chain(sequel).any(is_listing)
    }

    /// The columns of the longest line of code in its prose.
    pub fn widest_code_line(&self) -> usize {
        let mut widest = 0;
        for block in &self.prose {
            if let Block::Code(snippets) = block {
                let lines = snippets.iter().flat_map(|snippet| &snippet.lines);
                widest = lines.map(crate::text::width).fold(widest, usize::max);
            }
        }
        widest
    }

    /// Whether the reader is kept to the page's own steps. That is so unless the page shows a
    /// dungeon at a single step, with nothing hidden and nothing asked.
    pub fn is_guided(&self) -> bool {
        let Setup { first, last, hidden, is_only_text, .. } = &self.setup;
        first != last || !hidden.is_empty() || *is_only_text || self.question.is_some()
    }
}

/// Turns a file's blocks into the lecture's title, which is `file_stem` if it has none, and its
/// pages. The first `#` heading is the title if no `##` comes before it. Any other `#` that a `##`
/// follows opens a part of the lecture.
pub(super) fn read_all<'a>(
    mut nodes: Vec<Node<'a>>,
    source: &'a str,
    file_stem: &str,
    state: &'a mut LectureState,
) -> (String, Vec<Page>) {
    let mut typesetter = Typesetter::new(&mut nodes, source, state);
    let sections = sections::divide(nodes);
    let levels: Vec<_> = sections.iter().map(Section::level).collect();
    let first_h2 = levels.iter().position(|&level| level == Some(H2));
    let mut lecture_title = None;
    let mut inherited_title = file_stem.to_owned();
    let mut part = None;
    let mut part_opening = None;
    let mut pages = Vec::new();
    for (index, mut section) in sections.into_iter().enumerate() {
        let is_only_heading = section.body.is_empty() && !section.ends_at_rule;
        let options = setup::take_options(&mut section.body, source, typesetter.state);
        let own_title = section.heading.as_ref().map(|it| typesetter.plain(&it.children));
        let title = own_title.filter(|title| !title.is_empty()).unwrap_or(inherited_title);
        inherited_title = title.chars().take(MAX_INHERITED_LETTERS).collect();

        let is_h1 = levels[index] == Some(H1);
        let is_title = is_h1 && lecture_title.is_none() && first_h2.is_none_or(|it| index < it);
        let is_part = is_h1 && !is_title && levels.get(index + 1) == Some(&Some(H2));
        if is_title {
            lecture_title = Some(title.clone());
        } else if is_part {
            part = Some(title.clone());
            part_opening = Some(pages.len());
        }
        if is_only_heading && (is_part || (is_title && first_h2.is_some())) {
            continue;
        }

        let name = section.heading.as_ref().and_then(|it| name_as_typed(it, source));
        let (prose, question) = question::read_body(&section.body, &title, &mut typesetter);
        if let Some(setup) = Setup::checked(options, question.is_some(), typesetter.state) {
            pages.push(Page {
                name: name.unwrap_or(title.clone()),
                title,
                part: part.take(),
                setup,
                prose,
                question,
                first_line: section.first_line,
                part_opening,
                opens_lecture_or_part: is_title || is_part,
                is_h2: levels[index] == Some(H2),
            });
        }
    }
    typesetter.finish();
    number_repeated_names(&mut pages);
    (lecture_title.unwrap_or(file_stem.into()), pages)
}

/// The name in saved progress of a page whose heading has maths, tags or the like. They are kept as
/// they were typed, so that the name does not depend on how they are set. `None` for a plain
/// heading.
fn name_as_typed(heading: &Node, source: &str) -> Option<String> {
    let typed = &source[heading.span.clone()];
    let name = Parser::new(typed).filter_map(|event| match event {
        Event::Text(it) | Event::Code(it) | Event::InlineHtml(it) => Some(it.into_string()),
        _ => None,
    });
    let has_markup = ["$", "<", "~~", "[^"].iter().any(|mark| typed.contains(mark));
    has_markup.then(|| name.collect::<String>().replace(GUARD, ""))
}

/// Adds ` (2)` and so on to a name that is taken. The `##` pages choose first, so that a title page
/// takes no name from them.
fn number_repeated_names(pages: &mut [Page]) {
    let (h2_pages, others): (Vec<_>, Vec<_>) = pages.iter_mut().partition(|page| page.is_h2);
    let mut times_used = HashMap::new();
    for page in h2_pages.into_iter().chain(others) {
        let times = times_used.entry(page.name.clone()).or_insert(0);
        *times += 1;
        if *times > 1 {
            page.name += &format!(" ({times})");
        }
    }
}
