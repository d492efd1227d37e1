//! Where a file divides: at `#` and `##` headings, and in a file with no `##` at its rules too.

use std::mem::replace;

use pulldown_cmark::HeadingLevel::{self, H1, H2};

use super::node::Node;

#[derive(Default)]
pub struct Section<'a> {
    pub heading: Option<Node<'a>>,
    pub body: Vec<Node<'a>>,
    /// The line of its heading, or of the rule above it.
    pub first_line: usize,
    /// Whether a rule follows it, so that its author took it for a slide even if it is only a heading.
    pub ends_at_rule: bool,
}

impl Section<'_> {
    fn starting_at(first_line: usize) -> Self {
        Self { first_line, ..Self::default() }
    }

    pub fn level(&self) -> Option<HeadingLevel> {
        self.heading.as_ref()?.heading_level()
    }

    fn is_empty(&self) -> bool {
        self.heading.is_none() && self.body.is_empty()
    }
}

/// Splits a file's blocks into the sections that may become pages, at its headings or rules.
pub fn divide(nodes: Vec<Node<'_>>) -> Vec<Section<'_>> {
    let rules_divide = rules_divide_pages(&nodes);
    let mut sections = Vec::new();
    let mut open = Section::default();
    let mut nodes = nodes.into_iter().peekable();
    while let Some(node) = nodes.next() {
        let is_heading = node.heading_level().is_some();
        let is_first_h1 =
            node.heading_level() == Some(H1) && open.heading.is_none() && sections.is_empty();
        if node.is_rule() {
            let is_divider = |next: &Node| next.heading_level().is_some() || next.is_rule();
            open.ends_at_rule = rules_divide || nodes.peek().is_none_or(is_divider);
            if rules_divide {
                sections.push(replace(&mut open, Section::starting_at(node.line)));
            } else if !open.ends_at_rule && !open.is_empty() {
                open.body.push(node);
            }
        } else if is_first_h1 {
            // Text above the title goes with it.
            open.heading = Some(node);
            open.ends_at_rule = false;
        } else if is_heading && rules_divide && open.is_empty() {
            open.heading = Some(node);
        } else if node.starts_page() {
            sections.push(replace(&mut open, Section::starting_at(node.line)));
            open.heading = Some(node);
        } else {
            open.body.push(node);
        }
    }
    sections.push(open);
    sections.retain(|section| !section.is_empty());
    sections
}

/// Whether each horizontal rule starts a new page. It does in a file with no `##`, unless its `#`
/// headings divide it without them.
fn rules_divide_pages(nodes: &[Node]) -> bool {
    let count = |level| nodes.iter().filter(|node| node.heading_level() == Some(level)).count();
    count(H2) == 0 && (count(H1) < 2 || has_rule_before_heading(nodes))
}

/// Whether the author ends slides with rules, even if here only a heading starts a new page.
pub fn rules_end_slides(nodes: &[Node]) -> bool {
    rules_divide_pages(nodes) || has_rule_before_heading(nodes)
}

fn has_rule_before_heading(nodes: &[Node]) -> bool {
    nodes.windows(2).any(|pair| pair[0].is_rule() && pair[1].heading_level().is_some())
}

/// Reads `---` right under a line of text as a horizontal rule, where the next page follows at
/// once. Markdown would take it for an underline, which makes that line a heading.
pub fn with_underlines_as_rules<'a>(nodes: Vec<Node<'a>>, source: &str) -> Vec<Node<'a>> {
    let is_hash_heading =
        |node: &Node| node.starts_page() && source[node.span.start..].starts_with('#');
    let has_hash_headings = nodes.iter().any(is_hash_heading);
    let mut mended = Vec::new();
    let mut nodes = nodes.into_iter().peekable();
    while let Some(node) = nodes.next() {
        let ends_page = match nodes.peek() {
            Some(next) => is_hash_heading(next),
            None => has_hash_headings,
        };
        let is_blank = node.children.iter().all(Node::is_blank);
        if node.underline(source) == Some("---") && (is_blank || ends_page) {
            mended.extend(node.into_paragraph_and_rule(source));
        } else {
            mended.push(node);
        }
    }
    mended
}
