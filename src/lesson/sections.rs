//! Where a file divides: at `#` and `##` headings, and in a file with no `##` at its rules too.

use pulldown_cmark::HeadingLevel::{self, H1, H2};
use pulldown_cmark::{Event, Tag};

use super::node::Node;

#[derive(Default)]
pub struct Section<'a> {
    pub heading: Option<Node<'a>>,
    pub body: Vec<Node<'a>>,
    /// A rule follows it, so its author took it for a slide even if it is only a heading.
    pub ends_at_rule: bool,
}

impl Section<'_> {
    pub fn level(&self) -> Option<HeadingLevel> {
        self.heading.as_ref()?.heading_level()
    }

    fn is_empty(&self) -> bool {
        self.heading.is_none() && self.body.is_empty()
    }
}

pub fn divide<'a>(nodes: Vec<Node<'a>>, source: &str) -> Vec<Section<'a>> {
    let nodes = with_true_rules(nodes, source);
    let count = |level| nodes.iter().filter(|node| node.heading_level() == Some(level)).count();
    let has_rule_before_heading =
        nodes.windows(2).any(|pair| pair[0].is_rule() && pair[1].heading_level().is_some());
    let rules_divide = count(H2) == 0 && (count(H1) < 2 || has_rule_before_heading);

    let mut sections = Vec::new();
    let mut open = Section::default();
    let mut nodes = nodes.into_iter().peekable();
    while let Some(node) = nodes.next() {
        let heads = |level| level <= H2 || (rules_divide && open.is_empty());
        if node.is_rule() {
            let is_divider = |next: &Node| next.heading_level().is_some() || next.is_rule();
            open.ends_at_rule = rules_divide || nodes.peek().is_none_or(is_divider);
            if rules_divide {
                sections.push(std::mem::take(&mut open));
            } else if !open.ends_at_rule && !open.is_empty() {
                open.body.push(node);
            }
        } else if !node.heading_level().is_some_and(heads) {
            open.body.push(node);
        } else if node.heading_level() == Some(H1) && open.heading.is_none() && sections.is_empty()
        {
            // Text above the title goes with it.
            open = Section { heading: Some(node), body: open.body, ends_at_rule: false };
        } else {
            sections.push(std::mem::take(&mut open));
            open.heading = Some(node);
        }
    }
    sections.push(open);
    sections.retain(|section| !section.is_empty());
    sections
}

/// To Markdown, `---` right under a line of text makes that a heading. Where the next page follows
/// at once, the line ends a page, and the `---` is a rule.
fn with_true_rules<'a>(nodes: Vec<Node<'a>>, source: &str) -> Vec<Node<'a>> {
    let starts_page = |node: &Node| {
        node.heading_level().is_some_and(|level| level <= H2)
            && source[node.span.start..].starts_with('#')
    };
    let has_marked_headings = nodes.iter().any(starts_page);
    let mut mended = Vec::new();
    let mut nodes = nodes.into_iter().peekable();
    while let Some(node) = nodes.next() {
        let is_underlined = node.heading_level().is_some()
            && source[node.span.clone()].trim_end().ends_with("\n---");
        let is_blank = node.children.iter().all(Node::is_blank);
        if is_underlined && (is_blank || nodes.peek().map_or(has_marked_headings, starts_page)) {
            let rule = node.recast(Event::Rule, Vec::new());
            if !is_blank {
                mended.push(Node { event: Event::Start(Tag::Paragraph), ..node });
            }
            mended.push(rule);
        } else {
            mended.push(node);
        }
    }
    mended
}
